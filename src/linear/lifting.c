/* Numeric-symbolic iterative refinement (Wan, 2006). A floating-point solve gives some forty more
 * bits of the answer, the residual is updated exactly, and so on until a continued fraction
 * settles. Unlike Dixon's p-adic lifting it can be stopped, ends as soon as a small answer is
 * known, and gains from a denominator that is known already. A system too ill-conditioned for it
 * goes to FLINT. */
#include "linear/lifting.h"

#include "linear/blas.h"
#include "linear/float_program.h"
#include <math.h>

/* A plane's entry times a digit, summed over 2^13 columns, fits in 128 bits. */
enum { PLANE_BITS = 62, DIGIT_BITS = 50, MOST_UNKNOWNS = 1 << 13, LEAST_GAIN = 4 };

typedef struct lifting {
    const fmpz_mat_struct *matrix;
    const fmpz *right;
    slong size;
    slong *row_exponents, *column_shifts;
    slong plane_count;
    int64_t *planes; /* the matrix with its columns shifted, PLANE_BITS bits in each */
    double *factors, *estimate;
    int *pivots;

    /* The unknowns are (digits + estimate) / 2^precision, and the estimate solves the residual. */
    fmpz *residual;
    ARRAY(int64_t) digits; /* `size` for each step */
    ARRAY(slong) ends;     /* the precision after each step */
    slong estimate_bits;
} lifting;

/* Floating point needs rows and columns of a like size. A row is scaled only in the floats. */
static void equilibrate(lifting *run) {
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
}

static bool factor(lifting *run) {
    slong size = run->size;
    run->planes = saddle_xcalloc(run->plane_count * size * size, sizeof *run->planes);
    LOCAL_INTEGER(entry);
    LOCAL_INTEGER(low);
    for (slong i = 0; i < size; i++) {
        for (slong j = 0; j < size; j++) {
            fmpz_mul_2exp(entry, fmpz_mat_entry(run->matrix, i, j), (ulong)run->column_shifts[j]);
            run->factors[j * size + i] = saddle_scaled_double(entry, run->row_exponents[i]);
            for (slong plane = 0; !fmpz_is_zero(entry); plane++) {
                fmpz_tdiv_r_2exp(low, entry, PLANE_BITS);
                fmpz_tdiv_q_2exp(entry, entry, PLANE_BITS);
                run->planes[(i * run->plane_count + plane) * size + j] = fmpz_get_si(low);
            }
        }
    }
    xalloc_check(saddle_blas_prepare());
    return saddle_lu_factor(run->factors, size, run->pivots);
}

static bool estimate_the_rest(lifting *run) {
    slong size = run->size;
    for (slong i = 0; i < size; i++)
        run->estimate[i] = saddle_scaled_double(run->residual + i, run->row_exponents[i]);
    saddle_lu_solve(run->factors, size, run->pivots, run->estimate);
    double largest = 1;
    for (slong i = 0; i < size; i++)
        if (!(fabs(run->estimate[i]) <= largest))
            largest = isfinite(run->estimate[i]) ? fabs(run->estimate[i]) : 0x1p100;
    run->estimate_bits = ilogb(largest) + 1;
    return run->estimate_bits <= DIGIT_BITS - LEAST_GAIN;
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

static slong precision_after(const lifting *run, size_t steps) {
    return steps ? run->ends.items[steps - 1] : 0;
}

static void take_digits(lifting *run) {
    slong size = run->size;
    slong gain = DIGIT_BITS - run->estimate_bits;
    slong precision = precision_after(run, run->ends.count) + gain;
    array_xpush(run->ends, precision);
    double scale = ldexp(1, (int)gain);
    for (slong i = 0; i < size; i++)
        array_xpush(run->digits, (int64_t)nearbyint(run->estimate[i] * scale));
    const int64_t *digits = run->digits.items + run->digits.count - size;

    LOCAL_INTEGER(product);
    for (slong i = 0; i < size; i++) {
        fmpz_mul_2exp(run->residual + i, run->residual + i, (ulong)gain);
        for (slong plane = 0; plane < run->plane_count; plane++) {
            saddle_int128 sum =
                dot(run->planes + (i * run->plane_count + plane) * size, digits, size);
            fmpz_set_signed_uiui(product, (ulong)((saddle_uint128)sum >> 64), (ulong)sum);
            fmpz_mul_2exp(product, product, (ulong)(plane * PLANE_BITS));
            fmpz_sub(run->residual + i, run->residual + i, product);
        }
    }
}

/* Joins one unknown's digits from step `first` up to `end`, by halves. */
static void join_digits(const lifting *run, slong unknown, size_t first, size_t end, fmpz *joined) {
    if (end - first == 1) {
        fmpz_set_si(joined, run->digits.items[(slong)first * run->size + unknown]);
        return;
    }
    size_t middle = (first + end) / 2;
    LOCAL_INTEGER(rest);
    join_digits(run, unknown, first, middle, joined);
    join_digits(run, unknown, middle, end, rest);
    fmpz_mul_2exp(joined, joined,
                  (ulong)(precision_after(run, end) - precision_after(run, middle)));
    fmpz_add(joined, joined, rest);
}

/* Rational reconstruction: finds the simplest fraction that the unknown times the denominator can
 * be. False unless it is far simpler than the precision would give by chance. */
static bool reconstruct(const lifting *run, slong unknown, const fmpz *denominator,
                        fmpq *fraction) {
    enum { ERROR_BITS = 8, MARGIN_BITS = 48 };
    slong precision = precision_after(run, run->ends.count);
    slong certain = precision - run->estimate_bits - ERROR_BITS - (slong)fmpz_bits(denominator);
    if (certain < MARGIN_BITS)
        return false;
    LOCAL_INTEGER(low);
    LOCAL_INTEGER(high);
    LOCAL_INTEGER(unit);
    fmpz_one(unit);
    join_digits(run, unknown, 0, run->ends.count, low);
    fmpz_mul(low, low, denominator);
    fmpz_fdiv_q_2exp(low, low, (ulong)(precision - certain));
    fmpz_add_ui(high, low, 2);
    fmpz_sub_ui(low, low, 1);
    fmpz_mul_2exp(unit, unit, (ulong)certain);
    _fmpq_simplest_between(fmpq_numref(fraction), fmpq_denref(fraction), low, unit, high, unit);
    return 2 * (slong)fmpz_bits(fmpq_denref(fraction)) + MARGIN_BITS <= certain;
}

/* `done` unknowns are known from earlier tries, and stay so. */
static bool reconstruct_all(const lifting *run, slong *done, fmpz *numerators, fmpz *denominator) {
    LOCAL_RATIONAL(fraction);
    for (; *done < run->size && reconstruct(run, *done, denominator, fraction); ++*done) {
        if (!fmpz_is_one(fmpq_denref(fraction))) {
            _fmpz_vec_scalar_mul_fmpz(numerators, numerators, *done, fmpq_denref(fraction));
            fmpz_mul(denominator, denominator, fmpq_denref(fraction));
        }
        fmpz_mul_2exp(numerators + *done, fmpq_numref(fraction), (ulong)run->column_shifts[*done]);
    }
    return *done == run->size;
}

/* An unknown may lie so near a simple fraction as to be taken for it. A test modulo a prime finds
 * that out, at the cost of one more step. */
static bool satisfies(const lifting *run, const fmpz *numerators, const fmpz *denominator) {
    static const ulong prime = (UWORD(1) << 61) - 1;
    fmpz *residues = integers_new(run->size + 1);
    fmpz *sum = residues + run->size;
    for (slong j = 0; j < run->size; j++)
        fmpz_mod_ui(residues + j, numerators + j, prime);
    for (slong i = 0; i < run->size && fmpz_is_zero(sum); i++) {
        _fmpz_vec_dot(sum, fmpz_mat_entry(run->matrix, i, 0), residues, run->size);
        fmpz_submul(sum, run->right + i, denominator);
        fmpz_mod_ui(sum, sum, prime);
    }
    bool satisfied = fmpz_is_zero(sum);
    integers_free(residues, run->size + 1);
    return satisfied;
}

static bool lift(lifting *run, fmpz *numerators, fmpz *denominator, saddle_watch *watch) {
    /* Hadamard's bound on the determinant, twice over, is all that a regular system can need. */
    slong most = 4L * PLANE_BITS + (slong)fmpz_bits(denominator);
    for (slong i = 0; i < run->size; i++)
        most += 2 * run->row_exponents[i] + (slong)fmpz_bits(&(fmpz){run->size});
    uint64_t work = (uint64_t)(run->size * (run->size + 64) * run->plane_count);
    slong done = 0;
    size_t next_try = 2;
    while (precision_after(run, run->ends.count) < 2 * most && watch_spend(watch, work) &&
           estimate_the_rest(run)) {
        if (run->ends.count >= next_try) {
            bool reconstructed = reconstruct_all(run, &done, numerators, denominator);
            if (reconstructed && satisfies(run, numerators, denominator))
                return true;
            if (reconstructed) {
                done = 0;
                fmpz_one(denominator);
            }
            next_try += 1 + next_try / (reconstructed ? 2 : 32);
        }
        take_digits(run);
        saddle_guard_poll(work);
    }
    return false;
}

static bool solve_by_lifting(const fmpz_mat_t matrix, const fmpz *right, fmpz *numerators,
                             fmpz *denominator, saddle_watch *watch) {
    slong size = fmpz_mat_nrows(matrix);
    lifting run = {.matrix = matrix,
                   .right = right,
                   .size = size,
                   .row_exponents = saddle_xcalloc(size, sizeof(slong)),
                   .column_shifts = saddle_xcalloc(size, sizeof(slong)),
                   .factors = saddle_xcalloc(size * size, sizeof(double)),
                   .estimate = saddle_xcalloc(size, sizeof(double)),
                   .pivots = saddle_xcalloc(size, sizeof(int)),
                   .residual = integers_new(size)};
    _fmpz_vec_set(run.residual, right, size);
    equilibrate(&run);
    bool solved = factor(&run) && lift(&run, numerators, denominator, watch);
    free(run.row_exponents);
    free(run.column_shifts);
    free(run.planes);
    free(run.factors);
    free(run.estimate);
    free(run.pivots);
    integers_free(run.residual, size);
    free(run.digits.items);
    free(run.ends.items);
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
