/* For spin locks. It is inline because the kernels use it, and a plug-in links no part of saddle.
 */
#ifndef SADDLE_BASE_PLATFORM_YIELD_H
#define SADDLE_BASE_PLATFORM_YIELD_H

#include <sched.h>

static inline void thread_yield(void) {
    sched_yield();
}

#endif
