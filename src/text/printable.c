#include "text/printable.h"

#include <saddle/base.h>
#include <stdbool.h>
#include <string.h>

static bool may_be_cut_short(const unsigned char *text, size_t length) {
    size_t needed = *text < 0xc2 ? 1 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length && i < needed; i++)
        if ((text[i] & 0xc0) != 0x80)
            return false;
    return length < needed;
}

/* Writes what stands for the unprintable character at `text`, and returns that one's length. */
static size_t add_stand_in(const unsigned char *text, size_t left, char **end) {
    enum { DELETE = 0x7f, UNKNOWN = 0xfffd, PICTURES = 0x2400, DELETE_PICTURE = 0x2421 };
    if (*text == '\n' || *text == '\t') {
        *(*end)++ = (char)*text;
        return 1;
    }
    int code = *text < ' ' ? PICTURES + *text : *text == DELETE ? DELETE_PICTURE : UNKNOWN;
    *(*end)++ = (char)(0xe0 | code >> 12);
    *(*end)++ = (char)(0x80 | (code >> 6 & 0x3f));
    *(*end)++ = (char)(0x80 | (code & 0x3f));
    bool is_c1_control = *text == 0xc2 && left > 1 && text[1] >= 0x80 && text[1] < 0xa0;
    return is_c1_control ? 2 : 1;
}

size_t saddle_make_printable(char *text, size_t *length, char *shown) {
    char *end = shown;
    size_t at = 0;
    while (at < *length) {
        size_t span = saddle_printable_span(text + at, *length - at);
        memcpy(end, text + at, span);
        end += span;
        at += span;
        const unsigned char *next = (const unsigned char *)text + at;
        if (at == *length || may_be_cut_short(next, *length - at))
            break;
        at += add_stand_in(next, *length - at, &end);
    }
    *length -= at;
    memmove(text, text + at, *length);
    return (size_t)(end - shown);
}
