/* Decoding and validating UTF-8, and transliterating it to ASCII. */
#ifndef SADDLE_TEXT_UNICODE_H
#define SADDLE_TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes of the character at the start of valid UTF-8. */
static inline size_t character_length(const char *text) {
    unsigned char lead = (unsigned char)*text;
    return lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

typedef struct utf8_character {
    uint32_t code;
    size_t length;
} utf8_character;

/* The first character. It never reaches past the end of a text that was cut within one. */
static inline utf8_character utf8_decode(const char *text) {
    size_t length = character_length(text);
    utf8_character found = {(unsigned char)*text & (length == 1 ? 0xffU : 0x7fU >> length), 1};
    for (; found.length < length && text[found.length]; found.length++)
        found.code = found.code << 6 | ((unsigned char)text[found.length] & 0x3fU);
    return found;
}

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
