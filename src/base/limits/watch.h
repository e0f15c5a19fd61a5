/* Lets a long calculation be stopped: by its time limit, by its caller, or by a budget of work. The
 * calculation returns by itself, so that it can give a partial result. */
#ifndef SADDLE_BASE_LIMITS_WATCH_H
#define SADDLE_BASE_LIMITS_WATCH_H

#include "base/limits/timer.h"
#include <stdint.h>

/* A zeroed one never stops. A unit of work is about one operation on a small number; it is counted
 * and not timed, so that a budget gives the same result on every machine. */
typedef struct saddle_watch {
    saddle_timer timer;
    bool (*report)(const struct saddle_watch *watch); /* returns false to stop */
    void *context;
    const char *stage; /* what is being done, in a few words */
    int threads;       /* that it may use; 0 is 1 */

    uint64_t work, next_look;
    uint64_t budget_ends; /* at that much work; 0 for never */
    bool stopped;         /* for good */
} saddle_watch;

void saddle_watch_look(saddle_watch *watch);

static inline bool watch_allows(const saddle_watch *watch) {
    return !watch->stopped && (watch->budget_ends == 0 || watch->work < watch->budget_ends);
}

/* Returns whether to go on. */
static inline bool watch_spend(saddle_watch *watch, uint64_t work) {
    watch->work += work;
    if (watch->work >= watch->next_look)
        saddle_watch_look(watch);
    return watch_allows(watch);
}

/* The same for work that is yet to be done. What a pause puts off is not counted, so that the count
 * does not depend on where the clock pauses. */
static inline bool watch_spend_ahead(saddle_watch *watch, uint64_t work) {
    bool goes_on = watch_spend(watch, work);
    watch->work -= watch->stopped ? work : 0;
    return goes_on;
}

/* 0 lifts the budget. */
static inline void watch_set_budget(saddle_watch *watch, uint64_t work) {
    watch->budget_ends = work ? watch->work + work : 0;
}

#endif
