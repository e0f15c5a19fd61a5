/* Validating UTF-8, and transliterating it to ASCII. */
#ifndef SADDLE_TEXT_UNICODE_H
#define SADDLE_TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool saddle_is_utf8(const char *text, size_t length);

typedef struct ascii_spelling {
    char text[12];
    size_t length; /* of the character, in bytes */
    uint32_t code;
} ascii_spelling;

/* Of the character at the start of valid UTF-8: e for é, alpha for α, a space for a control
 * character, nothing for a combining accent, and <U+65E5> where there is no likeness. */
ascii_spelling saddle_ascii_spelling(const char *text);

#endif
