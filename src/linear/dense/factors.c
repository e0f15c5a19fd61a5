/* Each factorisation halves its matrix, so that nearly all the work is in products (Gustavson,
 * 1997; Toledo, 1997). */
#include "linear/dense/factors.h"

#include "linear/dense/product.h"
#include <math.h>

/* Below this, plain loops are quicker. */
enum { NARROW = 16 };

typedef struct factoring {
    const dense_kernels *kernels;
    double *a;
    long size;
    int threads;
    long *pivots; /* NULL for Cholesky's method */
    bool is_rough;
} factoring;

static double *entry(const factoring *job, long row, long column) {
    return job->a + row * job->size + column;
}

static long halfway(long first, long end) {
    return first + (end - first + NARROW) / (2L * NARROW) * NARROW;
}

typedef struct span {
    long first, end;
} span;

/* Takes from a block what the rows `above` contribute to it. Cholesky's lower factor is the
 * transpose of the upper one. */
static void eliminate(const factoring *job, span above, span rows, span columns) {
    dense_view upper = {job->a, job->size, 1};
    dense_view lower = job->pivots ? upper : (dense_view){job->a, 1, job->size};
    dense_product product = {entry(job, rows.first, columns.first),
                             job->size,
                             rows.end - rows.first,
                             columns.end - columns.first,
                             above.end - above.first,
                             -1,
                             view_from(lower, rows.first, above.first),
                             view_from(upper, above.first, columns.first),
                             !job->pivots && rows.first == columns.first,
                             job->threads,
                             job->is_rough};
    saddle_multiply_by(job->kernels, &product);
}

/* Makes these rows of the upper factor, once their block on the diagonal is factored. */
static void substitute(const factoring *job, span rows, span columns) {
    if (rows.end - rows.first > NARROW) {
        span top = {rows.first, halfway(rows.first, rows.end)};
        span bottom = {top.end, rows.end};
        substitute(job, top, columns);
        eliminate(job, top, bottom, columns);
        substitute(job, bottom, columns);
        return;
    }
    long count = columns.end - columns.first;
    for (long i = rows.first; i < rows.end; i++) {
        double *row = entry(job, i, columns.first);
        for (long k = rows.first; k < i; k++)
            job->kernels->add_multiple(row, -*(job->pivots ? entry(job, i, k) : entry(job, k, i)),
                                       entry(job, k, columns.first), count);
        double inverse = 1 / *entry(job, i, i);
        for (long j = 0; j < count && !job->pivots; j++)
            row[j] *= inverse;
    }
}

static bool take_roots(const factoring *job, span part) {
    for (long i = part.first; i < part.end; i++) {
        double *row = entry(job, i, 0);
        if (!(row[i] > 0))
            return false;
        double root = sqrt(row[i]);
        for (long j = i; j < part.end; j++)
            row[j] /= root;
        for (long k = i + 1; k < part.end; k++)
            job->kernels->add_multiple(entry(job, k, k), -row[k], row + k, part.end - k);
    }
    return true;
}

/* Gaussian elimination with partial pivoting, in these columns. */
static bool take_pivots(const factoring *job, span part) {
    for (long j = part.first; j < part.end; j++) {
        long best = j;
        double largest = 0;
        for (long i = j; i < job->size; i++) {
            if (fabs(*entry(job, i, j)) > largest) {
                largest = fabs(*entry(job, i, j));
                best = i;
            }
        }
        if (!isnormal(largest))
            return false;
        job->pivots[j] = best;
        double *row = entry(job, j, 0);
        for (long k = 0; k < job->size && best != j; k++) {
            double kept = row[k];
            row[k] = *entry(job, best, k);
            *entry(job, best, k) = kept;
        }
        double inverse = 1 / row[j];
        for (long i = j + 1; i < job->size; i++) {
            double *below = entry(job, i, j);
            *below *= inverse;
            if (*below != 0)
                job->kernels->add_multiple(below + 1, -*below, row + j + 1, part.end - j - 1);
        }
    }
    return true;
}

static bool factor(const factoring *job, span part) {
    if (part.end - part.first <= NARROW || job->size <= 4L * NARROW)
        return (job->pivots ? take_pivots : take_roots)(job, part);
    span head = {part.first, halfway(part.first, part.end)};
    span rest = {head.end, part.end};
    if (!factor(job, head))
        return false;
    substitute(job, head, rest);
    eliminate(job, head, (span){rest.first, job->pivots ? job->size : rest.end}, rest);
    return factor(job, rest);
}

bool saddle_cholesky_factor(double *a, long size, int threads, bool is_rough) {
    return factor(&(factoring){saddle_dense_kernels(0), a, size, threads, 0, is_rough},
                  (span){0, size});
}

bool saddle_lu_factor(double *a, long size, long *pivots, int threads) {
    return factor(&(factoring){saddle_dense_kernels(0), a, size, threads, pivots, false},
                  (span){0, size});
}

static void substitute_back(const dense_kernels *kernels, const double *factors, long size,
                            double *x) {
    for (long i = size - 1; i >= 0; i--) {
        const double *diagonal = factors + i * size + i;
        x[i] = (x[i] - kernels->dot(diagonal + 1, x + i + 1, size - i - 1)) / *diagonal;
    }
}

void saddle_cholesky_solve(const double *factors, long size, double *x) {
    const dense_kernels *kernels = saddle_dense_kernels(0);
    for (long i = 0; i < size; i++) {
        const double *diagonal = factors + i * size + i;
        x[i] /= *diagonal;
        kernels->add_multiple(x + i + 1, -x[i], diagonal + 1, size - i - 1);
    }
    substitute_back(kernels, factors, size, x);
}

void saddle_lu_solve(const double *factors, long size, const long *pivots, double *x) {
    const dense_kernels *kernels = saddle_dense_kernels(0);
    for (long i = 0; i < size; i++) {
        double taken = x[pivots[i]];
        x[pivots[i]] = x[i];
        x[i] = taken - kernels->dot(factors + i * size, x, i);
    }
    substitute_back(kernels, factors, size, x);
}

int saddle_lu_sign(const double *factors, long size, const long *pivots) {
    int sign = 1;
    for (long i = 0; i < size; i++)
        sign *= (factors[i * size + i] < 0) == (pivots[i] != i) ? 1 : -1;
    return sign;
}
