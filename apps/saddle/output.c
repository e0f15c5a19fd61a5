#include "output.h"

#include "ending.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

static bool result_is_whole;

cli_status output_cannot_write(const char *path, int cause) {
    return cause == EPIPE ? CLI_FAILED
                          : cli_complain(CLI_FAILED, "cannot write %s: %s", path, strerror(cause));
}

static const char *name_in_folder(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static file_path folder_of(const char *path) {
    file_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(name_in_folder(path) - path), path);
    return folder;
}

/* Where a path leads, even by a symbolic link to a file that is yet to be made. */
static file_path follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    file_path at;
    snprintf(at.text, sizeof at.text, "%s", path);
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(at.text, link, sizeof link);
        size_t kept = length > 0 && *link != '/' ? (size_t)(name_in_folder(at.text) - at.text) : 0;
        if (length <= 0 || kept + (size_t)length >= sizeof at.text)
            break;
        memcpy(at.text + kept, link, (size_t)length);
        at.text[kept + (size_t)length] = '\0';
    }
    return at;
}

static bool are_one_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(const char *path, int descriptor) {
    struct stat named;
    struct stat opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           are_one_file(&named, &opened);
}

bool output_is_passing(const char *path) {
    struct stat file;
    return strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode)) ||
           is_open_as(path, STDOUT_FILENO) || is_open_as(path, STDERR_FILENO) ||
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

static cli_status refuse_empty_name(void) {
    return cli_complain(CLI_BAD_INPUT, "an output needs the name of a file");
}

cli_status output_check_writable(const char *path) {
    if (!*path)
        return refuse_empty_name();
    bool writable =
        access(path, W_OK) == 0 ||
        (errno == ENOENT && access(folder_of(follow_links(path).text).text, W_OK | X_OK) == 0);
    return writable ? CLI_DONE : output_cannot_write(path, errno);
}

static bool would_be_one_file(const char *a, const char *b) {
    file_path first = follow_links(a);
    file_path second = follow_links(b);
    struct stat folders[2];
    return strcmp(name_in_folder(first.text), name_in_folder(second.text)) == 0 &&
           stat(folder_of(first.text).text, folders) == 0 &&
           stat(folder_of(second.text).text, folders + 1) == 0 &&
           are_one_file(folders, folders + 1);
}

static bool would_overwrite(const char *written, const char *other, bool other_is_made) {
    struct stat first;
    struct stat second;
    if (!written || !other || strcmp(written, "-") == 0)
        return false;
    if (stat(written, &first) != 0)
        return other_is_made && would_be_one_file(written, other);
    if (!S_ISREG(first.st_mode) || (other_is_made && output_is_passing(written)))
        return false;
    return (!other_is_made && strcmp(other, "-") == 0 && is_open_as(written, STDIN_FILENO)) ||
           (stat(other, &second) == 0 && are_one_file(&first, &second));
}

/* `position` is the file that one was read from. */
static cli_status spare(const request *asked, const char *weights, bool learns,
                        const char *position) {
    enum { OUT = 0, WRITTEN = 4, MADE = 5, WEIGHTS = 9 };
    const struct {
        const char *path, *name;
    } files[] = {
        {asked->out, "--out"},         {asked->pgn, "--pgn"},       {asked->curve, "--curve"},
        {asked->job_log, "--job-log"}, {asked->store, "the store"}, {asked->game, "the game"},
        {asked->batch, "the batch"},   {asked->data, "the data"},   {asked->validate, "the data"},
        {weights, "the weights"},      {position, "the position"}};
    for (size_t i = 0; i < WRITTEN; i++)
        for (size_t j = i + 1; j < sizeof files / sizeof *files; j++)
            if (!(learns && i == OUT && j == WEIGHTS) &&
                would_overwrite(files[i].path, files[j].path, j < MADE))
                return cli_complain(CLI_BAD_INPUT, "%s would overwrite %s", files[i].name,
                                    files[j].name);
    /* Each answer would be read as one more line, until the disk was full. */
    if (!asked->out && would_overwrite("/dev/stdout", asked->batch, false))
        return cli_complain(CLI_BAD_INPUT, "the results would be added to the batch itself");
    return CLI_DONE;
}

cli_status output_spare_inputs(const request *asked, const char *weights, bool learns) {
    return spare(asked, weights, learns, NULL);
}

cli_status output_spare_position(const request *asked, const char *path) {
    return spare(asked, NULL, false, path);
}

/* The draft lies beside the file that it will replace, and takes on that file's permissions. */
static int open_draft(output *destination, const char *path) {
    enum { LONGEST_STEM = 200 }; /* leaves room in a name for the suffix */
    static const char suffix[] = ".XXXXXX";
    file_path target = follow_links(path);
    const char *name = name_in_folder(target.text);
    size_t stem = (size_t)(name - target.text) + strnlen(name, LONGEST_STEM);
    destination->target = strdup(target.text);
    char *draft = destination->target ? malloc(stem + sizeof suffix) : NULL;
    if (!draft)
        return -1;
    snprintf(draft, stem + sizeof suffix, "%.*s%s", (int)stem, target.text, suffix);
    ending_hold(true);
    int descriptor = mkstemp(draft);
    if (descriptor >= 0)
        ending_add_draft(destination->draft = draft);
    ending_hold(false);
    if (descriptor < 0) {
        free(draft);
        return -1;
    }
    mode_t mask = umask(0);
    umask(mask);
    struct stat old = {.st_mode = 0666 & ~mask};
    /* Only root may keep another's ownership, but the group can often be kept. */
    if (stat(path, &old) == 0 && fchown(descriptor, old.st_uid, old.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
    fchmod(descriptor, old.st_mode & 0777);
    return destination->descriptor = descriptor;
}

static void forget_draft(output *destination, bool removes) {
    if (destination->draft && removes)
        unlink(destination->draft);
    ending_drop_draft(destination->draft);
    free(destination->target);
    free(destination->draft);
}

static cli_status open_filtered(output *destination, const char *path, stream_filter filter) {
    *destination = (output){.stream = stdout, .name = path};
    if (!path || strcmp(path, "-") == 0 || is_open_as(path, STDOUT_FILENO))
        return CLI_DONE;
    destination->stream = NULL;
    bool is_passing = output_is_passing(path);
    cli_status status = is_passing ? CLI_DONE : output_check_writable(path);
    if (status != CLI_DONE)
        return status;
    destination->stream = stream_open(is_open_as(path, STDERR_FILENO) ? dup(STDERR_FILENO)
                                      : is_passing ? open(path, O_WRONLY | O_APPEND | O_NOCTTY)
                                                   : open_draft(destination, path),
                                      filter);
    if (destination->stream)
        return CLI_DONE;
    status = output_cannot_write(path, errno);
    forget_draft(destination, true);
    return status;
}

cli_status output_open(output *destination, const char *path) {
    return open_filtered(destination, path, FILTER_TEXT);
}

cli_status output_open_as(output *destination, const char *path, saddle_format format) {
    const unsigned as_read = FORMAT(TREE) | FORMAT(EFG) | FORMAT(NFG) | FORMAT(CSV);
    stream_filter filter = format == SADDLE_FORMAT_JSON ? FILTER_JSON
                           : as_read & 1U << format     ? FILTER_NONE
                                                        : FILTER_TEXT;
    cli_status status = open_filtered(destination, path, filter);
    if (destination->stream == stdout)
        stream_filter_stdout(filter);
    return status;
}

void output_keep_result(void) {
    result_is_whole = true;
}

static cli_status flush_named(FILE *out, const char *name) {
    return fflush(out) == 0 && !ferror(out)
               ? CLI_DONE
               : output_cannot_write(name && out != stdout ? name : "the result", stream_failure());
}

cli_status output_flush(FILE *out) {
    return flush_named(out, NULL);
}

/* The data must be on the disk before the old file goes, or a power cut could leave neither. */
static int replace_target(const output *destination) {
    int failure = fsync(destination->descriptor) != 0 && errno != EINVAL ? errno : 0;
    if (fclose(destination->stream) != 0 && !failure)
        failure = errno;
    return failure || rename(destination->draft, destination->target) == 0 ? failure : errno;
}

cli_status output_close(output *destination, cli_status status) {
    FILE *stream = destination->stream;
    bool has_result = status != CLI_FAILED || (result_is_whole && !ferror(stream));
    if (has_result && flush_named(stream, destination->name) != CLI_DONE) {
        status = CLI_FAILED;
        has_result = false;
    }
    if (stream == stdout) {
        fflush(stream);
        return status;
    }
    bool keep = destination->draft && has_result && (result_is_whole || !destination->is_partial) &&
                (status == CLI_DONE || ftell(stream) != 0);
    int failure = keep ? replace_target(destination) : 0;
    if (!keep)
        fclose(stream);
    forget_draft(destination, !keep || failure);
    return failure ? output_cannot_write(destination->name, failure) : status;
}

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    char *mended = string ? NULL : strdup(text);
    if (!mended)
        return string;
    size_t length = strlen(mended);
    for (size_t at = 0; (at += saddle_printable_span(mended + at, length - at)) < length;)
        mended[at] = '?';
    string = json_string(mended);
    free(mended);
    return string;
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
