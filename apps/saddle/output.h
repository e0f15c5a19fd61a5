/* Where results go: standard output, or a file that is replaced only when the command ends. */
#ifndef SADDLE_APP_OUTPUT_H
#define SADDLE_APP_OUTPUT_H

#include "cli.h"
#include <jansson.h>

typedef struct output {
    FILE *stream;
    const char *name;
    char *target, *draft; /* NULL when writing straight to the destination */
} output;

/* Refuses to write over a file that the command reads, or twice to one. One that `learns` may
 * replace the `weights` that it starts from with its result. */
cli_status output_spare_inputs(const request *asked, const char *weights, bool learns);

/* `path` is NULL or "-" for standard output. */
cli_status output_open(output *destination, const char *path);
/* Reports any write that has failed. */
cli_status output_flush(FILE *out);
/* Takes the command's status, and returns the program's. */
cli_status output_close(output *destination, cli_status status);

/* Each takes over its values and returns the first, or NULL if anything failed or was NULL. */
json_t *json_appended(json_t *array, json_t *item);
json_t *json_with(json_t *object, const char *key, json_t *value);

/* Writes a value on one line, and releases it. NULL stands for a lack of memory. */
cli_status output_json(FILE *out, json_t *value);

#endif
