#include "base/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void saddle_text_add(saddle_text *text, const char *format, ...) {
    size_t room = text->length < text->size ? text->size - text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int added = vsnprintf(room ? text->buffer + text->length : NULL, room, format, arguments);
    va_end(arguments);
    if (added > 0)
        text->length += (size_t)added;
}

size_t saddle_read_number(const char *text, int *number) {
    size_t digits = saddle_digit_count(text);
    long long value = digits ? strtoll(text, NULL, 10) : 0;
    *number = value > INT_MAX ? INT_MAX : (int)value;
    return digits;
}

bool saddle_is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

int saddle_quotable(const char *text, size_t length) {
    enum { MOST = 40, CONTINUATION_MASK = 0xc0, CONTINUATION = 0x80 };
    if (length <= MOST)
        return (int)length;
    int end = MOST;
    while (end > 0 && ((unsigned char)text[end] & CONTINUATION_MASK) == CONTINUATION)
        end--;
    return end;
}
