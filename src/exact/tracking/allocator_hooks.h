/* Shows the guard what GMP and FLINT allocate. Their allocators are the whole process's. */
#ifndef SADDLE_EXACT_TRACKING_ALLOCATOR_HOOKS_H
#define SADDLE_EXACT_TRACKING_ALLOCATOR_HOOKS_H

#include "exact/tracking/block_set.h"

/* From the first acquire to the last release, their allocations pass through hooks of ours on the
 * way to the allocators that the host had set. On a thread with no guard the hooks add nothing. */
void saddle_hooks_acquire(void);
void saddle_hooks_release(void);
void saddle_hooks_free(tracked_block block);

#endif
