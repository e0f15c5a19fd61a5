/* By lifting, from a factorisation in floating point. A system too ill-conditioned for that goes to
 * FLINT. */
#include "linear/dense_system.h"

#include "linear/dense/factors.h"
#include "linear/dense/kernels.h"
#include "linear/floats/float_program.h"
#include "linear/lifting.h"
#include <float.h>

/* A plane's entry times a digit, summed over 2^13 columns, fits in 128 bits. */
enum { PLANE_BITS = 62, MOST_UNKNOWNS = 1 << 13, HALF_DIGIT_BITS = LIFTING_DIGIT_BITS / 2 };

typedef struct dense_system {
    const fmpz_mat_struct *matrix;
    slong size;
    slong *row_exponents, *column_shifts;
    slong plane_count;
    int64_t *planes; /* the matrix with its columns shifted, PLANE_BITS bits in each */
    /* In their place, where sums with half a digit are exact in doubles; with room for the halves.
     */
    double *small;
    double *factors;
    long *pivots;
} dense_system;

/* Floating point needs rows and columns of a like size. A row is scaled only in the floats. */
static void equilibrate(dense_system *run) {
    const fmpz_mat_struct *matrix = run->matrix;
    slong size = run->size;
    slong widest = 0;
    for (slong j = 0; j < size; j++)
        run->column_shifts[j] = WORD_MAX;
    for (slong i = 0; i < size; i++) {
        slong bits = labs(_fmpz_vec_max_bits(fmpz_mat_entry(matrix, i, 0), size));
        run->row_exponents[i] = bits;
        widest = FLINT_MAX(widest, bits);
        for (slong j = 0; j < size; j++) {
            slong spare = bits - (slong)fmpz_bits(fmpz_mat_entry(matrix, i, j));
            run->column_shifts[j] = FLINT_MIN(run->column_shifts[j], spare);
        }
    }
    run->plane_count = widest / PLANE_BITS + 1;
    if (widest + (slong)fmpz_bits(&(fmpz){size}) + HALF_DIGIT_BITS < DBL_MANT_DIG)
        run->small = saddle_xcalloc(size * (size + 2), sizeof *run->small);
}

static bool factor(dense_system *run, int threads) {
    slong size = run->size;
    run->planes =
        saddle_xcalloc(run->small ? 0 : run->plane_count * size * size, sizeof *run->planes);
    LOCAL_INTEGER(entry);
    LOCAL_INTEGER(low);
    for (slong i = 0; i < size; i++) {
        for (slong j = 0; j < size; j++) {
            fmpz_mul_2exp(entry, fmpz_mat_entry(run->matrix, i, j), (ulong)run->column_shifts[j]);
            run->factors[i * size + j] = saddle_scaled_double(entry, run->row_exponents[i]);
            if (run->small)
                run->small[i * size + j] = (double)*entry;
            for (slong plane = 0; !run->small && !fmpz_is_zero(entry); plane++) {
                fmpz_tdiv_r_2exp(low, entry, PLANE_BITS);
                fmpz_tdiv_q_2exp(entry, entry, PLANE_BITS);
                run->planes[(i * run->plane_count + plane) * size + j] = fmpz_get_si(low);
            }
        }
    }
    return saddle_lu_factor(run->factors, size, run->pivots, threads);
}

static void solve(const void *context, double *vector) {
    const dense_system *run = context;
    saddle_lu_solve(run->factors, run->size, run->pivots, vector);
}

static saddle_int128 dot(const int64_t *a, const int64_t *b, slong size) {
    saddle_int128 even = 0;
    saddle_int128 odd = size % 2 ? (saddle_int128)a[size - 1] * b[size - 1] : 0;
    for (slong i = 1; i < size; i += 2) {
        even += (saddle_int128)a[i - 1] * b[i - 1];
        odd += (saddle_int128)a[i] * b[i];
    }
    return even + odd;
}

static void subtract_small(const void *context, const int64_t *digits, fmpz *residual) {
    const dense_system *run = context;
    const dense_kernels *kernels = saddle_dense_kernels(0);
    const int64_t unit = INT64_C(1) << HALF_DIGIT_BITS;
    slong size = run->size;
    double *low = run->small + size * size;
    double *high = low + size;
    for (slong j = 0; j < size; j++) {
        low[j] = (double)(digits[j] % unit);
        high[j] = (double)(digits[j] / unit); // NOLINT(bugprone-integer-division)
    }
    LOCAL_INTEGER(product);
    for (slong i = 0; i < size; i++) {
        const double *row = run->small + i * size;
        saddle_int128 sum = (saddle_int128)(int64_t)kernels->dot(row, high, size) * unit +
                            (int64_t)kernels->dot(row, low, size);
        fmpz_set_signed_uiui(product, (ulong)((saddle_uint128)sum >> 64), (ulong)sum);
        fmpz_sub(residual + i, residual + i, product);
    }
}

static void subtract(const void *context, const int64_t *digits, fmpz *residual) {
    const dense_system *run = context;
    slong size = run->size;
    LOCAL_INTEGER(product);
    for (slong i = 0; i < size; i++) {
        for (slong plane = 0; plane < run->plane_count; plane++) {
            saddle_int128 sum =
                dot(run->planes + (i * run->plane_count + plane) * size, digits, size);
            fmpz_set_signed_uiui(product, (ulong)((saddle_uint128)sum >> 64), (ulong)sum);
            fmpz_mul_2exp(product, product, (ulong)(plane * PLANE_BITS));
            fmpz_sub(residual + i, residual + i, product);
        }
    }
}

static void multiply_row(const void *context, slong row, const fmpz *vector, fmpz *product) {
    const dense_system *run = context;
    _fmpz_vec_dot(product, fmpz_mat_entry(run->matrix, row, 0), vector, run->size);
}

static bool solve_by_lifting(const fmpz_mat_t matrix, const fmpz *right, fmpz *numerators,
                             fmpz *denominator, saddle_watch *watch) {
    slong size = fmpz_mat_nrows(matrix);
    dense_system run = {.matrix = matrix,
                        .size = size,
                        .row_exponents = saddle_xcalloc(size, sizeof(slong)),
                        .column_shifts = saddle_xcalloc(size, sizeof(slong)),
                        .factors = saddle_xcalloc(size * size, sizeof(double)),
                        .pivots = saddle_xcalloc(size, sizeof(long))};
    equilibrate(&run);
    factored_system system = {size,
                              right,
                              run.row_exponents,
                              run.column_shifts,
                              (uint64_t)(size * (size + 64) * run.plane_count),
                              &run,
                              solve,
                              run.small ? subtract_small : subtract,
                              multiply_row};
    bool solved =
        factor(&run, watch->threads) && saddle_lift(&system, numerators, denominator, watch);
    free(run.row_exponents);
    free(run.column_shifts);
    free(run.planes);
    free(run.small);
    free(run.factors);
    free(run.pivots);
    return solved;
}

bool saddle_solve_system(const fmpz_mat_t matrix, const fmpz *right, fmpz *numerators,
                         fmpz *denominator, saddle_watch *watch) {
    slong size = fmpz_mat_nrows(matrix);
    if (size == 0 ||
        (size <= MOST_UNKNOWNS && solve_by_lifting(matrix, right, numerators, denominator, watch)))
        return true;
    if (!watch_allows(watch))
        return false;
    fmpz_mat_t known, unknown;
    fmpz_mat_init(known, size, 1);
    fmpz_mat_init(unknown, size, 1);
    for (slong i = 0; i < size; i++)
        fmpz_set(fmpz_mat_entry(known, i, 0), right + i);
    bool solved = fmpz_mat_solve(unknown, denominator, matrix, known);
    for (slong i = 0; i < size; i++)
        fmpz_mul_si(numerators + i, fmpz_mat_entry(unknown, i, 0), fmpz_sgn(denominator));
    fmpz_abs(denominator, denominator);
    fmpz_mat_clear(known);
    fmpz_mat_clear(unknown);
    return solved;
}
