/* Weights as JSON, keyed by the features' names. A network is told by its first bytes. */
#include "base/error.h"
#include "base/platform/locale.h"
#include "base/string_set.h"
#include "eval/evaluation.h"
#include "eval/network/format.h"
#include "game/notation/movetext.h"
#include "text/json.h"
#include <errno.h>
#include <jansson.h>
#include <saddle/learn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FORMAT_VERSION = 1, MOST_NAMED = 8, LARGEST_FILE = 8 << 20 };
static const char format_name[] = "saddle-weights";

/* A built-in game's weights serve for its other sizes too. */
static bool is_same_game(const char *ours, const char *theirs) {
    size_t length = strcspn(ours, ":");
    return length == strcspn(theirs, ":") && strncasecmp(ours, theirs, length) == 0;
}

static saddle_status check_format(const json_t *file, const char *path, saddle_error *error) {
    const json_t *format = json_object_get(file, "format");
    const json_t *version = json_object_get(file, "version");
    if (!json_is_object(file) || (format && (!json_is_string(format) ||
                                             strcmp(json_string_value(format), format_name) != 0)))
        return SADDLE_REFUSE(error, "%s is not a file of weights", path);
    if (version && !json_is_number(version))
        return SADDLE_REFUSE(error, "%s: its version must be a number", path);
    if (version && json_number_value(version) != FORMAT_VERSION)
        return SADDLE_REFUSE(
            error, "%s is in a format version that this release does not know; it reads version %d",
            path, FORMAT_VERSION);
    return SADDLE_OK;
}

/* Takes the game's own features out of `given`, and so leaves the unknown ones. */
static saddle_status take_values(const saddle_game *game, json_t *given, const char *path,
                                 double *values, saddle_error *error) {
    for (int i = 0; i < game->evaluation.count; i++) {
        const char *name = game->evaluation.features[i].name;
        const json_t *value = json_object_get(given, name);
        if (value && !json_is_number(value))
            return SADDLE_REFUSE(error, "%s: the weight of '%s' must be a number", path, name);
        values[i] = value ? json_number_value(value) : NAN;
        json_object_del(given, name);
    }
    return SADDLE_OK;
}

static void append_name(saddle_error *error, const char *title, const char *name, int *count) {
    if (*count < MOST_NAMED)
        saddle_error_append(error, "%s'%.*s'", *count ? ", " : title,
                            saddle_quotable(name, strlen(name)), name);
    else if (*count == MOST_NAMED)
        saddle_error_append(error, " and more");
    ++*count;
}

static saddle_status refuse_names(const saddle_game *game, json_t *unknown, const double *values,
                                  saddle_error *error) {
    int count = 0;
    for (void *at = json_object_iter(unknown); at; at = json_object_iter_next(unknown, at))
        append_name(error, "; the game has no feature ", json_object_iter_key(at), &count);
    count = 0;
    for (int i = 0; i < game->evaluation.count; i++)
        if (isnan(values[i]))
            append_name(error, "; the file has no ", game->evaluation.features[i].name, &count);
    return SADDLE_BAD_INPUT;
}

/* A file written by hand may be just the names and their numbers. */
static saddle_status interpret(const saddle_game *game, json_t *file, const char *path,
                               double *values, saddle_error *error) {
    json_t *given = json_object_get(file, "weights");
    const char *name = json_string_value(json_object_get(file, "game"));
    bool is_bare = json_is_object(file) && !given && !name && !json_object_get(file, "format");
    saddle_status status = is_bare ? SADDLE_OK : check_format(file, path, error);
    given = is_bare ? file : given;
    if (status == SADDLE_OK && !json_is_object(given))
        status = SADDLE_REFUSE(error, "%s needs \"weights\", with a number for each feature's name",
                               path);
    if (status == SADDLE_OK)
        status = take_values(game, given, path, values, error);
    if (status != SADDLE_OK)
        return status;
    if (name && !is_same_game(game->name, name))
        saddle_error_set(error, "%s is for %.*s, not %s", path, saddle_quotable(name, strlen(name)),
                         name, game->name);
    else if (json_object_size(given) > 0)
        saddle_error_set(error, "%s does not fit %s", path, game->name);
    else
        return SADDLE_OK;
    return refuse_names(game, given, values, error);
}

/* `text` has room for a byte past the limit. */
static saddle_status read_file(const char *path, char *text, size_t *length, saddle_error *error) {
    FILE *stream = fopen(path, "rb");
    *length = stream ? fread(text, 1, LARGEST_NETWORK_FILE + 1, stream) : 0;
    int read_error = !stream || ferror(stream) ? errno : 0;
    if (stream)
        fclose(stream);
    return read_error ? SADDLE_REFUSE(error, "cannot read %s: %s", path, strerror(read_error))
                      : SADDLE_OK;
}

static saddle_status parse(const char *path, char *text, size_t length, json_t **file,
                           saddle_error *error) {
    if (length > LARGEST_FILE)
        return SADDLE_REFUSE(error, "%s is past the limit of %d MiB for weights", path,
                             LARGEST_FILE >> 20);
    text[length] = '\0';
    if (*text == '\xff' || *text == '\xfe')
        return SADDLE_REFUSE(error, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                             path);
    size_t start = mark_at(text, BYTE_ORDER_MARK);
    json_error_t cause;
    *file = json_loadb(text + start, length - start,
                       JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &cause);
    return *file ? SADDLE_OK
                 : SADDLE_REFUSE(error, "%s, line %d: %s", path, cause.line, cause.text);
}

static saddle_status read_json(const saddle_game *game, const char *path, char *text, size_t length,
                               saddle_weights **weights, saddle_error *error) {
    json_t *file = NULL;
    double *values = calloc((size_t)game->evaluation.count + 1, sizeof *values);
    saddle_status status =
        values ? parse(path, text, length, &file, error) : SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        status = interpret(game, file, path, values, error);
    for (int i = 0; status == SADDLE_OK && i < game->evaluation.count; i++)
        values[i] = isnan(values[i]) ? 0 : values[i];
    if (status == SADDLE_OK)
        status = saddle_weights_new(game, values, weights, error);
    json_decref(file);
    free(values);
    return status;
}

saddle_status saddle_weights_open(const saddle_game *game, const char *path,
                                  saddle_weights **weights, saddle_error *error) {
    *weights = NULL;
    size_t length = 0;
    char *text = malloc(LARGEST_NETWORK_FILE + 1);
    saddle_status status =
        text ? read_file(path, text, &length, error) : SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        status = saddle_is_network_file(text, length)
                     ? saddle_network_read(game, text, length, path, weights, error)
                     : read_json(game, path, text, length, weights, error);
    free(text);
    return status;
}

static saddle_status write_network(const network *net, FILE *out, saddle_error *error) {
    size_t length = 0;
    unsigned char *bytes = saddle_network_bytes(net, &length);
    if (!bytes)
        return SADDLE_OUT_OF_MEMORY(error);
    bool is_written = fwrite(bytes, 1, length, out) == length;
    free(bytes);
    return is_written ? SADDLE_OK : SADDLE_FAIL(error, "cannot write the network");
}

/* To 15 digits, with a point or an exponent that has no + and no leading zero: 1.0, 2.5e-5. */
static void write_weight(FILE *out, double weight) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", weight);
    const char *exponent = strchr(digits, 'e');
    if (exponent)
        fprintf(out, "%.*se%ld", (int)(exponent - digits), digits, strtol(exponent + 1, NULL, 10));
    else
        fprintf(out, strchr(digits, '.') ? "%s" : "%s.0", digits);
}

saddle_status saddle_weights_write(const saddle_weights *weights, FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    if (weights->network)
        return write_network(weights->network, out, error);
    json_writer json = {.out = out};
    saddle_json_object(&json, NULL);
    json_break_line(&json, 2);
    saddle_json_string(&json, "format", format_name);
    json_break_line(&json, 2);
    saddle_json_integer(&json, "version", FORMAT_VERSION);
    json_break_line(&json, 2);
    saddle_json_string(&json, "game", weights->game->name);
    json_break_line(&json, 2);
    saddle_json_object(&json, "weights");
    string_set names = {0}; /* rules in C may repeat one, but the file must not */
    uint32_t number = 0;
    for (int i = 0; i < weights->game->evaluation.count && number != STRING_SET_NONE; i++) {
        const saddle_feature *feature = weights->features + i;
        uint32_t next = string_set_count(&names);
        number = string_set_add(&names, feature->name, strlen(feature->name));
        if (number != next)
            continue;
        json_break_line(&json, 4);
        write_weight(saddle_json_value(&json, feature->name), feature->weight);
        json_break_line(&json, 2);
    }
    string_set_release(&names);
    saddle_json_end_object(&json);
    json_break_line(&json, 0);
    saddle_json_end_object(&json);
    return number != STRING_SET_NONE && putc('\n', out) != EOF && !ferror(out)
               ? SADDLE_OK
               : SADDLE_FAIL(error, "cannot write the weights");
}
