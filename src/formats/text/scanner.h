/* Reading a stream of UTF-8 text, and saying where it goes wrong.
 *
 * `at` points into a window that slides along the stream, so a file of any size takes the same
 * memory. The window ends with a NUL, holds at least SCANNER_LONGEST_TOKEN bytes unless the stream
 * ends first, and has '\n' for every kind of line end. Skipping may move it.
 *
 * The functions that return bool return false on failure. The first failure is the one reported.
 * Every reader runs under a guard (exact/guard.h), so none checks its allocations. */
#ifndef SADDLE_FORMATS_TEXT_SCANNER_H
#define SADDLE_FORMATS_TEXT_SCANNER_H

#include "base/blanks.h"
#include "base/error.h"
#include "base/limits/allowance.h"
#include "base/text.h"
#include "exact/xalloc.h"
#include <ctype.h>

enum { SCANNER_LONGEST_TOKEN = 1000 * 1000 };

/* Both count from 1, and columns count characters. */
typedef struct text_place {
    long line, column;
} text_place;

typedef ARRAY(char) text_buffer;

/* Keeps a NUL after the contents. */
void saddle_buffer_add(text_buffer *buffer, const char *text, size_t length);

static inline void buffer_add_text(text_buffer *buffer, const char *text) {
    saddle_buffer_add(buffer, text, strlen(text));
}

/* For a pool of strings: adds one with a NUL of its own, and returns where it begins. */
static inline size_t buffer_add_string(text_buffer *buffer, const char *text, size_t length) {
    saddle_buffer_add(buffer, text, length);
    return buffer->count++ - length;
}

/* Takes them out again, in order. */
static inline char *next_string(char **pool) {
    char *first = *pool;
    *pool += strlen(first) + 1;
    return first;
}

typedef struct saddle_scanner {
    const char *at;
    text_place place;
    text_buffer text; /* the last string read, with a NUL after it */
    bool saw_decimal;

    saddle_status status;
    saddle_error *error;
    saddle_allowance *allowance; /* may be NULL */
    const char *name;
    FILE *stream;
    char *window, *end;
    const char *refill_at;
    bool after_return;
} saddle_scanner;

/* Close it whether or not this succeeds. */
bool saddle_scanner_open(saddle_scanner *in, FILE *stream, const char *name,
                         saddle_allowance *allowance, saddle_error *error);
void saddle_scanner_close(saddle_scanner *in);

void saddle_scanner_refill(saddle_scanner *in);

static inline void scan_skip(saddle_scanner *in, size_t length) {
    for (const char *stop = in->at + length; in->at < stop; in->at++) {
        if (*in->at == '\n')
            in->place = (text_place){in->place.line + 1, 1};
        else
            in->place.column += ((unsigned char)*in->at & 0xc0) != 0x80;
    }
    if (SADDLE_UNLIKELY(in->at > in->refill_at))
        saddle_scanner_refill(in);
}

/* Unrolled for a constant list, which a call to strchr is not. */
SADDLE_INLINE bool text_starts_with_any(const char *text, const char *characters) {
    bool found = false;
#pragma GCC unroll 32
    for (size_t i = 0; i < strlen(characters); i++)
        found |= *text == characters[i];
    return found;
}

/* The length of the first of `prefixes` that the text starts with, or 0. The last is NULL. */
static inline size_t prefix_length(const char *text, const char *const *prefixes) {
    while (*prefixes && !text_starts(text, *prefixes))
        prefixes++;
    return *prefixes ? strlen(*prefixes) : 0;
}

static inline const char *after_sign(const char *text) {
    return text + (text_starts(text, "−") ? strlen("−") : text_starts_with_any(text, "+-"));
}

/* The fence round a block of code in Markdown counts as one. */
static inline bool starts_comment(const char *text) {
    return *text == '#' || text_starts(text, "//") || text_starts(text, "```");
}

/* Skips `literal` if it comes next. */
static inline bool scan_accept(saddle_scanner *in, const char *literal) {
    if (!text_starts(in->at, literal))
        return false;
    scan_skip(in, strlen(literal));
    return true;
}

static inline void scan_blanks(saddle_scanner *in) {
    while (blank_at(in->at))
        scan_skip(in, blank_at(in->at));
}

static inline void scan_blanks_and_lines(saddle_scanner *in) {
    do
        scan_blanks(in);
    while (scan_accept(in, "\n"));
}

static inline void scan_to_line_end(saddle_scanner *in) {
    while (*in->at && *in->at != '\n')
        scan_skip(in, strcspn(in->at, "\n"));
}

/* Skips white space and comments, and returns whether it passed the end of a line. */
bool saddle_scan_gap(saddle_scanner *in);

/* Skips `symbol` if it comes next, and the gaps on both sides. */
static inline bool scan_symbol(saddle_scanner *in, const char *symbol) {
    saddle_scan_gap(in);
    bool found = scan_accept(in, symbol);
    saddle_scan_gap(in);
    return found;
}

/* The text, past white space, and past comments too if a brace follows them. */
const char *saddle_content_of(const saddle_scanner *in);

bool saddle_scan_fail(saddle_scanner *in, text_place place, const char *format, ...)
    SADDLE_PRINTF(3);
/* The same, at the place that the scanner has reached. */
#define SCAN_FAIL(in, ...) saddle_scan_fail(in, (in)->place, __VA_ARGS__)
/* Fails with "expected ..., but found ...". */
bool saddle_scan_expected(saddle_scanner *in, const char *format, ...) SADDLE_PRINTF(2);
/* Fails with a whole message, where no line and column apply. */
#define SCAN_REFUSE(in, ...) scan_end((in), SADDLE_REFUSE((in)->error, __VA_ARGS__))
static inline bool scan_end(saddle_scanner *in, saddle_status status) {
    in->status = status;
    return false;
}
/* For a long loop that reads nothing: counts its work, and fails if the allowance has run out. */
bool saddle_scan_spend(saddle_scanner *in, uint64_t work);

/* Checks that the next `length` bytes are UTF-8, and not too many. */
bool saddle_scan_check_text(saddle_scanner *in, size_t length);

/* Reads the next `length` bytes into `text`, after the same check. */
bool saddle_scan_take(saddle_scanner *in, size_t length);

/* Takes all the rest of the text, which must be UTF-8. */
bool saddle_scan_rest(saddle_scanner *in, text_buffer *rest);
/* The same, but it must not be blank, or longer than so many bytes. */
bool saddle_scan_rest_within(saddle_scanner *in, size_t most, text_buffer *text);

/* Reads a number. `what` names it if there is none. */
bool saddle_scan_number(saddle_scanner *in, const char *what, fmpq *number);

/* Both read a string into `text`, from its opening quote. In the first, as in Gambit's files, a
 * backslash escapes only a quote or a backslash. */
bool saddle_scan_quoted(saddle_scanner *in);
bool saddle_scan_json_string(saddle_scanner *in);
/* A JSON string, or a number that stands for one. `what` names it if there is neither. */
bool saddle_scan_json_name(saddle_scanner *in, const char *what);

/* Whether a string opens here: with either plain quote, or with a typeset one. */
bool saddle_starts_quoted(const char *text);

#endif
