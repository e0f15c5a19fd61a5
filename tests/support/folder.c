#include "support/folder.h"

#include <unistd.h>

int folder_enter(void **state) {
    char *path = *state = strdup("/tmp/saddle-test-XXXXXX");
    return path && mkdtemp(path) ? chdir(path) : -1;
}

int folder_leave(void **state) {
    int status = chdir("/") == 0 ? shell_run("", "rm -r \"$1\"", *state)->status : -1;
    free(*state);
    return status;
}

const run_result *shell(const char *script) {
    return shell_run("", script, SADDLE_PROGRAM);
}

#ifdef HAS_SQLITE
#include <sqlite3.h>

static int keep_number(void *number, int count, char **values, char **names) {
    (void)names;
    *(long long *)number = count > 0 && values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

long long query(const char *path, const char *statements) {
    sqlite3 *database = NULL;
    long long number = 0;
    require(sqlite3_open(path, &database) == SQLITE_OK &&
                sqlite3_busy_timeout(database, 60000) == SQLITE_OK &&
                sqlite3_exec(database, statements, keep_number, &number, NULL) == SQLITE_OK,
            "%s: %s", path, sqlite3_errmsg(database));
    sqlite3_close(database);
    return number;
}
#endif

const char *file_with(const char *name, const char *text) {
    output_of(shell_run(text, "cat >\"$1\"", name), 0);
    return name;
}
