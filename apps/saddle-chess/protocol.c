#include "protocol.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#ifdef _WIN32
#define flockfile _lock_file
#define funlockfile _unlock_file
#endif

#define SPACES " \t\r\n"

enum { LONGEST_SAID = 4096 };

/* Windows has no getline. */
bool read_line(char **line, size_t *size) {
    for (size_t length = 0;; length += strlen(*line + length)) {
        if (length > 0 && (*line)[length - 1] == '\n')
            return true;
        if (*size - length < 2) {
            char *grown = *size < INT_MAX / 4 ? realloc(*line, 2 * *size + BUFSIZ) : NULL;
            if (!grown)
                return false;
            *line = grown;
            *size = 2 * *size + BUFSIZ;
        }
        if (!fgets(*line + length, (int)(*size - length), stdin))
            return length > 0;
    }
}

char *take_word(char **text) {
    char *word = *text + strspn(*text, SPACES);
    char *end = word + strcspn(word, SPACES);
    *text = end + (*end != '\0');
    *end = '\0';
    return word;
}

char *split_at(char *text, const char *word) {
    for (char *at = text + strspn(text, SPACES); *at; at += strspn(at, SPACES)) {
        size_t length = strcspn(at, SPACES);
        if (length == strlen(word) && strncasecmp(at, word, length) == 0) {
            *at = '\0';
            return at + length;
        }
        at += length;
    }
    return NULL;
}

bool is_word(const char *text, const char *word) {
    return strcasecmp(text, word) == 0;
}

bool read_integer(const char *word, long long least, long long most, long long *number) {
    char *end = NULL;
    long long read = strtoll(word, &end, 10);
    if (end == word)
        return false;
    *number = read < least ? least : read > most ? most : read;
    return true;
}

/* With the GUI gone, a search would only burn time. SIGPIPE may have been ignored by the parent. */
static void flush_or_leave(void) {
    if (fflush(stdout) != 0)
        _Exit(4);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char line[LONGEST_SAID];
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* What is quoted from the input must not steer a terminal. */
    for (char *at = line; *(at += saddle_printable_span(at, strlen(at))); at++)
        if (*at != '\n')
            *at = '?';
    flockfile(stdout);
    puts(line);
    flush_or_leave();
    funlockfile(stdout);
}

static void print_score(const saddle_advice *advice) {
    /* About what an extra pawn adds to the weighted sum, with the shipped weights. */
    const double pawn = 0.55;
    const double most = 20000;
    if (advice->plies >= 0)
        printf(" score mate %d", advice->score > 0 ? (advice->plies + 1) / 2 : -advice->plies / 2);
    else
        printf(" score cp %ld", lround(fmax(-most, fmin(most, 100 * advice->lead / pawn))));
}

void say_info(const saddle_advice *advice) {
    flockfile(stdout);
    for (size_t i = 0; i <= advice->alternative_count; i++) {
        const saddle_advice *line = i ? advice->alternatives[i - 1] : advice;
        printf("info depth %d", advice->depth);
        if (line->line_length > 0)
            printf(" multipv %zu", i + 1);
        print_score(line);
        if (line->line_length > 0)
            printf(" nodes %" PRIu64 " nps %.0f time %.0f pv", advice->nodes,
                   (double)advice->nodes / fmax(advice->seconds, 1e-3), 1000 * advice->seconds);
        for (size_t ply = 0; ply < line->line_length; ply++)
            printf(" %s", line->line[ply]);
        putchar('\n');
    }
    flush_or_leave();
    funlockfile(stdout);
}

void say_best_move(const saddle_advice *advice) {
    if (advice && advice->line_length > 1)
        say("bestmove %s ponder %s", advice->line[0], advice->line[1]);
    else
        say("bestmove %s", advice && advice->move_name ? advice->move_name : "0000");
}
