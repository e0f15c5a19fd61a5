/* A function that threads call as they end, even threads that the host made. */
#ifndef SADDLE_BASE_PLATFORM_THREAD_EXIT_H
#define SADDLE_BASE_PLATFORM_THREAD_EXIT_H

#include "base/platform/mutex.h"
#include <stdatomic.h>
#include <stdbool.h>

/* Make it static, and give it `run` and SADDLE_MUTEX_INITIALIZER. */
typedef struct thread_exit_hook {
    void (*run)(void *hook);
    saddle_mutex lock;
    atomic_bool has_key;
    pthread_key_t key;
} thread_exit_hook;

/* Has this thread run the hook when it ends. */
static inline void thread_exit_hook_arm(thread_exit_hook *hook) {
    if (!hook->has_key) {
        mutex_lock(&hook->lock);
        hook->has_key = hook->has_key || pthread_key_create(&hook->key, hook->run) == 0;
        mutex_unlock(&hook->lock);
    }
    if (hook->has_key)
        pthread_setspecific(hook->key, hook);
}

/* Disarms it in every thread. */
static inline void thread_exit_hook_delete(thread_exit_hook *hook) {
    if (atomic_exchange(&hook->has_key, false))
        pthread_key_delete(hook->key);
}

#endif
