#include "formats/text/scanner.h"

#include "text/unicode.h"
#include <errno.h>
#include <jansson.h>
#include <stdarg.h>

/* A token one byte too long must still fit, so that it is refused and not cut short. */
enum { LOOKAHEAD = SCANNER_LONGEST_TOKEN + 16, WINDOW = 4 * LOOKAHEAD };

#define NOT_UTF8 "the text is not UTF-8; save the file with that encoding"

static bool fail_with(saddle_scanner *in, saddle_status status, const char *cause) {
    if (in->status == SADDLE_OK) {
        in->status = status;
        saddle_error_set(in->error, "%s: %s", in->name, cause);
    }
    return false;
}

bool saddle_scan_gap(saddle_scanner *in) {
    long line = in->place.line;
    for (scan_blanks_and_lines(in); starts_comment(in->at); scan_blanks_and_lines(in))
        scan_to_line_end(in);
    return in->place.line > line;
}

const char *saddle_content_of(const saddle_scanner *in) {
    const char *start = in->at + strspn(in->at, " \t\n");
    const char *text = start;
    while (starts_comment(text)) {
        text += strcspn(text, "\n");
        text += strspn(text, " \t\n");
    }
    return *text == '{' ? text : start;
}

bool saddle_scan_spend(saddle_scanner *in, uint64_t work) {
    return allowance_spend(in->allowance, work) || fail_with(in, SADDLE_STOPPED, "stopped");
}

static char *unify_line_ends(saddle_scanner *in, char *from, const char *end) {
    if (!in->after_return && !memchr(from, '\r', (size_t)(end - from)))
        return from + (end - from);
    char *to = from;
    for (; from < end; from++) {
        bool is_return = *from == '\r';
        if (*from != '\n' || !in->after_return)
            *to++ = (char)(is_return ? '\n' : *from);
        in->after_return = is_return;
    }
    return to;
}

void saddle_scanner_refill(saddle_scanner *in) {
    size_t kept = (size_t)(in->end - in->at);
    in->at = memmove(in->window, in->at, kept);
    char *fresh = in->window + kept;
    size_t count = fread(fresh, 1, WINDOW - kept, in->stream);
    if (ferror(in->stream))
        fail_with(in, errno == EISDIR ? SADDLE_BAD_INPUT : SADDLE_SYSTEM_FAILURE, strerror(errno));
    else if (memchr(fresh, '\0', count))
        fail_with(in, SADDLE_BAD_INPUT, NOT_UTF8);
    saddle_scan_spend(in, count);
    bool more = count == WINDOW - kept && in->status == SADDLE_OK;
    in->end = unify_line_ends(in, fresh, in->status == SADDLE_OK ? fresh + count : fresh);
    *in->end = '\0';
    in->refill_at = more ? in->end - LOOKAHEAD : in->end;
}

bool saddle_scanner_open(saddle_scanner *in, FILE *stream, const char *name,
                         saddle_allowance *allowance, saddle_error *error) {
    *in = (saddle_scanner){.error = error, .name = name, .stream = stream};
    saddle_guard_excuse(WINDOW);
    in->at = in->end = in->window = malloc(WINDOW + 1);
    xalloc_check(in->window != NULL);
    buffer_add_text(&in->text, "");
    saddle_scanner_refill(in);
    scan_accept(in, "\xef\xbb\xbf");
    in->place = (text_place){1, 1};
    in->allowance = allowance;
    return in->status == SADDLE_OK;
}

void saddle_scanner_close(saddle_scanner *in) {
    free(in->window);
    free(in->text.items);
}

bool saddle_scan_fail(saddle_scanner *in, text_place place, const char *format, ...) {
    if (in->status != SADDLE_OK)
        return false;
    char cause[sizeof in->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return SCAN_REFUSE(in, "%s, line %ld, column %ld: %s", in->name, place.line, place.column,
                       cause);
}

bool saddle_scan_expected(saddle_scanner *in, const char *format, ...) {
    char wanted[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);
    if (*in->at == '\0' || *in->at == '\n')
        return SCAN_FAIL(in, "expected %s, but the %s ends", wanted, *in->at ? "line" : "text");
    size_t word = strcspn(in->at, " \t\n,;:=()[]{}");
    int length = saddle_quotable(in->at, word ? word : 1);
    return saddle_scan_check_text(in, (size_t)length) &&
           SCAN_FAIL(in, "expected %s, but found '%.*s'", wanted, length, in->at);
}

bool saddle_scan_rest(saddle_scanner *in, text_buffer *rest) {
    enum { MOST_BYTES = 2000 * 1000 * 1000 };
    do {
        saddle_buffer_add(rest, in->at, (size_t)(in->end - in->at));
        if (rest->count > MOST_BYTES)
            return fail_with(in, SADDLE_BAD_INPUT, "the text is past the limit of 2 GB");
        bool more = in->refill_at != in->end;
        in->at = in->end;
        if (more)
            saddle_scanner_refill(in);
    } while (*in->at);
    return in->status == SADDLE_OK &&
           (saddle_is_utf8(rest->items, rest->count) || fail_with(in, SADDLE_BAD_INPUT, NOT_UTF8));
}

bool saddle_scan_check_text(saddle_scanner *in, size_t length) {
    if (length > SCANNER_LONGEST_TOKEN)
        return SCAN_FAIL(in, "a name or number is past the limit of a million bytes");
    return saddle_is_utf8(in->at, length) || SCAN_FAIL(in, NOT_UTF8);
}

bool saddle_scan_take(saddle_scanner *in, size_t length) {
    if (!saddle_scan_check_text(in, length))
        return false;
    in->text.count = 0;
    saddle_buffer_add(&in->text, in->at, length);
    scan_skip(in, length);
    return true;
}

bool saddle_scan_number(saddle_scanner *in, const char *what, fmpq *number) {
    rational_reading reading = saddle_rational_read(in->at, '.', number);
    if (reading.length == 0)
        return saddle_scan_expected(in, "%s", what);
    if (reading.fault)
        return SCAN_FAIL(in, "'%.*s' %s", saddle_quotable(in->at, reading.length), in->at,
                         reading.fault);
    if (!saddle_scan_check_text(in, reading.length))
        return false;
    in->saw_decimal |= reading.decimal;
    scan_skip(in, reading.length);
    return true;
}

void saddle_buffer_add(text_buffer *buffer, const char *text, size_t length) {
    xalloc_check(array_reserve(*buffer, length + 1));
    memcpy(buffer->items + buffer->count, text, length);
    buffer->count += length;
    buffer->items[buffer->count] = '\0';
}

static const char *closing_quote(const char *text) {
    if (*text == '"' || *text == '\'')
        return *text == '"' ? "\"" : "'";
    return text_starts(text, "“") ? "”" : text_starts(text, "‘") ? "’" : NULL;
}

bool saddle_starts_quoted(const char *text) {
    return closing_quote(text) != NULL;
}

/* The length of the string that opens here, with both its quotes; 0 on failure. */
static size_t quoted_length(saddle_scanner *in, const char *quote) {
    const char *end = in->at + strlen(quote);
    while (*end && !text_starts(end, quote))
        end += *end == '\\' && end[1] ? 2 : 1;
    size_t length = (size_t)(end - in->at) + (*end ? strlen(quote) : 0);
    if (!*end && length <= SCANNER_LONGEST_TOKEN)
        return SCAN_FAIL(in, "this quote is never closed");
    return saddle_scan_check_text(in, length) ? length : 0;
}

bool saddle_scan_quoted(saddle_scanner *in) {
    const char *quote = closing_quote(in->at);
    size_t length = quoted_length(in, quote);
    in->text.count = 0;
    if (length == 0)
        return false;
    xalloc_check(array_reserve(in->text, length));
    const char *end = in->at + length - strlen(quote);
    for (const char *from = in->at + strlen(quote); from < end; from++) {
        from += *from == '\\' && (from[1] == '\\' || text_starts(from + 1, quote));
        in->text.items[in->text.count++] = *from;
    }
    in->text.items[in->text.count] = '\0';
    scan_skip(in, length);
    return true;
}

bool saddle_scan_json_string(saddle_scanner *in) {
    size_t length = *in->at == '"' ? quoted_length(in, "\"") : 0;
    if (!memchr(in->at, '\\', length))
        return saddle_scan_quoted(in);
    /* Jansson decodes the escapes. They only shrink, so the guard cannot jump while its string is
     * held. */
    in->text.count = 0;
    xalloc_check(array_reserve(in->text, length + 1));
    errno = 0;
    json_t *string = json_loadb(in->at, length, JSON_DECODE_ANY, NULL);
    /* Jansson may drop a character that it has no room for. */
    if (errno == ENOMEM) {
        json_decref(string);
        saddle_xalloc_fail();
    }
    if (!string)
        return SCAN_FAIL(in, "this string is not valid JSON; write a backslash as \\\\");
    saddle_buffer_add(&in->text, json_string_value(string), json_string_length(string));
    json_decref(string);
    scan_skip(in, length);
    return true;
}

bool saddle_scan_json_name(saddle_scanner *in, const char *what) {
    if (saddle_starts_quoted(in->at))
        return saddle_scan_json_string(in);
    size_t length = strspn(in->at, "+-.0123456789");
    return length > 0 ? saddle_scan_take(in, length) : saddle_scan_expected(in, "%s", what);
}

bool saddle_scan_rest_within(saddle_scanner *in, size_t most, text_buffer *text) {
    buffer_add_text(text, "");
    while (*in->at && text->count <= most) {
        size_t length = strlen(in->at);
        saddle_buffer_add(text, in->at, length);
        scan_skip(in, length);
    }
    if (text->count > most)
        return SCAN_REFUSE(in, "%s is past the limit of %zu MiB", in->name, most >> 20);
    if (!saddle_scan_rest(in, text))
        return false;
    return text->items[strspn(text->items, " \t\n")] || SCAN_REFUSE(in, "%s is empty", in->name);
}
