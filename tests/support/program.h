/* Running the saddle program as a user would. */
#ifndef SADDLE_TESTS_PROGRAM_H
#define SADDLE_TESTS_PROGRAM_H

#include "support/harness.h"
#include <jansson.h>
#include <sys/types.h>

typedef struct run_result {
    int status;
    char out[1 << 15], err[1 << 13];
} run_result;

/* Starts it on the given descriptors. `arguments` ends with NULL. */
pid_t program_start(const char *const *arguments, int in, int out, int err);
int program_wait(pid_t process);

/* The result lasts until the next run. */
const run_result *program_run(const char *input, size_t input_size, const char *const *arguments);

#define saddle(...) program_run("", 0, (const char *[]){__VA_ARGS__, NULL})
#define saddle_reading(input, ...)                                                                 \
    program_run(input, strlen(input), (const char *[]){__VA_ARGS__, NULL})

/* Checks that the JSON object at the start of `text` has these keys and values. `expected` is
 * written with single quotes, and null in it also matches a key that is absent. */
void require_json(const char *text, const char *expected);

/* Reads a whole stream from its start, and closes it. */
void read_and_close(FILE *file, char *buffer, size_t size);

#endif
