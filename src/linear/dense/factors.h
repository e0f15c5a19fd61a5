/* Solving square systems in floating point. Each matrix is stored row by row and factored in place,
 * which is false if it cannot be. A solver then turns the right-hand side `x` into the solution. */
#ifndef SADDLE_LINEAR_DENSE_FACTORS_H
#define SADDLE_LINEAR_DENSE_FACTORS_H

#include <stdbool.h>

/* It reads only the upper half. A rough one is good to single precision. */
bool saddle_cholesky_factor(double *a, long size, int threads, bool is_rough);
void saddle_cholesky_solve(const double *factors, long size, double *x);

bool saddle_lu_factor(double *a, long size, long *pivots, int threads);
void saddle_lu_solve(const double *factors, long size, const long *pivots, double *x);
/* Of the determinant. */
int saddle_lu_sign(const double *factors, long size, const long *pivots);

#endif
