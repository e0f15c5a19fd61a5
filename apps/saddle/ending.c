#include "ending.h"

#include "cli.h"
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MOST_DRAFTS = 4, SECONDS_OF_PATIENCE = 2 };

static _Atomic(const char *) drafts[MOST_DRAFTS];
static atomic_bool deferred;
static atomic_long asked_at_ms; /* 0 until a signal has come */

static _Noreturn void end_now(cli_status status, const char *message) {
    for (int i = 0; i < MOST_DRAFTS; i++)
        if (drafts[i])
            unlink(drafts[i]);
    /* There is nobody to tell if this fails. */
    (void)!write(STDERR_FILENO, message, strlen(message));
    _exit((int)status);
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

static void on_exhaustion(void) {
    end_now(CLI_FAILED, "saddle: out of memory\n");
}

/* Without SA_RESTART, so that a batch that is waiting for input stops too. */
static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

void ending_prepare(void) {
    saddle_set_exhaustion_handler(on_exhaustion);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    /* nohup ignores hang-ups, and means it. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        handle(SIGHUP, on_interrupt);
}

void ending_defer(void) {
    deferred = true;
}

bool ending_is_asked(void) {
    return asked_at_ms != 0;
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
