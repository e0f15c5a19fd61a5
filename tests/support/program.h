/* Running the saddle program as a user would. */
#ifndef SADDLE_TESTS_PROGRAM_H
#define SADDLE_TESTS_PROGRAM_H

#include "support/harness.h"
#include <jansson.h>
#include <sys/types.h>

typedef struct run_result {
    int status;
    char out[1 << 16], err[1 << 13];
} run_result;

pid_t process_start(const char *program, const char *const *arguments, int in, int out, int err);
/* Starts saddle on the given descriptors. `arguments` ends with NULL. */
pid_t program_start(const char *const *arguments, int in, int out, int err);
int program_wait(pid_t process);
/* Waits until it has begun a draft of the file `name`, in the current folder. Fails the test if
 * it ends first. */
void program_await_draft(pid_t process, const char *name);

/* The result lasts until the next run. */
const run_result *program_run(const char *input, size_t input_size, const char *const *arguments);

/* The same for a shell script, with one argument. */
const run_result *shell_run(const char *input, const char *script, const char *argument);

/* Standard output, from a run that must have ended with that status. */
const char *output_of(const run_result *run, int status);
void require_refusal(const run_result *run, const char *message);

#define saddle(...) program_run("", 0, (const char *[]){__VA_ARGS__, NULL})
#define saddle_reading(input, ...)                                                                 \
    program_run(input, strlen(input), (const char *[]){__VA_ARGS__, NULL})

/* Runs a command on a Lua script that is given as text. */
#define saddle_script(script, command, ...)                                                        \
    saddle_reading(script, command, "-", "--as", "lua", __VA_ARGS__)
#define LUA_EXAMPLE(name) (SOURCE_FOLDER "/examples/" name ".lua")

/* The number under a key of the JSON object in `text`. */
double json_number_in(const char *text, const char *key);

/* Checks that the JSON object at the start of `text` has these keys and values. `expected` is
 * written with single quotes, and null in it also matches a key that is absent. */
void require_json(const char *text, const char *expected);

json_t *parse_and_free(char *text);
bool json_has(const json_t *array, const json_t *item);
/* Checks that two arrays hold the same items, each once, in any order. */
void require_same_set(const json_t *actual, const json_t *expected);

/* Reads a whole stream from its start, and closes it. */
void read_and_close(FILE *file, char *buffer, size_t size);

#endif
