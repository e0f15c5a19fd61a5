/* Writing into a fixed buffer, and reading what users type. */
#ifndef SADDLE_BASE_TEXT_H
#define SADDLE_BASE_TEXT_H

#include "base/compiler.h"
#include <stdbool.h>
#include <string.h>

/* `length` goes on counting when the buffer is full, as snprintf's result does. */
typedef struct saddle_text {
    char *buffer;
    size_t size;
    size_t length;
} saddle_text;

void saddle_text_add(saddle_text *text, const char *format, ...) SADDLE_PRINTF(2);

static inline size_t saddle_digit_count(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

/* Reads decimal digits and returns how many there were. A huge number reads as INT_MAX. */
size_t saddle_read_number(const char *text, int *number);

/* Whether the `length` bytes at `text` are `word`, in any letter case. */
bool saddle_is_word(const char *text, size_t length, const char *word);

/* How many of the `length` bytes of a user's text to quote in a message: a few dozen at most, and
 * never part of a character. */
int saddle_quotable(const char *text, size_t length);

/* The two arguments of a %.*s that quotes it. */
#define SADDLE_QUOTED(text) saddle_quotable(text, strlen(text)), text

static inline bool text_starts(const char *text, const char *prefix) {
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

#endif
