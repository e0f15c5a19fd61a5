#include "base/platform/io/file_status.h"

#include <sys/stat.h>

file_status saddle_file_status(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0)
        return (file_status){0};
    return (file_status){true, S_ISREG(about.st_mode), (uint64_t)about.st_size};
}
