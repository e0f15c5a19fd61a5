#include "support/program.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

pid_t program_start(const char *const *arguments, int in, int out, int err) {
    const char *argv[32] = {SADDLE_PROGRAM};
    for (size_t i = 0; arguments[i] && i + 2 < SADDLE_LENGTH(argv); i++)
        argv[i + 1] = arguments[i];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    pid_t process = 0;
    assert_int_equal(posix_spawn(&process, argv[0], &actions, NULL, (char **)argv, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    return process;
}

int program_wait(pid_t process) {
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    require(WIFEXITED(status), "saddle died of signal %d", WTERMSIG(status));
    return WEXITSTATUS(status);
}

void read_and_close(FILE *file, char *buffer, size_t size) {
    require(file, "no such file");
    rewind(file);
    buffer[fread(buffer, 1, size - 1, file)] = '\0';
    fclose(file);
}

const run_result *program_run(const char *input, size_t input_size, const char *const *arguments) {
    static run_result result;
    FILE *in = tmpfile();
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    require(in && out && err, "cannot make temporary files");
    fwrite(input, 1, input_size, in);
    rewind(in);
    result.status = program_wait(program_start(arguments, fileno(in), fileno(out), fileno(err)));
    fclose(in);
    read_and_close(out, result.out, sizeof result.out);
    read_and_close(err, result.err, sizeof result.err);
    return &result;
}

void require_json(const char *text, const char *expected) {
    char quoted[1024];
    snprintf(quoted, sizeof quoted, "%s", expected);
    for (char *quote = strchr(quoted, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *actual = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *wanted = json_loads(quoted, 0, NULL);
    require(actual && wanted, "not JSON: %s", actual ? quoted : text);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(wanted, key, value) {
        json_t *found = json_object_get(actual, key);
        require(json_equal(value, found ? found : json_null()), "%s differs from %s in %s", key,
                quoted, text);
    }
    json_decref(actual);
    json_decref(wanted);
}
