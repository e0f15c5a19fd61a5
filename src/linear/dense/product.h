/* Products of matrices and vectors, stored row by row.
 *
 * These are our own, and not BLAS's, because a system's OpenBLAS may not know the processor, is not
 * safe from two threads, and clashes with the one that NumPy loads. */
#ifndef SADDLE_LINEAR_DENSE_PRODUCT_H
#define SADDLE_LINEAR_DENSE_PRODUCT_H

#include "linear/dense/kernels.h"
#include <stdbool.h>

/* Entry (i, j) is at[i * down + j * across], so a transpose is only another view. */
typedef struct dense_view {
    const double *at;
    long down, across;
} dense_view;

static inline dense_view view_from(dense_view whole, long row, long column) {
    whole.at += row * whole.down + column * whole.across;
    return whole;
}

/* C += factor * A B, where C is rows x columns, and A is rows x depth. */
typedef struct dense_product {
    double *c;
    long stride, rows, columns, depth;
    double factor;
    dense_view a, b;
    bool is_upper; /* what lies below C's diagonal is not needed, and may be spoilt */
    int threads;
    bool is_rough; /* single precision will do, which takes half the time */
} dense_product;

void saddle_multiply(const dense_product *product);
/* The result does not depend on the threads. */
void saddle_multiply_by(const dense_kernels *kernels, const dense_product *product);

/* y += factor * A x, or with `transposed`, factor * x A. */
void saddle_add_product(double *y, double factor, const double *a, long rows, long columns,
                        bool transposed, const double *x);

#endif
