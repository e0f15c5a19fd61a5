/* CPU dispatch. With SADDLE_DISPATCH, the build compiles each engine unit twice: for any processor,
 * and for those with AVX2 and BMI2. Both copies search alike, and work on the same structs. */
#ifndef SADDLE_GAMES_CPU_DISPATCH_H
#define SADDLE_GAMES_CPU_DISPATCH_H

#include <stdbool.h>

#define DISPATCH_DECLARE(type, name) extern const type name, name##_avx2

/* The name under which this unit defines its copy. */
#ifdef SADDLE_AVX2_VARIANT
#define DISPATCH_NAME(name) name##_avx2
#else
#define DISPATCH_NAME(name) name
#endif

/* The address of the fastest copy that this processor runs. */
#ifdef SADDLE_DISPATCH
#define DISPATCH_SELECT(name) (cpu_has_avx2() ? &name##_avx2 : &(name))

static inline bool cpu_has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}
#else
#define DISPATCH_SELECT(name) (&(name))
#endif

#endif
