/* The one JSON writer. It streams and allocates nothing, so only its stream can fail.
 *
 * Each call writes one value: a member if `key` is given, and otherwise an item of an array or the
 * whole text. Commas are put in as needed. Call it in the C locale. */
#ifndef SADDLE_TEXT_JSON_H
#define SADDLE_TEXT_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct json_writer {
    FILE *out;
    bool in_script; /* inside an HTML script element, which a "<" in a string could end */
    bool follows_value;
    int new_line; /* if not 0, the next value starts a line in this column, counted from 1 */
} json_writer;

void saddle_json_object(json_writer *json, const char *key);
void saddle_json_end_object(json_writer *json);
void saddle_json_array(json_writer *json, const char *key);
void saddle_json_end_array(json_writer *json);

void saddle_json_null(json_writer *json, const char *key);
void saddle_json_bool(json_writer *json, const char *key, bool value);
void saddle_json_integer(json_writer *json, const char *key, int64_t value);
/* To nine digits, and always with a point or an exponent. Null if it is not finite. */
void saddle_json_real(json_writer *json, const char *key, double value);
/* Null for NULL. Control characters are escaped, and a byte that is not UTF-8 becomes U+FFFD. */
void saddle_json_string(json_writer *json, const char *key, const char *text);
void saddle_json_strings(json_writer *json, const char *key, const char *const *texts,
                         size_t count);

/* Null unless the value is `known`. */
static inline void saddle_json_bool_or_null(json_writer *json, const char *key, bool known,
                                            bool value) {
    known ? saddle_json_bool(json, key, value) : saddle_json_null(json, key);
}

static inline void saddle_json_integer_or_null(json_writer *json, const char *key, bool known,
                                               int64_t value) {
    known ? saddle_json_integer(json, key, value) : saddle_json_null(json, key);
}

/* Begins a value that the caller writes to the stream, such as a number of many digits. */
FILE *saddle_json_value(json_writer *json, const char *key);

/* For files that people edit: the next value or closing bracket starts a line. */
static inline void json_break_line(json_writer *json, int indent) {
    json->new_line = 1 + indent;
}

#endif
