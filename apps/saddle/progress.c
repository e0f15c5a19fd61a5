#include "progress.h"

#include "quantity.h"
#include "stream.h"
#include <saddle/base.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double first_shown = 0.5;
static const double redraw_interval = 0.2;

static bool on_terminal;
static double shown_at; /* 0 if the line is not on the screen */

static double began, reported_at;

double progress_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void progress_begin(void) {
    ending_defer();
    on_terminal = isatty(STDERR_FILENO);
    began = progress_clock();
}

bool progress_due(double seconds) {
    return on_terminal && seconds >= first_shown && seconds >= shown_at + redraw_interval;
}

void progress_show(double seconds, const char *status) {
    /* A line that wraps cannot be drawn over. */
    struct winsize window = {0};
    int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    phrase line = phrase_of("%s  %s", phrase_duration(seconds).text, status);
    size_t length = strnlen(line.text, (size_t)width - 1);
    fprintf(stream_plain_stderr(), "\r%.*s\033[K", (int)saddle_printable_span(line.text, length),
            line.text);
    shown_at = seconds;
}

void progress_show_search(double seconds, uint64_t nodes, const char *status) {
    progress_show(seconds,
                  phrase_of("%.1fM nodes/s  %s", (double)nodes / seconds / 1e6, status).text);
}

bool progress_report_due(void) {
    const double first_logged = 2;
    const double longest_silence = 60;
    double seconds = progress_clock() - began;
    if (on_terminal)
        return progress_due(seconds);
    return seconds >= first_logged &&
           (seconds >= 2 * reported_at || seconds >= reported_at + longest_silence);
}

void progress_report(const char *status) {
    reported_at = progress_clock() - began;
    if (on_terminal)
        progress_show(reported_at, status);
    else
        fprintf(stderr, "%s  %s\n", phrase_duration(reported_at).text, status);
}

void progress_clear(void) {
    if (shown_at > 0)
        fputs("\r\033[K", stream_plain_stderr());
    shown_at = 0;
}
