/* Starting threads, and running one function on several at once. */
#ifndef SADDLE_BASE_PLATFORM_THREADS_H
#define SADDLE_BASE_PLATFORM_THREADS_H

#include <saddle/base.h>
#include <stdbool.h>
#include <stdint.h>

/* From 1 to SADDLE_MAX_THREADS. */
int saddle_processor_count(void);

/* Some systems give a thread far less than a deep search needs. */
enum { THREAD_STACK_SIZE = 8 << 20 };

typedef struct thread_task {
    void (*job)(void *context, int index);
    void *context;
    int index;
    uintptr_t thread;
} thread_task;

/* The task must stay where it is until it is joined. */
bool saddle_thread_start(thread_task *task);
void saddle_thread_join(const thread_task *task);

/* Calls `job` once with each index below `count`, and waits for them all. Index 0 runs on the
 * caller's thread, and so, after it, does any whose own thread could not be started. */
void saddle_run_in_parallel(int count, void (*job)(void *context, int index), void *context);

#endif
