/* Selective play, several lines, the clock, and proofs within a depth, against plain searches. */
#include "search/opponent/time_management.h"
#include "search/play/correction.h"
#include "support/graph_game.h"
#include "support/plain_chess.h"

SADDLE_INLINE const saddle_rules *saddle_unit_rules(const saddle_game *game) {
    return game->rules;
}

static int made_up_gain(const saddle_game *game, const void *state, saddle_move move) {
    return (int)(random_mix(game_hash(game, game->rules, state) + move) % 3) * 100;
}

static uint64_t made_up_structure(const saddle_game *game, const void *state, int part) {
    return random_mix(game_hash(game, game->rules, state)) % (uint64_t)(2 + part);
}

static graph_game *selective_game(graph_kind kind, int seed) {
    kind.features = true;
    graph_game *made = graph_game_new(kind, (uint64_t)seed);
    made->rules.selective = true;
    made->rules.margin = 1;
    made->rules.gain = seed % 2 ? made_up_gain : NULL;
    made->rules.intractable = true; /* so that a depth is nominal */
    use_rules(made->game, &made->rules);
    return made;
}

TEST(without_pruning_each_line_has_the_value_of_a_plain_search) {
    for (int seed = 0; seed < trial_count(3000); seed++) {
        graph_game *made =
            selective_game((graph_kind){.layers = 10, .tactical = seed / 2 % 2}, seed);
        saddle_opponent *opponent = open_opponent(made->game, (uint64_t)seed, 1 << 16, 1);
        saddle_position *position = graph_game_position(made, 0);
        const game_node *root = made->nodes;
        saddle_budget budget = {.depth = 1 + seed % 7,
                                .lines = 1 + seed % 5,
                                .without =
                                    seed % 3 ? "reductions+futility+late-moves+extensions" : "all"};
        const saddle_advice *advice = think(opponent, position, budget);
        assert_int_equal(1 + advice->alternative_count, int_min(budget.lines, root->branches));
        double above = graph_game_search(made, 0, budget.depth).of[root->turn];
        assert_true(fabs(advice->score - above) < 1e-5);
        unsigned left = (unsigned)bits_low(root->branches);
        for (size_t i = 0; i <= advice->alternative_count; i++) {
            const saddle_advice *line = i ? advice->alternatives[i - 1] : advice;
            assert_true(left >> line->move & 1);
            for (saddle_move move = 0; move < (saddle_move)root->branches; move++) {
                double worth =
                    graph_game_search(made, root->next[move], budget.depth - 1).of[root->turn];
                assert_true(move == line->move ? fabs(worth - line->score) < 1e-5
                                               : !(left >> move & 1) || worth < line->score + 1e-5);
            }
            left ^= 1U << line->move;
            require_legal_line(position, line);
        }
        saddle_position_free(position);
        saddle_opponent_free(opponent);
        graph_game_free(made);
    }
}

TEST(whatever_it_prunes_a_win_that_it_reports_is_real) {
    int claims = 0;
    for (int seed = 0; seed < trial_count(3000); seed++) {
        graph_kind kind = {.cyclic_nodes = 40, .win_draw_loss = true, .tactical = seed / 2 % 2};
        graph_game *made = selective_game(kind, seed);
        made->rules.structure = seed % 3 ? made_up_structure : NULL;
        use_rules(made->game, &made->rules);
        saddle_opponent *opponent = open_opponent(made->game, 0, 1 << 16, seed % 8 ? 1 : 3);
        saddle_position *position = graph_game_position(made, 0);
        const saddle_advice *advice =
            think(opponent, position, (saddle_budget){.depth = 1 + seed % 14});
        if (advice->plies >= 0) {
            int winner = position->player ^ (advice->score < 0);
            assert_in_range(graph_game_plies_to_win(made, 0, winner), 1, advice->plies);
            claims++;
        }
        saddle_position_free(position);
        saddle_opponent_free(opponent);
        graph_game_free(made);
    }
    assert_true(claims > trial_count(3000) / 10);
}

/* One solver answers at several depths, and in between through the graph. */
TEST(a_depth_proves_or_refutes_a_win_where_positions_repeat) {
    for (int seed = 0; seed < trial_count(2000); seed++) {
        graph_game *made =
            graph_game_new((graph_kind){.cyclic_nodes = 12, .win_draw_loss = true}, (uint64_t)seed);
        saddle_solver *solver = open_solver(made->game, 1 << 20, seed % 16 ? 1 : 2);
        saddle_position *position = graph_game_position(made, 0);
        int winner = graph_game_plies_to_win(made, 0, 1) >= 0;
        int plies = graph_game_plies_to_win(made, 0, winner);
        for (int turn = 0; turn < 4; turn++) {
            int depth = (seed + 5 * turn) % 9;
            const saddle_solution *solution =
                solve(solver, position, (saddle_solve_options){.depth = depth});
            const saddle_verdict *verdict = solution->verdict;
            assert_true(verdict->proven && solution->complete);
            if (plies < 0 || (depth && plies > depth)) {
                assert_true(verdict->plies.upper < 0 || verdict->plies.upper >= plies);
                assert_true(!depth || !verdict->move_name);
                continue;
            }
            assert_true(verdict->plies.lower == plies && verdict->plies.upper == plies);
            assert_int_equal(verdict->payoff.lower, winner == position->player ? 1 : -1);
            assert_int_equal(solution->line_length, plies);
        }
        saddle_position_free(position);
        saddle_solver_free(solver);
        graph_game_free(made);
    }
}

static int mates_confirmed;

static void confirm_mates(const saddle_position *position) {
    if (position->past.count % 16 || saddle_position_is_over(position))
        return;
    saddle_opponent *opponent = open_opponent(position->game, 0, 1 << 20, 1);
    saddle_solver *solver = open_solver(position->game, 1 << 22, 1);
    const saddle_advice *advice =
        think(opponent, position, (saddle_budget){.depth = 7, .nodes = 20000});
    require_legal_line(position, advice);
    if (advice->plies > 0 && advice->plies <= 6) {
        const saddle_verdict *proof =
            solve(solver, position, (saddle_solve_options){.depth = advice->plies})->verdict;
        assert_true(proof->plies.upper > 0 && proof->payoff.lower == advice->score);
        mates_confirmed++;
    }
    saddle_solver_free(solver);
    saddle_opponent_free(opponent);
}

TEST(the_mates_that_chess_play_reports_can_be_proven) {
    visit_random_chess(trial_count(40), confirm_mates);
    assert_true(mates_confirmed > 0);
}

TEST(the_fifty_move_rule_is_part_of_a_proof_and_leaves_no_trace_in_play) {
    saddle_game *game = open_game("chess");
    saddle_solver *solver = open_solver(game, 0, 1);
    saddle_opponent *opponent = open_opponent(game, 0, 0, 1);
    static const char *const boards[] = {"7k/8/5K2/8/8/8/8/6R1 w - - 98 90",
                                         "7k/8/5K2/8/8/8/8/6R1 w - - 97 90"};
    for (int i = 0; i < 4; i++) {
        saddle_position *position = open_position(game, boards[i % 2]);
        const saddle_solution *proof = solve(solver, position, (saddle_solve_options){.depth = 5});
        assert_int_equal(proof->verdict->plies.upper, i % 2 ? 3 : -1);
        if (i < 2)
            assert_int_equal(think(opponent, position, (saddle_budget){.depth = 12})->plies,
                             i ? 3 : -1);
        saddle_position_free(position);
    }
    saddle_opponent_free(opponent);
    saddle_solver_free(solver);
    saddle_game_free(game);
}

TEST(depth_finds_a_zugzwang_that_the_null_move_hides) {
    saddle_game *game = open_game("chess");
    saddle_position *position = open_position(game, "kbK5/pp6/1P6/8/8/8/8/R7 w - -");
    saddle_opponent *opponent = open_opponent(game, 0, 1 << 24, 1);
    assert_int_equal(think(opponent, position, (saddle_budget){.depth = 24})->plies, 3);
    saddle_opponent_free(opponent);
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(the_basic_mates_are_finished) {
    static const char *const boards[] = {"8/8/8/4k3/8/8/8/K6Q w - -", "8/8/8/4k3/8/8/8/K6R w - -",
                                         "8/8/8/4k3/8/8/8/K4BB1 w - -",
                                         "4k3/8/4K3/4P3/8/8/8/8 w - -"};
    saddle_game *game = open_game("chess");
    for (size_t i = 0; i < (current_level() == LIGHT ? 1 : SADDLE_LENGTH(boards)); i++) {
        saddle_position *position = open_position(game, boards[i]);
        saddle_opponent *opponent = open_opponent(game, 0, 1 << 24, 1);
        while (!saddle_position_is_over(position)) {
            const saddle_advice *advice =
                think(opponent, position, (saddle_budget){.nodes = 40000});
            assert_int_equal(saddle_position_play(position, advice->move_name, NULL), SADDLE_OK);
        }
        require(saddle_position_payoff(position, 0) == 1, "%s was not won", boards[i]);
        saddle_opponent_free(opponent);
        saddle_position_free(position);
    }
    saddle_game_free(game);
}

TEST(a_selective_search_in_slices_is_the_same_as_a_whole_one) {
    saddle_game *game = open_game("chess");
    saddle_position *position = open_position(game, "e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5");
    saddle_opponent *opponents[] = {open_opponent(game, 1, 0, 1), open_opponent(game, 1, 0, 1)};
    saddle_budget budget = {.size = sizeof budget, .nodes = 30000, .lines = 2};
    const saddle_advice *whole = think(opponents[0], position, budget);
    const saddle_advice *sliced = NULL;
    assert_int_equal(saddle_think_begin(opponents[1], position, &budget, NULL), SADDLE_OK);
    do
        require(saddle_think_continue(opponents[1], 1e-5, &sliced, NULL) == SADDLE_OK, "no slice");
    while (!sliced->done);
    assert_true(sliced->score == whole->score && sliced->move == whole->move &&
                sliced->depth == whole->depth &&
                sliced->alternatives[0]->score == whole->alternatives[0]->score);
    saddle_opponent_free(opponents[0]);
    saddle_opponent_free(opponents[1]);
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(the_tuned_constants_lie_in_their_ranges) {
#define CHECK_RANGE(name, value, least, most) assert_true((least) <= (value) && (value) <= (most));
    PLAY_PARAMETERS(CHECK_RANGE)
}

TEST(lateness_follows_the_logarithm_of_the_place) {
    for (int place = 1; place < 5000; place++) {
        assert_true(fabs((double)play_lateness(place, 0) / PLAY_ONE - log2(place)) < 0.1);
        assert_true(play_lateness(place, PLAY_HISTORY_LIMIT) < play_lateness(place, 0));
    }
}

TEST(history_is_a_moving_average) {
    uint64_t seed = 0;
    int16_t merit = 0;
    for (int i = 0; i < 100000; i++) {
        int weight =
            random_below(&seed, 1024) * (random_below(&seed, 8) ? 1 : -1) * (i / 100 % 2 ? 1 : -1);
        double share = abs(weight) / 1024.0;
        double expected = (1 - share) * merit + share * int_sign(weight) * PLAY_HISTORY_LIMIT;
        play_update_history(&merit, weight);
        assert_true(fabs(merit - expected) < 1);
    }
}

/* The evaluation, which was 0, after searches of its position have had this result many times. */
static play_score corrected(play_score best, play_bound bound, bool gains) {
    saddle_game *game = open_game("chess");
    saddle_position *position = open_position(game, "e4");
    static play_stack stack;
    stack = (play_stack){
        .game = game, .margin = 1000, .top = PLAY_WIN, .history = calloc(1, sizeof *stack.history)};
    play_frame frame = {.state = position->state, .depth = 4, .best = best, .best_gains = gains};
    play_find_corrections(&stack, &frame);
    for (int i = 0; i < 500; i++) {
        frame.static_eval = 0;
        play_correct_eval(&stack, &frame);
        play_learn_correction(&stack, &frame, bound);
    }
    free(stack.history);
    saddle_position_free(position);
    saddle_game_free(game);
    return frame.static_eval;
}

TEST(a_correction_follows_only_the_errors_that_a_search_shows) {
    assert_in_range(corrected(500, PLAY_LOWER, false), 450, 550);
    assert_in_range(-corrected(-500, PLAY_UPPER, false), 450, 550);
    assert_int_equal(corrected(500, PLAY_UPPER, false), 0);
    assert_int_equal(corrected(-500, PLAY_LOWER, false), 0);
    assert_int_equal(corrected(500, PLAY_EXACT, true), 0);
    assert_in_range(corrected(PLAY_WIN, PLAY_EXACT, false), 1000,
                    PLAY_CORRECTIONS * TUNED(CORRECTION_MOST) * 10);
}

static double seconds_spent(uint64_t best_nodes, uint64_t rival_nodes, int stability) {
    root_move moves[] = {{.nodes = best_nodes}, {.nodes = rival_nodes}};
    play_root root = {.moves = moves, .count = 2, .choice.stability = stability};
    int hundredths = 0;
    while (!saddle_time_is_spent(&(time_plan){1, 10}, &root, hundredths / 100.0))
        hundredths++;
    return hundredths / 100.0;
}

TEST(a_doubtful_move_gets_more_time) {
    assert_true(seconds_spent(990, 10, 20) < 0.6);
    assert_true(seconds_spent(500, 500, 20) > 1 && seconds_spent(990, 10, 0) > 1);
    assert_true(seconds_spent(10, 990, 0) <= 2.5);
}

TEST(a_move_never_plans_to_use_up_the_clock) {
    uint64_t seed = 0;
    for (int i = 0; i < 10000; i++) {
        saddle_budget budget = {.clock = exp(20 * random_fraction(&seed) - 10),
                                .increment = i % 2 * exp(20 * random_fraction(&seed) - 10),
                                .moves_to_go = random_below(&seed, 50)};
        time_plan plan = saddle_time_plan(&budget, true);
        assert_true(plan.soft_limit > 0 && plan.soft_limit <= plan.hard_limit &&
                    plan.hard_limit < 0.9 * budget.clock);
        assert_true(budget.moves_to_go > 0 || plan.hard_limit < 0.3 * budget.clock);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_pruning_each_line_has_the_value_of_a_plain_search),
        cmocka_unit_test(whatever_it_prunes_a_win_that_it_reports_is_real),
        cmocka_unit_test(a_depth_proves_or_refutes_a_win_where_positions_repeat),
        cmocka_unit_test(the_mates_that_chess_play_reports_can_be_proven),
        cmocka_unit_test(the_fifty_move_rule_is_part_of_a_proof_and_leaves_no_trace_in_play),
        cmocka_unit_test(depth_finds_a_zugzwang_that_the_null_move_hides),
        cmocka_unit_test(the_basic_mates_are_finished),
        cmocka_unit_test(a_selective_search_in_slices_is_the_same_as_a_whole_one),
        cmocka_unit_test(the_tuned_constants_lie_in_their_ranges),
        cmocka_unit_test(lateness_follows_the_logarithm_of_the_place),
        cmocka_unit_test(history_is_a_moving_average),
        cmocka_unit_test(a_correction_follows_only_the_errors_that_a_search_shows),
        cmocka_unit_test(a_doubtful_move_gets_more_time),
        cmocka_unit_test(a_move_never_plans_to_use_up_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
