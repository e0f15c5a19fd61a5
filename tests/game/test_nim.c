/* Nim: the search against the closed form. */
#include "support/harness.h"

static bool first_player_wins(const int *piles, int count, bool misere) {
    int sum = 0;
    bool all_single = true;
    for (int i = 0; i < count; i++) {
        sum ^= piles[i];
        all_single &= piles[i] <= 1;
    }
    return misere && all_single ? sum == 0 : sum != 0;
}

static void check_piles(const int *piles, int count, bool misere, int threads) {
    char name[128];
    saddle_text text = {.buffer = name, .size = sizeof name};
    saddle_text_add(&text, "nim:%s", misere ? "misere" : "normal");
    for (int i = 0; i < count; i++)
        saddle_text_add(&text, ",%d", piles[i]);
    saddle_verdict by_theory = solve_once(name, NULL);
    assert_int_equal(by_theory.payoff.lower, first_player_wins(piles, count, misere) ? 1 : -1);

    saddle_game *game = open_game(name);
    saddle_rules rules = rules_with_hooks(*game->rules, WITH_KEY | WITH_CANONICAL);
    use_rules(game, &rules);
    saddle_position *position = open_position(game, NULL);
    saddle_solver *solver = open_solver(game, 0, threads);
    const saddle_verdict *by_search = solve(solver, position, (saddle_solve_options){0})->verdict;
    assert_int_equal(by_search->payoff.lower, by_theory.payoff.lower);
    assert_int_equal(by_search->plies.upper, by_theory.plies.upper);
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(the_search_alone_agrees_with_the_closed_form) {
    uint64_t seed = 1;
    for (int round = BY_LEVEL(40, 600, 600); round > 0; round--) {
        int piles[6];
        int count = 1 + random_below(&seed, 6);
        int largest = 1 + random_below(&seed, BY_LEVEL(18, 40, 40) / count);
        for (int i = 0; i < count; i++)
            piles[i] = random_below(&seed, largest + 1);
        check_piles(piles, count, random_below(&seed, 2), 1 + round % 4);
    }
}

TEST(two_piles_of_two_in_misere_play) {
    static const struct {
        const char *moves;
        int payoff; /* for the player to move */
    } cases[] = {{"", -1},       {"1:1", 1},      {"1:2", 1},    {"1:1 1:1", 1},
                 {"1:1 2:1", 1}, {"1:2 2:1", -1}, {"1:2 2:2", 1}};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        assert_int_equal(solve_once("nim:2,2,misere", cases[i].moves).payoff.lower,
                         cases[i].payoff);
}

TEST(huge_piles_need_no_search) {
    saddle_game *game = open_game("nim:30000,30000");
    saddle_position *position = open_position(game, NULL);
    saddle_solver *solver = open_solver(game, 0, 1);
    const saddle_solution *solution = solve(solver, position, (saddle_solve_options){0});
    assert_int_equal(solution->verdict->payoff.upper, -1);
    assert_int_equal(solution->verdict->plies.upper, 60000);
    assert_int_equal(solution->line_length, 60000);
    assert_true(solution->nodes < 61000);
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_alone_agrees_with_the_closed_form),
        cmocka_unit_test(two_piles_of_two_in_misere_play),
        cmocka_unit_test(huge_piles_need_no_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
