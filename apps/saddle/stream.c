#define _GNU_SOURCE /* NOLINT: for fopencookie */
#include "stream.h"

#include "ending.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <saddle/base.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 8192, LONGEST_CHARACTER = 4, LONGEST_STAND_IN = 6 };

typedef struct stream {
    int descriptor;
    stream_filter filter;
    int failure; /* an errno; nothing more is written after one */
    pthread_mutex_t lock;
    char text[LONGEST_CHARACTER + CHUNK]; /* begins with a character that the last write cut */
    size_t length;
    char shown[LONGEST_STAND_IN * (LONGEST_CHARACTER + CHUNK) + 1];
} stream;

static stream standard_output, standard_error;
static FILE *plain_stdout, *plain_stderr;
static atomic_int last_failure;

int stream_write_all(int descriptor, const char *bytes, size_t length) {
    enum { PATIENCE_MS = 2000 };
    while (length > 0) {
        ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return errno;
        bytes += count > 0 ? count : 0;
        length -= count > 0 ? (size_t)count : 0;
        /* After Ctrl-C, a reader that takes nothing is not waited for. */
        struct pollfd room = {.fd = descriptor, .events = POLLOUT};
        if (length > 0 && poll(&room, 1, PATIENCE_MS) == 0 && ending_is_asked())
            return EINTR;
    }
    return 0;
}

static bool may_be_cut_short(const unsigned char *text, size_t length) {
    size_t needed = *text < 0xc2 ? 1 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length && i < needed; i++)
        if ((text[i] & 0xc0) != 0x80)
            return false;
    return length < needed;
}

/* Writes what stands for the unprintable character at `text`, and returns that one's length. */
static size_t add_stand_in(const stream *to, const unsigned char *text, size_t left, char **end) {
    enum { DELETE = 0x7f, UNKNOWN = 0xfffd, PICTURES = 0x2400, DELETE_PICTURE = 0x2421 };
    bool is_c1 = *text == 0xc2 && left > 1 && text[1] >= 0x80 && text[1] < 0xa0;
    unsigned code = is_c1 ? text[1] : *text <= DELETE ? *text : UNKNOWN;
    if (code == '\n' || code == '\t') {
        *(*end)++ = (char)code;
    } else if (to->filter == FILTER_JSON) {
        *end += snprintf(*end, LONGEST_STAND_IN + 1, "\\u%04x", code);
    } else {
        code = code < ' ' ? PICTURES + code : code == DELETE ? DELETE_PICTURE : UNKNOWN;
        *(*end)++ = (char)(0xe0 | code >> 12);
        *(*end)++ = (char)(0x80 | (code >> 6 & 0x3f));
        *(*end)++ = (char)(0x80 | (code & 0x3f));
    }
    return is_c1 ? 2 : 1;
}

static int write_filtered(stream *to) {
    char *end = to->shown;
    size_t at = 0;
    while (at < to->length) {
        size_t span = saddle_printable_span(to->text + at, to->length - at);
        end = mempcpy(end, to->text + at, span);
        at += span;
        const unsigned char *next = (const unsigned char *)to->text + at;
        if (at == to->length || may_be_cut_short(next, to->length - at))
            break;
        at += add_stand_in(to, next, to->length - at, &end);
    }
    to->length -= at;
    memmove(to->text, to->text + at, to->length);
    return stream_write_all(to->descriptor, to->shown, (size_t)(end - to->shown));
}

static ssize_t on_write(void *cookie, const char *bytes, size_t length) {
    stream *to = cookie;
    pthread_mutex_lock(&to->lock);
    if (to->filter == FILTER_NONE && !to->failure)
        to->failure = stream_write_all(to->descriptor, bytes, length);
    for (size_t done = 0; to->filter != FILTER_NONE && done < length && !to->failure;
         done += CHUNK) {
        size_t count = length - done < CHUNK ? length - done : CHUNK;
        memcpy(to->text + to->length, bytes + done, count);
        to->length += count;
        to->failure = write_filtered(to);
    }
    int failure = to->failure;
    pthread_mutex_unlock(&to->lock);
    if (failure && to->descriptor != STDERR_FILENO) {
        last_failure = failure;
        if (failure == EPIPE)
            ending_on_closed_pipe();
    }
    return failure ? 0 : (ssize_t)length;
}

static int on_seek(void *cookie, off64_t *offset, int whence) {
    *offset = lseek64(((stream *)cookie)->descriptor, *offset, whence);
    return *offset < 0 ? -1 : 0;
}

static int on_close(void *cookie) {
    stream *closed = cookie;
    int descriptor = closed->descriptor;
    pthread_mutex_destroy(&closed->lock);
    free(closed);
    return close(descriptor);
}

static void set_filter(stream *to, stream_filter filter) {
    to->filter = filter == FILTER_NONE && isatty(to->descriptor) ? FILTER_TEXT : filter;
}

static FILE *open_on(stream *made, int descriptor, stream_filter filter,
                     cookie_close_function_t *closer) {
    FILE *file = fopencookie(
        made, "w", (cookie_io_functions_t){.write = on_write, .seek = on_seek, .close = closer});
    if (!file)
        return NULL;
    made->descriptor = descriptor;
    pthread_mutex_init(&made->lock, NULL);
    set_filter(made, filter);
    if (isatty(descriptor))
        setvbuf(file, NULL, _IOLBF, 0);
    return file;
}

FILE *stream_open(int descriptor, stream_filter filter) {
    if (descriptor < 0)
        return NULL;
    stream *made = calloc(1, sizeof *made);
    FILE *file = made ? open_on(made, descriptor, filter, on_close) : NULL;
    if (!file) {
        free(made);
        close(descriptor);
    }
    return file;
}

/* Otherwise the next file to be opened would take its number, and get the messages. Opened the
 * wrong way round, it fails just as a closed one does. */
static void fill_if_closed(int descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0)
        open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void stream_take_standard(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        fill_if_closed(descriptor);
    FILE *out = open_on(&standard_output, STDOUT_FILENO, FILTER_TEXT, NULL);
    FILE *errors = open_on(&standard_error, STDERR_FILENO, FILTER_TEXT, NULL);
    if (!out || !errors)
        ending_for_lack_of_memory();
    setvbuf(errors, NULL, _IONBF, 0);
    plain_stdout = stdout;
    plain_stderr = stderr;
    stdout = out;
    stderr = errors;
}

void stream_filter_stdout(stream_filter filter) {
    fflush(stdout);
    set_filter(&standard_output, filter);
}

FILE *stream_plain_stdout(void) {
    return plain_stdout;
}

FILE *stream_plain_stderr(void) {
    return plain_stderr;
}

int stream_failure(void) {
    return last_failure;
}
