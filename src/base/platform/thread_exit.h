/* A function that threads call as they end, even threads that the host made. */
#ifndef SADDLE_BASE_PLATFORM_THREAD_EXIT_H
#define SADDLE_BASE_PLATFORM_THREAD_EXIT_H

#include "base/platform/mutex.h"
#include <stdatomic.h>
#include <stdbool.h>

/* Make it static, and give it `run` and SADDLE_MUTEX_INITIALIZER. */
typedef struct thread_exit_hook {
    void (*run)(void *value);
    saddle_mutex lock;
    atomic_bool has_key;
    unsigned long key;
} thread_exit_hook;

/* Has this thread run the hook when it ends, on a value that is not NULL. */
void saddle_thread_exit_arm(thread_exit_hook *hook, void *value);
/* Disarms it in every thread. Windows first runs it here, on each thread's value. */
void saddle_thread_exit_delete(thread_exit_hook *hook);

#endif
