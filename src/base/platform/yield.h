/* For spin locks. It is inline because the kernels use it, and a plug-in links no part of saddle.
 */
#ifndef SADDLE_BASE_PLATFORM_YIELD_H
#define SADDLE_BASE_PLATFORM_YIELD_H

#include <saddle/base.h>

#ifdef _WIN32
/* <windows.h> would clash with a game's own names. */
SADDLE_API __declspec(dllimport) int __stdcall SwitchToThread(void);
#define SADDLE_YIELD SwitchToThread
#else
#include <sched.h>
#define SADDLE_YIELD sched_yield
#endif

static inline void thread_yield(void) {
    SADDLE_YIELD();
}

#endif
