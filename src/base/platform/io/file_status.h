/* What is at a path. */
#ifndef SADDLE_BASE_PLATFORM_IO_FILE_STATUS_H
#define SADDLE_BASE_PLATFORM_IO_FILE_STATUS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct file_status {
    bool exists;     /* if not, errno says why */
    bool is_regular; /* not a folder, pipe or device */
    uint64_t size;
} file_status;

file_status saddle_file_status(const char *path);

#endif
