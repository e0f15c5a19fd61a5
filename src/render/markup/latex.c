#include "render/markup/latex.h"

#include "base/compiler.h"
#include "render/markup/latex_math.h"
#include "text/phrase.h"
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
    {"\"", "\\texttt{\\char34}"},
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

void saddle_escape_latex(const latex_writer *latex, const char *text, size_t length) {
    FILE *out = latex->out;
    for (size_t at = 0; at < length && text[at];) {
        bool may_be_math = latex->math && (text[at] == '$' || at == 0 || text[at - 1] == ' ');
        size_t formula =
            may_be_math && text[at] != ' ' ? saddle_latex_formula(text + at, length - at) : 0;
        if (formula) {
            const char *dollar = text[at] == '$' ? "" : "$";
            fprintf(out, "%s%.*s%s", dollar, (int)formula, text + at, dollar);
            at += formula;
            continue;
        }
        ascii_spelling next = saddle_ascii_spelling(text + at);
        const char *command = command_for(text + at, next.length);
        bool is_minus = text[at] == '-' && (at == 0 || strchr(" ([", text[at - 1]));
        if (command) {
            fputs(is_minus ? "$-$" : command, out);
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

/* TeX reads a line at a time, into a buffer of fixed size, so long text is broken, if it can be
 * between words and formulas. */
void saddle_latex_group(const latex_writer *latex, const char *start, const char *text,
                        const char *end) {
    enum { LONGEST_LINE = 500, LONGEST_WORD = 2000 };
    fputs(start, latex->out);
    while (*text) {
        size_t length = 0;
        bool in_formula = false;
        for (; text[length] && length < LONGEST_WORD; length += character_length(text + length)) {
            if (length >= LONGEST_LINE && !in_formula && text[length] == ' ')
                break;
            in_formula ^= text[length] == '$';
        }
        saddle_escape_latex(latex, text, length);
        text += length;
        fputs(*text ? "%\n{}" : "", latex->out);
    }
    fputs(end, latex->out);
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

static const char fonts[] =
    "% For names in alphabets other than Latin and Greek, use lualatex or xelatex with a font\n"
    "% that has them. pdflatex prints the code of each letter that it lacks, in a box.\n"
    "\\usepackage{iftex}\n"
    "\\ifPDFTeX\n"
    "  \\usepackage[T1]{fontenc}\n"
    "  \\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n"
    "\\else\n"
    "  \\usepackage{fontspec}\n"
    "  \\IfFontExistsTF{DejaVu Serif}{\\setmainfont{DejaVu Serif}[Scale=0.88]}{}\n"
    "\\fi\n"
    "\\usepackage{tikz}\n"
    "\\begin{document}\n";

/* They are local to a group, so that they clash with nothing in a document that inputs them. */
static const char macros[] =
    "\\ifdefined\\Umathchar\\def\\glyph#1#2{#1}\\else\n"
    "  "
    "\\def\\glyph#1#2{{\\fboxsep=0.05em\\fbox{$\\scriptscriptstyle\\mathrm{#2}$}}\\allowbreak}"
    "\\fi\n"
    "\\long\\def\\fitted#1{\\par\\smallskip{\\sbox0{#1}%\n"
    "  \\ifdim\\wd0>\\linewidth\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\n"
    "  \\ifdim\\dimexpr\\ht0+\\dp0>\\tallest\\sbox0{\\resizebox*{!}{\\tallest}{\\usebox0}}\\fi\n"
    "  \\noindent\\hbox to\\linewidth{\\hss\\usebox0\\hss}\\par}\\smallskip}\n";

void saddle_latex_begin(const latex_writer *latex, double widest) {
    enum { WIDEST_UPRIGHT = 800 };
    FILE *out = latex->out;
    if (latex->fragment)
        fputs("% For \\input. It needs \\usepackage{tikz}, and for some accents "
              "\\usepackage[T1]{fontenc}.\n",
              out);
    else if (latex->slides)
        fputs("\\documentclass[aspectratio=169]{beamer}\n"
              "\\setbeamertemplate{navigation symbols}{}\n",
              out);
    else
        fprintf(out,
                "\\documentclass{article}\n\\usepackage[a4paper, margin=2cm%s]{geometry}\n"
                "\\pagestyle{empty}\n",
                widest > WIDEST_UPRIGHT ? ", landscape" : "");
    fprintf(out, "%s\\begingroup\\raggedright\n\\def\\tallest{%s\\textheight}\n%s",
            latex->fragment ? "" : fonts, latex->slides ? "0.58" : "0.8", macros);
}

void saddle_latex_end(const latex_writer *latex) {
    fputs(latex->fragment ? "\\par\\endgroup\n" : "\\par\\endgroup\n\\end{document}\n", latex->out);
}
