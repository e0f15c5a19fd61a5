#include "base/platform/watchdog.h"

#include "base/platform/mutex.h"
#include <signal.h>
#include <time.h>

enum { TICK_NANOSECONDS = 20 * 1000 * 1000, LAST_AGE = 3 };

static struct {
    saddle_mutex lock; /* over the rest, and the leases' ages and links */
    lease *leases;
    pthread_t thread;
    pthread_cond_t closing;
    bool knows_of_forks, is_running, is_joinable, is_closed;
} watchdog = {.lock = SADDLE_MUTEX_INITIALIZER};

#ifdef __APPLE__
#define TICK_CLOCK CLOCK_REALTIME
#define pthread_condattr_setclock(attributes, clock) (void)0
#else
#define TICK_CLOCK CLOCK_MONOTONIC
#endif

static bool wait_a_tick(void) {
    const long second = 1000L * 1000 * 1000;
    struct timespec end;
    clock_gettime(TICK_CLOCK, &end);
    end.tv_sec += (end.tv_nsec + TICK_NANOSECONDS) / second;
    end.tv_nsec = (end.tv_nsec + TICK_NANOSECONDS) % second;
    while (!watchdog.is_closed &&
           pthread_cond_timedwait(&watchdog.closing, &watchdog.lock, &end) == 0)
        continue;
    return !watchdog.is_closed;
}

static void *watch(void *unused) {
    mutex_lock(&watchdog.lock);
    while (watchdog.leases && wait_a_tick()) {
        for (lease **link = &watchdog.leases; *link;) {
            lease *held = *link;
            held->is_fresh = false;
            if (++held->age > 1)
                held->interrupt(held);
            if (held->age == LAST_AGE)
                *link = held->next;
            else
                link = &held->next;
        }
    }
    watchdog.is_running = false;
    mutex_unlock(&watchdog.lock);
    return unused;
}

static void join(void) {
    if (watchdog.is_joinable) {
        pthread_join(watchdog.thread, NULL);
        pthread_cond_destroy(&watchdog.closing);
    }
    watchdog.is_joinable = false;
}

static void before_fork(void) {
    mutex_lock(&watchdog.lock);
}

static void after_fork(void) {
    mutex_unlock(&watchdog.lock);
}

/* A child has no watchdog, until a lease is next begun. */
static void after_fork_in_child(void) {
    for (; watchdog.leases; watchdog.leases = watchdog.leases->next)
        watchdog.leases->is_fresh = false;
    watchdog.is_running = watchdog.is_joinable = false;
    mutex_unlock(&watchdog.lock);
}

/* The host's signals are for its own threads. */
static bool start(void) {
    join();
    watchdog.knows_of_forks = watchdog.knows_of_forks ||
                              pthread_atfork(before_fork, after_fork, after_fork_in_child) == 0;
    if (!watchdog.knows_of_forks)
        return false;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, TICK_CLOCK);
    pthread_cond_init(&watchdog.closing, &attributes);
    pthread_condattr_destroy(&attributes);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    watchdog.is_joinable = pthread_create(&watchdog.thread, NULL, watch, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!watchdog.is_joinable)
        pthread_cond_destroy(&watchdog.closing);
    return watchdog.is_running = watchdog.is_joinable;
}

/* The thread must not outlive the library's code. */
__attribute__((destructor)) static void close_watchdog(void) {
    mutex_lock(&watchdog.lock);
    watchdog.is_closed = true;
    if (watchdog.is_running)
        pthread_cond_signal(&watchdog.closing);
    mutex_unlock(&watchdog.lock);
    join();
}

static void take_out(lease *held) {
    lease **link = &watchdog.leases;
    while (*link && *link != held)
        link = &(*link)->next;
    if (*link)
        *link = held->next;
    held->is_fresh = false;
}

bool saddle_lease_begin(lease *held) {
    mutex_lock(&watchdog.lock);
    take_out(held);
    bool is_watched = !watchdog.is_closed && (watchdog.is_running || start());
    if (is_watched) {
        held->age = 0;
        held->is_fresh = true;
        held->next = watchdog.leases;
        watchdog.leases = held;
    }
    mutex_unlock(&watchdog.lock);
    return is_watched;
}

void saddle_lease_end(lease *held) {
    mutex_lock(&watchdog.lock);
    take_out(held);
    mutex_unlock(&watchdog.lock);
}
