/* Spaces, tabs and no-break spaces, which mean nothing at either end of a cell or a label. */
#ifndef SADDLE_BASE_BLANKS_H
#define SADDLE_BASE_BLANKS_H

#include <stddef.h>

/* Its length in bytes, or 0 if there is none. */
static inline size_t blank_at(const char *text) {
    return *text == ' ' || *text == '\t' ? 1 : *text == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static inline const char *after_blanks(const char *text) {
    while (blank_at(text))
        text += blank_at(text);
    return text;
}

static inline size_t length_before_blanks(const char *text, size_t length) {
    while (length > 0 &&
           (blank_at(text + length - 1) || (length > 1 && blank_at(text + length - 2) == 2)))
        length -= blank_at(text + length - 1) ? 1 : 2;
    return length;
}

#endif
