/* What is used of BLAS and LAPACK, safe to call from any thread. A build without them has
 * portable_blas.c instead. Their matrices are stored column by column, so to them one of ours is
 * transposed. */
#ifndef SADDLE_LINEAR_BLAS_H
#define SADDLE_LINEAR_BLAS_H

#include <stdbool.h>

/* Whether BLAS has the memory that it works in. Call it before any of the rest. */
bool saddle_blas_prepare(void);

/* Runs a job that may call BLAS by itself. */
void saddle_blas_alone(void (*job)(void *context), void *context);

/* y += factor * A x, or with `transposed`, factor * x A, for A stored row by row. */
void saddle_add_product(double *y, double factor, const double *a, long rows, long columns,
                        bool transposed, const double *x);
/* C -= A B', where A is m x k and B is n x k. */
void saddle_subtract_outer_product(double *c, long m, long n, long k, const double *a,
                                   const double *b);
/* The lower half of C becomes A A' + kept * C, where A is size x k; or with `transposed`, A' A +
 * kept * C, where A is k x size. */
void saddle_add_gram_matrix(double *c, double kept, long size, long k, bool transposed,
                            const double *a);

typedef enum matrix_half { LOWER_HALF, UPPER_HALF } matrix_half;

/* Each factors a square matrix in place, and returns false if it cannot. Each solver then turns the
 * right-hand side `x` into the solution. */
bool saddle_cholesky_factor(double *a, long size, matrix_half half);
void saddle_cholesky_solve(const double *factors, long size, matrix_half half, double *x);
bool saddle_lu_factor(double *a, long size, int *pivots);
void saddle_lu_solve(const double *factors, long size, const int *pivots, double *x);

#endif
