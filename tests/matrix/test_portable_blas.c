/* The plain loops that stand in for BLAS, against BLAS itself (dgemm_ and its kin). */
#include "linear/blas.h"
#include "support/harness.h"

#define saddle_blas_prepare portable_prepare
#define saddle_blas_alone portable_alone
#define saddle_add_product portable_add_product
#define saddle_subtract_outer_product portable_subtract_outer_product
#define saddle_add_gram_matrix portable_add_gram_matrix
#define saddle_cholesky_factor portable_cholesky_factor
#define saddle_cholesky_solve portable_cholesky_solve
#define saddle_lu_factor portable_lu_factor
#define saddle_lu_solve portable_lu_solve
#undef SADDLE_LINEAR_BLAS_H
#define matrix_half portable_half
#define LOWER_HALF PORTABLE_LOWER
#define UPPER_HALF PORTABLE_UPPER
#include "linear/portable_blas.c" // NOLINT(bugprone-suspicious-include): a copy under other names
#undef saddle_blas_prepare
#undef saddle_blas_alone
#undef saddle_add_product
#undef saddle_subtract_outer_product
#undef saddle_add_gram_matrix
#undef saddle_cholesky_factor
#undef saddle_cholesky_solve
#undef saddle_lu_factor
#undef saddle_lu_solve
#undef matrix_half

enum { LARGEST = 40, TRIALS = 200 };

typedef struct block {
    double at[LARGEST * LARGEST];
} block;

static block random_block(uint64_t *seed) {
    block made;
    for (size_t i = 0; i < SADDLE_LENGTH(made.at); i++)
        made.at[i] = 2 * random_fraction(seed) - 1;
    return made;
}

/* Over the whole block, so that a write outside the matrix shows too. */
static void require_close(const block *ours, const block *theirs, const char *what) {
    for (size_t i = 0; i < SADDLE_LENGTH(ours->at); i++)
        require(fabs(ours->at[i] - theirs->at[i]) <= 1e-8 * (1 + fabs(theirs->at[i])),
                "%s: entry %zu is %g, not %g", what, i, ours->at[i], theirs->at[i]);
}

TEST(products) {
    assert_true(saddle_blas_prepare() && portable_prepare());
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        uint64_t seed = trial;
        long m = 1 + random_below(&seed, LARGEST);
        long n = 1 + random_below(&seed, LARGEST);
        long k = 1 + random_below(&seed, LARGEST);
        bool transposed = trial % 2;
        block a = random_block(&seed);
        block b = random_block(&seed);
        block ours = random_block(&seed);
        block theirs = ours;
        portable_add_product(ours.at, -1.5, a.at, m - 1, n, transposed, b.at);
        saddle_add_product(theirs.at, -1.5, a.at, m - 1, n, transposed, b.at);
        require_close(&ours, &theirs, "a matrix times a vector");
        portable_subtract_outer_product(ours.at, m, n, k, a.at, b.at);
        saddle_subtract_outer_product(theirs.at, m, n, k, a.at, b.at);
        require_close(&ours, &theirs, "an outer product");
        double kept = random_below(&seed, 3);
        ours.at[0] = theirs.at[0] = kept == 0 ? NAN : 1;
        portable_add_gram_matrix(ours.at, kept, m, k, transposed, a.at);
        saddle_add_gram_matrix(theirs.at, kept, m, k, transposed, a.at);
        require_close(&ours, &theirs, "a Gram matrix");
    }
}

TEST(cholesky) {
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        uint64_t seed = trial;
        long size = 1 + random_below(&seed, LARGEST);
        bool definite = trial % 4 < 2;
        block ours = random_block(&seed);
        for (long i = 0; i < size; i++)
            ours.at[i * size + i] = definite || i != size / 2 ? (double)size : -1;
        block theirs = ours;
        portable_half our_half = trial % 2 ? PORTABLE_UPPER : PORTABLE_LOWER;
        matrix_half half = (matrix_half)our_half;
        assert_int_equal(portable_cholesky_factor(ours.at, size, our_half), definite);
        assert_int_equal(saddle_cholesky_factor(theirs.at, size, half), definite);
        if (!definite)
            continue;
        require_close(&ours, &theirs, "the factors");
        block x = random_block(&seed);
        block y = x;
        portable_cholesky_solve(ours.at, size, our_half, x.at);
        saddle_cholesky_solve(theirs.at, size, half, y.at);
        require_close(&x, &y, "the solution");
    }
}

TEST(lu) {
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        uint64_t seed = trial;
        long size = 1 + random_below(&seed, LARGEST);
        bool regular = trial % 4;
        block ours = random_block(&seed);
        for (long i = 0; i < size && !regular; i++)
            ours.at[size / 2 * size + i] = 0;
        block theirs = ours;
        int our_pivots[LARGEST];
        int pivots[LARGEST];
        require(portable_lu_factor(ours.at, size, our_pivots) == regular, "the wrong verdict");
        assert_int_equal(saddle_lu_factor(theirs.at, size, pivots), regular);
        if (!regular)
            continue;
        block x = random_block(&seed);
        block y = x;
        portable_lu_solve(ours.at, size, our_pivots, x.at);
        saddle_lu_solve(theirs.at, size, pivots, y.at);
        require_close(&x, &y, "the solution");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(products), cmocka_unit_test(cholesky),
                                       cmocka_unit_test(lu)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
