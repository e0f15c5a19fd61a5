/* The inside of a guard (see guard.h): its record of what has been allocated, its limits, and the
 * jump back to it. Only the guard and the allocators use this. */
#ifndef SADDLE_EXACT_TRACKING_TRACKER_H
#define SADDLE_EXACT_TRACKING_TRACKER_H

#include "base/platform/locale.h"
#include "exact/tracking/block_set.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

/* When guarded work is to stop. Any field may be zero. */
typedef struct stop_condition {
    double deadline; /* by saddle_clock_now */
    /* Returns false to stop. It may be called from within FLINT, so it must not use exact numbers.
     */
    bool (*keep_going)(void *context);
    void *context;
} stop_condition;

typedef enum guard_failure {
    GUARD_RUNNING,
    GUARD_NO_MEMORY,
    GUARD_PAST_LIMIT,
    GUARD_PAST_DEADLINE,
    GUARD_CANCELLED,
} guard_failure;

typedef struct guard_cleanup {
    void (*release)(void *thing);
    void *thing;
    struct guard_cleanup *next;
} guard_cleanup;

enum { GUARD_MOST_STREAMS = 8 };
typedef struct guarded_stream {
    FILE *stream;
    char **text; /* of one that writes to memory */
} guarded_stream;

typedef struct memory_guard {
    bool active; /* one inside another is not */
    guard_failure failure;
    bool has_numbers;    /* GMP or FLINT has allocated under it */
    bool shares_numbers; /* and so has the host, from the same cache */
    size_t limit, held;  /* `held` is for what the job was given, and counts towards the limit */
    size_t excused;
    size_t number_bytes; /* all that GMP and FLINT have asked for */
    const stop_condition *stop;
    uint64_t work; /* since `stop` was last checked */
    block_set blocks;
    guard_cleanup *cleanups;
    guarded_stream streams[GUARD_MOST_STREAMS];
    int stream_count, flint_workers;
    thread_locale locale;
    sigjmp_buf landing;
} memory_guard;

extern _Thread_local memory_guard *saddle_current_guard;
/* From saddle_set_exhaustion_handler. */
extern void (*saddle_exhaustion_handler)(void);

/* Runs the cleanups, closes the streams and jumps to the guard, which then frees the blocks. */
_Noreturn void saddle_tracker_unwind(memory_guard *guard, guard_failure failure);
/* Unwinds for want of memory. With no guard, it ends the process. */
_Noreturn void saddle_xalloc_fail(void);

/* These unwind if `more` bytes would pass the limit; and if the stop condition holds. */
void saddle_tracker_check_limit(memory_guard *guard, size_t more);
void saddle_tracker_check_stop(memory_guard *guard);

static inline void tracker_poll(memory_guard *guard, uint64_t work) {
    enum { WORK_BETWEEN_CHECKS = 100 * 1000 };
    if (guard->stop && (guard->work += work) >= WORK_BETWEEN_CHECKS)
        saddle_tracker_check_stop(guard);
}

/* An allocator asks first, and is given the record of the block that it is to resize, if there is
 * one. It then shows what it got. Either call may unwind. */
tracked_block *saddle_tracker_admit(memory_guard *guard, const void *resized, size_t size);
void *saddle_tracker_record(memory_guard *guard, tracked_block *replaced, void *start, size_t size,
                            block_owner owner);
/* For a block about to be freed, whether or not there is a guard. */
void saddle_tracker_forget(const void *start);

static inline size_t saturating_product(size_t count, size_t size) {
    size_t product = 0;
    return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

#endif
