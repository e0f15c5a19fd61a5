/* The promises that the public headers make. */
#include "support/harness.h"

typedef struct fixture {
    saddle_game *game;
    saddle_position *position;
    saddle_solver *solver;
} fixture;

static fixture set_up(const char *game_name, const char *position_text, int threads) {
    saddle_game *game = open_game(game_name);
    return (fixture){game, open_position(game, position_text), open_solver(game, 0, threads)};
}

static void tear_down(fixture it) {
    saddle_solver_free(it.solver);
    saddle_position_free(it.position);
    saddle_game_free(it.game);
}

TEST(null_options_and_errors_are_allowed) {
    fixture it = set_up("connect4", "4455", 1);
    const saddle_solution *solution = NULL;
    assert_int_equal(saddle_solve(it.solver, it.position, NULL, &solution, NULL), SADDLE_OK);
    assert_int_equal(solution->verdict->score.lower, 18);
    assert_int_equal(solution->verdict->plies.upper, 3);
    assert_int_equal(solution->line_length, 3);
    tear_down(it);
    tear_down((fixture){0});
}

TEST(options_from_an_older_header_are_read_as_far_as_they_go) {
    fixture it = set_up("tictactoe", "", 1);
    saddle_solve_options options = {
        .size = offsetof(saddle_solve_options, all_moves), .skip_line = true, .all_moves = true};
    const saddle_solution *solution = NULL;
    assert_int_equal(saddle_solve(it.solver, it.position, &options, &solution, NULL), SADDLE_OK);
    assert_int_equal(solution->line_length, 1);
    assert_int_equal(solution->move_count, 0);
    options.size = 0;
    assert_int_equal(saddle_solve(it.solver, it.position, &options, &solution, NULL),
                     SADDLE_BAD_INPUT);
    tear_down(it);
}

TEST(bad_requests_are_refused) {
    fixture it = set_up("tictactoe", "", 1);
    fixture other = set_up("connect4", "", 1);
    const saddle_solution *solution = NULL;
    assert_int_equal(saddle_solve(it.solver, other.position, NULL, &solution, NULL),
                     SADDLE_BAD_INPUT);
    saddle_solver *solver = NULL;
    saddle_solver_options options = {.size = sizeof options, .threads = 257};
    assert_int_equal(saddle_solver_new(it.game, &options, &solver, NULL), SADDLE_BAD_INPUT);
    options = (saddle_solver_options){.size = sizeof options, .memory = SIZE_MAX};
    assert_int_equal(saddle_solver_new(it.game, &options, &solver, NULL), SADDLE_SYSTEM_FAILURE);
    saddle_tally *tally = NULL;
    assert_int_equal(saddle_count(it.position, 5000, NULL, &tally, NULL), SADDLE_BAD_INPUT);
    tear_down(it);
    tear_down(other);
}

/* The 9x7 board is won on move 55, which scores 5. */
static bool stop_at_third_report(void *reports, const saddle_solution *so_far) {
    assert_true(so_far->verdict->score.lower <= 5 && so_far->verdict->score.upper >= 5);
    assert_true(so_far->nodes > 0);
    return ++*(int *)reports < 3;
}

TEST(a_stopped_solver_gives_bounds_and_can_be_used_again) {
    for (int threads = 1; threads <= 3; threads += 2) {
        fixture it = set_up("connect4:9x7", "", threads);
        int reports = 0;
        const saddle_solution *solution =
            solve(it.solver, it.position,
                  (saddle_solve_options){.on_progress = stop_at_third_report, .context = &reports});
        assert_int_equal(reports, 3);
        assert_false(solution->complete || solution->verdict->proven);

        solution = solve(it.solver, it.position, (saddle_solve_options){.seconds = 1e-9});
        assert_false(solution->complete);
        assert_non_null(solution->verdict->move_name);

        assert_int_equal(saddle_position_play(it.position, "4455", NULL), SADDLE_OK);
        assert_int_equal(
            solve(it.solver, it.position, (saddle_solve_options){0})->verdict->plies.upper, 3);
        tear_down(it);
    }
}

TEST(nodes_are_those_of_the_last_call) {
    fixture it = set_up("connect4:5x4", "", 1);
    uint64_t first = solve(it.solver, it.position, (saddle_solve_options){0})->nodes;
    assert_true(2 * solve(it.solver, it.position, (saddle_solve_options){0})->nodes < first);
    tear_down(it);
}

/* Big enough for the helpers to join in on their own, and for the table to grow under them. */
TEST(threads_agree_on_real_games) {
    static const char *const games[] = {"connect4:5x5", "kalah:4,3", "mnk:5,4,4", "connect4:4x7"};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        saddle_verdict alone = solve_once(games[i], NULL);
        for (int threads = 2; threads <= 4; threads++) {
            fixture it = set_up(games[i], "", threads);
            const saddle_solution *solution =
                solve(it.solver, it.position, (saddle_solve_options){0});
            assert_true(solution->complete);
            assert_int_equal(solution->verdict->score.lower, alone.score.lower);
            tear_down(it);
        }
    }
}

TEST(a_drawing_is_cut_to_its_buffer) {
    fixture it = set_up("tictactoe", "b2 a1", 1);
    static const char whole[] = "   a b c\n 1 O . .\n 2 . X .\n 3 . . .\n";
    char drawing[sizeof whole];
    assert_int_equal(saddle_position_draw(it.position, drawing, sizeof drawing), strlen(whole));
    assert_string_equal(drawing, whole);
    assert_int_equal(saddle_position_draw(it.position, drawing, 5), strlen(whole));
    assert_string_equal(drawing, "   a");
    tear_down(it);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_options_and_errors_are_allowed),
        cmocka_unit_test(options_from_an_older_header_are_read_as_far_as_they_go),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(a_stopped_solver_gives_bounds_and_can_be_used_again),
        cmocka_unit_test(nodes_are_those_of_the_last_call),
        cmocka_unit_test(threads_agree_on_real_games),
        cmocka_unit_test(a_drawing_is_cut_to_its_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
