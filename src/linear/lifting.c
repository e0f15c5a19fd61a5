/* Numeric-symbolic iterative refinement (Wan, 2006). A floating-point solve gives some forty more
 * bits of the answer, the residual is updated exactly, and so on until a continued fraction
 * settles. Unlike Dixon's p-adic lifting it can be stopped, ends as soon as a small answer is
 * known, and gains from a denominator that is known already. */
#include "linear/lifting.h"

#include "linear/floats/float_program.h"
#include <math.h>

enum { LEAST_GAIN = 4 };

typedef struct lifting {
    const factored_system *system;
    slong size;
    double *estimate;

    /* The unknowns are (digits + estimate) / 2^precision, and the estimate solves the residual. */
    fmpz *residual;
    ARRAY(int64_t) digits; /* `size` for each step */
    ARRAY(slong) ends;     /* the precision after each step */
    slong estimate_bits;
} lifting;

static bool estimate_the_rest(lifting *run) {
    slong size = run->size;
    for (slong i = 0; i < size; i++)
        run->estimate[i] = saddle_scaled_double(run->residual + i, run->system->row_exponents[i]);
    run->system->solve(run->system->context, run->estimate);
    double largest = 1;
    for (slong i = 0; i < size; i++)
        if (!(fabs(run->estimate[i]) <= largest))
            largest = isfinite(run->estimate[i]) ? fabs(run->estimate[i]) : 0x1p100;
    run->estimate_bits = ilogb(largest) + 1;
    return run->estimate_bits <= LIFTING_DIGIT_BITS - LEAST_GAIN;
}

static slong precision_after(const lifting *run, size_t steps) {
    return steps ? run->ends.items[steps - 1] : 0;
}

static void take_digits(lifting *run) {
    slong size = run->size;
    slong gain = LIFTING_DIGIT_BITS - run->estimate_bits;
    slong precision = precision_after(run, run->ends.count) + gain;
    array_xpush(run->ends, precision);
    double scale = ldexp(1, (int)gain);
    for (slong i = 0; i < size; i++)
        array_xpush(run->digits, (int64_t)nearbyint(run->estimate[i] * scale));
    _fmpz_vec_scalar_mul_2exp(run->residual, run->residual, size, (ulong)gain);
    run->system->subtract(run->system->context, run->digits.items + run->digits.count - size,
                          run->residual);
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
    join_digits(run, unknown, 0, run->ends.count, low);
    fmpz_mul(low, low, denominator);
    fmpz_fdiv_q_2exp(low, low, (ulong)(precision - certain));
    fmpz_add_ui(high, low, 2);
    fmpz_sub_ui(low, low, 1);
    /* Once the denominator is known, each is a whole number. */
    fmpq_zero(fraction);
    fmpz_cdiv_q_2exp(fmpq_numref(fraction), low, (ulong)certain);
    fmpz_mul_2exp(unit, fmpq_numref(fraction), (ulong)certain);
    if (fmpz_cmp(unit, high) <= 0)
        return true;
    fmpz_one(unit);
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
        fmpz_mul_2exp(numerators + *done, fmpq_numref(fraction),
                      (ulong)run->system->column_shifts[*done]);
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
        run->system->multiply_row(run->system->context, i, residues, sum);
        fmpz_submul(sum, run->system->right + i, denominator);
        fmpz_mod_ui(sum, sum, prime);
    }
    bool satisfied = fmpz_is_zero(sum);
    integers_free(residues, run->size + 1);
    return satisfied;
}

static bool lift(lifting *run, fmpz *numerators, fmpz *denominator, saddle_watch *watch) {
    /* Hadamard's bound on the determinant, twice over, is all that a regular system can need. */
    slong most = 4L * FLINT_BITS + (slong)fmpz_bits(denominator);
    for (slong i = 0; i < run->size; i++)
        most += 2 * run->system->row_exponents[i] + (slong)fmpz_bits(&(fmpz){run->size});
    uint64_t work = run->system->work;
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

bool saddle_lift(const factored_system *system, fmpz *numerators, fmpz *denominator,
                 saddle_watch *watch) {
    slong size = system->size;
    lifting run = {system, size, saddle_xcalloc(size, sizeof(double)),
                   .residual = integers_new(size)};
    _fmpz_vec_set(run.residual, system->right, size);
    bool solved = lift(&run, numerators, denominator, watch);
    free(run.estimate);
    integers_free(run.residual, size);
    free(run.digits.items);
    free(run.ends.items);
    return solved;
}
