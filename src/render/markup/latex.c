#include "render/markup/latex.h"

#include "base/compiler.h"
#include "text/unicode.h"
#include <stdbool.h>
#include <string.h>

/* Braces keep brackets from being read as options, and pairs such as -- from joining. */
static const char *const commands[][2] = {
    {"\\", "\\textbackslash{}"},
    {"{", "\\{"},
    {"}", "\\}"},
    {"$", "\\$"},
    {"&", "\\&"},
    {"#", "\\#"},
    {"%", "\\%"},
    {"_", "\\_"},
    {"^", "\\textasciicircum{}"},
    {"~", "\\textasciitilde{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"\"", "\\textquotedbl{}"},
    {"`", "\\textasciigrave{}"},
    {"[", "{[}"},
    {"]", "{]}"},
    {"*", "{*}"},
    {"-", "{-}"},
    {"−", "$-$"},
    {"≥", "$\\ge$"},
    {"≤", "$\\le$"},
    {"≈", "$\\approx$"},
    {"∞", "$\\infty$"},
    {"×", "$\\times$"},
    {"→", "$\\to$"},
    {"…", "\\dots{}"},
    {"←", "$\\gets$"},
    {"≠", "$\\ne$"},
    {"′", "$'$"},
    {"♠", "$\\spadesuit$"},
    {"♥", "$\\heartsuit$"},
    {"♦", "$\\diamondsuit$"},
    {"♣", "$\\clubsuit$"},
};

/* NULL if it needs none. */
static const char *command_for(const char *text, size_t length) {
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++)
        if (strncmp(text, commands[i][0], length) == 0)
            return commands[i][1];
    return NULL;
}

/* Among the letters and signs of the T1 and TS1 encodings. pdflatex stops at any other. */
static bool is_in_font(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0, 0x7e},        {0xa0, 0x125},    {0x128, 0x137},   {0x139, 0x13e},   {0x141, 0x148},
        {0x14a, 0x165},   {0x168, 0x17e},   {0x218, 0x21b},   {0x2013, 0x2014}, {0x2018, 0x201a},
        {0x201c, 0x201e}, {0x2020, 0x2022}, {0x20ac, 0x20ac},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(ranges); i++)
        if (code >= ranges[i][0] && code <= ranges[i][1])
            return true;
    return false;
}

/* TeX names only the Greek letters that differ from Latin ones. */
static bool write_greek(FILE *out, const char *text, ascii_spelling letter) {
    static const char look_alikes[] = "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXοo";
    if (letter.code < 0x391 || letter.code > 0x3c9 || *letter.text == '<' || letter.code == 0x3a2)
        return false;
    for (const char *at = look_alikes; *at; at += 3) {
        if (strncmp(at, text, 2) == 0) {
            putc(at[2], out);
            return true;
        }
    }
    fprintf(out, "$\\%s$", letter.text);
    return true;
}

/* For an accent that follows its letter, as in text from macOS. 0 for any other character. */
static char accent_command(const char *text) {
    static const char accents[] = "`'^~= u.\" rHv";
    uint32_t index = saddle_ascii_spelling(text).code - 0x300;
    return (char)(index < sizeof accents - 1 && accents[index] != ' ' ? accents[index] : '\0');
}

void saddle_escape_latex(FILE *out, const char *text, size_t length) {
    for (size_t at = 0; at < length && text[at];) {
        ascii_spelling next = saddle_ascii_spelling(text + at);
        const char *command = command_for(text + at, next.length);
        if (command) {
            fputs(command, out);
        } else if (next.code < 0x80 && at + 1 < length && accent_command(text + at + 1)) {
            fprintf(out, "\\%c{%c}", accent_command(text + at + 1), text[at]);
            at += 2;
        } else if (is_in_font(next.code)) {
            fwrite(text + at, 1, next.length, out);
        } else if (!write_greek(out, text + at, next)) {
            fprintf(out, "\\glyph{%.*s}{%04X}", (int)next.length, text + at, next.code);
        }
        at += next.length;
    }
}

void saddle_latex_group(FILE *out, const char *start, const char *text, const char *end) {
    fputs(start, out);
    saddle_escape_latex(out, text, SIZE_MAX);
    fputs(end, out);
}

double saddle_latex_width(const char *text, size_t length) {
    double points = 0;
    for (size_t at = 0; at < length && text[at];) {
        ascii_spelling next = saddle_ascii_spelling(text + at);
        bool broad = next.code >= 0x80 || strchr("mwMW@%&#+=<>", text[at]);
        if (!is_in_font(next.code))
            points += next.code > 0xffff ? 22 : 18;
        else
            points += broad ? 11 : text[at] >= 'A' && text[at] <= 'Z' ? 8.5 : 5.8;
        at += next.length;
    }
    return points;
}

void saddle_latex_begin(FILE *out) {
    fputs(
        "% For names in alphabets other than Latin and Greek, use lualatex or xelatex with a font\n"
        "% that has them. pdflatex prints the code of each letter that it lacks, in a box.\n"
        "\\documentclass[border=8pt, multi=sheet]{standalone}\n"
        "\\usepackage{iftex}\n"
        "\\ifPDFTeX\n"
        "  \\usepackage[T1]{fontenc}\n"
        "  \\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n"
        "  \\newcommand\\glyph[2]{{\\fboxsep=0.05em\\fbox{$\\scriptscriptstyle\\mathrm{#2}$}}"
        "\\allowbreak}\n"
        "\\else\n"
        "  \\usepackage{fontspec}\n"
        "  \\IfFontExistsTF{DejaVu Serif}{\\setmainfont{DejaVu Serif}[Scale=0.88]}{}\n"
        "  \\newcommand\\glyph[2]{#1}\n"
        "\\fi\n",
        out);
}
