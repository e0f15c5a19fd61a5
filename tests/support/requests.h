/* Running a command in this process. */
#ifndef SADDLE_TESTS_REQUESTS_H
#define SADDLE_TESTS_REQUESTS_H

#include "support/program.h"

/* The command's JSON, which the caller frees. It fails the test on a refusal. `words` are the
 * command, the game, and then each option with its value; they end with NULL. */
char *json_text_of(const char *const *words);

#define request_text(...) json_text_of((const char *[]){__VA_ARGS__, NULL})
#define request_json(...) parse_and_free(request_text(__VA_ARGS__))

#endif
