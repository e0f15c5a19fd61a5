/* Published results of perfect play. */
#include "support/harness.h"

/* The last move of the game under perfect play: negative if the second player makes it and wins, 0
 * for a draw. From John Tromp's and Christophe Steininger's tables. */
TEST(connect_four_boards) {
    static const struct {
        int width, height, last_move;
        test_level level;
    } boards[] = {
        {4, 4, 0, LIGHT},      {4, 5, 0, LIGHT},      {4, 6, 0, LIGHT},     {4, 7, 0, LIGHT},
        {4, 8, 0, THOROUGH},   {4, 9, 0, THOROUGH},   {4, 10, 0, THOROUGH}, {4, 11, 0, FULL},
        {5, 4, 0, LIGHT},      {5, 5, 0, LIGHT},      {5, 6, 0, THOROUGH},  {5, 7, 0, THOROUGH},
        {5, 8, 0, THOROUGH},   {5, 9, 0, FULL},       {6, 4, -24, LIGHT},   {6, 5, 0, THOROUGH},
        {6, 6, -36, THOROUGH}, {6, 7, 41, FULL},      {7, 4, 0, THOROUGH},  {7, 5, 0, THOROUGH},
        {7, 6, 41, THOROUGH},  {8, 4, -32, THOROUGH}, {8, 5, 39, FULL},     {9, 4, -36, FULL},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(boards); i++) {
        if (boards[i].level > current_level())
            continue;
        char name[40];
        snprintf(name, sizeof name, "connect4:%dx%d", boards[i].width, boards[i].height);
        saddle_verdict verdict = solve_once(name, NULL);
        int last_move = verdict.payoff.lower * verdict.plies.upper;
        require(last_move == boards[i].last_move, "%s ends on move %d", name, last_move);
    }
}

TEST(mnk_games) {
    static const struct {
        const char *name;
        int payoff;
        int plies; /* 0 where none is published */
        test_level level;
    } games[] = {
        {"tictactoe", 0, 0, LIGHT},    {"mnk:4,4,4", 0, 0, LIGHT}, {"mnk:4,3,3", 1, 7, LIGHT},
        {"mnk:4,4,3", 1, 5, LIGHT},    {"mnk:5,4,4", 0, 0, LIGHT}, {"mnk:6,4,4", 0, 0, LIGHT},
        {"mnk:5,5,4", 0, 0, LIGHT},    {"mnk:6,5,4", 1, 0, LIGHT}, {"mnk:7,4,4", 0, 0, THOROUGH},
        {"mnk:8,4,4", 0, 0, THOROUGH},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        if (games[i].level > current_level())
            continue;
        saddle_verdict verdict = solve_once(games[i].name, NULL);
        assert_int_equal(verdict.payoff.lower, games[i].payoff);
        if (games[i].plies)
            assert_int_equal(verdict.plies.upper, games[i].plies);
    }
}

TEST(the_narrowest_win_on_four_rows) {
    if (current_level() < FULL)
        skip();
    saddle_game *game = open_game("mnk:9,4,4");
    saddle_position *position = open_position(game, NULL);
    saddle_solver *solver = open_solver(game, (size_t)2 << 30, 1);
    saddle_solve_options outcome = {.outcome_only = true};
    assert_int_equal(solve(solver, position, outcome)->verdict->payoff.lower, 1);
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
}

/* By holes and then seeds, as far as each level goes. */
TEST(kalah_under_both_capture_rules) {
    static const int margins[2][6][6] = {
        {{0, -2, 6, -2, 2, 0},
         {2, -2, -2, -10, 6, 8},
         {0, 4, 2, 2, 6, -8},
         {2, 6, 6, 2, 4},
         {0, 2, 6, 10},
         {2, 6, 2, 8}},
        {{0, -2, 6, -2, 2, 0},
         {2, -2, -2, -12, 6, 8},
         {0, 4, 2, 2, 6, -10},
         {2, 6, 8, 2, 2},
         {0, 0, 8, 12},
         {2, 10, 2, 10}},
    };
    const int most_seeds[] = {6, 6, 6, BY_LEVEL(3, 5, 5), BY_LEVEL(2, 4, 4), BY_LEVEL(2, 3, 4)};
    for (int rule = 0; rule < 2; rule++) {
        for (int holes = 1; holes <= 6; holes++) {
            for (int seeds = 1; seeds <= most_seeds[holes - 1]; seeds++) {
                char name[60];
                snprintf(name, sizeof name, "kalah:%d,%d,%s", holes, seeds,
                         rule ? "empty-capture" : "standard");
                int margin = solve_once(name, NULL).payoff.lower;
                require(margin == margins[rule][holes - 1][seeds - 1], "%s pays %d", name, margin);
            }
        }
    }
}

TEST(othello_4x4) {
    assert_int_equal(solve_once("othello:4", NULL).payoff.lower, -10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connect_four_boards),
        cmocka_unit_test(mnk_games),
        cmocka_unit_test(the_narrowest_win_on_four_rows),
        cmocka_unit_test(kalah_under_both_capture_rules),
        cmocka_unit_test(othello_4x4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
