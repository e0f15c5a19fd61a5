/* The routines of BLAS and LAPACK that are used. Their matrices are stored column by column, so to
 * them one of ours is transposed. Fortran passes the length of each letter after the arguments. */
#ifndef SADDLE_LINEAR_BLAS_H
#define SADDLE_LINEAR_BLAS_H

#include <stdbool.h>
#include <stddef.h>

void dgemv_(const char *transpose, const int *m, const int *n, const double *alpha, const double *a,
            const int *lda, const double *x, const int *x_step, const double *beta, double *y,
            const int *y_step, size_t);
void dgemm_(const char *transpose_a, const char *transpose_b, const int *m, const int *n,
            const int *k, const double *alpha, const double *a, const int *lda, const double *b,
            const int *ldb, const double *beta, double *c, const int *ldc, size_t, size_t);
void dsyrk_(const char *half, const char *transpose, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *beta, double *c,
            const int *ldc, size_t, size_t);
void dtrsv_(const char *half, const char *transpose, const char *diagonal, const int *n,
            const double *a, const int *lda, double *x, const int *x_step, size_t, size_t, size_t);
void dpotrf_(const char *half, const int *n, double *a, const int *lda, int *info, size_t);
void dgetrf_(const int *m, const int *n, double *a, const int *lda, int *pivots, int *info);
void dgetrs_(const char *transpose, const int *n, const int *count, const double *a, const int *lda,
             const int *pivots, double *b, const int *ldb, int *info, size_t);

#define BLAS_INT(value) (&(const int){(int)(value)})
#define BLAS_REAL(value) (&(const double){value})

/* y += factor * A x, or with `transposed`, factor * x A, for A stored row by row. */
static inline void add_product(double *y, double factor, const double *a, long rows, long columns,
                               bool transposed, const double *x) {
    if (rows > 0 && columns > 0)
        dgemv_(transposed ? "N" : "T", BLAS_INT(columns), BLAS_INT(rows), &factor, a,
               BLAS_INT(columns), x, BLAS_INT(1), BLAS_REAL(1), y, BLAS_INT(1), 1);
}

#endif
