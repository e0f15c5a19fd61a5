#include "text/json.h"

#include "base/platform/streams.h"
#include "text/unicode.h"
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

/* The stream's lock is taken once for each value: a long report would spend its time on it. */
static void put_unlocked(FILE *out, const char *text) {
    for (; *text; text++)
        putc_unlocked(*text, out);
}

static void put_string(const json_writer *json, const char *text) {
    putc_unlocked('"', json->out);
    while (*text) {
        bool is_special = *text == '"' || *text == '\\' || (*text == '<' && json->in_script);
        size_t length = *text >= ' ' && *text <= '~'
                            ? !is_special
                            : saddle_printable_span(text, strnlen(text, character_length(text)));
        if (length == 0)
            text += write_escape(json->out, (const unsigned char *)text);
        for (; length > 0; length--)
            putc_unlocked(*text++, json->out);
    }
    putc_unlocked('"', json->out);
}

static void take_line_break(json_writer *json) {
    if (json->new_line)
        fprintf(json->out, "\n%*s", json->new_line - 1, "");
    json->new_line = 0;
}

static void write_value(json_writer *json, const char *key, const char *text, bool is_string) {
    flockfile(json->out);
    if (json->follows_value)
        put_unlocked(json->out, json->new_line ? "," : ", ");
    take_line_break(json);
    if (key) {
        put_string(json, key);
        put_unlocked(json->out, ": ");
    }
    if (is_string)
        put_string(json, text);
    else
        put_unlocked(json->out, text);
    funlockfile(json->out);
    json->follows_value = true;
}

FILE *saddle_json_value(json_writer *json, const char *key) {
    write_value(json, key, "", false);
    return json->out;
}

static void open_bracket(json_writer *json, const char *key, const char *bracket) {
    write_value(json, key, bracket, false);
    json->follows_value = false;
}

static void close_bracket(json_writer *json, char bracket) {
    take_line_break(json);
    putc(bracket, json->out);
    json->follows_value = true;
}

void saddle_json_object(json_writer *json, const char *key) {
    open_bracket(json, key, "{");
}

void saddle_json_end_object(json_writer *json) {
    close_bracket(json, '}');
}

void saddle_json_array(json_writer *json, const char *key) {
    open_bracket(json, key, "[");
}

void saddle_json_end_array(json_writer *json) {
    close_bracket(json, ']');
}

void saddle_json_null(json_writer *json, const char *key) {
    write_value(json, key, "null", false);
}

void saddle_json_bool(json_writer *json, const char *key, bool value) {
    write_value(json, key, value ? "true" : "false", false);
}

void saddle_json_integer(json_writer *json, const char *key, int64_t value) {
    char digits[24] = ""; /* not by printf, which is slow, and long reports are mostly integers */
    char *first = digits + sizeof digits - 1;
    for (int64_t rest = value; rest != 0 || !*first; rest /= 10)
        *--first = (char)('0' + abs((int)(rest % 10)));
    if (value < 0)
        *--first = '-';
    write_value(json, key, first, false);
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
    write_value(json, key, text ? text : "null", text != NULL);
}

void saddle_json_strings(json_writer *json, const char *key, const char *const *texts,
                         size_t count) {
    saddle_json_array(json, key);
    for (size_t i = 0; i < count; i++)
        saddle_json_string(json, NULL, texts[i]);
    saddle_json_end_array(json);
}
