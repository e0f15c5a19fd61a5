#include "signals.h"

#include <fcntl.h>
#include <math.h>
#include <saddle/exhaustion.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MOST_DRAFTS = 4, SECONDS_OF_PATIENCE = 2 };

static _Atomic(const char *) drafts[MOST_DRAFTS];
static atomic_bool job_stops_itself;
static atomic_long asked_at_ms; /* 0 until a signal has come */

static void remove_drafts(void) {
    for (int i = 0; i < MOST_DRAFTS; i++)
        if (drafts[i])
            unlink(drafts[i]);
}

static _Noreturn void end_now(exit_status status, const char *message) {
    remove_drafts();
    /* There is nobody to tell if this fails. */
    (void)!write(STDERR_FILENO, message, strlen(message));
    _Exit((int)status);
}

static void on_interrupt(int signal_number) {
    (void)signal_number;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long now_ms = 1 + time.tv_sec * 1000 + time.tv_nsec / 1000000;
    long first_ms = 0;
    bool is_first = atomic_compare_exchange_strong(&asked_at_ms, &first_ms, now_ms);
    if (!job_stops_itself || (!is_first && now_ms - first_ms >= SECONDS_OF_PATIENCE * 1000L))
        end_now(EXIT_STOPPED, "\nsaddle: interrupted\n");
}

static void on_deadline(int signal_number) {
    (void)signal_number;
    end_now(EXIT_STOPPED, "saddle: stopped by --time before the result was complete\n");
}

static void on_exhaustion(void) {
    end_now(EXIT_SYSTEM_FAILURE, "saddle: out of memory\n");
}

/* Without SA_RESTART, so that a batch that is waiting for input stops too. */
static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

static void end_by_signal(int signal_number) {
    remove_drafts();
    handle(signal_number, SIG_DFL);
    raise(signal_number);
}

/* One that is ignored, as nohup ignores hang-ups, or that MPI or a debugger handles, stays so. */
static void handle_if_unclaimed(int signal_number, void (*handler)(int)) {
    struct sigaction present;
    if (sigaction(signal_number, NULL, &present) == 0 && present.sa_handler == SIG_DFL)
        handle(signal_number, handler);
}

/* Otherwise the next file to be opened would take its number, and get the messages. Opened the
 * wrong way round, it fails just as a closed one does. */
static void fill_if_closed(int descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0)
        open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void signals_prepare(void) {
    static const int fatal[] = {SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM,
                                SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        handle_if_unclaimed(fatal[i], end_by_signal);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        fill_if_closed(descriptor);
    saddle_set_exhaustion_handler(on_exhaustion);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    handle_if_unclaimed(SIGHUP, on_interrupt);
}

void signals_on_stage(void *context, bool has_partial_result, double seconds) {
    const double longest = 1e8;
    const long million = 1000000;
    (void)context;
    job_stops_itself = has_partial_result;
    handle(SIGPIPE, has_partial_result ? SIG_IGN : end_by_signal);
    long microseconds = (long)ceil(fmin(seconds, longest) * (double)million);
    struct itimerval timer = {.it_value = {microseconds / million, microseconds % million}};
    if (seconds > 0)
        handle(SIGALRM, on_deadline);
    setitimer(ITIMER_REAL, &timer, NULL);
}

void signals_on_draft(void *context, const char *path, bool exists) {
    (void)context;
    for (int i = 0; i < MOST_DRAFTS; i++) {
        if (drafts[i] == (exists ? NULL : path)) {
            drafts[i] = exists ? path : NULL;
            return;
        }
    }
}

bool signals_should_stop(void *context) {
    (void)context;
    return asked_at_ms != 0;
}

void end_unread(void) {
    end_by_signal(SIGPIPE);
    /* It was blocked when the program began. */
    _Exit(128 + SIGPIPE);
}
