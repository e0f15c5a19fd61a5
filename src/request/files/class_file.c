#include "request/files/class_file.h"

#include "request/files/overwrite.h"
#include <errno.h>

static void close_file(void *file) {
    if (file != stdin)
        fclose(file);
}

saddle_status saddle_run_read_class_file(run *job, const char *path, const char *text,
                                         bool (*read)(saddle_scanner *in, void *into), void *into) {
    bool is_standard_input = !text && strcmp(path, "-") == 0;
    if (!text && saddle_spare_input(job, path, path) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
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
