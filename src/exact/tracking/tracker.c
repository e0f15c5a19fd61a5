#include "exact/tracking/tracker.h"

#include "base/platform/clock.h"
#include "exact/rational.h"
#include <stdlib.h>

_Thread_local memory_guard *saddle_current_guard;
void (*saddle_exhaustion_handler)(void);

/* What can be released in good order goes here, and is struck from the record as it goes. */
void saddle_tracker_unwind(memory_guard *guard, guard_failure failure) {
    guard->failure = failure;
    for (const guard_cleanup *each = guard->cleanups; each; each = each->next)
        each->release(each->thing);
    while (guard->stream_count > 0) {
        guarded_stream open = guard->streams[--guard->stream_count];
        fclose(open.stream);
        if (open.text)
            free(*open.text);
    }
    if (guard->has_numbers)
        flint_cleanup();
    saddle_current_guard = NULL;
    thread_locale_set(guard->locale);
    siglongjmp(guard->landing, 1);
}

void saddle_xalloc_fail(void) {
    if (saddle_exhaustion_handler)
        saddle_exhaustion_handler();
    if (saddle_current_guard && !saddle_current_guard->failure)
        saddle_tracker_unwind(saddle_current_guard, GUARD_NO_MEMORY);
    abort();
}

void saddle_tracker_check_limit(memory_guard *guard, size_t more) {
    double used = (double)(guard->held + guard->blocks.bytes) - (double)guard->excused;
    if (guard->limit && !guard->failure && used + (double)more > (double)guard->limit)
        saddle_tracker_unwind(guard, GUARD_PAST_LIMIT);
}

void saddle_tracker_check_stop(memory_guard *guard) {
    guard->work = 0;
    if (guard->failure)
        return;
    if (guard->stop->keep_going && !guard->stop->keep_going(guard->stop->context))
        saddle_tracker_unwind(guard, GUARD_CANCELLED);
    if (guard->stop->deadline != 0 && saddle_clock_now() >= guard->stop->deadline)
        saddle_tracker_unwind(guard, GUARD_PAST_DEADLINE);
}

tracked_block *saddle_tracker_admit(memory_guard *guard, const void *resized, size_t size) {
    /* Any allocation may unwind already, so it is a safe place to stop, even inside FLINT. */
    enum { WORK_OF_AN_ALLOCATION = 400 };
    tracker_poll(guard, WORK_OF_AN_ALLOCATION + size);
    if (!saddle_blocks_reserve(&guard->blocks))
        saddle_xalloc_fail();
    tracked_block *old = saddle_blocks_find(&guard->blocks, resized);
    size_t had = old ? block_size(*old) : 0;
    if (size > had)
        saddle_tracker_check_limit(guard, size - had);
    if (size > PTRDIFF_MAX / OWNER_COUNT)
        saddle_xalloc_fail();
    return old;
}

void *saddle_tracker_record(memory_guard *guard, tracked_block *replaced, void *start, size_t size,
                            block_owner owner) {
    if (!start)
        saddle_xalloc_fail();
    if (replaced)
        saddle_blocks_remove(&guard->blocks, replaced);
    saddle_blocks_add(&guard->blocks, start, size, owner);
    return start;
}

void saddle_tracker_forget(const void *start) {
    memory_guard *guard = saddle_current_guard;
    tracked_block *slot = guard ? saddle_blocks_find(&guard->blocks, start) : NULL;
    if (slot)
        saddle_blocks_remove(&guard->blocks, slot);
}
