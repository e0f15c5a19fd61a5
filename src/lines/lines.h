/* Reading a file that has a position on each line. It needs only libc, so that the library and the
 * command line can both compile it. */
#ifndef SADDLE_LINES_LINES_H
#define SADDLE_LINES_LINES_H

#include <stdbool.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 16, LONGEST_SKIPPED = 1 << 24 };

#define LINE_IS_CUT_SHORT "the line has a NUL byte, as UTF-16 has, or runs past 65,536 bytes"
#define LINE_IS_ENDLESS "it runs far past 65,536 bytes, so the rest is not read"

typedef struct line_reader {
    bool after_return;
    bool cut_short; /* at a NUL byte, or where it no longer fits */
    bool endless;   /* so long that reading gave up */
    char text[LONGEST_LINE + 1];
} line_reader;

/* A line ends with LF, CRLF or CR. At the end of the source, `next_byte` is negative and this is
 * false. */
static inline bool line_read(line_reader *line, int (*next_byte)(void *source), void *source) {
    int byte = next_byte(source);
    if (byte == '\n' && line->after_return)
        byte = next_byte(source);
    if (byte < 0)
        return false;
    size_t length = 0;
    line->cut_short = line->endless = false;
    for (size_t seen = 0; byte >= 0 && byte != '\n' && byte != '\r' && !line->endless;
         byte = next_byte(source)) {
        line->cut_short |= byte == '\0' || length == LONGEST_LINE;
        line->endless = ++seen == LONGEST_SKIPPED;
        if (!line->cut_short)
            line->text[length++] = (char)byte;
    }
    line->after_return = byte == '\r';
    line->text[length] = '\0';
    return true;
}

/* A fence from Markdown counts as one. A spreadsheet's #N/A or #REF! does not. */
static inline bool line_is_comment(const char *text) {
    static const char *const errors[] = {"#N/A",  "#REF!",  "#VALUE!", "#DIV/0!", "#NAME?",
                                         "#NUM!", "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (strncmp(text, errors[i], strlen(errors[i])) == 0)
            return false;
    return *text == '#' || strncmp(text, "```", 3) == 0;
}

/* Skips what editors and spreadsheets put before it. NULL in a comment or an empty row. */
static inline char *line_first_field(line_reader *line) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *text = line->text;
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    text += strspn(text, " \t\"");
    return line_is_comment(text) || !text[strspn(text, " \t\",;")] ? NULL : text;
}

#endif
