/* The lines of a file, with a look at those to come. */
#ifndef SADDLE_FORMATS_RECORD_LINES_H
#define SADDLE_FORMATS_RECORD_LINES_H

#include "base/array.h"

enum { LONGEST_LINE = 1 << 16 };

typedef struct file_line {
    char *text;
    size_t number;
    bool cut_short; /* at a NUL byte, or where it no longer fits */
} file_line;

typedef struct line_reader {
    int (*next_byte)(void *source);
    void *source;
    ARRAY(file_line) ahead;
    size_t count; /* read so far */
    bool after_return;
    /* Why no more are read. */
    bool ended, endless, out_of_memory;
    char buffer[LONGEST_LINE + 1];
} line_reader;

/* The line so many past the current one, or NULL. The pointer lasts until the next call, and its
 * text until the line is dropped. A line ends with LF, CRLF or CR, and loses any byte-order mark.
 */
const file_line *saddle_lines_peek(line_reader *lines, size_t ahead);
void saddle_lines_drop(line_reader *lines, size_t count);
/* Drops only the first bytes of the current line. */
void saddle_lines_shorten(line_reader *lines, size_t length);
void saddle_lines_clear(line_reader *lines);

/* Whether a line is blank, an empty row or a comment. */
bool saddle_line_is_empty(const char *text);

typedef ARRAY(char) joined_lines;
/* Adds a line, or its first bytes, and keeps the whole a string. False if there is no memory. */
bool saddle_lines_join(joined_lines *joined, const char *text, size_t length);

#endif
