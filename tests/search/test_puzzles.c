/* Games for one, with far more positions than a proof needs. */
#include "support/folder.h"

/* Adds 1 or 7, or triples, to reach GOAL. */
#define COUNTING(goal, more)                                                                       \
    "players = 1 start = 1 GOAL = " goal " " more "\n"                                             \
    "function turn(n) return n < GOAL and 1 end function moves() return {1, 7, 3} end\n"           \
    "function play(n, m) return m == 3 and 3 * n or n + m end\n"                                   \
    "function winner(n) return n == GOAL and 1 end\n"

static int fewest_moves(int goal) {
    int *moves = calloc((size_t)goal + 1, sizeof *moves);
    for (int n = 2; n <= goal; n++)
        moves[n] = 1 + int_min(moves[n - 1],
                               int_min(n > 7 ? moves[n - 7] : goal, n % 3 ? goal : moves[n / 3]));
    int fewest = moves[goal];
    free(moves);
    return fewest;
}

/* Returns the length of the line, which must win. */
static size_t require_solution(const char *script, const char *method) {
    saddle_input *input = open_input(file_with("puzzle.lua", script));
    saddle_position *position = open_position(input->game, NULL);
    saddle_solver *solver = open_solver(input->game, 64 << 20, 1);
    const saddle_solution *found = solve(solver, position, (saddle_solve_options){0});
    assert_true(found->complete && found->verdict->proven &&
                found->verdict->payoffs->numerator == 1);
    assert_string_equal(found->method, method);
    size_t length = found->line_length;
    for (size_t i = 0; i < length; i++)
        assert_int_equal(saddle_position_play(position, found->line[i], NULL), SADDLE_OK);
    assert_int_equal(saddle_position_payoff(position, 0), 1);
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_input_free(input);
    return length;
}

TEST(a_short_solution_is_the_shortest) {
    assert_int_equal(require_solution(COUNTING("100", ""), "backward-induction"),
                     fewest_moves(100));
    assert_int_equal(require_solution(COUNTING("531462", "repeats = true"), "iterative-deepening"),
                     fewest_moves(531462));
}

TEST(a_long_one_is_found_depth_first) {
    if (current_level() == LIGHT && is_slow_build())
        skip();
    assert_int_equal(
        require_solution(
            "players = 1 start = 1 function turn(n) return n < 1 << 40 and 1 end\n"
            "function moves() return {0, 1} end function play(n, m) return 2 * n + m end\n"
            "function winner(n) return n % 1000 == 999 and 1 end",
            "depth-first"),
        40);
}

TEST(only_the_whole_graph_shows_that_there_is_none) {
    const char *script = COUNTING("20000", "") "function winner() end";
    require_json(output_of(saddle_script(script, "solve", "--json"), 0),
                 "{'method': 'backward-induction', 'proven': true, 'payoffs': ['0']}");
    require_json(output_of(saddle_script(script, "solve", "--json", "--memory", "200K"), 3),
                 "{'proven': false}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(a_short_solution_is_the_shortest),
        folder_test(a_long_one_is_found_depth_first),
        folder_test(only_the_whole_graph_shows_that_there_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
