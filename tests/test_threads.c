/* Threads that each work on objects of their own get the answers that one thread gets. */
#include "base/threads.h"
#include "support/harness.h"
#include <math.h>

enum { SIDE = 60, THREADS = 4 };

typedef struct race {
    int rounds;
    bool approximate;
    double values[THREADS];
    int wrong[THREADS];
} race;

static double value_of_table(uint64_t seed, bool approximate) {
    double payoffs[SIDE * SIDE];
    for (size_t i = 0; i < SADDLE_LENGTH(payoffs); i++)
        payoffs[i] = (double)(random_mix(seed * SIDE * SIDE + i) % 199) - 99;
    saddle_matrix_data data = {.size = sizeof data,
                               .strategy_counts = (const size_t[]){SIDE, SIDE},
                               .zero_sum = true,
                               .payoffs = payoffs};
    saddle_equilibria_options options = {
        .size = sizeof options, .wanted = SADDLE_WANTED_ONE, .approximate = approximate};
    saddle_matrix *matrix = NULL;
    saddle_equilibria *found = NULL;
    double value = NAN;
    if (saddle_matrix_new(&data, &matrix, NULL) == SADDLE_OK &&
        saddle_matrix_equilibria(matrix, &options, &found, NULL) == SADDLE_OK && found->count == 1)
        value = saddle_equilibria_at(found, 0)->payoffs[0].value;
    saddle_equilibria_free(found);
    saddle_matrix_free(matrix);
    return value;
}

static void run_rounds(void *context, int index) {
    race *run = context;
    for (int round = 0; round < run->rounds; round++) {
        double value = value_of_table((uint64_t)index, run->approximate);
        run->wrong[index] += !(fabs(value - run->values[index]) < 1e-9);
    }
}

TEST(tables_in_floating_point) {
    race run = {.rounds = current_level() == LIGHT ? 20 : 600, .approximate = true};
    for (int i = 0; i < THREADS; i++)
        run.values[i] = value_of_table((uint64_t)i, false);
    saddle_run_in_parallel(THREADS, run_rounds, &run);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(run.wrong[i], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_in_floating_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
