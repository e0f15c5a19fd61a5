#include "request/files/class_file.h"

#include "base/platform/io/paths.h"
#include "course/files/readers.h"
#include "request/files/overwrite.h"
#include <errno.h>

static void close_file(void *file) {
    if (file != stdin)
        fclose(file);
}

static saddle_status scan(run *job, const char *path, const char *text,
                          bool (*read)(saddle_scanner *in, void *into), void *into) {
    bool is_standard_input = !text && strcmp(path, "-") == 0;
    FILE *file = text                ? fmemopen((char *)text, strlen(text), "r")
                 : is_standard_input ? stdin
                                     : fopen(path, "rb");
    if (!file)
        return RUN_REFUSE(job, "cannot read %s: %s", path, strerror(errno));
    ON_UNWIND(close_file, file);
    saddle_scanner in;
    if (saddle_scanner_open(&in, file, is_standard_input ? "standard input" : path, NULL,
                            &job->error))
        read(&in, into);
    saddle_scanner_close(&in);
    close_file(file);
    return in.status;
}

saddle_status saddle_run_read_class_file(run *job, const char *path, const char *text,
                                         bool (*read)(saddle_scanner *in, void *into), void *into) {
    saddle_status status = text ? SADDLE_OK : saddle_spare_input(job, path, path);
    return status == SADDLE_OK ? scan(job, path, text, read, into) : status;
}

static void release_answers(void *file) {
    saddle_answers_release(file);
}

static bool find_answers(saddle_scanner *in, void *has_answers) {
    answer_file file = {0};
    ON_UNWIND(release_answers, &file);
    bool is_read = saddle_read_answers(in, &file);
    *(bool *)has_answers = saddle_answers_are_filled_in(&file);
    saddle_answers_release(&file);
    return is_read;
}

saddle_status saddle_run_spare_answers(run *job) {
    const char *path = job->asked.out;
    if (!path || strcmp(path, "-") == 0 || saddle_path_kind(path) != PATH_FILE ||
        saddle_path_is_passing(path) || saddle_path_is_empty(path))
        return SADDLE_OK;
    bool has_answers = false;
    saddle_status status = scan(job, path, NULL, find_answers, &has_answers);
    if (!has_answers && status != SADDLE_BAD_INPUT)
        return status;
    return RUN_REFUSE(job, "%s would overwrite %s, which %s; remove it, or name another file",
                      SETTING("out"), path,
                      has_answers ? "has answers in it" : "may have answers in it");
}
