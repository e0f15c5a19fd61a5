#include "exact/tracking/allocator_hooks.h"

#include "base/platform/mutex.h"
#include "exact/rational.h"
#include "exact/tracking/tracker.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define HAS_ALIGNED_HOOKS (__FLINT_RELEASE >= 30100)

typedef struct allocators {
    void *(*gmp_allocate)(size_t);
    void *(*gmp_resize)(void *, size_t, size_t);
    void (*gmp_release)(void *, size_t);
    void *(*flint_allocate)(size_t);
    void *(*flint_allocate_zeroed)(size_t, size_t);
    void *(*flint_resize)(void *, size_t);
    void (*flint_release)(void *);
    void *(*flint_allocate_aligned)(size_t, size_t);
    void (*flint_release_aligned)(void *);
} allocators;

static saddle_mutex lock = SADDLE_MUTEX_INITIALIZER;
static size_t users;
static bool hooked;
static allocators host;
/* The host's threads reach `host` through this, without the lock. */
static const allocators *_Atomic next;

/* GMP's own allocators abort on failure, so they are bypassed. */
void *__gmp_default_allocate(size_t) __attribute__((weak));
void *__gmp_default_reallocate(void *, size_t, size_t) __attribute__((weak));

static memory_guard *guard_for(size_t size) {
    memory_guard *guard = saddle_current_guard;
    if (guard) {
        guard->has_numbers = true;
        guard->number_bytes += size;
    }
    return guard;
}

static void *checked(memory_guard *guard, tracked_block *replaced, void *start, size_t size,
                     block_owner owner) {
    if (guard)
        return saddle_tracker_record(guard, replaced, start, size, owner);
    if (!start && saddle_exhaustion_handler)
        saddle_xalloc_fail();
    return start;
}

static void *gmp_resize(void *start, size_t old_size, size_t size) {
    memory_guard *guard = guard_for(size);
    tracked_block *old = guard ? saddle_tracker_admit(guard, start, size) : NULL;
    const allocators *real = next;
    bool is_default = start ? real->gmp_resize == __gmp_default_reallocate
                            : real->gmp_allocate == __gmp_default_allocate;
    void *moved = is_default && (guard || saddle_exhaustion_handler) ? realloc(start, size)
                  : start ? real->gmp_resize(start, old_size, size)
                          : real->gmp_allocate(size);
    return checked(guard, old, moved, size, OWNER_GMP);
}

static void *gmp_allocate(size_t size) {
    return gmp_resize(NULL, 0, size);
}

static void gmp_release(void *start, size_t size) {
    saddle_tracker_forget(start);
    next->gmp_release(start, size);
}

static void *flint_resize(void *start, size_t size) {
    memory_guard *guard = guard_for(size);
    tracked_block *old = guard ? saddle_tracker_admit(guard, start, size) : NULL;
    return checked(guard, old, start ? next->flint_resize(start, size) : next->flint_allocate(size),
                   size, OWNER_FLINT);
}

static void *flint_allocate(size_t size) {
    return flint_resize(NULL, size);
}

static void *flint_allocate_zeroed(size_t count, size_t size) {
    size_t total = saturating_product(count, size);
    memory_guard *guard = guard_for(total);
    if (guard)
        saddle_tracker_admit(guard, NULL, total);
    return checked(guard, NULL, next->flint_allocate_zeroed(count, size), total, OWNER_FLINT);
}

static void flint_release(void *start) {
    saddle_tracker_forget(start);
    next->flint_release(start);
}

/* Aligned blocks are the buffers of FLINT's transforms, which flint_cleanup frees. It frees a
 * buffer before it asks for a larger, so after a failure there it would free the first again. */
static _Thread_local void *last_aligned_freed;

static void *flint_allocate_aligned(size_t alignment, size_t size) {
    memory_guard *guard = guard_for(size);
    void *start = next->flint_allocate_aligned(alignment, size);
    if (!start && (guard || saddle_exhaustion_handler))
        saddle_xalloc_fail();
    last_aligned_freed = NULL;
    return start;
}

static void flint_release_aligned(void *start) {
    const memory_guard *guard = saddle_current_guard;
    bool failed = guard && guard->failure;
    if (!failed || start != last_aligned_freed)
        next->flint_release_aligned(start);
    if (!failed)
        last_aligned_freed = guard ? start : NULL;
}

static const allocators hooks = {
    gmp_allocate,          gmp_resize,   gmp_release,   flint_allocate,
    flint_allocate_zeroed, flint_resize, flint_release, flint_allocate_aligned,
    flint_release_aligned};

static allocators get_allocators(void) {
    allocators got = hooks;
    mp_get_memory_functions(&got.gmp_allocate, &got.gmp_resize, &got.gmp_release);
#if HAS_ALIGNED_HOOKS
    __flint_get_all_memory_functions(&got.flint_allocate, &got.flint_allocate_zeroed,
                                     &got.flint_resize, &got.flint_release,
                                     &got.flint_allocate_aligned, &got.flint_release_aligned);
#else
    __flint_get_memory_functions(&got.flint_allocate, &got.flint_allocate_zeroed, &got.flint_resize,
                                 &got.flint_release);
#endif
    return got;
}

static void set_allocators(const allocators *given) {
    mp_set_memory_functions(given->gmp_allocate, given->gmp_resize, given->gmp_release);
#if HAS_ALIGNED_HOOKS
    __flint_set_all_memory_functions(given->flint_allocate, given->flint_allocate_zeroed,
                                     given->flint_resize, given->flint_release,
                                     given->flint_allocate_aligned, given->flint_release_aligned);
#else
    __flint_set_memory_functions(given->flint_allocate, given->flint_allocate_zeroed,
                                 given->flint_resize, given->flint_release);
#endif
}

void saddle_hooks_acquire(void) {
    mutex_lock(&lock);
    users++;
    if (!hooked) {
        allocators found = get_allocators();
        if (memcmp(&found, &host, sizeof host) != 0)
            host = found;
        next = &host;
        set_allocators(&hooks);
        hooked = true;
    }
    mutex_unlock(&lock);
}

/* Hooks that the host has set since may call ours, so then all is left as it is. */
void saddle_hooks_release(void) {
    mutex_lock(&lock);
    if (--users == 0) {
        allocators found = get_allocators();
        hooked = memcmp(&found, &hooks, sizeof hooks) != 0;
        if (!hooked)
            set_allocators(&host);
    }
    mutex_unlock(&lock);
}

void saddle_hooks_free(tracked_block block) {
    if (block_owner_of(block) == OWNER_GMP)
        next->gmp_release(block.start, block_size(block));
    else
        next->flint_release(block.start);
}
