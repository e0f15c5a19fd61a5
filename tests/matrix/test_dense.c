/* Dense algebra in floating point, against plain loops. */
#include "linear/dense/factors.h"
#include "linear/dense/product.h"
#include "linear/dense/whole_product.h"
#include "support/harness.h"
#include <math.h>

enum { LARGEST = 300, CELLS = LARGEST * LARGEST };

static double a[CELLS], b[CELLS], c[CELLS], before[CELLS];

static void fill(double *matrix, uint64_t *seed) {
    for (long i = 0; i < CELLS; i++)
        matrix[i] = 2 * random_fraction(seed) - 1;
}

/* Mostly small, so that the edges of tiles come often. */
static long random_size(uint64_t *seed) {
    return 1 + random_below(seed, random_below(seed, 3) ? 40 : LARGEST);
}

static dense_view random_view(const double *matrix, uint64_t *seed) {
    return random_below(seed, 2) ? (dense_view){matrix, LARGEST, 1}
                                 : (dense_view){matrix, 1, LARGEST};
}

/* Over all of C's room, so that a write outside it shows too. */
static void require_product(const dense_product *made) {
    for (long i = 0; i < LARGEST; i++) {
        for (long j = made->is_upper && i < made->rows ? i : 0; j < LARGEST; j++) {
            double expected = before[i * LARGEST + j];
            for (long k = 0; i < made->rows && j < made->columns && k < made->depth; k++)
                expected +=
                    made->factor * *view_from(made->a, i, k).at * *view_from(made->b, k, j).at;
            require(fabs(c[i * LARGEST + j] - expected) < (made->is_rough ? 1e-3 : 1e-10),
                    "entry %ld, %ld is wrong", i, j);
        }
    }
}

TEST(products_by_every_kernel) {
    for (int trial = 0; trial < trial_count(60); trial++) {
        uint64_t seed = (uint64_t)trial;
        fill(a, &seed);
        fill(b, &seed);
        fill(before, &seed);
        dense_product product = {c,
                                 LARGEST,
                                 .factor = -1.5,
                                 .is_upper = trial % 2,
                                 .threads = 3,
                                 .is_rough = trial % 3 == 1};
        product.rows = trial < 2 ? LARGEST : random_size(&seed);
        product.columns = trial < 2 ? LARGEST : random_size(&seed);
        product.depth = trial < 2 ? LARGEST : random_size(&seed);
        product.a = random_view(a, &seed);
        product.b = random_view(b, &seed);
        for (int rank = 0; saddle_dense_kernels(rank); rank++) {
            const dense_kernels *kernels = saddle_dense_kernels(rank);
            memcpy(c, before, sizeof c);
            saddle_multiply_by(kernels, &product);
            require_product(&product);
            double dot = kernels->dot(a, b, product.rows);
            memcpy(c, before, sizeof c);
            kernels->add_multiple(c, 3, a, product.rows);
            for (long i = 0; i < LARGEST; i++) {
                dot -= i < product.rows ? a[i] * b[i] : 0;
                assert_true(fabs(c[i] - before[i] - (i < product.rows ? 3 * a[i] : 0)) < 1e-12);
            }
            assert_true(fabs(dot) < 1e-10);
        }
    }
}

static void require_solution(const double *matrix, long size, const double *x,
                             const double *right) {
    for (long i = 0; i < size; i++) {
        double sum = 0;
        for (long j = 0; j < size; j++)
            sum += matrix[i * size + j] * x[j];
        require(fabs(sum - right[i]) < 1e-8, "equation %ld of %ld is out by %g", i, size,
                sum - right[i]);
    }
}

TEST(factors_solve_their_systems) {
    for (int trial = 0; trial < trial_count(60); trial++) {
        uint64_t seed = (uint64_t)trial;
        long size = random_size(&seed);
        long pivots[LARGEST];
        fill(a, &seed);
        fill(before, &seed);
        memcpy(c, a, sizeof c);
        memcpy(b, before, sizeof b);
        assert_true(saddle_lu_factor(c, size, pivots, 2));
        saddle_lu_solve(c, size, pivots, b);
        require_solution(a, size, b, before);
        int sign = saddle_lu_sign(c, size, pivots);
        for (long i = 0; i < size * size; i++)
            c[i] = i < size ? -a[i] : a[i];
        assert_true(saddle_lu_factor(c, size, pivots, 2));
        assert_int_equal(saddle_lu_sign(c, size, pivots), -sign);

        for (long i = 0; i < size; i++)
            for (long j = i; j < size; j++)
                c[i * size + j] = a[j * size + i] = a[i * size + j] +=
                    i == j ? (double)size + 1 : 0;
        memcpy(b, before, sizeof b);
        assert_true(saddle_cholesky_factor(c, size, 2, false));
        saddle_cholesky_solve(c, size, b);
        require_solution(a, size, b, before);

        memset(a + size / 2 * size, 0, (size_t)size * sizeof *a);
        memcpy(c, a, sizeof c);
        assert_false(saddle_cholesky_factor(a, size, 2, false));
        assert_false(saddle_lu_factor(c, size, pivots, 2));
    }
}

enum { ROWS = 50, COLUMNS = 60 };

static const fmpz *entry_of(const void *entries, slong row, slong column) {
    return (const fmpz *)entries + row * COLUMNS + column;
}

/* In the first trials every digit is as large as it can be. */
TEST(whole_products_are_exact) {
    fmpz *entries = integers_new(ROWS * COLUMNS + COLUMNS + ROWS + 1);
    fmpz *vector = entries + (slong)ROWS * COLUMNS;
    fmpz *product = vector + COLUMNS;
    for (uint64_t trial = 0; trial < 100; trial++) {
        uint64_t seed = trial;
        int bits = 1 + (int)trial % 50;
        for (slong i = 0; i < (slong)ROWS * COLUMNS; i++)
            fmpz_set_si(entries + i, trial < 50
                                         ? (i / COLUMNS % 2 ? 1 : -1) * ((WORD(1) << bits) - 1)
                                         : (slong)random_next(&seed) >> (64 - bits));
        for (slong j = 0; j < COLUMNS; j++) {
            fmpz_zero(vector + j);
            for (uint64_t limb = 0; limb < 5 + trial % 7; limb++) {
                fmpz_mul_2exp(vector + j, vector + j, 64);
                fmpz_add_ui(vector + j, vector + j, trial < 50 ? UWORD_MAX : random_next(&seed));
            }
        }
        bool is_done = saddle_whole_product(&(whole_matrix){ROWS, COLUMNS, entry_of, entries},
                                            vector, product);
        assert_true(is_done || bits > 32);
        for (slong i = 0; i < ROWS && is_done; i++) {
            _fmpz_vec_dot(product + ROWS, entries + i * COLUMNS, vector, COLUMNS);
            assert_true(fmpz_equal(product + ROWS, product + i));
        }
    }
    integers_free(entries, ROWS * COLUMNS + COLUMNS + ROWS + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(products_by_every_kernel),
                                       cmocka_unit_test(whole_products_are_exact),
                                       cmocka_unit_test(factors_solve_their_systems)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
