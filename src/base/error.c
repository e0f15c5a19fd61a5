#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* As much as fits, and never part of a character. */
static size_t add_printable(saddle_error *error, size_t offset, const char *text, size_t length) {
    size_t room = sizeof error->message - 1 - offset;
    size_t span = saddle_printable_span(text, length < room ? length : room);
    memcpy(error->message + offset, text, span);
    error->message[offset + span] = '\0';
    return span;
}

__attribute__((format(printf, 3, 0))) static void
write_from(saddle_error *error, size_t offset, const char *format, va_list arguments) {
    enum { LONGEST_ESCAPE = 4 };
    char text[sizeof error->message];
    vsnprintf(text, sizeof text, format, arguments);
    size_t length = strlen(text);
    for (size_t at = 0;; at++) {
        size_t span = add_printable(error, offset, text + at, length - at);
        at += span;
        offset += span;
        if (at == length || offset + LONGEST_ESCAPE >= sizeof error->message)
            return;
        char *end = error->message + offset;
        const char *named = text[at] == '\n' ? "\\n" : text[at] == '\t' ? "\\t" : NULL;
        offset +=
            (size_t)(named ? snprintf(end, LONGEST_ESCAPE + 1, "%s", named)
                           : snprintf(end, LONGEST_ESCAPE + 1, "\\x%02x", (unsigned char)text[at]));
    }
}

void saddle_error_set(saddle_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, 0, format, arguments);
    va_end(arguments);
}

void saddle_error_append(saddle_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_from(error, strlen(error->message), format, arguments);
    va_end(arguments);
}
