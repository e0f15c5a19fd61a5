/* Hints that gcc and clang both take. */
#ifndef SADDLE_BASE_COMPILER_H
#define SADDLE_BASE_COMPILER_H

#define SADDLE_INLINE static inline __attribute__((always_inline))
/* For a header's larger functions, of which each unit has its own copy. */
#define SADDLE_OUTLINE static __attribute__((noinline, unused))
#define SADDLE_NOINLINE __attribute__((noinline))
#define SADDLE_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define SADDLE_PRINTF(format_index)                                                                \
    __attribute__((format(printf, format_index, (format_index) + 1)))
#define SADDLE_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { SADDLE_CACHE_LINE = 64 };

#endif
