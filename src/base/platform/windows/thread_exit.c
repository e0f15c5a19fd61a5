#include "base/platform/thread_exit.h"

#include <windows.h>

void saddle_thread_exit_arm(thread_exit_hook *hook, void *value) {
    mutex_lock(&hook->lock);
    if (!hook->has_key) {
        hook->key = FlsAlloc(hook->run);
        hook->has_key = hook->key != FLS_OUT_OF_INDEXES;
    }
    mutex_unlock(&hook->lock);
    if (hook->has_key)
        FlsSetValue(hook->key, value);
}

void saddle_thread_exit_delete(thread_exit_hook *hook) {
    if (atomic_exchange(&hook->has_key, false))
        FlsFree(hook->key);
}
