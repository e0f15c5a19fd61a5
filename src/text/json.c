#include "text/json.h"

#include <math.h>
#include <saddle/base.h>
#include <stdlib.h>
#include <string.h>

/* Returns how many bytes of `text` the escape stands for. */
static size_t write_escape(FILE *out, const unsigned char *text) {
    static const char named[] = "\"\\\b\f\n\r\t";
    const char *name = strchr(named, *text);
    bool is_c1_control = *text == 0xc2 && (text[1] & 0xe0) == 0x80;
    if (name)
        fprintf(out, "\\%c", "\"\\bfnrt"[name - named]);
    else if (*text == '<')
        fputs("\\u003c", out);
    else
        fprintf(out, "\\u%04X", is_c1_control ? text[1] : *text < 0x80 ? *text : 0xfffdU);
    return is_c1_control ? 2 : 1;
}

/* The caller holds the stream's lock. A long report would spend its time taking it for each piece.
 */
static void put_unlocked(FILE *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        putc_unlocked(text[i], out);
}

static void write_string(const json_writer *json, const char *text, const char *after) {
    FILE *out = json->out;
    flockfile(out);
    putc_unlocked('"', out);
    for (const char *quote = text; *text;) {
        if (quote <= text)
            quote = text + strcspn(text, json->in_script ? "\"\\<" : "\"\\");
        size_t span = saddle_printable_span(text, (size_t)(quote - text));
        put_unlocked(out, text, span);
        text += span;
        text += *text ? write_escape(out, (const unsigned char *)text) : 0;
    }
    put_unlocked(out, after, strlen(after));
    funlockfile(out);
}

static void take_line_break(json_writer *json) {
    if (json->new_line)
        fprintf(json->out, "\n%*s", json->new_line - 1, "");
    json->new_line = 0;
}

FILE *saddle_json_value(json_writer *json, const char *key) {
    if (json->follows_value)
        fputs(json->new_line ? "," : ", ", json->out);
    take_line_break(json);
    if (key)
        write_string(json, key, "\": ");
    json->follows_value = true;
    return json->out;
}

static void open_bracket(json_writer *json, const char *key, char bracket) {
    putc(bracket, saddle_json_value(json, key));
    json->follows_value = false;
}

static void close_bracket(json_writer *json, char bracket) {
    take_line_break(json);
    putc(bracket, json->out);
    json->follows_value = true;
}

void saddle_json_object(json_writer *json, const char *key) {
    open_bracket(json, key, '{');
}

void saddle_json_end_object(json_writer *json) {
    close_bracket(json, '}');
}

void saddle_json_array(json_writer *json, const char *key) {
    open_bracket(json, key, '[');
}

void saddle_json_end_array(json_writer *json) {
    close_bracket(json, ']');
}

void saddle_json_null(json_writer *json, const char *key) {
    fputs("null", saddle_json_value(json, key));
}

void saddle_json_bool(json_writer *json, const char *key, bool value) {
    fputs(value ? "true" : "false", saddle_json_value(json, key));
}

void saddle_json_integer(json_writer *json, const char *key, int64_t value) {
    char digits[24] = ""; /* not by printf, which is slow, and long reports are mostly integers */
    char *first = digits + sizeof digits - 1;
    for (int64_t rest = value; rest != 0 || !*first; rest /= 10)
        *--first = (char)('0' + abs((int)(rest % 10)));
    if (value < 0)
        *--first = '-';
    fputs(first, saddle_json_value(json, key));
}

void saddle_json_real(json_writer *json, const char *key, double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.9g", value);
    if (isfinite(value))
        fprintf(saddle_json_value(json, key), strpbrk(digits, ".e") ? "%s" : "%s.0", digits);
    else
        saddle_json_null(json, key);
}

void saddle_json_string(json_writer *json, const char *key, const char *text) {
    FILE *out = saddle_json_value(json, key);
    if (text)
        write_string(json, text, "\"");
    else
        fputs("null", out);
}

void saddle_json_strings(json_writer *json, const char *key, const char *const *texts,
                         size_t count) {
    saddle_json_array(json, key);
    for (size_t i = 0; i < count; i++)
        saddle_json_string(json, NULL, texts[i]);
    saddle_json_end_array(json);
}
