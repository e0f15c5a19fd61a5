/* The streams that the program writes through. Whatever a file or a script has put into the text,
 * no control character gets past them, and a closed pipe ends the program. */
#ifndef SADDLE_APP_STREAM_H
#define SADDLE_APP_STREAM_H

#include <stdio.h>

typedef enum stream_filter {
    /* A control character, but for a tab or a line end, becomes a symbol of one column, such as ␛.
     * So does each byte that is not UTF-8. */
    FILTER_TEXT,
    FILTER_JSON, /* it becomes an escape, which reads back the same */
    FILTER_NONE, /* for data that has no escapes; on a terminal, this is FILTER_TEXT */
} stream_filter;

/* Puts such streams in the place of stdout and stderr. */
void stream_take_standard(void);
void stream_filter_stdout(stream_filter filter);
/* For the program's own control sequences: the streams that were replaced. */
FILE *stream_plain_stdout(void);
FILE *stream_plain_stderr(void);

/* Takes over the descriptor. NULL if it is negative, or there is no memory. */
FILE *stream_open(int descriptor, stream_filter filter);

/* Returns 0 once all of it is written, or else an errno. */
int stream_write_all(int descriptor, const char *bytes, size_t length);
/* The errno of the last write to fail on any stream but stderr. */
int stream_failure(void);

#endif
