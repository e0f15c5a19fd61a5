#include "ending.h"

#include "cli.h"
#include "stream.h"
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MOST_DRAFTS = 4, SECONDS_OF_PATIENCE = 2 };

static _Atomic(const char *) drafts[MOST_DRAFTS];
static atomic_bool deferred, pipe_is_closed;
static atomic_long asked_at_ms; /* 0 until a signal has come */

static void remove_drafts(void) {
    for (int i = 0; i < MOST_DRAFTS; i++)
        if (drafts[i])
            unlink(drafts[i]);
}

static _Noreturn void end_now(cli_status status, const char *message) {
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
    if (!deferred || (!is_first && now_ms - first_ms >= SECONDS_OF_PATIENCE * 1000L))
        end_now(CLI_STOPPED, "\nsaddle: interrupted\n");
}

static void on_deadline(int signal_number) {
    (void)signal_number;
    end_now(CLI_STOPPED, "saddle: stopped by --time before the result was complete\n");
}

void ending_for_lack_of_memory(void) {
    end_now(CLI_FAILED, "saddle: out of memory\n");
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

static void spell(const char *verb, const char *option, const char *value, char *text,
                  size_t size) {
    char flag[256] = "";
    if (option)
        snprintf(flag, sizeof flag, "--%s%s%s", option, value ? " " : "", value ? value : "");
    if (verb)
        snprintf(text, size, "'saddle %s%s%s'", verb, option ? " " : "", flag);
    else
        snprintf(text, size, "%s", flag);
}

saddle_speller *saddle_use_speller(saddle_speller *speller);

void ending_prepare(void) {
    saddle_use_speller(spell);
    static const int fatal[] = {SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM,
                                SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        handle_if_unclaimed(fatal[i], end_by_signal);
    stream_take_standard();
    saddle_set_exhaustion_handler(ending_for_lack_of_memory);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    handle_if_unclaimed(SIGHUP, on_interrupt);
}

void ending_defer(void) {
    deferred = true;
}

bool ending_is_asked(void) {
    return asked_at_ms != 0 || pipe_is_closed;
}

void ending_hold(bool holds) {
    static sigset_t before;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, holds ? &all : &before, holds ? &before : NULL);
}

void ending_on_closed_pipe(void) {
    pipe_is_closed = true;
    if (!deferred)
        ending_finish();
}

bool ending_is_quiet(void) {
    return pipe_is_closed;
}

void ending_finish(void) {
    if (!pipe_is_closed)
        return;
    end_by_signal(SIGPIPE);
    /* It was blocked when the program began. */
    _Exit(128 + SIGPIPE);
}

void ending_set_deadline(double seconds) {
    const double longest = 1e8;
    const long million = 1000000;
    long microseconds = (long)ceil(fmin(seconds, longest) * (double)million);
    struct itimerval timer = {.it_value = {microseconds / million, microseconds % million}};
    handle(SIGALRM, on_deadline);
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void replace_draft(const char *old, const char *new) {
    for (int i = 0; i < MOST_DRAFTS; i++) {
        if (drafts[i] == old) {
            drafts[i] = new;
            return;
        }
    }
}

void ending_add_draft(const char *path) {
    replace_draft(NULL, path);
}

void ending_drop_draft(const char *path) {
    replace_draft(path, NULL);
}
