#include "exact/guard.h"

#include "base/error.h"
#include "exact/rational.h"
#include "exact/tracking/allocator_hooks.h"
#include "exact/tracking/flint_cache.h"
#include <saddle/exhaustion.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local const stop_condition *thread_stop;

void saddle_set_exhaustion_handler(void (*handler)(void)) {
    if (handler && !saddle_exhaustion_handler)
        saddle_hooks_acquire();
    else if (!handler && saddle_exhaustion_handler)
        saddle_hooks_release();
    saddle_exhaustion_handler = handler;
}

const stop_condition *saddle_guard_stop_when(const stop_condition *condition) {
    const stop_condition *before = thread_stop;
    thread_stop = condition;
    return before;
}

bool saddle_guard_enter(memory_guard *guard, size_t limit, bool stoppable) {
    guard->active = false;
    if (saddle_current_guard)
        return false;
    saddle_flint_cache_free_at_exit();
    const stop_condition *stop = stoppable ? thread_stop : NULL;
    /* Numbers cached before the guard would be neither counted nor recovered. */
    if (limit || stop)
        saddle_flint_cache_empty();
    else if (saddle_exhaustion_handler) /* nothing can unwind, so nothing need be recorded */
        return false;
    memset(guard, 0, offsetof(memory_guard, landing));
    guard->active = true;
    guard->limit = limit;
    guard->stop = stop;
    guard->locale = thread_locale_get();
    /* No jump may leave FLINT's own threads at work. */
    guard->flint_workers = flint_set_num_workers(0);
    saddle_hooks_acquire();
    saddle_current_guard = guard;
    return true;
}

static void free_blocks(memory_guard *guard) {
    /* Freed in any other order, the few that malloc keeps would fragment the heap. */
    saddle_blocks_sort(&guard->blocks);
    for (size_t i = 0; i < guard->blocks.count; i++) {
        tracked_block block = guard->blocks.slots[i];
        if (block_owner_of(block) == OWNER_LIBC)
            free(block.start);
        else if (!guard->shares_numbers)
            saddle_hooks_free(block);
    }
}

void saddle_guard_leave(memory_guard *guard) {
    /* About four times what FLINT takes to start its cache. */
    enum { MOST_LEFT_CACHED = 1 << 20 };
    if (!guard->active)
        return;
    saddle_current_guard = NULL;
    if (guard->failure)
        free_blocks(guard);
    if (guard->number_bytes > MOST_LEFT_CACHED)
        saddle_flint_cache_empty();
    saddle_hooks_release();
    flint_reset_num_workers(guard->flint_workers);
    saddle_blocks_release(&guard->blocks);
}

saddle_status saddle_guard_status(const memory_guard *guard, saddle_error *error) {
    if (guard->failure == GUARD_NO_MEMORY)
        return SADDLE_OUT_OF_MEMORY(error);
    if (guard->failure == GUARD_PAST_LIMIT)
        saddle_error_set(error, "stopped: the work takes more memory than the %.4g MiB given",
                         (double)guard->limit / (1 << 20));
    else
        saddle_error_set(error, "stopped %s before the result was complete",
                         guard->failure == GUARD_CANCELLED ? "on request" : "by the time limit");
    return SADDLE_STOPPED;
}

void saddle_guard_hold(memory_guard *guard, size_t bytes) {
    if (guard->active) {
        saddle_tracker_check_limit(guard, bytes);
        guard->held += bytes;
    }
}

void saddle_guard_excuse(size_t bytes) {
    if (saddle_current_guard)
        saddle_current_guard->excused += bytes;
}

bool saddle_guard_is_tight(void) {
    const memory_guard *guard = saddle_current_guard;
    return guard && guard->limit && guard->blocks.bytes > (guard->limit - guard->held) / 2;
}

void saddle_guard_push(guard_cleanup *cleanup) {
    if (saddle_current_guard) {
        cleanup->next = saddle_current_guard->cleanups;
        saddle_current_guard->cleanups = cleanup;
    }
}

void saddle_guard_pop(const guard_cleanup *cleanup) {
    if (saddle_current_guard && saddle_current_guard->cleanups == cleanup)
        saddle_current_guard->cleanups = cleanup->next;
}

/* The host may take numbers from FLINT's cache, which holds blocks in the guard's records. Those
 * must then outlive a failure. */
guard_pause saddle_guard_pause(void) {
    guard_pause pause = {.guard = saddle_current_guard};
    if (pause.guard && pause.guard->has_numbers && !pause.guard->shares_numbers)
        pause.marker = saddle_flint_cache_mark();
    saddle_current_guard = NULL;
    return pause;
}

void saddle_guard_resume(const guard_pause *pause) {
    saddle_current_guard = pause->guard;
    if (pause->marker) {
        /* Looking may itself fail. */
        pause->guard->shares_numbers = true;
        pause->guard->shares_numbers = !saddle_flint_cache_has_mark(pause->marker);
    }
}
