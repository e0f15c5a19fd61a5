/* What a path leads to. */
#ifndef SADDLE_BASE_PLATFORM_IO_PATHS_H
#define SADDLE_BASE_PLATFORM_IO_PATHS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct file_path {
    char text[FILENAME_MAX];
} file_path;

typedef enum path_kind { PATH_NOTHING, PATH_FILE, PATH_FOLDER, PATH_OTHER } path_kind;

/* If there is nothing, errno says why. */
path_kind saddle_path_kind(const char *path);
bool saddle_path_is_empty(const char *path);
const char *saddle_path_name(const char *path);
file_path saddle_path_folder(const char *path);
/* Follows symbolic links, even to a file that is yet to be made. */
file_path saddle_path_target(const char *path);

/* Opens an ordinary file for reading, by a path from a folder, which may be "". NULL with errno set
 * if it fails: to ELOOP at a symbolic link, and to EINVAL at ".." or at another kind of file. */
FILE *saddle_open_beneath(const char *folder, const char *path);
/* The path from the root, with no link among its folders. False with an errno if it fails. */
bool saddle_path_absolute(const char *path, file_path *absolute);

/* Whether both lead to one file, or would once it was made. */
bool saddle_paths_meet(const char *a, const char *b);
bool saddle_path_is_open_as(const char *path, FILE *stream);
/* Whether it is written to as it stands, and never replaced or emptied: a pipe, a device, or a file
 * that was opened for the process, as with /dev/stderr. */
bool saddle_path_is_passing(const char *path);
/* An errno if the file can be neither written nor made, and otherwise 0. It touches nothing. */
int saddle_path_unwritable(const char *path);

#endif
