/* Threads that each work on objects of their own get the answers that one thread gets. */
#include "base/platform/threads.h"
#include "support/harness.h"
#include <flint/flint.h>
#include <math.h>
#include <pthread.h>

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
    race run = {.rounds = BY_LEVEL(10, 50, 50), .approximate = true};
    for (int i = 0; i < THREADS; i++)
        run.values[i] = value_of_table((uint64_t)i, false);
    saddle_run_in_parallel(THREADS, run_rounds, &run);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(run.wrong[i], 0);
}

static atomic_long blocks_made, blocks_freed;

static void *count_malloc(size_t size) {
    blocks_made++;
    return malloc(size);
}

static void *count_calloc(size_t count, size_t size) {
    blocks_made++;
    return calloc(count, size);
}

static void count_free(void *block) {
    blocks_freed += block != NULL;
    free(block);
}

static void *solve_exactly(void *value) {
    *(double *)value = value_of_table(0, false);
    return NULL;
}

TEST(a_thread_that_ends_leaves_nothing_behind) {
    flint_cleanup();
    __flint_set_memory_functions(count_malloc, count_calloc, realloc, count_free);
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        double value = NAN;
        assert_int_equal(pthread_create(&thread, NULL, solve_exactly, &value), 0);
        pthread_join(thread, NULL);
        assert_true(isfinite(value));
        assert_true(blocks_made > 0);
        assert_int_equal(blocks_freed, blocks_made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_in_floating_point),
        cmocka_unit_test(a_thread_that_ends_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
