#include "base/platform/mutex.h"

#include <windows.h>

_Static_assert(sizeof(saddle_mutex) == sizeof(SRWLOCK), "one stands for the other");

void saddle_mutex_lock(saddle_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void saddle_mutex_unlock(saddle_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}
