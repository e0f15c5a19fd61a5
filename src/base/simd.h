/* Four words at a time. The compiler uses the widest instructions that the target has. */
#ifndef SADDLE_BASE_SIMD_H
#define SADDLE_BASE_SIMD_H

#include "base/compiler.h"
#include <stdint.h>

/* Passed by pointer, since passing one by value depends on the instruction set. */
typedef uint64_t saddle_lanes __attribute__((vector_size(32), aligned(8), may_alias));

SADDLE_INLINE uint64_t lanes_union(const saddle_lanes *lanes) {
    typedef uint64_t pair __attribute__((vector_size(16)));
    pair halves = (pair){(*lanes)[0], (*lanes)[1]} | (pair){(*lanes)[2], (*lanes)[3]};
    return halves[0] | halves[1];
}

#endif
