/* The core library's own fractions, against FLINT's. */
#include "search/graph/exact/big_fraction.h"
#include "support/harness.h"
#include <flint/fmpq.h>
#include <flint/fmpq_vec.h>

/* Terms near powers of two make the carries and the wrong guesses of long division. */
static int64_t random_term(uint64_t *seed) {
    int64_t power = INT64_C(1) << random_below(seed, 62);
    return random_below(seed, 2) ? power + 1 - random_below(seed, 2 + (power > 1))
                                 : 1 + (int64_t)(random_next(seed) % (uint64_t)power);
}

static void require_equal(big_pool *pool, big_fraction number, const fmpq *expected) {
    char *text = saddle_big_text(pool, number);
    char *wanted = fmpq_get_str(NULL, 10, expected);
    assert_string_equal(text, wanted);
    free(text);
    flint_free(wanted);
    double low = 0;
    double high = 0;
    saddle_big_bounds(pool, number, &low, &high);
    double near = fmpq_get_d(expected);
    assert_true(!(near > -1e300 && near < 1e300) || (low <= near && near <= high));
}

TEST(sums_of_products_match_flint) {
    enum { KEPT = 24, FIRST_MADE = 10 };
    for (int trial = 0; trial < trial_count(300); trial++) {
        uint64_t seed = random_mix((uint64_t)trial);
        big_pool pool = {.most_bytes = SIZE_MAX};
        big_fraction numbers[KEPT];
        fmpq *plain = _fmpq_vec_init(KEPT);
        for (int i = 0; i < KEPT; i++) {
            big_product products[3];
            int count = i < FIRST_MADE ? 0 : 1 + random_below(&seed, 3);
            for (int k = 0; k < count; k++) {
                int left = random_below(&seed, i);
                int right = random_below(&seed, i);
                products[k] = (big_product){numbers[left], numbers[right]};
                fmpq_addmul(plain + i, plain + left, plain + right);
            }
            int64_t top = (random_below(&seed, 9) - 4) / 2 * random_term(&seed);
            int64_t bottom = random_term(&seed);
            if (count == 0)
                fmpq_set_si(plain + i, top, (ulong)bottom);
            numbers[i] = count ? saddle_big_sum(&pool, products, (size_t)count)
                               : saddle_big_make(&pool, top, bottom);
            require_equal(&pool, numbers[i], plain + i);
            for (int other = 0; other < i; other++) {
                int order = fmpq_cmp(plain + i, plain + other);
                assert_int_equal(saddle_big_compare(&pool, numbers[i], numbers[other]),
                                 (order > 0) - (order < 0));
                assert_int_equal(numbers[i] == numbers[other], order == 0);
            }
        }
        _fmpq_vec_clear(plain, KEPT);
        saddle_big_pool_release(&pool);
    }
}

TEST(a_pool_fails_at_its_limits) {
    big_pool pool = {.most_bytes = 1000};
    big_fraction third = saddle_big_make(&pool, 1, 3);
    assert_int_equal(saddle_big_geometric_sum(&pool, third), saddle_big_make(&pool, 6, 4));
    for (int i = 0; i < 2; i++, pool.most_bytes = SIZE_MAX) {
        big_fraction power = third;
        for (int squarings = 0; squarings < 20; squarings++)
            power = saddle_big_sum(&pool, &(big_product){power, power}, 1);
        assert_int_equal(power, 0);
        assert_true(saddle_big_pool_bytes(&pool) <= pool.most_bytes);
        assert_int_equal(pool.failure, i ? BIG_TOO_LONG : BIG_FULL);
    }
    saddle_big_pool_release(&pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_of_products_match_flint),
        cmocka_unit_test(a_pool_fails_at_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
