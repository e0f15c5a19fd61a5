/* Published perft counts and mates, from the folder that SADDLE_TEST_DATA names. */
#include "support/harness.h"

static void check_lines(const char *name, int lines,
                        void (*check)(const saddle_position *, const char *rest, int most),
                        int most) {
    saddle_game *game = open_game("chess");
    FILE *file = open_data("chess", name);
    char line[1024];
    int count = 0;
    for (; fgets(line, sizeof line, file); count++) {
        saddle_position *position = NULL;
        saddle_error error;
        size_t length = 0;
        require(saddle_position_new(game, line, &length, &position, &error) == SADDLE_OK, "%s: %s",
                line, error.message);
        check(position, line + length, most);
        saddle_position_free(position);
    }
    assert_int_equal(count, lines);
    fclose(file);
    saddle_game_free(game);
}

static void check_perft(const saddle_position *position, const char *rest, int deepest) {
    require_text(rest, ";D");
    for (const char *entry = strstr(rest, ";D"); entry; entry = strstr(entry + 1, ";D")) {
        char *count = NULL;
        int depth = (int)strtol(entry + 2, &count, 10);
        saddle_tally *tally = NULL;
        if (depth > deepest)
            return;
        require(saddle_count(position, depth, NULL, &tally, NULL) == SADDLE_OK &&
                    tally->leaves == strtoull(count, NULL, 10),
                "depth %d of%s", depth, rest);
        saddle_tally_free(tally);
    }
}

TEST(perft) {
    check_lines("perft-standard.epd", 128, check_perft, BY_LEVEL(2, 4, 6));
    check_lines("perft-chess960.epd", 960, check_perft, BY_LEVEL(2, 4, 5));
    check_lines("perft-tricky.epd", 23, check_perft, BY_LEVEL(4, 99, 99));
}

static void check_mate(const saddle_position *position, const char *rest, int most_moves) {
    const char *distance = strstr(rest, "dm ");
    require(distance, "no distance in %s", rest);
    int plies = 2 * (int)strtol(distance + 3, NULL, 10) - 1;
    if (plies >= 2 * most_moves)
        return;
    saddle_solver *solver = open_solver(position->game, 0, 1 + plies / 2 % 2);
    const saddle_verdict *verdict = NULL;
    if (plies > 1) {
        verdict = solve(solver, position, (saddle_solve_options){.depth = plies - 1})->verdict;
        require(verdict->proven && verdict->plies.upper < 0, "too quick: %s", rest);
    }
    const saddle_solution *solution =
        solve(solver, position, (saddle_solve_options){.depth = plies});
    verdict = solution->verdict;
    require(verdict->proven && verdict->payoff.lower == 1 && verdict->plies.lower == plies &&
                verdict->plies.upper == plies && solution->line_length == (size_t)plies,
            "no mate: %s", rest);
    require_text(solution->line[plies - 1], "#");
    if (strstr(rest, "bm "))
        require_text(rest, verdict->move_name);
    saddle_solver_free(solver);
}

TEST(mates_are_proven_at_their_exact_distance) {
    check_lines("mates-games.epd", 182, check_mate, BY_LEVEL(2, 4, 5));
    check_lines("mates-problems.epd", 297, check_mate, BY_LEVEL(2, 3, 5));
}

static void check_played_mate(const saddle_position *position, const char *rest, int depth) {
    if (!strstr(rest, "dm 2;"))
        return;
    saddle_opponent *opponent = open_opponent(position->game, 0, 1 << 24, 1);
    require(think(opponent, position, (saddle_budget){.depth = depth})->plies == 3, "%s", rest);
    saddle_opponent_free(opponent);
}

TEST(selective_play_comes_to_every_mate_in_two) {
    if (current_level() == LIGHT)
        skip();
    check_lines("mates-games.epd", 182, check_played_mate, 30);
    check_lines("mates-problems.epd", 297, check_played_mate, 30);
}

int main(void) {
    if (!has_test_data())
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft),
        cmocka_unit_test(mates_are_proven_at_their_exact_distance),
        cmocka_unit_test(selective_play_comes_to_every_mate_in_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
