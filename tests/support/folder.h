/* A test that works among files of its own. */
#ifndef SADDLE_TESTS_FOLDER_H
#define SADDLE_TESTS_FOLDER_H

#include "support/program.h"

/* For cmocka: goes into a new folder, and afterwards removes it. */
int folder_enter(void **state);
int folder_leave(void **state);
#define folder_test(name) cmocka_unit_test_setup_teardown(name, folder_enter, folder_leave)

/* Writes a file, and returns its name. */
const char *file_with(const char *name, const char *text);

/* Runs a script in which $1 is the saddle program. */
const run_result *shell(const char *script);

/* Runs SQL on a file. Returns the last whole number that it selects, or 0. */
long long query(const char *path, const char *statements);

#endif
