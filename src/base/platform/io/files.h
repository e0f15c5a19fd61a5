/* Writing files. What returns an int returns 0 or an errno. */
#ifndef SADDLE_BASE_PLATFORM_IO_FILES_H
#define SADDLE_BASE_PLATFORM_IO_FILES_H

#include "base/platform/io/paths.h"

/* A stream whose bytes go to a function, which returns whether it took them. NULL for no memory. */
typedef struct byte_sink {
    bool (*take)(void *context, const char *bytes, size_t length);
    void *context;
} byte_sink;
FILE *saddle_stream_into(byte_sink *sink);

bool saddle_is_terminal(FILE *stream);
/* Writes past the stream's buffer, whatever signals come and however slow the reader is, unless
 * `gives_up`, if given, says so after a wait. */
int saddle_write_all(FILE *stream, const char *bytes, size_t length,
                     bool (*gives_up)(void *context), void *context);
/* Opens a path for which saddle_path_is_passing holds. NULL with errno set if it fails. */
FILE *saddle_open_passing(const char *path);

/* A file that takes another's place only once it is whole. It lies beside that one, with no name
 * until then if the system allows. */
typedef struct file_draft {
    FILE *file;
    file_path target;
    char path[FILENAME_MAX + sizeof ".XXXXXX"];
    bool has_name;
    /* Optional: is told when it gets a name, before any signal is handled, and when that goes. */
    void (*on_change)(void *context, const char *path, bool exists);
    void *context;
} file_draft;

int saddle_draft_open(file_draft *draft, const char *path);
/* Puts what was written on the disk, as closing does. */
int saddle_draft_sync(file_draft *draft);
int saddle_draft_close(file_draft *draft, bool keeps);

/* Makes this thread's signals wait, for a moment in which ending would leave a file damaged. */
void saddle_hold_signals(bool holds);

#endif
