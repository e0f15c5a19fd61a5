#include "base/platform/thread_exit.h"

static void make_key(thread_exit_hook *hook) {
    mutex_lock(&hook->lock);
    pthread_key_t key = 0;
    if (!hook->has_key && pthread_key_create(&key, hook->run) == 0) {
        hook->key = key;
        hook->has_key = true;
    }
    mutex_unlock(&hook->lock);
}

void saddle_thread_exit_arm(thread_exit_hook *hook, void *value) {
    if (!hook->has_key)
        make_key(hook);
    if (hook->has_key)
        pthread_setspecific((pthread_key_t)hook->key, value);
}

void saddle_thread_exit_delete(thread_exit_hook *hook) {
    if (atomic_exchange(&hook->has_key, false))
        pthread_key_delete((pthread_key_t)hook->key);
}
