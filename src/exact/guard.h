/* Turns a lack of memory in exact arithmetic, or a request to stop it, into a status.
 *
 * GMP and FLINT cannot report either, so a public function that uses them begins with GUARDED. The
 * guard records all that they and guarded_alloc.h allocate on this thread until the function
 * returns. On a failure it unwinds: it jumps back, frees it all, and returns the status. So code
 * under a guard
 * - must not hang new blocks on an object that is older than the guard, or hand them to a thread;
 * - must not allocate or poll while it holds a lock;
 * - names with ON_UNWIND whatever else it holds, such as another library's objects;
 * - calls the host's functions only while UNGUARDED. */
#ifndef SADDLE_EXACT_GUARD_H
#define SADDLE_EXACT_GUARD_H

#include "exact/tracking/tracker.h"
#include <saddle/base.h>

/* After the jump, a function uses only its guard and arguments that it has not changed. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

#define GUARD_AND_LAND(limit, stoppable, ...)                                                      \
    __attribute__((cleanup(saddle_guard_leave))) memory_guard guard;                               \
    if (saddle_guard_enter(&guard, limit, stoppable)) {                                            \
        if (sigsetjmp(guard.landing, 0)) {                                                         \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }                                                                                              \
    (void)0

/* These guard the rest of a function that returns a status. A limit is in bytes, or 0 for none. */
#define GUARDED(error) GUARDED_WITHIN(0, error)
#define GUARDED_WITHIN(limit, error)                                                               \
    GUARD_AND_LAND(limit, true, return saddle_guard_status(&guard, error))
#define GUARDED_MAKING(made, limit, error)                                                         \
    GUARD_AND_LAND(limit, true, *(made) = NULL; return saddle_guard_status(&guard, error))
/* For a function with no status, which is therefore never stopped. If memory runs out, the
 * statements that follow the limit run, and must return. */
#define GUARDED_OR(limit, ...) GUARD_AND_LAND(limit, false, __VA_ARGS__)
/* For one that frees, since even clearing a number may allocate. */
#define GUARDED_FREEING GUARDED_OR(0, return )

/* Until the end of the block, has `release` called before any jump. */
#define ON_UNWIND(release, thing)                                                                  \
    __attribute__((cleanup(saddle_guard_pop))) guard_cleanup on_unwind = {release, thing, NULL};   \
    saddle_guard_push(&on_unwind)

/* Lifts the guard until the end of the block. */
#define UNGUARDED                                                                                  \
    __attribute__((cleanup(saddle_guard_resume), unused)) const guard_pause unguarded =            \
        saddle_guard_pause()

/* Has the guards that this thread enters from now on return SADDLE_STOPPED once the condition
 * holds. NULL is for never. Returns the one before, for the caller to put back. */
const stop_condition *saddle_guard_stop_when(const stop_condition *condition);

/* Unwinds if the work is to stop. Allocations do so too, so it is for long loops that make none. A
 * unit of work is about one operation on a small number. */
static inline void saddle_guard_poll(uint64_t work) {
    if (saddle_current_guard)
        tracker_poll(saddle_current_guard, work);
}

/* Of formatting a name, a number or a short line. */
enum { WORK_OF_A_PHRASE = 100 };

/* Counts what the job was given, such as the table to be solved, towards its limit. */
void saddle_guard_hold(memory_guard *guard, size_t bytes);
/* Leaves out of the count a buffer of fixed size, of which a small job touches little. */
void saddle_guard_excuse(size_t bytes);
/* Whether the job has used half of what its limit left it, so that its lists cannot double. */
bool saddle_guard_is_tight(void);
/* SADDLE_SYSTEM_FAILURE if the system refused memory, and otherwise SADDLE_STOPPED. */
saddle_status saddle_guard_status(const memory_guard *guard, saddle_error *error);

/* The rest is for the macros above. */

bool saddle_guard_enter(memory_guard *guard, size_t limit, bool stoppable);
void saddle_guard_leave(memory_guard *guard);
void saddle_guard_push(guard_cleanup *cleanup);
void saddle_guard_pop(const guard_cleanup *cleanup);

typedef struct guard_pause {
    memory_guard *guard;
    const void *marker;
} guard_pause;
guard_pause saddle_guard_pause(void);
void saddle_guard_resume(const guard_pause *pause);

#endif
