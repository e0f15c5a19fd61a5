/* A file that is compiled into the library: see cmake/EmbedFiles.cmake. */
#ifndef SADDLE_BASE_EMBEDDED_FILE_H
#define SADDLE_BASE_EMBEDDED_FILE_H

#include <stddef.h>

typedef struct embedded_file {
    const char *name;
    const char *bytes;
    size_t length;
} embedded_file;

#endif
