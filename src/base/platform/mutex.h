/* Mutexes. They are not recursive. */
#ifndef SADDLE_BASE_PLATFORM_MUTEX_H
#define SADDLE_BASE_PLATFORM_MUTEX_H

#ifdef _WIN32

/* An SRWLOCK, without all the names that <windows.h> would bring. */
typedef struct saddle_mutex {
    void *lock;
} saddle_mutex;

#define SADDLE_MUTEX_INITIALIZER                                                                   \
    { 0 }

void saddle_mutex_lock(saddle_mutex *mutex);
void saddle_mutex_unlock(saddle_mutex *mutex);

#define mutex_init(mutex) ((void)((mutex)->lock = 0))
#define mutex_destroy(mutex) ((void)(mutex))
#define mutex_lock saddle_mutex_lock
#define mutex_unlock saddle_mutex_unlock

#else

#include <pthread.h>

typedef pthread_mutex_t saddle_mutex;

/* For a static one, which needs neither mutex_init nor mutex_destroy. */
#define SADDLE_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER

static inline void mutex_init(saddle_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

static inline void mutex_destroy(saddle_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

static inline void mutex_lock(saddle_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

static inline void mutex_unlock(saddle_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

#endif

#endif
