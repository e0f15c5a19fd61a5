/* The graph kernel, against brute force. */
#include "support/graph_game.h"
#include <math.h>

static saddle_amount first_players(const saddle_verdict *verdict, int mover) {
    if (verdict->payoffs)
        return verdict->payoffs[0];
    assert_int_equal(verdict->payoff.lower, verdict->payoff.upper);
    int payoff = mover == 0 ? verdict->payoff.lower : -verdict->payoff.lower;
    return (saddle_amount){payoff, payoff, payoff, 1};
}

static void require_amount(saddle_amount amount, double expected, uint64_t seed) {
    require(amount.lower <= expected + 1e-11 && expected <= amount.upper + 1e-11 &&
                amount.upper - amount.lower < 1e-8,
            "seed %d: %.15g is not from %.15g to %.15g", (int)seed, expected, amount.lower,
            amount.upper);
    require(!amount.denominator ||
                fabs((double)amount.numerator / (double)amount.denominator - expected) < 1e-11,
            "seed %d: the fraction is not %.15g", (int)seed, expected);
}

/* The values must be right, and the best moves together must earn them against any strategy. */
static void check_cyclic(graph_kind kind, uint64_t seed) {
    graph_game *made = graph_game_new(kind, seed);
    double values[GRAPH_MOST_NODES];
    int choices[GRAPH_MOST_NODES] = {0};
    graph_game_brute_force(made, NULL, 0, values);
    saddle_solver *solver = open_solver(made->game, 0, 1);
    for (int node = 0; node < made->count; node++) {
        saddle_position *position = graph_game_position(made, node);
        const saddle_solution *solution =
            solve(solver, position, (saddle_solve_options){.all_moves = seed % 2});
        const saddle_verdict *verdict = solution->verdict;
        assert_true(verdict->proven && solution->complete);
        require_amount(first_players(verdict, position->player), values[node], seed);
        for (size_t i = 0; i < solution->move_count; i++)
            require_amount(first_players(solution->moves[i], position->player),
                           values[made->nodes[node].next[i]], seed);
        assert_int_equal(verdict->move_name != NULL, made->nodes[node].turn >= 0);
        choices[node] = verdict->move_name ? *verdict->move_name - '0' : 0;
        if (kind.win_draw_loss && !verdict->payoffs && values[node] != 0) {
            assert_int_equal(verdict->plies.upper,
                             graph_game_plies_to_win(made, node, values[node] < 0));
            assert_int_equal(solution->line_length, verdict->plies.upper);
        }
        saddle_position_free(position);
    }
    for (int player = 0; player < made->kind.players; player++) {
        double earned[GRAPH_MOST_NODES];
        graph_game_brute_force(made, choices, player, earned);
        for (int node = 0; node < made->count; node++)
            require(fabs(earned[node] - values[node]) < 1e-8, "seed %d: the moves earn %g, not %g",
                    (int)seed, earned[node], values[node]);
    }
    saddle_solver_free(solver);
    graph_game_free(made);
}

TEST(cyclic_games_match_a_trial_of_every_strategy) {
    for (int seed = 0; seed < trial_count(6000); seed++)
        check_cyclic((graph_kind){.cyclic_nodes = 6 + seed % 5,
                                  .win_draw_loss = seed / 5 % 2,
                                  .chance = seed / 10 % 3 > 0,
                                  .players = seed / 30 % 5 ? 2 : 1},
                     (uint64_t)seed);
}

TEST(large_cyclic_games_have_the_exact_distance) {
    for (int seed = 0; seed < trial_count(500); seed++) {
        graph_game *made =
            graph_game_new((graph_kind){.cyclic_nodes = 30, .win_draw_loss = true}, (uint64_t)seed);
        saddle_solver *solver = open_solver(made->game, 0, 1);
        for (int node = 0; node < made->count; node++) {
            saddle_position *position = graph_game_position(made, node);
            assert_int_equal(
                solve(solver, position, (saddle_solve_options){0})->verdict->plies.upper,
                int_max(graph_game_plies_to_win(made, node, 0),
                        graph_game_plies_to_win(made, node, 1)));
            saddle_position_free(position);
        }
        saddle_solver_free(solver);
        graph_game_free(made);
    }
}

TEST(chance_and_many_players_match_backward_induction_exactly) {
    for (int seed = 0; seed < trial_count(1500); seed++) {
        graph_kind kind = {.layers = 8,
                           .players = 1 + seed % 3,
                           .chance = seed / 3 % 2 || seed % 3 == 1,
                           .general_sum = seed / 6 % 2,
                           .win_draw_loss = seed / 12 % 2,
                           .keyless = seed / 24 % 2};
        graph_game *made = graph_game_new(kind, (uint64_t)seed);
        saddle_solver *solver = open_solver(made->game, 0, 1);
        saddle_position *position = graph_game_position(made, 0);
        const saddle_verdict *verdict = solve(solver, position, (saddle_solve_options){0})->verdict;
        payoff_vector expected = graph_game_search(made, 0, 100);
        payoff_vector earned =
            graph_game_search(made, made->nodes[0].next[*verdict->move_name - '0'], 100);
        for (int player = 0; player < kind.players; player++) {
            require_amount(verdict->payoffs[player], expected.of[player], (uint64_t)seed);
            require_amount(verdict->payoffs[player], earned.of[player], (uint64_t)seed);
            assert_true(verdict->payoffs[player].denominator > 0);
        }
        saddle_position_free(position);
        saddle_solver_free(solver);
        graph_game_free(made);
    }
}

/* With no room for short fractions, the answer comes from bounds and long ones. */
TEST(a_graph_that_barely_fits_has_the_same_play) {
    int inexact = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        graph_game *made = graph_game_new(
            (graph_kind){.layers = 6, .chance = true, .players = 2 + (int)(seed % 2)}, seed);
        saddle_position *position = graph_game_position(made, 0);
        saddle_solver *roomy = open_solver(made->game, 0, 1);
        const saddle_solution *expected = solve(roomy, position, (saddle_solve_options){0});
        saddle_amount exact = expected->verdict->payoffs[0];
        for (size_t memory = 1000; memory < 20000; memory += memory / 16) {
            saddle_solver *solver = open_solver(made->game, memory, 1);
            const saddle_solution *found = solve(solver, position, (saddle_solve_options){0});
            if (found->complete) {
                require_amount(found->verdict->payoffs[0], (exact.lower + exact.upper) / 2, seed);
                inexact += exact.denominator && !found->verdict->payoffs[0].denominator;
                assert_int_equal(found->line_length, expected->line_length);
                for (size_t ply = 0; ply < found->line_length; ply++)
                    assert_string_equal(found->line[ply], expected->line[ply]);
            }
            saddle_solver_free(solver);
        }
        saddle_solver_free(roomy);
        saddle_position_free(position);
        graph_game_free(made);
    }
    assert_true(inexact > 0);
}

TEST(a_cyclic_game_for_three_is_refused) {
    graph_game *made = graph_game_new((graph_kind){.cyclic_nodes = 8, .players = 3}, 1);
    made->nodes[0].next[0] = 0;
    saddle_solver *solver = open_solver(made->game, 0, 1);
    saddle_position *position = graph_game_position(made, 0);
    const saddle_solution *solution = NULL;
    saddle_error error;
    assert_int_equal(saddle_solve(solver, position, NULL, &solution, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "'best' gives a good move");
    saddle_position_free(position);
    saddle_solver_free(solver);
    graph_game_free(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cyclic_games_match_a_trial_of_every_strategy),
        cmocka_unit_test(large_cyclic_games_have_the_exact_distance),
        cmocka_unit_test(chance_and_many_players_match_backward_induction_exactly),
        cmocka_unit_test(a_graph_that_barely_fits_has_the_same_play),
        cmocka_unit_test(a_cyclic_game_for_three_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
