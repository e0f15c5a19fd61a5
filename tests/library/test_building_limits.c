/* Limits of time and memory on opening and unfolding a game. */
#include "support/folder.h"

static bool refuse_to_go_on(void *context, double seconds) {
    assert_true(seconds > 0);
    ++*(int *)context;
    return false;
}

static void require_stop(const char *name, saddle_open_options options, const char *message) {
    saddle_input *input = NULL;
    saddle_error error;
    options.size = sizeof options;
    assert_int_equal(saddle_open(name, &options, &input, &error), SADDLE_STOPPED);
    assert_null(input);
    require_text(error.message, message);
}

TEST(each_limit_stops_a_random_tree) {
    int calls = 0;
    require_stop("random-tree:2,24", (saddle_open_options){.seconds = 0.01}, "time limit");
    require_stop("random-tree:2,24", (saddle_open_options){.memory = 1 << 20}, "the 1 MiB given");
    require_stop("random-tree:2,24",
                 (saddle_open_options){.on_progress = refuse_to_go_on, .context = &calls},
                 "on request");
    assert_int_equal(calls, 1);
}

TEST(a_game_within_its_limits_opens) {
    saddle_open_options options = {.size = sizeof options, .seconds = 600, .memory = 1 << 20};
    saddle_input *input = NULL;
    assert_int_equal(saddle_open("random-tree:2,12", &options, &input, NULL), SADDLE_OK);
    saddle_input_free(input);
}

/* Cut off at the end of any line, this would be a good table. */
TEST(a_file_that_is_stopped_is_not_taken_for_a_shorter_one) {
    output_of(shell("yes 1234567,7654321,1111111,2222222 | head -n 200000 > long.csv"), 0);
    require_stop("long.csv", (saddle_open_options){.seconds = 1e-9}, "time limit");
}

TEST(each_limit_stops_unfolding) {
    saddle_game *game = open_game("chess");
    saddle_position *position = open_position(game, NULL);
    const saddle_unfold_options limited[] = {
        {.size = sizeof *limited, .limit_depth = true, .depth = 4, .seconds = 0.001},
        {.size = sizeof *limited, .limit_depth = true, .depth = 4, .memory = 1 << 16}};
    for (size_t i = 0; i < 2; i++) {
        saddle_tree *tree = NULL;
        saddle_error error;
        assert_int_equal(saddle_unfold(position, limited + i, &tree, &error), SADDLE_STOPPED);
        assert_null(tree);
        require_text(error.message, i ? "more memory" : "time limit");
    }
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(backward_induction_counts_the_tree_and_its_solution) {
    saddle_input *input = open_input("random-tree:2,12");
    saddle_tree_solve_options options = {.size = sizeof options, .memory = 1 << 16};
    saddle_tree_solution *solution = NULL;
    assert_int_equal(saddle_tree_solve_within(input->tree, &options, &solution, NULL),
                     SADDLE_STOPPED);
    assert_null(solution);
    options.memory = 1 << 20;
    assert_int_equal(saddle_tree_solve_within(input->tree, &options, &solution, NULL), SADDLE_OK);
    assert_int_equal(solution->path_length, 12);
    saddle_tree_solution_free(solution);
    saddle_input_free(input);
}

TEST(the_time_option_bounds_building) {
    const run_result *run = saddle("solve", "random-tree:2,24", "--time", "0.1s");
    assert_string_equal(output_of(run, 3), "");
    require_text(run->err, "stopped");
    /* A pipe that stays open and says nothing. */
    run = shell("mkfifo silent; \"$1\" solve - --time 0.1s 0<>silent");
    assert_string_equal(output_of(run, 3), "");
    require_text(run->err, "stopped by --time");
}

/* There --time is for each move, so the opening has a limit of its own, of several seconds. */
TEST(the_opening_of_a_game_to_be_played_is_bounded) {
    if (current_level() == LIGHT)
        skip();
    const run_result *run = shell("mkfifo silent; \"$1\" match - --first random --second random "
                                  "--time 0.1s 0<>silent");
    output_of(run, 3);
    require_text(run->err, "stopped by --time");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_stops_a_random_tree),
        cmocka_unit_test(a_game_within_its_limits_opens),
        folder_test(a_file_that_is_stopped_is_not_taken_for_a_shorter_one),
        cmocka_unit_test(each_limit_stops_unfolding),
        cmocka_unit_test(backward_induction_counts_the_tree_and_its_solution),
        folder_test(the_time_option_bounds_building),
        folder_test(the_opening_of_a_game_to_be_played_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
