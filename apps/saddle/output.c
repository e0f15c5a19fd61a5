#include "output.h"

#include "ending.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static cli_status cannot_write(const output *destination) {
    return cli_complain(CLI_FAILED, "cannot write %s: %s", destination->name, strerror(errno));
}

/* The draft lies beside the file that it will replace, and takes on that file's permissions. */
static FILE *open_draft(output *destination, const char *path, const struct stat *existing) {
    static const char suffix[] = ".XXXXXX";
    destination->target = existing ? realpath(path, NULL) : strdup(path);
    if (!destination->target || (existing && access(path, W_OK) != 0))
        return NULL;
    size_t size = strlen(destination->target) + sizeof suffix;
    destination->draft = malloc(size);
    if (!destination->draft)
        return NULL;
    snprintf(destination->draft, size, "%s%s", destination->target, suffix);
    int descriptor = mkstemp(destination->draft);
    if (descriptor < 0)
        return NULL;
    ending_add_draft(destination->draft);
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "w");
}

static bool are_one_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_standard_output(const struct stat *file) {
    struct stat ours;
    return fstat(STDOUT_FILENO, &ours) == 0 && are_one_file(&ours, file);
}

static bool would_overwrite(const char *written, const char *other, bool other_is_made) {
    struct stat first;
    struct stat second;
    if (!written || !other || strcmp(written, "-") == 0)
        return false;
    if (stat(written, &first) != 0)
        return other_is_made && strcmp(written, other) == 0;
    return S_ISREG(first.st_mode) && stat(other, &second) == 0 && are_one_file(&first, &second);
}

cli_status output_spare_inputs(const request *asked, const char *weights, bool learns) {
    enum { OUT = 0, WRITTEN = 4, MADE = 5, WEIGHTS = 9 };
    const struct {
        const char *path, *name;
    } files[] = {{asked->out, "--out"},         {asked->pgn, "--pgn"},
                 {asked->curve, "--curve"},     {asked->job_log, "--job-log"},
                 {asked->store, "the store"},   {asked->game, "the game"},
                 {asked->batch, "the batch"},   {asked->data, "the data"},
                 {asked->validate, "the data"}, {weights, "the weights"}};
    for (size_t i = 0; i < WRITTEN; i++)
        for (size_t j = i + 1; j < sizeof files / sizeof *files; j++)
            if (!(learns && i == OUT && j == WEIGHTS) &&
                would_overwrite(files[i].path, files[j].path, j < MADE))
                return cli_complain(CLI_BAD_INPUT, "%s would overwrite %s", files[i].name,
                                    files[j].name);
    return CLI_DONE;
}

cli_status output_open(output *destination, const char *path) {
    *destination = (output){.stream = stdout, .name = path};
    if (!path || strcmp(path, "-") == 0)
        return CLI_DONE;
    if (!*path)
        return cli_complain(CLI_BAD_INPUT, "--out needs the name of a file");
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && is_standard_output(&existing))
        return CLI_DONE;
    destination->stream = exists && !S_ISREG(existing.st_mode)
                              ? fopen(path, "w")
                              : open_draft(destination, path, exists ? &existing : NULL);
    if (destination->stream)
        return CLI_DONE;
    cli_status status = cannot_write(destination);
    free(destination->target);
    free(destination->draft);
    return status;
}

cli_status output_flush(FILE *out) {
    if (fflush(out) == 0 && !ferror(out))
        return CLI_DONE;
    return cli_complain(CLI_FAILED, "cannot write the result: %s", strerror(errno));
}

cli_status output_close(output *destination, cli_status status) {
    if (status != CLI_FAILED && output_flush(destination->stream) != CLI_DONE)
        status = CLI_FAILED;
    if (destination->stream == stdout)
        return status;
    /* A batch with a bad line still has results worth keeping; a refused command has none. */
    bool keep = status == CLI_DONE || (status != CLI_FAILED && ftell(destination->stream) != 0);
    bool closed = fclose(destination->stream) == 0;
    if (keep &&
        (!closed || (destination->draft && rename(destination->draft, destination->target) != 0))) {
        status = cannot_write(destination);
        keep = false;
    }
    if (destination->draft && !keep)
        unlink(destination->draft);
    ending_drop_draft(destination->draft);
    free(destination->target);
    free(destination->draft);
    return status;
}

json_t *json_appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

cli_status output_json(FILE *out, json_t *value) {
    if (!value)
        return cli_out_of_memory();
    json_dumpf(value, out, JSON_REAL_PRECISION(9));
    fputc('\n', out);
    json_decref(value);
    return CLI_DONE;
}
