/* The play kernel and Monte Carlo tree search, against plain searches. */
#include "base/platform/threads.h"
#include "search/mcts/mcts.h"
#include "search/play/transposition.h"
#include "support/graph_game.h"
#include "support/random_game.h"
#include <math.h>

TEST(each_depth_gives_the_value_of_a_plain_search) {
    for (int seed = 0; seed < trial_count(3000); seed++) {
        graph_kind kind = {.layers = 10,
                           .players = seed % 4 ? 2 : 3,
                           .general_sum = seed % 4 == 1,
                           .chance = seed / 4 % 2,
                           .features = seed / 8 % 4 > 0,
                           .keyless = seed / 32 % 4 == 0};
        kind.tactical = seed % 4 > 1 && seed / 128 % 2;
        graph_game *made = graph_game_new(kind, (uint64_t)seed);
        saddle_opponent *opponent =
            open_opponent(made->game, (uint64_t)seed, seed % 3 ? 1 << 16 : 256, 1);
        saddle_position *position = graph_game_position(made, 0);
        int depth = 1 + seed % 7;
        int mover = made->nodes[0].turn;
        const saddle_advice *advice = think(opponent, position, (saddle_budget){.depth = depth});
        double expected = graph_game_search(made, 0, depth).of[mover];
        double earned =
            graph_game_search(made, made->nodes[0].next[advice->move], depth - 1).of[mover];
        require(fabs(advice->score - expected) < 1e-5 && fabs(earned - expected) < 1e-5,
                "seed %d: %g by a move worth %g, not %g", seed, advice->score, earned, expected);
        assert_true(advice->estimated ||
                    fabs(advice->score - graph_game_search(made, 0, 100).of[mover]) < 1e-5);
        require_legal_line(position, advice);
        saddle_position_free(position);
        saddle_opponent_free(opponent);
        graph_game_free(made);
    }
}

static void require_true_score(minimax *oracle, const saddle_position *position,
                               const saddle_advice *advice) {
    const saddle_game *game = position->game;
    int score = minimax_score(oracle, position->state, position->player);
    assert_false(advice->estimated);
    assert_int_equal(minimax_move_score(oracle, position->state, advice->move), score);
    if (game->rules->win_draw_loss)
        assert_int_equal(advice->plies, score ? game->shape.score_limit - abs(score) : -1);
    assert_true(advice->score == (game->rules->win_draw_loss ? int_sign(score) : score));
}

TEST(seeing_to_the_end_gives_the_true_score_with_any_hooks_and_threads) {
    for (int seed = 0; seed < trial_count(2000); seed++) {
        saddle_game *game = random_game_new((uint64_t)seed, seed % 2, 12);
        minimax *oracle = minimax_new(game);
        saddle_rules rules =
            rules_with_hooks(*game->rules, (unsigned)random_mix((uint64_t)seed) & ALL_HOOKS);
        use_rules(game, &rules);
        saddle_opponent *opponent =
            open_opponent(game, (uint64_t)seed, seed % 3 ? 1 << 18 : 512, seed % 5 ? 1 : 3);
        saddle_position *position = open_position(game, NULL);
        for (uint64_t dice = (uint64_t)seed; !saddle_position_is_over(position);
             play_random_move(position, &dice))
            require_true_score(oracle, position,
                               think(opponent, position, (saddle_budget){.depth = 100}));
        saddle_position_free(position);
        saddle_opponent_free(opponent);
        minimax_free(oracle);
        saddle_game_free(game);
    }
}

/* One opponent keeps its table all game, against the longest resistance, which is its own. */
TEST(a_win_in_a_cyclic_game_is_found_and_finished) {
    int wins = 0;
    for (int seed = 0; seed < trial_count(3000); seed++) {
        graph_game *made = graph_game_new(
            (graph_kind){.cyclic_nodes = 12, .win_draw_loss = true, .features = seed % 2},
            (uint64_t)seed);
        saddle_opponent *opponent = open_opponent(made->game, (uint64_t)seed, 1 << 18, 1);
        saddle_position *position = graph_game_position(made, 0);
        int winner = graph_game_plies_to_win(made, 0, 1) >= 0;
        int plies = graph_game_plies_to_win(made, 0, winner);
        wins += plies > 0;
        if (plies < 0)
            assert_int_equal(think(opponent, position, (saddle_budget){.nodes = 3000})->plies, -1);
        for (; plies > 0; plies--) {
            const saddle_advice *advice =
                think(opponent, position, (saddle_budget){.nodes = 100000});
            require(advice->plies == plies, "seed %d: %d plies, not %d", seed, advice->plies,
                    plies);
            assert_int_equal(advice->score > 0, position->player == winner);
            assert_int_equal(saddle_position_play(position, advice->move_name, NULL), SADDLE_OK);
        }
        assert_int_equal(saddle_position_is_over(position), plies == 0);
        saddle_position_free(position);
        saddle_opponent_free(opponent);
        graph_game_free(made);
    }
    assert_true(wins > 0);
}

/* Among moves that pay the same, one that goes round must not be taken for ever. */
TEST(a_gain_in_a_cyclic_game_is_collected) {
    for (int seed = 0; seed < trial_count(600); seed++) {
        graph_game *made = graph_game_new((graph_kind){.cyclic_nodes = 9, .players = 1 + seed % 2},
                                          (uint64_t)seed);
        double values[GRAPH_MOST_NODES];
        graph_game_brute_force(made, NULL, 0, values);
        saddle_opponent *opponent = open_opponent(made->game, (uint64_t)seed, 1 << 18, 1);
        saddle_position *position = graph_game_position(made, 0);
        for (int ply = 0; values[0] > 0 && !saddle_position_is_over(position); ply++) {
            require(ply < made->count, "seed %d goes round", seed);
            const saddle_advice *advice =
                think(opponent, position, (saddle_budget){.nodes = 20000});
            assert_int_equal(saddle_position_play(position, advice->move_name, NULL), SADDLE_OK);
        }
        require(values[0] <= 0 || saddle_position_payoff(position, 0) >= values[0],
                "seed %d falls short", seed);
        saddle_position_free(position);
        saddle_opponent_free(opponent);
        graph_game_free(made);
    }
}

/* MCTS alone, without the alpha-beta that would see such small games to the end. */
TEST(monte_carlo_proves_true_values) {
    int proven = 0;
    for (int seed = 0; seed < trial_count(1000); seed++) {
        graph_kind kind = {.layers = 6,
                           .players = seed % 4 ? 2 : 1,
                           .chance = seed / 4 % 2,
                           .win_draw_loss = seed / 8 % 2};
        graph_game *made = graph_game_new(kind, (uint64_t)seed);
        mcts_tree *tree = calloc(1, sizeof *tree);
        require(tree && saddle_mcts_init(tree, made->game, 1 << 18), "no tree");
        saddle_mcts_begin(tree, &(any_state){0}, (const saddle_move[]){0, 1, 2, 3},
                          made->nodes[0].branches, (uint64_t)seed);
        tree->fuel = 50000;
        made->game->engine->mcts(tree);
        const mcts_node *root = tree->path[0];
        mcts_node merged;
        double payoff = 0;
        int chosen = saddle_mcts_best_child((const mcts_tree *[]){tree}, 1, root, &merged, &payoff);
        double best = graph_game_search(made, 0, 100).of[root->turn];
        proven += root->proven;
        if (root->proven)
            assert_true(
                fabs(payoff - best) < 1e-9 &&
                fabs(graph_game_search(made, made->nodes[0].next[chosen], 100).of[root->turn] -
                     best) < 1e-9);
        saddle_mcts_release(tree);
        free(tree);
        graph_game_free(made);
    }
    assert_true(proven > trial_count(1000) / 4);
}

static saddle_game *open_without_evaluation(const char *name) {
    saddle_game *game = open_game(name);
    for (int i = 0; i < game->evaluation.count; i++)
        ((saddle_feature *)game->evaluation.features)[i].weight = 0;
    game->network.file = NULL;
    return game;
}

TEST(monte_carlo_finds_the_centre_and_the_only_defence) {
    saddle_game *game = open_without_evaluation("connect4");
    saddle_opponent *opponent = open_opponent(game, 1, 0, 2);
    saddle_position *position = open_position(game, NULL);
    const saddle_advice *advice = think(opponent, position, (saddle_budget){.nodes = 600000});
    assert_string_equal(advice->method, "monte-carlo");
    assert_non_null(strchr("345", *advice->move_name));
    assert_int_equal(saddle_position_play(position, "445", NULL), SADDLE_OK);
    assert_non_null(
        strchr("36", *think(opponent, position, (saddle_budget){.level = 6})->move_name));
    saddle_position_free(position);
    saddle_opponent_free(opponent);
    saddle_game_free(game);
}

TEST(slices_give_what_one_long_search_gives) {
    static const char *const names[] = {"connect4", "othello", "kalah", "pig", "mnk:7,7,5"};
    for (size_t i = 0; i < 4 * SADDLE_LENGTH(names); i++) {
        const char *name = names[i / 4];
        saddle_game *game = i % 2 ? open_without_evaluation(name) : open_game(name);
        saddle_position *position = open_position(game, NULL);
        saddle_opponent *opponents[2] = {open_opponent(game, i, 0, 1),
                                         open_opponent(game, i, 0, 1)};
        saddle_budget budget = {
            .size = sizeof budget, .nodes = 20000 + i, .level = i / 2 % 2 ? 8 : 0};
        const saddle_advice *whole = think(opponents[0], position, budget);
        const saddle_advice *sliced = NULL;
        int slices = 0;
        assert_int_equal(saddle_think_begin(opponents[1], position, &budget, NULL), SADDLE_OK);
        for (; !sliced || !sliced->done; slices++) {
            require(saddle_think_continue(opponents[1], slices % 2 ? 1e-9 : 3e-5, &sliced, NULL) ==
                        SADDLE_OK,
                    "it failed");
            require_legal_line(position, sliced);
        }
        assert_true(slices > 2 && whole->nodes <= budget.nodes && whole->score == sliced->score);
        assert_int_equal(whole->nodes, sliced->nodes);
        assert_int_equal(whole->move, sliced->move);
        assert_int_equal(whole->line_length, sliced->line_length);
        saddle_opponent_free(opponents[0]);
        saddle_opponent_free(opponents[1]);
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

static void stop_opponent(void *opponent, int index) {
    (void)index;
    saddle_opponent_stop(opponent);
}

TEST(there_is_a_legal_move_however_soon_it_is_stopped) {
    for (int i = 0; i < 4; i++) {
        saddle_game *game = i % 2 ? open_without_evaluation("othello") : open_game("othello");
        saddle_position *position = open_position(game, "F5");
        saddle_opponent *opponent = open_opponent(game, 0, 0, 1 + i / 2);
        require_legal_line(position, think(opponent, position, (saddle_budget){.nodes = 1}));
        require_legal_line(position, think(opponent, position, (saddle_budget){.seconds = 1e-12}));

        saddle_budget endless = {.size = sizeof endless, .seconds = INFINITY};
        const saddle_advice *advice = NULL;
        thread_task stopper = {.job = stop_opponent, .context = opponent};
        assert_int_equal(saddle_think_begin(opponent, position, &endless, NULL), SADDLE_OK);
        assert_true(saddle_thread_start(&stopper));
        require(saddle_think_continue(opponent, 0, &advice, NULL) == SADDLE_OK && advice->done,
                "it went on");
        saddle_thread_join(&stopper);
        require_legal_line(position, advice);

        /* A stop while idle is forgotten. */
        saddle_opponent_stop(opponent);
        assert_int_equal(think(opponent, position, (saddle_budget){.depth = 4})->depth, 4);
        saddle_opponent_free(opponent);
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

TEST(levels_vary_their_play_and_keep_what_they_see) {
    saddle_game *game = open_game("connect4");
    saddle_position *quiet = open_position(game, "444444");
    saddle_position *winning = open_position(game, "121314");
    saddle_position *threatened = open_position(game, "12131");
    for (int level = 1; level <= BY_LEVEL(4, 7, 7); level++) {
        unsigned played = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            saddle_opponent *opponent = open_opponent(game, seed, 1 << 20, 1);
            saddle_budget budget = {.level = level};
            played |= 1U << (*think(opponent, quiet, budget)->move_name - '0');
            if (level > 1)
                assert_string_equal(think(opponent, threatened, budget)->move_name, "1");
            saddle_opponent_free(opponent);
        }
        require(bits_count(played) > 1, "level %d always plays one move", level);
    }
    for (int level = 1; level <= SADDLE_MAX_LEVEL; level++) {
        saddle_opponent *opponent = open_opponent(game, (uint64_t)level, 1 << 20, 1);
        assert_int_equal(think(opponent, winning, (saddle_budget){.level = level})->plies, 1);
        saddle_opponent_free(opponent);
    }
    saddle_position_free(quiet);
    saddle_position_free(winning);
    saddle_position_free(threatened);
    saddle_game_free(game);
}

TEST(the_transposition_table_keeps_its_entries_as_it_grows) {
    enum { ENTRIES = 20000 };
    play_tt table = {0};
    assert_true(saddle_play_tt_init(&table, 20 << 20));
    for (uint64_t i = 0; i < ENTRIES; i++) {
        play_tt_store(&table, random_mix(i + 1),
                      (play_tt_entry){PLAY_EXACT, 1, -(int)i, play_move_tag(i)});
        saddle_play_tt_grow(&table, 40 * i);
    }
    assert_int_equal(table.buckets, table.most_buckets);
    for (uint64_t i = 0; i < ENTRIES; i++) {
        assert_int_equal(play_tt_probe(&table, random_mix(i + 1)).score, -(int)i);
        assert_int_equal(play_tt_probe(&table, random_mix(i + 1 + ENTRIES)).bound, PLAY_NO_BOUND);
    }
    saddle_play_tt_release(&table);
}

/* A feature that looks the wrong way shows as a difference between mirror images. */
TEST(built_in_evaluations_add_up_and_ignore_symmetry) {
    static const char *const names[] = {"connect4",  "connect4:9x7", "othello", "othello:6",
                                        "mnk:7,7,5", "nim:3,4,4,6",  "kalah",   "pig"};
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = open_game(names[i]);
        saddle_position *position = open_position(game, NULL);
        for (uint64_t seed = i; !saddle_position_is_over(position);
             saddle_position_play_random(position, &seed, NULL, NULL)) {
            saddle_assessment *seen[2];
            saddle_position *image = NULL;
            any_state state;
            memcpy(&state, position->state, game->shape.state_size);
            if (game->rules->canonical)
                game->rules->canonical(game, position->state, &state);
            require(saddle_position_from_state(game, &state, &image, NULL) == SADDLE_OK &&
                        saddle_evaluate(position, NULL, seen, NULL) == SADDLE_OK &&
                        saddle_evaluate(image, NULL, seen + 1, NULL) == SADDLE_OK,
                    "no evaluation");
            double sum = 0;
            assert_true(seen[0]->term_count > 0);
            for (size_t term = 0; term < seen[0]->term_count; term++) {
                sum += seen[0]->terms[term]->weight * seen[0]->terms[term]->amounts[0];
                assert_true(seen[0]->terms[term]->amounts[0] == seen[1]->terms[term]->amounts[0]);
            }
            assert_true(fabs(sum - seen[0]->sums[0]) < 1e-9 &&
                        fabs(seen[0]->estimates[0] + seen[0]->estimates[1]) < 1e-9);
            saddle_assessment_free(seen[0]);
            saddle_assessment_free(seen[1]);
            saddle_position_free(image);
        }
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_depth_gives_the_value_of_a_plain_search),
        cmocka_unit_test(seeing_to_the_end_gives_the_true_score_with_any_hooks_and_threads),
        cmocka_unit_test(a_win_in_a_cyclic_game_is_found_and_finished),
        cmocka_unit_test(a_gain_in_a_cyclic_game_is_collected),
        cmocka_unit_test(monte_carlo_proves_true_values),
        cmocka_unit_test(monte_carlo_finds_the_centre_and_the_only_defence),
        cmocka_unit_test(slices_give_what_one_long_search_gives),
        cmocka_unit_test(there_is_a_legal_move_however_soon_it_is_stopped),
        cmocka_unit_test(levels_vary_their_play_and_keep_what_they_see),
        cmocka_unit_test(the_transposition_table_keeps_its_entries_as_it_grows),
        cmocka_unit_test(built_in_evaluations_add_up_and_ignore_symmetry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
