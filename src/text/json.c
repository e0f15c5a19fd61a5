#include "text/json.h"

#include <inttypes.h>
#include <math.h>
#include <saddle/base.h>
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

static void write_string(const json_writer *json, const char *text) {
    FILE *out = json->out;
    putc('"', out);
    for (const char *quote = text; *text;) {
        if (quote <= text)
            quote = text + strcspn(text, json->in_script ? "\"\\<" : "\"\\");
        size_t span = saddle_printable_span(text, (size_t)(quote - text));
        fwrite(text, 1, span, out);
        text += span;
        text += *text ? write_escape(out, (const unsigned char *)text) : 0;
    }
    putc('"', out);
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
    if (key) {
        write_string(json, key);
        fputs(": ", json->out);
    }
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
    fprintf(saddle_json_value(json, key), "%" PRId64, value);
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
        write_string(json, text);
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
