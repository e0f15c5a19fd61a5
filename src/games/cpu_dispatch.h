/* Choosing an engine's instructions at run time.
 *
 * With SADDLE_DISPATCH, the build compiles each engine unit twice: for any processor, and for those
 * with AVX2 and BMI2. Both editions search alike, and work on the same structs. */
#ifndef SADDLE_GAMES_CPU_DISPATCH_H
#define SADDLE_GAMES_CPU_DISPATCH_H

#include <stdbool.h>

/* The name under which this unit defines its edition of something. */
#ifdef SADDLE_AVX2_EDITION
#define THIS_EDITION(name) name##_avx2
#else
#define THIS_EDITION(name) name
#endif

#define DECLARE_EDITIONS(type, name) extern const type name, name##_avx2

/* The address of the fastest edition that this processor runs. */
#ifdef SADDLE_DISPATCH
#define BEST_EDITION(name) (runs_avx2_edition() ? &name##_avx2 : &(name))

static inline bool runs_avx2_edition(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}
#else
#define BEST_EDITION(name) (&(name))
#endif

#endif
