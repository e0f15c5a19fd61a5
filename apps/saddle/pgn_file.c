#define _GNU_SOURCE /* NOLINT: for memmem */
#include "pgn_file.h"

#include "ending.h"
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

cli_status pgn_file_open(pgn_file *file, const request *asked, const saddle_position *position) {
    *file = (pgn_file){0};
    if (!asked->pgn)
        return CLI_DONE;
    saddle_error error;
    cli_status status = cli_check(saddle_pgn_write(position, NULL, NULL, &error), "--pgn", &error);
    if (status != CLI_DONE)
        return status;
    file->path = asked->pgn;
    return output_is_passing(file->path) ? output_open(&file->passing, file->path)
                                         : output_check_writable(file->path);
}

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

/* Leaves the tail starting with the last game. Another run may have moved it, or a person have
 * taken it out. */
static bool find_last_game(const pgn_file *file, int descriptor, size_t size, file_tail *tail) {
    size_t length = strlen(file->last_game);
    if (read_tail(descriptor, size, file->last_place, tail) && tail->length >= length &&
        memcmp(tail->bytes, file->last_game, length) == 0)
        return true;
    const char *found = read_tail(descriptor, size, 0, tail)
                            ? memmem(tail->bytes, tail->length, file->last_game, length)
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
    return lseek(descriptor, (off_t)place, SEEK_SET) < 0
               ? errno
               : stream_write_all(descriptor, bytes, length);
}

/* Puts `game` in the place of the first `replaced` bytes of the tail. Returns 0 or an errno. */
static int splice_game(int descriptor, const file_tail *tail, size_t replaced, const char *gap,
                       const char *game) {
    size_t after = tail->place + strlen(gap) + strlen(game);
    int failure = write_at(descriptor, tail->place, gap, strlen(gap));
    if (!failure)
        failure = stream_write_all(descriptor, game, strlen(game));
    if (!failure)
        failure = stream_write_all(descriptor, tail->bytes + replaced, tail->length - replaced);
    /* What was there before takes no new room on the disk. */
    if (failure)
        write_at(descriptor, tail->place, tail->bytes, tail->length);
    size_t size = failure ? tail->place + tail->length : after + tail->length - replaced;
    return ftruncate(descriptor, (off_t)size) != 0 && !failure ? errno : failure;
}

static int put_in_file(pgn_file *file, int descriptor, const char *game, bool revises) {
    enum { ENOUGH_FOR_A_BLANK_LINE = 5 };
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return errno;
    size_t size = (size_t)about.st_size;
    size_t near_end = size > ENOUGH_FOR_A_BLANK_LINE ? size - ENOUGH_FOR_A_BLANK_LINE : 0;
    file_tail tail = {0};
    int failure = 0;
    if (revises && file->last_game && find_last_game(file, descriptor, size, &tail)) {
        file->last_place = tail.place;
        failure = splice_game(descriptor, &tail, strlen(file->last_game), "", game);
    } else if (read_tail(descriptor, size, near_end, &tail)) {
        const char *gap = gap_after(&tail);
        file->last_place = size + strlen(gap);
        failure = splice_game(descriptor, &(file_tail){size, 0, tail.bytes}, 0, gap, game);
    } else {
        failure = errno;
    }
    free(tail.bytes);
    return failure;
}

/* Other runs hold the lock only as they write, so one that lasts is not theirs, and is ignored. */
static void take_turn(int descriptor) {
    enum { TRIES = 200, PAUSE_US = 10 * 1000 };
    for (int i = 0; i < TRIES && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         i++)
        usleep(PAUSE_US);
}

static cli_status save_game(pgn_file *file, const char *game, bool revises) {
    bool is_new = access(file->path, F_OK) != 0;
    int descriptor = open(file->path, O_RDWR | O_CREAT, 0666);
    if (descriptor < 0)
        return output_cannot_write(file->path, errno);
    take_turn(descriptor);
    ending_hold(true);
    int failure = put_in_file(file, descriptor, game, revises);
    struct stat about;
    if (failure && is_new && lstat(file->path, &about) == 0 && about.st_size == 0)
        unlink(file->path);
    ending_hold(false);
    if (close(descriptor) != 0 && !failure)
        failure = errno;
    return failure ? output_cannot_write(file->path, failure) : CLI_DONE;
}

static cli_status put_game(pgn_file *file, const saddle_position *end, const saddle_pgn_tags *tags,
                           bool revises) {
    if (!file->path || file->status != CLI_DONE)
        return file->status;
    if (file->passing.stream) {
        saddle_pgn_write(end, tags, file->passing.stream, NULL);
        return file->status = output_flush(file->passing.stream);
    }
    char *game = NULL;
    size_t length = 0;
    FILE *text = open_memstream(&game, &length);
    bool written = text && saddle_pgn_write(end, tags, text, NULL) == SADDLE_OK;
    if ((text && fclose(text) != 0) || !written)
        file->status = cli_out_of_memory();
    else if (!revises || !file->last_game || strcmp(game, file->last_game) != 0)
        file->status = save_game(file, game, revises);
    free(file->last_game);
    file->last_game = game;
    return file->status;
}

cli_status pgn_file_add(pgn_file *file, const saddle_position *end, const saddle_pgn_tags *tags) {
    return put_game(file, end, tags, false);
}

cli_status pgn_file_revise(pgn_file *file, const saddle_position *end,
                           const saddle_pgn_tags *tags) {
    return put_game(file, end, tags, true);
}

cli_status pgn_file_close(pgn_file *file, cli_status status) {
    free(file->last_game);
    status = file->status == CLI_DONE ? status : file->status;
    return file->passing.stream ? output_close(&file->passing, status) : status;
}
