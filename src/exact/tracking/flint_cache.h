/* The cleared numbers that FLINT keeps on each thread, for reuse. */
#ifndef SADDLE_EXACT_TRACKING_FLINT_CACHE_H
#define SADDLE_EXACT_TRACKING_FLINT_CACHE_H

#include <stdbool.h>

/* Has this thread's caches freed when it ends. */
void saddle_flint_cache_free_at_exit(void);
void saddle_flint_cache_empty(void);
/* Marks the number that the cache will give out next; and tells whether it is still untouched. */
const void *saddle_flint_cache_mark(void);
bool saddle_flint_cache_has_mark(const void *marker);

#endif
