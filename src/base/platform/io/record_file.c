#define _GNU_SOURCE /* NOLINT: for memmem */
#include "base/platform/io/record_file.h"

#include "base/platform/clock.h"
#include "base/platform/io/files.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The end of a file, from some place on. */
typedef struct file_tail {
    size_t place, length;
    char *bytes;
} file_tail;

static bool read_tail(int descriptor, size_t size, size_t place, file_tail *tail) {
    free(tail->bytes);
    place = place < size ? place : size;
    *tail = (file_tail){.place = place, .bytes = malloc(size - place + 1)};
    while (tail->bytes && place + tail->length < size) {
        ssize_t count = pread(descriptor, tail->bytes + tail->length, size - place - tail->length,
                              (off_t)(place + tail->length));
        if (count <= 0)
            return count == 0;
        tail->length += (size_t)count;
    }
    return tail->bytes != NULL;
}

/* Leaves the tail starting with the record. Another process may have moved it, or a person have
 * taken it out. */
static bool find_record(int descriptor, size_t size, const char *record, size_t place,
                        file_tail *tail) {
    size_t length = strlen(record);
    if (read_tail(descriptor, size, place, tail) && tail->length >= length &&
        memcmp(tail->bytes, record, length) == 0)
        return true;
    const char *found = read_tail(descriptor, size, 0, tail)
                            ? memmem(tail->bytes, tail->length, record, length)
                            : NULL;
    return found && read_tail(descriptor, size, (size_t)(found - tail->bytes), tail);
}

/* What makes a file that ends so end with a blank line. */
static const char *gap_after(const file_tail *end) {
    int line_ends = 0;
    size_t at = end->length;
    for (; at > 0 && (end->bytes[at - 1] == '\n' || end->bytes[at - 1] == '\r'); at--)
        line_ends += end->bytes[at - 1] == '\n';
    return at == 0 || line_ends >= 2 ? "" : line_ends == 1 ? "\n" : "\n\n";
}

static int write_at(int descriptor, size_t place, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = pwrite(descriptor, bytes + done, length - done, (off_t)(place + done));
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

/* Puts the gap and the record in the place of the first `replaced` bytes of the tail. */
static int splice_record(int descriptor, const file_tail *tail, size_t replaced, const char *gap,
                         const char *record) {
    size_t after = tail->place + strlen(gap) + strlen(record);
    int failure = write_at(descriptor, tail->place, gap, strlen(gap));
    if (!failure)
        failure = write_at(descriptor, tail->place + strlen(gap), record, strlen(record));
    if (!failure)
        failure = write_at(descriptor, after, tail->bytes + replaced, tail->length - replaced);
    /* What was there before takes no new room on the disk. */
    if (failure)
        write_at(descriptor, tail->place, tail->bytes, tail->length);
    size_t size = failure ? tail->place + tail->length : after + tail->length - replaced;
    return ftruncate(descriptor, (off_t)size) != 0 && !failure ? errno : failure;
}

static int put_in_file(int descriptor, const char *record, const char *old, size_t *place) {
    enum { ENOUGH_FOR_A_BLANK_LINE = 5 };
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return errno;
    size_t size = (size_t)about.st_size;
    size_t near_end = size > ENOUGH_FOR_A_BLANK_LINE ? size - ENOUGH_FOR_A_BLANK_LINE : 0;
    file_tail tail = {0};
    int failure = 0;
    if (old && find_record(descriptor, size, old, *place, &tail)) {
        *place = tail.place;
        failure = splice_record(descriptor, &tail, strlen(old), "", record);
    } else if (read_tail(descriptor, size, near_end, &tail)) {
        const char *gap = gap_after(&tail);
        *place = size + strlen(gap);
        failure = splice_record(descriptor, &(file_tail){size, 0, tail.bytes}, 0, gap, record);
    } else {
        failure = errno;
    }
    free(tail.bytes);
    return failure;
}

/* Other runs hold the lock only as they write, so one that lasts is not theirs, and is ignored. */
static void lock_briefly(int descriptor) {
    enum { TRIES = 200 };
    const double pause = 0.01;
    for (int i = 0; i < TRIES && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         i++)
        saddle_sleep(pause);
}

int saddle_put_record(const char *path, const char *record, const char *old, size_t *place) {
    bool is_new = access(path, F_OK) != 0;
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errno;
    lock_briefly(descriptor);
    saddle_hold_signals(true);
    int failure = put_in_file(descriptor, record, old, place);
    struct stat about;
    if (failure && is_new && lstat(path, &about) == 0 && about.st_size == 0)
        unlink(path);
    saddle_hold_signals(false);
    return close(descriptor) != 0 && !failure ? errno : failure;
}
