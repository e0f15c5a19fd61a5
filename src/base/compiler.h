/* Hints that gcc and clang both take. */
#ifndef SADDLE_BASE_COMPILER_H
#define SADDLE_BASE_COMPILER_H

/* Inlined whole, a kernel takes minutes to compile under a sanitizer, and cannot be stepped
 * through. */
#ifdef SADDLE_CHECK_INVARIANTS
#define SADDLE_INLINE static inline
#else
#define SADDLE_INLINE static inline __attribute__((always_inline))
#endif
/* For a header's larger functions, of which each unit has its own copy. */
#define SADDLE_OUTLINE static __attribute__((noinline, unused))
#define SADDLE_NOINLINE __attribute__((noinline))
#define SADDLE_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#if defined(__MINGW32__) && !defined(__clang__)
#define SADDLE_PRINTF_STYLE gnu_printf
#else
#define SADDLE_PRINTF_STYLE printf
#endif
#define SADDLE_PRINTF(format_index)                                                                \
    __attribute__((format(SADDLE_PRINTF_STYLE, format_index, (format_index) + 1)))
#define SADDLE_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* States an invariant. It is checked only in saddle's own debug builds, and so never in a user's
 * copy of the kernels. It must hold whatever a game's rules do, since those may be wrong. */
#ifdef SADDLE_CHECK_INVARIANTS
#include <assert.h>
#define SADDLE_ASSERT(condition) assert(condition)
#else
#define SADDLE_ASSERT(condition) ((void)(0 && (condition)))
#endif

enum { SADDLE_CACHE_LINE = 64 };

#endif
