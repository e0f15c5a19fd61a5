/* Long work on trees and tables stops when told to, though it allocates nothing. */
#include "exact/stoppable.h"
#include "matrix/matrix_solution.h"
#include "support/tables.h"
#include "support/trees.h"

static bool count_down(void *polls_left) {
    return --*(int *)polls_left > 0;
}

/* The call must ask whether to go on at least ten times. */
#define require_stoppable(call)                                                                    \
    do {                                                                                           \
        saddle_guard_stop_when(                                                                    \
            &(stop_condition){.keep_going = count_down, .context = &(int){10}});                   \
        saddle_status status = (call);                                                             \
        saddle_guard_stop_when(NULL);                                                              \
        assert_int_equal(status, SADDLE_STOPPED);                                                  \
    } while (0)

TEST(work_on_a_tree_polls_the_guard) {
    saddle_tree *tree = open_tree("random-tree:5,8");
    require_stoppable(saddle_tree_solve(tree, &(saddle_tree_solution *){0}, NULL));
    require_stoppable(saddle_tree_after(tree, "0", &(saddle_tree *){0}, NULL));
    saddle_tree_free(tree);
    tree = open_tree("random-tree:3,4");
    require_stoppable(saddle_tree_to_matrix(tree, &(saddle_matrix *){0}, NULL));
    saddle_tree_free(tree);
}

typedef struct counted_watch {
    saddle_watch watch;
    int looks_left;
} counted_watch;

/* It makes the next report due at once, so that the clock plays no part. */
static bool count_looks(const saddle_watch *watch) {
    counted_watch *counted = watch->context;
    counted->watch.timer.next_report = 0;
    return count_down(&counted->looks_left);
}

TEST(a_table_is_solved_in_part_wherever_the_watch_stops) {
    for (int zero_sum = 0; zero_sum < 2; zero_sum++) {
        saddle_matrix *matrix = random_matrix(2, (slong[]){300, 300}, 9999, zero_sum, 4);
        saddle_equilibria_options options = {.size = sizeof options,
                                             .survey = SADDLE_SURVEY_STRICT};
        require_stoppable(
            saddle_matrix_equilibria(matrix, &options, &(saddle_equilibria *){0}, NULL));
        for (int looks = 0; looks < 40; looks += 1 + looks / 2) {
            counted_watch counted = {
                {.report = count_looks, .context = &counted, .stopped = looks == 0}, looks};
            matrix_solution solved;
            assert_int_equal(saddle_matrix_solve(&solved, matrix, options, &counted.watch, NULL),
                             SADDLE_OK);
            assert_true(counted.watch.stopped);
            assert_false(solved.complete);
            saddle_matrix_solution_release(&solved);
        }
        saddle_matrix_free(matrix);
    }
}

static int by_high_half(const void *a, const void *b) {
    return (int)(*(const uint64_t *)a >> 32) - (int)(*(const uint64_t *)b >> 32);
}

TEST(the_sort_is_stable_and_a_stop_loses_no_item) {
    static uint64_t items[70000];
    uint64_t seed = 1;
    for (size_t count = 0; count < SADDLE_LENGTH(items); count += 1 + count / 2) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += items[i] = (uint64_t)random_below(&seed, 50) << 32 | i;
        saddle_watch watch = {.timer = saddle_timer_start(1e-9)};
        guarded_sort(items, count, sizeof *items, by_high_half, &watch);
        assert_true(watch.stopped || count < 20000);
        guarded_sort(items, count, sizeof *items, by_high_half, NULL);
        for (size_t i = 0; i < count; i++) {
            sum -= items[i];
            assert_true(i == 0 || items[i - 1] < items[i]);
        }
        assert_int_equal(sum, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_on_a_tree_polls_the_guard),
        cmocka_unit_test(a_table_is_solved_in_part_wherever_the_watch_stops),
        cmocka_unit_test(the_sort_is_stable_and_a_stop_loses_no_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
