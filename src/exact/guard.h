/* Turns a lack of memory in exact arithmetic into a status.
 *
 * GMP and FLINT cannot report it, so a public function that uses them begins with GUARDED. The
 * guard records all that they and heap.h allocate on this thread until the function returns. If the
 * system or the guard's limit refuses a block, it frees them all, and jumps back to return a
 * failure. So code under a guard
 * - must not hang new blocks on an object that is older than the guard, or hand them to a thread;
 * - must not allocate while it holds a lock;
 * - names with ON_EXHAUSTION whatever else it holds, such as another library's objects;
 * - calls the host's functions only while UNGUARDED. */
#ifndef SADDLE_EXACT_GUARD_H
#define SADDLE_EXACT_GUARD_H

#include "base/platform/locale.h"
#include "exact/block_set.h"
#include <saddle/base.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

/* After the jump, a function uses only its guard and arguments that it has not changed. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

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
    bool failed, past_limit;
    bool has_numbers;    /* GMP or FLINT has allocated under it */
    bool shares_numbers; /* and so has the host, from the same cache */
    size_t limit, held;  /* `held` is for what the job was given, and counts towards the limit */
    size_t excused;
    size_t number_bytes; /* all that GMP and FLINT have asked for */
    block_set blocks;
    guard_cleanup *cleanups;
    guarded_stream streams[GUARD_MOST_STREAMS];
    int stream_count, flint_workers;
    thread_locale locale;
    sigjmp_buf landing;
} memory_guard;

extern _Thread_local memory_guard *saddle_current_guard;

/* Guards the rest of the function, with a limit in bytes or 0 for none. If memory runs out, the
 * statements that follow the limit run, and must return. */
#define GUARDED_OR(limit, ...)                                                                     \
    __attribute__((cleanup(saddle_guard_leave))) memory_guard guard;                               \
    if (saddle_guard_enter(&guard, limit)) {                                                       \
        if (sigsetjmp(guard.landing, 0)) {                                                         \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }                                                                                              \
    (void)0
/* For a function that returns a status; and for one that also hands something out. */
#define GUARDED(error) GUARDED_OR(0, return saddle_guard_status(&guard, error))
#define GUARDED_MAKING(made, limit, error)                                                         \
    GUARDED_OR(limit, *(made) = NULL; return saddle_guard_status(&guard, error))
/* For one that frees, since even clearing a number may allocate. */
#define GUARDED_FREEING GUARDED_OR(0, return )

/* Until the end of the block, has `release` called before a jump. */
#define ON_EXHAUSTION(release, thing)                                                              \
    __attribute__((cleanup(saddle_guard_pop)))                                                     \
    guard_cleanup on_exhaustion = {release, thing, NULL};                                          \
    saddle_guard_push(&on_exhaustion)

/* Lifts the guard until the end of the block. */
#define UNGUARDED                                                                                  \
    __attribute__((cleanup(saddle_guard_resume), unused)) const guard_pause unguarded =            \
        saddle_guard_pause()

/* Counts what the job was given, such as the table to be solved, towards its limit. */
void saddle_guard_hold(memory_guard *guard, size_t bytes);
/* Leaves out of the count a buffer of fixed size, of which a small job touches little. */
void saddle_guard_excuse(size_t bytes);
/* Whether the job has used half of what its limit left it, so that its lists cannot double again.
 */
bool saddle_guard_is_tight(void);
/* SADDLE_STOPPED for the limit, and SADDLE_SYSTEM_FAILURE for the system. */
saddle_status saddle_guard_status(const memory_guard *guard, saddle_error *error);

/* Jumps to the guard. With none, it ends the process. */
_Noreturn void saddle_room_exhausted(void);

/* The rest is for the macros above, and for allocators. */

bool saddle_guard_enter(memory_guard *guard, size_t limit);
void saddle_guard_leave(memory_guard *guard);
void saddle_guard_push(guard_cleanup *cleanup);
void saddle_guard_pop(const guard_cleanup *cleanup);

typedef struct guard_pause {
    memory_guard *guard;
    const void *marker;
} guard_pause;
guard_pause saddle_guard_pause(void);
void saddle_guard_resume(const guard_pause *pause);

/* An allocator asks first, and is given the record of the block that it is to resize, if there is
 * one. It then shows what it got. Either call may jump. */
heap_block *saddle_guard_admit(memory_guard *guard, const void *resized, size_t size);
void *saddle_guard_record(memory_guard *guard, heap_block *replaced, void *start, size_t size,
                          block_owner owner);
void saddle_guard_forget(memory_guard *guard, const void *start);

static inline size_t saturating_product(size_t count, size_t size) {
    size_t product = 0;
    return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

#endif
