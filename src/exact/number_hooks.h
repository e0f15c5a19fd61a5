/* Shows the guard what GMP and FLINT allocate. Their allocators are the whole process's. */
#ifndef SADDLE_EXACT_NUMBER_HOOKS_H
#define SADDLE_EXACT_NUMBER_HOOKS_H

#include "exact/block_set.h"

/* From the first take to the last drop, their allocations pass through hooks of ours on the way to
 * the allocators that the host had set. On a thread with no guard the hooks add nothing. */
void saddle_hooks_take(void);
void saddle_hooks_drop(void);
void saddle_hooks_free(tracked_block block);

#endif
