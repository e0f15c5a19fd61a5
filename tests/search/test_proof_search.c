/* The proof kernel against plain minimax, on seeded random games. */
#include "search/solver/solver.h"
#include "support/random_game.h"
#include <saddle/rules.h>

static const size_t memories[] = {1, 200, 4096, 1 << 20};

static saddle_solve_options random_request(uint64_t *seed) {
    return (saddle_solve_options){.outcome_only = random_below(seed, 4) == 0,
                                  .skip_line = random_below(seed, 4) == 0,
                                  .all_moves = random_below(seed, 2) == 0};
}

static bool stop_after_countdown(void *polls) {
    return --*(int *)polls > 0;
}

/* Solves a run of positions with one solver, so that each meets what the others left behind. */
static void check_game(uint64_t seed, unsigned hooks, int threads, bool interrupt) {
    bool has_table = (hooks & (WITH_KEY | WITH_VALUE_KEY)) != 0;
    saddle_game *game = random_game_new(seed, seed % 2, has_table ? 14 : 9);
    minimax *oracle = minimax_new(game);
    saddle_position *position = open_position(game, NULL);
    saddle_rules rules = rules_with_hooks(*game->rules, hooks);
    game->rules = &rules;

    saddle_solver *solver = open_solver(game, memories[random_below(&seed, 4)], threads);
    /* These games are small: the helpers must join at once to take any part. */
    solver->pool->grain = 1 + (uint64_t)random_below(&seed, 8);
    solver->pool->solo_nodes = 0;
    solver->driver.first_node_limit = 1 + (uint64_t)random_below(&seed, 200);
    int polls = 0;
    if (interrupt) {
        solver->pool->control.keep_going = stop_after_countdown;
        solver->pool->control.context = &polls;
    }
    for (int step = 0; step < 4; step++) {
        polls = 1 + random_below(&seed, 40);
        saddle_solve_options asked = random_request(&seed);
        const saddle_solution *solution = solve(solver, position, asked);
        assert_true(solution->complete || interrupt);
        minimax_check(oracle, position, &asked, solution);
        if (saddle_position_is_over(position))
            break;
        play_random_move(position, &seed);
    }
    saddle_solver_free(solver);
    saddle_position_free(position);
    minimax_free(oracle);
    saddle_game_free(game);
}

static uint64_t rounds(void) {
    return (uint64_t)trial_count(20);
}

TEST(every_combination_of_hooks) {
    for (uint64_t seed = 0; seed < rounds() * (ALL_HOOKS + 1); seed++)
        check_game(seed, (unsigned)(seed / rounds()), 1, false);
}

TEST(two_to_four_threads) {
    for (uint64_t seed = 0; seed < rounds() * 30; seed++)
        check_game(seed, (unsigned)random_mix(seed) & ALL_HOOKS, 2 + (int)(seed % 3), false);
}

TEST(an_interrupted_search_claims_only_what_is_true) {
    for (uint64_t seed = 0; seed < rounds() * 60; seed++)
        check_game(seed, (unsigned)random_mix(seed) & ALL_HOOKS, 1 + (seed % 5 == 0), true);
}

static int rank_all_alike(const saddle_game *game, const void *state, saddle_move move,
                          const void *next, int goal) {
    (void)game, (void)state, (void)move, (void)next, (void)goal;
    return 0;
}

static uint64_t nodes_for(const char *name, unsigned hooks, bool learn) {
    saddle_game *game = open_game(name);
    saddle_rules rules = rules_with_hooks(*game->rules, hooks);
    rules.rank = learn ? NULL : rank_all_alike;
    use_rules(game, &rules);
    saddle_position *position = open_position(game, NULL);
    saddle_solver *solver = open_solver(game, 0, 1);
    uint64_t nodes = solve(solver, position, (saddle_solve_options){.skip_line = true})->nodes;
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
    return nodes;
}

TEST(a_key_and_symmetry_each_save_work) {
    uint64_t keyed = nodes_for("mnk:4,3,4", WITH_KEY, false);
    assert_true(2 * keyed < nodes_for("mnk:4,3,4", 0, false));
    assert_true(nodes_for("mnk:4,3,4", WITH_KEY | WITH_CANONICAL, false) < keyed);
}

TEST(the_learned_order_beats_none) {
    assert_true(nodes_for("connect4:5x4", WITH_KEY, true) <
                nodes_for("connect4:5x4", WITH_KEY, false));
}

/* With only its choice of move, Nim takes one stick at a time from equal piles. */
TEST(a_game_too_long_to_follow_is_refused) {
    saddle_game *game = open_game("nim:5000,5000");
    saddle_rules rules = rules_with_hooks(*game->rules, WITH_CANDIDATES);
    use_rules(game, &rules);
    saddle_position *position = open_position(game, NULL);
    saddle_solver *solver = open_solver(game, 0, 1);
    const saddle_solution *solution = NULL;
    saddle_error error;
    assert_int_equal(saddle_solve(solver, position, NULL, &solution, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "past 4096 plies");
    saddle_solver_free(solver);
    saddle_position_free(position);
    saddle_game_free(game);
}

/* Eight heaps, four bits each, and a move takes one from any. Few positions have many paths. */
static void heaps_start(const saddle_game *game, void *state) {
    (void)game;
    *(uint32_t *)state = 0x55555555;
}

static int heaps_turn(const saddle_game *game, const void *state) {
    (void)game;
    uint32_t heaps = *(const uint32_t *)state;
    return heaps ? bits_count(heaps & 0x11111111) % 2 : SADDLE_GAME_OVER;
}

/* The order varies, so that the winner has no one strategy that keeps the proof small. */
static int heaps_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    (void)game;
    uint64_t seed = *(const uint32_t *)state;
    int count = 0;
    for (int shift = 0; shift < 32; shift += 4)
        if (seed >> shift & 15)
            moves[count++] = UINT32_C(1) << shift;
    random_shuffle(&seed, moves, count);
    return count;
}

static void heaps_play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    (void)game;
    *(uint32_t *)next = *(const uint32_t *)state - move;
}

static int heaps_payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    (void)state;
    return player ? 1 : -1;
}

static void heaps_key(const saddle_game *game, const void *state, uint64_t *key) {
    (void)game;
    *key = *(const uint32_t *)state;
}

static uint64_t nodes_for_heaps(bool is_slow) {
    static const saddle_rules rules = {.size = sizeof rules,
                                       .start = heaps_start,
                                       .turn = heaps_turn,
                                       .moves = heaps_moves,
                                       .play = heaps_play,
                                       .payoff = heaps_payoff,
                                       .key = heaps_key};
    saddle_game_spec spec = {.size = sizeof spec,
                             .name = "heaps",
                             .rules = &rules,
                             .state_size = sizeof(uint32_t),
                             .max_moves = 8,
                             .key_bits = 32,
                             .score_limit = 1};
    saddle_game *game = NULL;
    saddle_solver *solver = NULL;
    assert_int_equal(saddle_game_new(&spec, &game, NULL), SADDLE_OK);
    game->slow = is_slow;
    assert_int_equal(saddle_solver_new(game, NULL, &solver, NULL), SADDLE_OK);
    saddle_position *start = open_position(game, NULL);
    uint64_t nodes = solve(solver, start, (saddle_solve_options){.skip_line = true})->nodes;
    saddle_position_free(start);
    saddle_solver_free(solver);
    saddle_game_free(game);
    return nodes;
}

/* Slow rules keep everything in the shared table. */
TEST(the_small_table_gives_way_where_transpositions_abound) {
    if (current_level() == LIGHT)
        skip();
    uint64_t nodes[] = {nodes_for_heaps(false), nodes_for_heaps(true)};
    require(nodes[0] < 2 * nodes[1], "%g nodes against %g", (double)nodes[0], (double)nodes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_of_hooks),
        cmocka_unit_test(two_to_four_threads),
        cmocka_unit_test(an_interrupted_search_claims_only_what_is_true),
        cmocka_unit_test(a_key_and_symmetry_each_save_work),
        cmocka_unit_test(the_learned_order_beats_none),
        cmocka_unit_test(a_game_too_long_to_follow_is_refused),
        cmocka_unit_test(the_small_table_gives_way_where_transpositions_abound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
