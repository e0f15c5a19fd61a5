/* Published test positions, from the folder that SADDLE_TEST_DATA names. */
#include "support/harness.h"

/* Checks so many lines of a file: each is a position, and then what `check` expects of it. */
static void check_file(const char *game_name, const char *file_name, int lines, int threads,
                       void (*check)(saddle_solver *, const saddle_position *, const char *)) {
    saddle_game *game = open_game(game_name);
    saddle_solver *solver = open_solver(game, 0, threads);
    FILE *file = open_data(game_name, file_name);
    char line[1024];
    for (int i = 0; i < lines; i++) {
        require(fgets(line, sizeof line, file), "%s ends after %d lines", file_name, i);
        saddle_position *position = NULL;
        size_t length = 0;
        assert_int_equal(saddle_position_new(game, line, &length, &position, NULL), SADDLE_OK);
        check(solver, position, line + length);
        saddle_position_free(position);
    }
    fclose(file);
    saddle_solver_free(solver);
    saddle_game_free(game);
}

static void check_score(saddle_solver *solver, const saddle_position *position, const char *rest) {
    const saddle_verdict *verdict =
        solve(solver, position, (saddle_solve_options){.skip_line = true})->verdict;
    assert_true(verdict->proven);
    assert_int_equal(verdict->score.lower, strtol(rest, NULL, 10));
    assert_int_equal(verdict->score.upper, verdict->score.lower);
}

/* Pascal Pons's six sets. */
TEST(connect_four) {
    const struct {
        const char *name;
        int lines;
    } sets[] = {
        {"Test_L3_R1", 1000},
        {"Test_L2_R1", BY_LEVEL(300, 1000, 1000)},
        {"Test_L2_R2", BY_LEVEL(30, 1000, 1000)},
        {"Test_L1_R1", BY_LEVEL(300, 1000, 1000)},
        {"Test_L1_R2", BY_LEVEL(5, 100, 1000)},
        {"Test_L1_R3", BY_LEVEL(0, 10, 1000)},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(sets); i++)
        check_file("connect4", sets[i].name, sets[i].lines, 1 + (int)i % 2, check_score);
}

static void require_listed(const char *listing, const saddle_verdict *verdict) {
    char entry[32];
    snprintf(entry, sizeof entry, "%s:%+d;", verdict->move_name, verdict->score.lower);
    assert_true(verdict->proven);
    require_text(listing, entry);
}

static void check_best_move(saddle_solver *solver, const saddle_position *position,
                            const char *listing) {
    const saddle_verdict *verdict = solve(solver, position, (saddle_solve_options){0})->verdict;
    const char *colon = strchr(listing, ':');
    require(colon, "no score in %s", listing);
    assert_int_equal(verdict->score.lower, strtol(colon + 1, NULL, 10));
    require_listed(listing, verdict);
}

static void check_every_move(saddle_solver *solver, const saddle_position *position,
                             const char *listing) {
    check_best_move(solver, position, listing);
    const saddle_solution *solution =
        solve(solver, position, (saddle_solve_options){.all_moves = true});
    for (size_t i = 0; i < solution->move_count; i++)
        require_listed(listing, solution->moves[i]);
}

/* The endgames of the French Othello Federation, with Edax's scores. */
TEST(othello_endgames) {
    check_file("othello", "ffo-1-19.obf", BY_LEVEL(3, 19, 19), 1, check_every_move);
    check_file("othello", "ffo-40-44.obf", BY_LEVEL(0, 5, 5), 2, check_best_move);
}

int main(void) {
    if (!has_test_data())
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connect_four),
        cmocka_unit_test(othello_endgames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
