/* Running one function on several threads at once. */
#ifndef SADDLE_BASE_PLATFORM_THREADS_H
#define SADDLE_BASE_PLATFORM_THREADS_H

#include <saddle/base.h>

/* From 1 to SADDLE_MAX_THREADS. */
int saddle_processor_count(void);

/* Calls `job` once with each index below `count`, and waits for them all. Index 0 runs on the
 * caller's thread, and so, after it, does any whose own thread could not be started. */
void saddle_run_in_parallel(int count, void (*job)(void *context, int index), void *context);

#endif
