#include "linear/blas.h"

#include "base/platform/mutex.h"
#include "base/platform/pages.h"
#include <stddef.h>

/* Fortran passes the length of each letter after the arguments. */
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
/* Only OpenBLAS has it. */
void *blas_memory_alloc(int) __attribute__((weak));

#define INT(value) (&(const int){(int)(value)})
#define REAL(value) (&(const double){value})

/* A serial OpenBLAS gives two threads the same work buffer, and their answers are then wrong. */
static saddle_mutex lock = SADDLE_MUTEX_INITIALIZER;
#define ALONE(call) (mutex_lock(&lock), call, mutex_unlock(&lock))

/* OpenBLAS maps that buffer when it is first needed and keeps it, but if the system refuses, it
 * tries again for ever. */
static bool take_work_buffer(void) {
    enum { BUFFER_SIZE = 128 << 20 };
    saddle_pages trial = saddle_pages_map(BUFFER_SIZE);
    if (!trial.start)
        return false;
    saddle_pages_unmap(&trial);
    dpotrf_("L", INT(1), &(double){1}, INT(1), &(int){0}, 1);
    return true;
}

bool saddle_blas_prepare(void) {
    static bool has_buffer;
    mutex_lock(&lock);
    bool ready = has_buffer = has_buffer || !blas_memory_alloc || take_work_buffer();
    mutex_unlock(&lock);
    return ready;
}

void saddle_blas_alone(void (*job)(void *context), void *context) {
    ALONE(job(context));
}

void saddle_add_product(double *y, double factor, const double *a, long rows, long columns,
                        bool transposed, const double *x) {
    if (rows > 0 && columns > 0)
        ALONE(dgemv_(transposed ? "N" : "T", INT(columns), INT(rows), &factor, a, INT(columns), x,
                     INT(1), REAL(1), y, INT(1), 1));
}

void saddle_subtract_outer_product(double *c, long m, long n, long k, const double *a,
                                   const double *b) {
    ALONE(dgemm_("N", "T", INT(m), INT(n), INT(k), REAL(-1), a, INT(m), b, INT(n), REAL(1), c,
                 INT(m), 1, 1));
}

void saddle_add_gram_matrix(double *c, double kept, long size, long k, bool transposed,
                            const double *a) {
    ALONE(dsyrk_("L", transposed ? "T" : "N", INT(size), INT(k), REAL(1), a,
                 INT(transposed ? k : size), &kept, c, INT(size), 1, 1));
}

bool saddle_cholesky_factor(double *a, long size, matrix_half half) {
    int failure = 0;
    ALONE(dpotrf_(half == LOWER_HALF ? "L" : "U", INT(size), a, INT(size), &failure, 1));
    return failure == 0;
}

void saddle_cholesky_solve(const double *factors, long size, matrix_half half, double *x) {
    bool lower = half == LOWER_HALF;
    for (int pass = 0; pass < 2; pass++)
        ALONE(dtrsv_(lower ? "L" : "U", lower == (pass == 0) ? "N" : "T", "N", INT(size), factors,
                     INT(size), x, INT(1), 1, 1, 1));
}

bool saddle_lu_factor(double *a, long size, int *pivots) {
    int failure = 0;
    ALONE(dgetrf_(INT(size), INT(size), a, INT(size), pivots, &failure));
    return failure == 0;
}

void saddle_lu_solve(const double *factors, long size, const int *pivots, double *x) {
    ALONE(dgetrs_("N", INT(size), INT(1), factors, INT(size), pivots, x, INT(size), &(int){0}, 1));
}
