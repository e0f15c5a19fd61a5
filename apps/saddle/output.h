/* Where results go: standard output, or a file that is replaced only when the command ends. */
#ifndef SADDLE_APP_OUTPUT_H
#define SADDLE_APP_OUTPUT_H

#include "cli.h"
#include "stream.h"
#include <jansson.h>

typedef struct output {
    FILE *stream;
    const char *name;
    char *target, *draft; /* NULL when writing straight to the destination */
    int descriptor;       /* of the draft */
    bool is_partial;      /* what was written is not to replace the file */
} output;

/* Refuses to write over a file that the command reads, or twice to one. One that `learns` may
 * replace the `weights` that it starts from with its result. */
cli_status output_spare_inputs(const request *asked, const char *weights, bool learns);
/* The same once --position or --moves has turned out to name a file. */
cli_status output_spare_position(const request *asked, const char *path);

/* Whether a path is written to as it stands, and never replaced or emptied: "-", a pipe, a device,
 * or a file that the caller has opened for the program, as with /dev/stderr. */
bool output_is_passing(const char *path);
/* Reports a file that could be neither written nor made. It touches nothing. */
cli_status output_check_writable(const char *path);
/* `cause` is an errno. */
cli_status output_cannot_write(const char *path, int cause);

/* `path` is NULL or "-" for standard output. The first is for text. */
cli_status output_open(output *destination, const char *path);
cli_status output_open_as(output *destination, const char *path, saddle_format format);
/* Says that the result is whole, so that it is kept though something else has failed. */
void output_keep_result(void);
/* Reports any write that has failed. */
cli_status output_flush(FILE *out);
/* Takes the command's status, and returns the program's. */
cli_status output_close(output *destination, cli_status status);

/* A string from text that need not be UTF-8, such as a file's name. */
json_t *json_text(const char *text);

/* Each takes over its values and returns the first, or NULL if anything failed or was NULL. */
json_t *json_appended(json_t *array, json_t *item);
json_t *json_with(json_t *object, const char *key, json_t *value);

/* Writes a value on one line, and releases it. NULL stands for a lack of memory. */
cli_status output_json(FILE *out, json_t *value);

#endif
