#include "text/phrase.h"

#include "base/text.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char ellipsis[] = "…";

static void end_with_ellipsis(phrase *cut) {
    size_t end = sizeof cut->text - sizeof ellipsis;
    while (((unsigned char)cut->text[end] & 0xc0) == 0x80)
        end--;
    memcpy(cut->text + end, ellipsis, sizeof ellipsis);
}

phrase saddle_phrase(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(made.text, sizeof made.text, format, arguments) >= (int)sizeof made.text)
        end_with_ellipsis(&made);
    va_end(arguments);
    return made;
}

/* wcwidth would depend on the calling program's locale. */
static int character_columns(uint32_t code) {
    if ((code >= 0x300 && code < 0x370) || (code >= 0x200b && code < 0x2010) ||
        (code >= 0xfe00 && code < 0xfe10))
        return 0;
    bool wide = (code >= 0x2e80 && code < 0xd7a4) || (code >= 0xf900 && code < 0xfb00) ||
                (code >= 0xff00 && code < 0xff61) || code >= 0x1f300;
    return wide ? 2 : 1;
}

/* These would steer a terminal, or make XML invalid. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
}

phrase saddle_phrase_clipped(const char *label, int columns) {
    phrase shown;
    size_t used = 0;
    for (utf8_character next; *label; label += next.length) {
        next = utf8_decode(label);
        size_t length = is_control(next.code) ? 1 : next.length;
        columns -= character_columns(next.code);
        if (columns < (label[next.length] != '\0') ||
            used + length + sizeof ellipsis > sizeof shown.text)
            break;
        memcpy(shown.text + used, is_control(next.code) ? " " : label, length);
        used += length;
    }
    snprintf(shown.text + used, sizeof shown.text - used, "%s", *label ? ellipsis : "");
    return shown;
}

phrase saddle_phrase_player(phrase name) {
    return name.text[saddle_digit_count(name.text)] ? name : saddle_phrase("Player %s", name.text);
}

phrase saddle_phrase_number(uint64_t number) {
    if (number < 1000)
        return saddle_phrase("%" PRIu64, number);
    return saddle_phrase("%s,%03" PRIu64, saddle_phrase_number(number / 1000).text, number % 1000);
}

phrase saddle_phrase_count(uint64_t number, const char *one, const char *many) {
    return saddle_phrase("%s %s", saddle_phrase_number(number).text, number == 1 ? one : many);
}

phrase saddle_phrase_duration(double seconds) {
    if (seconds < 0.01)
        return saddle_phrase("%.1f ms", seconds * 1000);
    if (seconds < 1)
        return saddle_phrase("%.0f ms", seconds * 1000);
    if (seconds < 100)
        return saddle_phrase("%.1f s", seconds);
    long whole = (long)seconds;
    return saddle_phrase("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

const char *saddle_list_joint(size_t index, size_t count) {
    return index == 0 ? "" : index + 1 == count ? " and " : ", ";
}

int saddle_columns(const char *text, size_t length) {
    int columns = 0;
    for (size_t at = 0; at < length && text[at]; at += utf8_decode(text + at).length)
        columns += character_columns(utf8_decode(text + at).code);
    return columns;
}

size_t saddle_take_line(const char **text, int columns) {
    const char *line = *text;
    size_t length = 0;
    size_t last_space = 0;
    for (; line[length] && line[length] != '\n'; length += utf8_decode(line + length).length) {
        if (line[length] == ' ')
            last_space = length;
        columns -= character_columns(utf8_decode(line + length).code);
        if (columns < 0 && length > 0) {
            length = last_space ? last_space : length;
            break;
        }
    }
    *text += length + strspn(line + length, " \n");
    return length;
}

void saddle_print_wrapped_to(FILE *out, const char *text, int indent, int page_columns) {
    enum { FEWEST_COLUMNS = 30 };
    int columns = page_columns - indent > FEWEST_COLUMNS ? page_columns - indent : FEWEST_COLUMNS;
    do {
        const char *line = text;
        int length = (int)saddle_take_line(&text, columns);
        fprintf(out, "%.*s\n%*s", length, line, *text ? indent : 0, "");
    } while (*text);
}

void saddle_print_padded(FILE *out, const char *text, int columns) {
    int spare = abs(columns) > columns_of(text) ? abs(columns) - columns_of(text) : 0;
    fprintf(out, "%*s%s%*s", columns < 0 ? spare : 0, "", text, columns < 0 ? 0 : spare, "");
}
