#define _GNU_SOURCE /* NOLINT: for fopencookie and O_TMPFILE */
#include "base/platform/io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static ssize_t on_write(void *cookie, const char *bytes, size_t length) {
    const byte_sink *sink = cookie;
    return sink->take(sink->context, bytes, length) ? (ssize_t)length : 0;
}

#ifdef __APPLE__
static int on_short_write(void *cookie, const char *bytes, int length) {
    return on_write(cookie, bytes, (size_t)length) ? length : -1;
}

FILE *saddle_stream_into(byte_sink *sink) {
    return fwopen(sink, on_short_write);
}
#else
FILE *saddle_stream_into(byte_sink *sink) {
    return fopencookie(sink, "w", (cookie_io_functions_t){.write = on_write});
}
#endif

bool saddle_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

int saddle_write_all(FILE *stream, const char *bytes, size_t length,
                     bool (*gives_up)(void *context), void *context) {
    enum { PATIENCE_MS = 2000 };
    struct pollfd room = {.fd = fileno(stream), .events = POLLOUT};
    while (length > 0) {
        ssize_t count = write(room.fd, bytes, length);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return errno;
        bytes += count > 0 ? count : 0;
        length -= count > 0 ? (size_t)count : 0;
        if (length > 0 && poll(&room, 1, PATIENCE_MS) == 0 && gives_up && gives_up(context))
            return EINTR;
    }
    return 0;
}

static FILE *stream_on(int descriptor) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

/* A standard stream is shared, since opening its file again would lose the place in it. */
FILE *saddle_open_passing(const char *path) {
    return stream_on(saddle_path_is_open_as(path, stdout) ? dup(STDOUT_FILENO)
                     : saddle_path_is_open_as(path, stderr)
                         ? dup(STDERR_FILENO)
                         : open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC));
}

static void tell(const file_draft *draft, bool exists) {
    if (draft->on_change)
        draft->on_change(draft->context, draft->path, exists);
}

/* The path by which an unnamed file can be linked without privileges. */
static file_path path_of_descriptor(int descriptor) {
    file_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Such a file leaves nothing behind, even on SIGKILL. -1 if the system cannot make or link one. */
static int create_unnamed(const file_path *target, mode_t mode) {
#if defined(__linux__) && defined(O_TMPFILE)
    int descriptor =
        open(saddle_path_folder(target->text).text, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0 || access(path_of_descriptor(descriptor).text, F_OK) == 0)
        return descriptor;
    close(descriptor);
#else
    (void)target, (void)mode;
#endif
    return -1;
}

/* Links the file to a free name, or if `descriptor` is -1 creates it there. mkstemp would pass over
 * the umask, which cannot be read without changing it for all threads. */
static int name_draft(file_draft *draft, int *descriptor, mode_t mode) {
    enum { LONGEST_STEM = 200, TRIES = 1000, NAMES = 1 << 24 }; /* the stem leaves room for more */
    const char *name = saddle_path_name(draft->target.text);
    int stem = (int)(name - draft->target.text) + (int)strnlen(name, LONGEST_STEM);
    unsigned first = (unsigned)getpid() * TRIES + (unsigned)clock();
    int failure = EEXIST;
    saddle_hold_signals(true);
    for (unsigned i = 0; i < TRIES && failure == EEXIST; i++) {
        snprintf(draft->path, sizeof draft->path, "%.*s.%06x", stem, draft->target.text,
                 (first + i) % NAMES);
        int result =
            *descriptor < 0
                ? (*descriptor = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode))
                : linkat(AT_FDCWD, path_of_descriptor(*descriptor).text, AT_FDCWD, draft->path,
                         AT_SYMLINK_FOLLOW);
        failure = result < 0 ? errno : 0;
    }
    draft->has_name = !failure;
    if (draft->has_name)
        tell(draft, true);
    saddle_hold_signals(false);
    return failure;
}

static void discard(const file_draft *draft) {
    if (draft->has_name) {
        unlink(draft->path);
        tell(draft, false);
    }
}

int saddle_draft_open(file_draft *draft, const char *path) {
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    mode_t mode = replaces ? 0600 : 0666;
    draft->target = saddle_path_target(path);
    draft->has_name = false;
    int descriptor = create_unnamed(&draft->target, mode);
    int failure = descriptor < 0 ? name_draft(draft, &descriptor, mode) : 0;
    draft->file = stream_on(descriptor);
    if (!failure && !draft->file) {
        failure = errno;
        discard(draft);
    }
    if (failure || !replaces)
        return failure;
    /* Only root may keep another's ownership, but the group can often be kept. */
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
    fchmod(descriptor, old.st_mode & 0777);
    return 0;
}

int saddle_draft_sync(file_draft *draft) {
    return fsync(fileno(draft->file)) != 0 && errno != EINVAL ? errno : 0;
}

/* The data must be on the disk before the old file goes, or a power cut could leave neither. */
int saddle_draft_close(file_draft *draft, bool keeps) {
    int failure = keeps ? saddle_draft_sync(draft) : 0;
    /* A link cannot replace a file, so an unnamed draft needs a name of its own first. */
    if (keeps && !failure && !draft->has_name)
        failure = name_draft(draft, &(int){fileno(draft->file)}, 0);
    if (fclose(draft->file) != 0 && !failure)
        failure = errno;
    if (keeps && !failure && rename(draft->path, draft->target.text) != 0)
        failure = errno;
    if (failure || !keeps)
        discard(draft);
    else
        tell(draft, false);
    return keeps ? failure : 0;
}

void saddle_hold_signals(bool holds) {
    static _Thread_local sigset_t before;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, holds ? &all : &before, holds ? &before : NULL);
}
