#include "base/platform/io/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

path_kind saddle_path_kind(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return PATH_NOTHING;
    return S_ISREG(file.st_mode) ? PATH_FILE : S_ISDIR(file.st_mode) ? PATH_FOLDER : PATH_OTHER;
}

bool saddle_path_is_empty(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 && found.st_size == 0;
}

const char *saddle_path_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

file_path saddle_path_folder(const char *path) {
    file_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(saddle_path_name(path) - path), path);
    return folder;
}

file_path saddle_path_target(const char *path) {
    enum { MOST_LINKS = 40 };
    file_path at;
    snprintf(at.text, sizeof at.text, "%s", path);
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[sizeof at.text];
        ssize_t length = readlink(at.text, link, sizeof link);
        bool is_relative = length > 0 && *link != '/';
        size_t kept = is_relative ? (size_t)(saddle_path_name(at.text) - at.text) : 0;
        if (length <= 0 || kept + (size_t)length >= sizeof at.text)
            break;
        memcpy(at.text + kept, link, (size_t)length);
        at.text[kept + (size_t)length] = '\0';
    }
    return at;
}

/* Closes `folder`. The kind is seen first, since merely opening a device may do something. */
static int open_entry(int folder, const char *name, bool is_last) {
    struct stat entry;
    int fault = fstatat(folder, name, &entry, AT_SYMLINK_NOFOLLOW) != 0           ? errno
                : S_ISLNK(entry.st_mode)                                          ? ELOOP
                : strcmp(name, "..") == 0 || (is_last && !S_ISREG(entry.st_mode)) ? EINVAL
                                                                                  : 0;
    int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | (is_last ? 0 : O_DIRECTORY);
    int opened = fault ? -1 : openat(folder, name, flags);
    fault = fault ? fault : errno;
    close(folder);
    errno = fault;
    return opened;
}

FILE *saddle_open_beneath(const char *folder, const char *path) {
    int at = open(*folder ? folder : ".", O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    for (bool is_last = false; at >= 0 && !is_last;) {
        file_path name;
        size_t length = strcspn(path, "/");
        snprintf(name.text, sizeof name.text, "%.*s", (int)length, path);
        is_last = !path[length];
        path += length + 1;
        at = open_entry(at, name.text, is_last);
    }
    FILE *stream = at >= 0 ? fdopen(at, "rb") : NULL;
    if (at >= 0 && !stream)
        close(at);
    return stream;
}

bool saddle_path_absolute(const char *path, file_path *absolute) {
    file_path folder;
    if (!realpath(saddle_path_folder(path).text, folder.text))
        return false;
    errno = ENAMETOOLONG;
    return snprintf(absolute->text, sizeof absolute->text, "%s/%s",
                    folder.text[1] ? folder.text : "",
                    saddle_path_name(path)) < (int)sizeof absolute->text;
}

static bool leads_to(const char *path, const struct stat *file) {
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

bool saddle_paths_meet(const char *a, const char *b) {
    struct stat file;
    if (stat(a, &file) == 0)
        return leads_to(b, &file);
    file_path first = saddle_path_target(a);
    file_path second = saddle_path_target(b);
    return strcmp(saddle_path_name(first.text), saddle_path_name(second.text)) == 0 &&
           stat(saddle_path_folder(first.text).text, &file) == 0 &&
           leads_to(saddle_path_folder(second.text).text, &file);
}

bool saddle_path_is_open_as(const char *path, FILE *stream) {
    struct stat file;
    return fstat(fileno(stream), &file) == 0 && leads_to(path, &file);
}

bool saddle_path_is_passing(const char *path) {
    return saddle_path_kind(path) > PATH_FILE || saddle_path_is_open_as(path, stdout) ||
           saddle_path_is_open_as(path, stderr) ||
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

int saddle_path_unwritable(const char *path) {
    bool writable =
        access(path, W_OK) == 0 ||
        (errno == ENOENT &&
         access(saddle_path_folder(saddle_path_target(path).text).text, W_OK | X_OK) == 0);
    return writable ? 0 : errno;
}
