#include "exact/guard.h"

#include "base/error.h"
#include "exact/heap.h"
#include "exact/number_cache.h"
#include "exact/number_hooks.h"
#include "exact/rational.h"
#include <saddle/exhaustion.h>

_Thread_local memory_guard *saddle_current_guard;

static void (*exhaustion_handler)(void);

void saddle_set_exhaustion_handler(void (*handler)(void)) {
    if (handler && !exhaustion_handler)
        saddle_hooks_take();
    else if (!handler && exhaustion_handler)
        saddle_hooks_drop();
    exhaustion_handler = handler;
}

bool saddle_has_exhaustion_handler(void) {
    return exhaustion_handler != NULL;
}

bool saddle_guard_enter(memory_guard *guard, size_t limit) {
    guard->active = false;
    if (saddle_current_guard)
        return false;
    saddle_number_cache_adopt();
    /* A process that ends when memory does has no use for the records. */
    if (exhaustion_handler && !limit)
        return false;
    /* Numbers cached before the guard would be neither counted nor recovered. */
    if (limit)
        saddle_number_cache_empty();
    memset(guard, 0, offsetof(memory_guard, landing));
    guard->active = true;
    guard->limit = limit;
    guard->locale = thread_locale_get();
    /* No jump may leave FLINT's own threads at work. */
    guard->flint_workers = flint_set_num_workers(0);
    saddle_hooks_take();
    saddle_current_guard = guard;
    return true;
}

void saddle_guard_leave(memory_guard *guard) {
    /* About four times what FLINT takes to start its cache. */
    enum { MOST_LEFT_CACHED = 1 << 20 };
    if (!guard->active)
        return;
    saddle_current_guard = NULL;
    if (guard->number_bytes > MOST_LEFT_CACHED)
        saddle_number_cache_empty();
    saddle_hooks_drop();
    flint_reset_num_workers(guard->flint_workers);
    saddle_blocks_release(&guard->blocks);
}

/* What can be released in good order goes first, and is struck from the records as it goes. */
static _Noreturn void abandon(memory_guard *guard) {
    guard->failed = true;
    for (const guard_cleanup *each = guard->cleanups; each; each = each->next)
        each->release(each->thing);
    guard->cleanups = NULL;
    while (guard->stream_count > 0)
        saddle_heap_fclose(guard->streams[guard->stream_count - 1].stream);
    if (guard->has_numbers)
        flint_cleanup();
    saddle_current_guard = NULL;
    /* Freed in any other order, the few that malloc keeps would split the heap into pieces. */
    saddle_blocks_sort(&guard->blocks);
    for (size_t i = 0; i < guard->blocks.count; i++) {
        heap_block block = guard->blocks.slots[i];
        if (block_owner_of(block) == OWNER_LIBC)
            free(block.start);
        else if (!guard->shares_numbers)
            saddle_hooks_free(block);
    }
    thread_locale_set(guard->locale);
    siglongjmp(guard->landing, 1);
}

void saddle_room_exhausted(void) {
    if (exhaustion_handler)
        exhaustion_handler();
    if (saddle_current_guard && !saddle_current_guard->failed)
        abandon(saddle_current_guard);
    abort();
}

saddle_status saddle_guard_status(const memory_guard *guard, saddle_error *error) {
    if (!guard->past_limit)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_error_set(error, "stopped: the work takes more memory than the %.4g MiB given",
                     (double)guard->limit / (1 << 20));
    return SADDLE_STOPPED;
}

static void insist_on_limit(memory_guard *guard, size_t more) {
    double used = (double)(guard->held + guard->blocks.bytes) - (double)guard->excused;
    if (guard->limit && !guard->failed && used + (double)more > (double)guard->limit) {
        guard->past_limit = true;
        abandon(guard);
    }
}

void saddle_guard_hold(memory_guard *guard, size_t bytes) {
    if (guard->active) {
        insist_on_limit(guard, bytes);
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

heap_block *saddle_guard_admit(memory_guard *guard, const void *resized, size_t size) {
    if (!saddle_blocks_reserve(&guard->blocks))
        saddle_room_exhausted();
    heap_block *old = saddle_blocks_find(&guard->blocks, resized);
    size_t had = old ? block_size(*old) : 0;
    if (size > had)
        insist_on_limit(guard, size - had);
    if (size > PTRDIFF_MAX / OWNER_COUNT)
        saddle_room_exhausted();
    return old;
}

void *saddle_guard_record(memory_guard *guard, heap_block *replaced, void *start, size_t size,
                          block_owner owner) {
    if (!start)
        saddle_room_exhausted();
    if (replaced)
        saddle_blocks_remove(&guard->blocks, replaced);
    saddle_blocks_add(&guard->blocks, start, size, owner);
    return start;
}

void saddle_guard_forget(memory_guard *guard, const void *start) {
    heap_block *slot = saddle_blocks_find(&guard->blocks, start);
    if (slot)
        saddle_blocks_remove(&guard->blocks, slot);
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
        pause.marker = saddle_number_cache_mark();
    saddle_current_guard = NULL;
    return pause;
}

void saddle_guard_resume(const guard_pause *pause) {
    saddle_current_guard = pause->guard;
    if (pause->marker) {
        /* Looking may itself fail. */
        pause->guard->shares_numbers = true;
        pause->guard->shares_numbers = !saddle_number_cache_has_mark(pause->marker);
    }
}
