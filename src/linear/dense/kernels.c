/* A tile is two vectors wide, and has as many rows as leave it in the registers (Goto and van de
 * Geijn, 2008). */
#include "linear/dense/kernels.h"

#include <stddef.h>

#define UNROLLED _Pragma("GCC unroll 12")

// NOLINTBEGIN(bugprone-macro-parentheses): TARGET is an attribute
#define DEFINE_TILE(name, TARGET, type, LANES, ROWS)                                               \
    TARGET static void name(double *c, long stride, const type *a, const type *b, long depth) {    \
        typedef type vector __attribute__((vector_size(sizeof(type) * (LANES)), may_alias));       \
        typedef double wide __attribute__((vector_size(8 * (LANES)), aligned(8), may_alias));      \
        vector left[ROWS], right[ROWS];                                                            \
        UNROLLED for (int i = 0; i < (ROWS); i++) {                                                \
            __builtin_prefetch(c + i * stride + (LANES));                                          \
            left[i] = right[i] = (vector){0};                                                      \
        }                                                                                          \
        for (const vector *row = (const void *)b; depth-- > 0; row += 2, a += (ROWS)) {            \
            UNROLLED for (int i = 0; i < (ROWS); i++) {                                            \
                left[i] += a[i] * row[0];                                                          \
                right[i] += a[i] * row[1];                                                         \
            }                                                                                      \
        }                                                                                          \
        UNROLLED for (int i = 0; i < (ROWS); i++) {                                                \
            wide *row = (void *)(c + i * stride);                                                  \
            row[0] += __builtin_convertvector(left[i], wide);                                      \
            row[1] += __builtin_convertvector(right[i], wide);                                     \
        }                                                                                          \
    }

#define DEFINE_KERNELS(name, TARGET, LANES, ROWS)                                                  \
    typedef double name##_vector __attribute__((vector_size(8 * (LANES)), aligned(8), may_alias)); \
    DEFINE_TILE(name##_add_tile, TARGET, double, LANES, ROWS)                                      \
    DEFINE_TILE(name##_add_rough_tile, TARGET, float, 2L * (LANES), ROWS)                          \
                                                                                                   \
    TARGET static double name##_dot(const double *a, const double *b, long count) {                \
        const name##_vector *x = (const void *)a;                                                  \
        const name##_vector *y = (const void *)b;                                                  \
        name##_vector sums[4] = {{0}};                                                             \
        long at = 0;                                                                               \
        for (; (at + 4) * (LANES) <= count; at += 4) {                                             \
            UNROLLED for (int i = 0; i < 4; i++) sums[i] += x[at + i] * y[at + i];                 \
        }                                                                                          \
        for (; (at + 1) * (LANES) <= count; at++)                                                  \
            sums[0] += x[at] * y[at];                                                              \
        sums[0] = (sums[0] + sums[1]) + (sums[2] + sums[3]);                                       \
        double sum = 0;                                                                            \
        for (at *= (LANES); at < count; at++)                                                      \
            sum += a[at] * b[at];                                                                  \
        UNROLLED for (int i = 0; i < (LANES); i++) sum += sums[0][i];                              \
        return sum;                                                                                \
    }                                                                                              \
                                                                                                   \
    TARGET static void name##_add_multiple(double *y, double factor, const double *x,              \
                                           long count) {                                           \
        long at = 0;                                                                               \
        for (; at + (LANES) <= count; at += (LANES))                                               \
            *(name##_vector *)(y + at) += factor * *(const name##_vector *)(x + at);               \
        for (; at < count; at++)                                                                   \
            y[at] += factor * x[at];                                                               \
    }                                                                                              \
                                                                                                   \
    static const dense_kernels name = {ROWS,                                                       \
                                       2L * (LANES),                                               \
                                       name##_add_tile,                                            \
                                       name##_add_rough_tile,                                      \
                                       name##_dot,                                                 \
                                       name##_add_multiple}
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_KERNELS(plain, , 2, 6);
#ifdef __x86_64__
DEFINE_KERNELS(avx2, __attribute__((target("avx2,fma"))), 4, 6);
DEFINE_KERNELS(avx512, __attribute__((target("avx512f,fma"))), 8, 12);
#endif

const dense_kernels *saddle_dense_kernels(int rank) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512f") && rank-- == 0)
        return &avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && rank-- == 0)
        return &avx2;
#endif
    return rank == 0 ? &plain : NULL;
}
