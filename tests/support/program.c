#include "support/program.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

pid_t process_start(const char *program, const char *const *arguments, int in, int out, int err) {
    const char *argv[32] = {program};
    for (size_t i = 0; arguments[i]; i++) {
        require(i + 2 < SADDLE_LENGTH(argv), "too many arguments");
        argv[i + 1] = arguments[i];
    }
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

pid_t program_start(const char *const *arguments, int in, int out, int err) {
    return process_start(SADDLE_PROGRAM, arguments, in, out, err);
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

static const run_result *run_with(const char *program, const char *input, size_t input_size,
                                  const char *const *arguments) {
    static run_result result;
    FILE *in = tmpfile();
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    require(in && out && err, "cannot make temporary files");
    fwrite(input, 1, input_size, in);
    rewind(in);
    result.status =
        program_wait(process_start(program, arguments, fileno(in), fileno(out), fileno(err)));
    fclose(in);
    read_and_close(out, result.out, sizeof result.out);
    read_and_close(err, result.err, sizeof result.err);
    return &result;
}

const run_result *program_run(const char *input, size_t input_size, const char *const *arguments) {
    return run_with(SADDLE_PROGRAM, input, input_size, arguments);
}

const run_result *shell_run(const char *input, const char *script, const char *argument) {
    return run_with("/bin/sh", input, strlen(input),
                    (const char *[]){"-c", script, "sh", argument, NULL});
}

const char *output_of(const run_result *run, int status) {
    require(run->status == status, "status %d, not %d: %s", run->status, status, run->err);
    return run->out;
}

void require_refusal(const run_result *run, const char *message) {
    assert_string_equal(output_of(run, 2), "");
    require_text(run->err, message);
}

json_t *parse_and_free(char *text) {
    json_t *value = json_loads(text, 0, NULL);
    require(value, "not JSON: %.2000s", text);
    free(text);
    return value;
}

bool json_has(const json_t *array, const json_t *item) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), item))
            return true;
    return false;
}

void require_same_set(const json_t *actual, const json_t *expected) {
    bool same = json_is_array(actual) && json_array_size(actual) == json_array_size(expected);
    for (size_t i = 0; same && i < json_array_size(expected); i++)
        same = json_has(actual, json_array_get(expected, i));
    require(same, "%.2000s is not %.2000s", json_dumps(actual, JSON_ENCODE_ANY),
            json_dumps(expected, 0));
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

double json_number_in(const char *text, const char *key) {
    json_t *object = json_loads(text, 0, NULL);
    require(json_is_number(json_object_get(object, key)), "no number %s in %s", key, text);
    double number = json_number_value(json_object_get(object, key));
    json_decref(object);
    return number;
}

/* /proc shows an unnamed file as #INODE in its folder. */
void program_await_draft(pid_t process, const char *name) {
    char script[256];
    snprintf(script, sizeof script,
             "until test -e \"$1\".* || ls -l /proc/%d/fd | grep -F \"$(pwd -P)/#\"; "
             "do grep -q '^State:.[^Z]' /proc/%d/status || exit 1; sleep 0.001; done",
             process, process);
    output_of(shell_run("", script, name), 0);
}
