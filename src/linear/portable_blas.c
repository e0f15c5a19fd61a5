/* blas.h in plain loops, for a build without BLAS. Matrices are stored column by column, and each
 * inner loop runs down a column, where the compiler can vectorise it. */
#include "base/platform/mutex.h"
#include "linear/blas.h"
#include <math.h>

/* y += factor * x */
static void axpy(double *restrict y, double factor, const double *restrict x, long count) {
    for (long i = 0; i < count; i++)
        y[i] += factor * x[i];
}

static double dot(const double *a, const double *b, long count) {
    double sum = 0;
    for (long i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void swap(double *a, double *b) {
    double first = *a;
    *a = *b;
    *b = first;
}

bool saddle_blas_prepare(void) {
    return true;
}

/* The job's own BLAS may be one that threads cannot share. */
void saddle_blas_alone(void (*job)(void *context), void *context) {
    static saddle_mutex lock = SADDLE_MUTEX_INITIALIZER;
    mutex_lock(&lock);
    job(context);
    mutex_unlock(&lock);
}

void saddle_add_product(double *y, double factor, const double *a, long rows, long columns,
                        bool transposed, const double *x) {
    for (long i = 0; i < rows; i++) {
        if (transposed)
            axpy(y, factor * x[i], a + i * columns, columns);
        else
            y[i] += factor * dot(a + i * columns, x, columns);
    }
}

void saddle_subtract_outer_product(double *c, long m, long n, long k, const double *a,
                                   const double *b) {
    for (long j = 0; j < n; j++)
        for (long l = 0; l < k; l++)
            axpy(c + j * m, -b[l * n + j], a + l * m, m);
}

void saddle_add_gram_matrix(double *c, double kept, long size, long k, bool transposed,
                            const double *a) {
    for (long j = 0; j < size; j++) {
        double *column = c + j * size;
        for (long i = j; i < size; i++)
            column[i] = (kept == 0 ? 0 : kept * column[i]) +
                        (transposed ? dot(a + i * k, a + j * k, k) : 0);
        for (long l = 0; l < k && !transposed; l++)
            axpy(column + j, a[l * size + j], a + l * size + j, size - j);
    }
}

/* These four solve a triangular system in place; this one, only its first `count` equations. */
static void solve_upper_transposed(const double *upper, long size, long count, double *x) {
    for (long j = 0; j < count; j++)
        x[j] = (x[j] - dot(upper + j * size, x, j)) / upper[j * size + j];
}

static void solve_upper(const double *upper, long size, double *x) {
    for (long j = size - 1; j >= 0; j--) {
        x[j] /= upper[j * size + j];
        axpy(x, -x[j], upper + j * size, j);
    }
}

static void solve_lower(const double *lower, long size, bool unit_diagonal, double *x) {
    for (long j = 0; j < size; j++) {
        x[j] /= unit_diagonal ? 1 : lower[j * size + j];
        axpy(x + j + 1, -x[j], lower + j * size + j + 1, size - j - 1);
    }
}

static void solve_lower_transposed(const double *lower, long size, double *x) {
    for (long j = size - 1; j >= 0; j--)
        x[j] =
            (x[j] - dot(lower + j * size + j + 1, x + j + 1, size - j - 1)) / lower[j * size + j];
}

bool saddle_cholesky_factor(double *a, long size, matrix_half half) {
    for (long j = 0; j < size; j++) {
        double *column = a + j * size;
        if (half == UPPER_HALF) {
            solve_upper_transposed(a, size, j, column);
            column[j] -= dot(column, column, j);
        }
        for (long l = 0; l < j && half == LOWER_HALF; l++)
            axpy(column + j, -a[l * size + j], a + l * size + j, size - j);
        if (!(column[j] > 0))
            return false;
        column[j] = sqrt(column[j]);
        for (long i = j + 1; i < size && half == LOWER_HALF; i++)
            column[i] /= column[j];
    }
    return true;
}

void saddle_cholesky_solve(const double *factors, long size, matrix_half half, double *x) {
    if (half == LOWER_HALF) {
        solve_lower(factors, size, false, x);
        solve_lower_transposed(factors, size, x);
    } else {
        solve_upper_transposed(factors, size, size, x);
        solve_upper(factors, size, x);
    }
}

/* Gaussian elimination with partial pivoting. As in LAPACK, the pivots count from 1. */
bool saddle_lu_factor(double *a, long size, int *pivots) {
    for (long j = 0; j < size; j++) {
        double *column = a + j * size;
        long largest = j;
        for (long i = j + 1; i < size; i++)
            largest = fabs(column[i]) > fabs(column[largest]) ? i : largest;
        if (column[largest] == 0)
            return false;
        pivots[j] = (int)largest + 1;
        for (long l = 0; l < size; l++)
            swap(a + l * size + j, a + l * size + largest);
        for (long i = j + 1; i < size; i++)
            column[i] /= column[j];
        for (long l = j + 1; l < size; l++)
            axpy(a + l * size + j + 1, -a[l * size + j], column + j + 1, size - j - 1);
    }
    return true;
}

void saddle_lu_solve(const double *factors, long size, const int *pivots, double *x) {
    for (long j = 0; j < size; j++)
        swap(x + j, x + pivots[j] - 1);
    solve_lower(factors, size, true, x);
    solve_upper(factors, size, x);
}
