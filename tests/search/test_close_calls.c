/* Decisions that floating point cannot make: leads far below rounding, and true ties. */
#include "search/graph/bisimulation.h"
#include "search/graph/exact/exact_solver.h"
#include "search/graph/explore.h"
#include "search/graph/value_iteration.h"
#include "support/graph_game.h"
#include "support/program.h"
#include <flint/fmpq.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpq_vec.h>
#include <flint/fmpz_mat.h>

enum { NODES = 9 };

/* The first player's payoff from each node when everyone's choices are fixed. */
static void value_choices(const graph_game *made, const int *choices, fmpq *values) {
    bool ends[NODES] = {0};
    for (int pass = 0; pass < NODES; pass++) {
        for (int index = 0; index < NODES; index++) {
            const game_node *node = &made->nodes[index];
            ends[index] |= node->turn == SADDLE_GAME_OVER;
            for (int i = 0; i < node->branches; i++)
                ends[index] |= (node->turn < 0 || i == choices[index]) && ends[node->next[i]];
        }
    }
    fmpz_mat_t steps;
    fmpz_mat_t pays;
    fmpq_mat_t solved;
    fmpz_mat_init(steps, NODES, NODES);
    fmpz_mat_init(pays, NODES, 1);
    fmpq_mat_init(solved, NODES, 1);
    for (int index = 0; index < NODES; index++) {
        const game_node *node = &made->nodes[index];
        fmpz *own = fmpz_mat_entry(steps, index, index);
        bool stops = node->turn == SADDLE_GAME_OVER || !ends[index];
        fmpz_set_si(own, stops);
        fmpz_set_si(fmpz_mat_entry(pays, index, 0), stops && ends[index] ? node->payoffs[0] : 0);
        for (int i = 0; i < node->branches && !stops; i++) {
            ulong weight = (ulong)(node->turn < 0 ? node->weights[i] : i == choices[index]);
            fmpz *next = fmpz_mat_entry(steps, index, node->next[i]);
            fmpz_add_ui(own, own, weight);
            fmpz_sub_ui(next, next, weight);
        }
    }
    assert_true(fmpq_mat_solve_fmpz_mat(solved, steps, pays));
    for (int index = 0; index < NODES; index++)
        fmpq_set(values + index, fmpq_mat_entry(solved, index, 0));
    fmpz_mat_clear(steps);
    fmpz_mat_clear(pays);
    fmpq_mat_clear(solved);
}

/* What the first player gets when `player` replies as well as possible to the other's choices. */
static fmpq *best_reply(const graph_game *made, const int *fixed, int player) {
    fmpq *best = _fmpq_vec_init(NODES);
    fmpq *found = _fmpq_vec_init(NODES);
    int choices[NODES];
    for (int index = 0; index < NODES; index++)
        choices[index] = made->nodes[index].turn == player ? 0 : fixed[index];
    value_choices(made, choices, best);
    for (int index = 0; index < NODES; index++) {
        if (made->nodes[index].turn != player ||
            (choices[index] = (choices[index] + 1) % made->nodes[index].branches) == 0)
            continue;
        value_choices(made, choices, found);
        for (int node = 0; node < NODES; node++)
            if ((player ? -1 : 1) * fmpq_cmp(found + node, best + node) > 0)
                fmpq_set(best + node, found + node);
        index = -1;
    }
    _fmpq_vec_clear(found, NODES);
    return best;
}

static void require_payoff(const saddle_verdict *verdict, int player, const fmpq *expected) {
    saddle_amount amount = verdict->payoffs[player];
    double near = fmpq_get_d(expected);
    assert_true(amount.lower <= near && near <= amount.upper);
    fmpq *given = _fmpq_vec_init(1);
    if (verdict->long_payoffs)
        fmpq_set_str(given, verdict->long_payoffs[player], 10);
    else if (amount.denominator)
        fmpq_set_si(given, amount.numerator, (ulong)amount.denominator);
    assert_true(fmpq_equal(given, expected) || (!verdict->long_payoffs && !amount.denominator));
    _fmpq_vec_clear(given, 1);
}

/* Neither player can gain by leaving the moves that were called best, so those are. */
TEST(best_moves_in_cycles_are_exactly_best) {
    for (int seed = 0; seed < trial_count(1500); seed++) {
        graph_game *made = graph_game_of_close_calls(
            (graph_kind){.cyclic_nodes = NODES, .chance = true, .players = seed % 4 ? 2 : 1},
            (uint64_t)seed);
        saddle_solver *solver = open_solver(made->game, 0, 1);
        int choices[NODES] = {0};
        for (int node = 0; node < NODES; node++) {
            saddle_position *position = graph_game_position(made, node);
            const saddle_solution *solution = solve(solver, position, (saddle_solve_options){0});
            require(solution->complete && !solution->too_close, "seed %d is not proven", seed);
            choices[node] = solution->verdict->move_name ? *solution->verdict->move_name - '0' : 0;
            saddle_position_free(position);
        }
        fmpq *most = best_reply(made, choices, 0);
        fmpq *least = best_reply(made, choices, 1);
        for (int node = 0; node < NODES; node++) {
            require(fmpq_equal(most + node, least + node), "seed %d, node %d", seed, node);
            saddle_position *position = graph_game_position(made, node);
            require_payoff(solve(solver, position, (saddle_solve_options){0})->verdict, 0,
                           most + node);
            saddle_position_free(position);
        }
        _fmpq_vec_clear(most, NODES);
        _fmpq_vec_clear(least, NODES);
        saddle_solver_free(solver);
        graph_game_free(made);
    }
}

TEST(bisimilar_positions_have_equal_values) {
    int twins = 0;
    for (int seed = 0; seed < trial_count(1000); seed++) {
        graph_game *made = graph_game_of_close_calls(
            (graph_kind){.cyclic_nodes = NODES, .chance = true}, (uint64_t)seed);
        /* One node copies another, perhaps with other odds. */
        made->nodes[1] = made->nodes[2];
        made->nodes[1].weights[1] += seed % 2;
        saddle_watch watch = {0};
        saddle_graph graph = {.game = made->game, .memory = SIZE_MAX, .watch = &watch};
        assert_int_equal(saddle_graph_begin(&graph, &(int){0}), GRAPH_DONE);
        assert_int_equal(saddle_graph_explore(&graph, SIZE_MAX), GRAPH_DONE);
        assert_int_equal(saddle_graph_value_iteration(&graph), GRAPH_DONE);
        assert_int_equal(saddle_graph_find_bisimulation(&graph), GRAPH_DONE);
        for (graph_node node = 0; node < graph.count; node++) {
            assert_int_equal(saddle_graph_solve_exactly(&graph, node), GRAPH_DONE);
            assert_int_equal(saddle_graph_compare_exactly(&graph, node, graph.bisimilar[node], 0),
                             0);
            twins += graph.bisimilar[node] != node && graph_turn(&graph, node) != SADDLE_GAME_OVER;
        }
        saddle_graph_release(&graph);
        graph_game_free(made);
    }
    assert_true(twins > trial_count(1000) / 10);
}

static json_t *solved_as_tree(const saddle_position *position) {
    saddle_tree *tree = NULL;
    saddle_tree_solution *solution = NULL;
    saddle_error error;
    capture text;
    assert_int_equal(saddle_unfold(position, NULL, &tree, &error), SADDLE_OK);
    assert_int_equal(saddle_tree_solve(tree, &solution, &error), SADDLE_OK);
    saddle_status status = saddle_tree_solution_write(solution, SADDLE_FORMAT_JSON, false,
                                                      capture_start(&text), &error);
    saddle_tree_solution_free(solution);
    saddle_tree_free(tree);
    return parse_and_free(capture_end(&text, status, &error));
}

static const char *text_at(const json_t *list, size_t index) {
    return json_string_value(json_array_get(list, index));
}

TEST(payoffs_and_ties_match_those_of_the_unfolded_tree) {
    int with_several = 0;
    for (int seed = 0; seed < trial_count(900); seed++) {
        size_t players = 1 + (size_t)seed % 3;
        graph_game *made = graph_game_of_close_calls((graph_kind){.layers = 4 + seed / 3 % 3,
                                                                  .chance = true,
                                                                  .players = (int)players,
                                                                  .general_sum = seed / 9 % 3},
                                                     (uint64_t)seed);
        saddle_solver *solver = open_solver(made->game, 0, 1);
        saddle_position *position = graph_game_position(made, 0);
        const saddle_solution *solution = solve(solver, position, (saddle_solve_options){0});
        json_t *tree = solved_as_tree(position);
        require(solution->complete && solution->ties, "seed %d is not proven", seed);
        fmpq *payoff = _fmpq_vec_init(1);
        for (size_t player = 0; player < players; player++) {
            fmpq_set_str(payoff, text_at(json_object_get(tree, "payoffs"), player), 10);
            require_payoff(solution->verdict, (int)player, payoff);
        }
        _fmpq_vec_clear(payoff, 1);
        const saddle_ties *ties = solution->ties;
        const json_t *all = json_object_get(tree, "all_payoffs");
        assert_int_equal(ties->unique, json_is_true(json_object_get(tree, "unique")));
        assert_true(ties->unique || ties->move_count > 1);
        bool are_listed = json_is_array(all) && ties->outcome_count > 0;
        assert_true(!are_listed || ties->outcome_count == json_array_size(all));
        for (size_t i = 0; are_listed && ties->outcomes && i < ties->outcome_count * players; i++)
            assert_string_equal(ties->outcomes[i],
                                text_at(json_array_get(all, i / players), i % players));
        with_several += are_listed && ties->outcomes;
        json_decref(tree);
        saddle_position_free(position);
        saddle_solver_free(solver);
        graph_game_free(made);
    }
    assert_true(with_several > trial_count(900) / 10);
}

/* "gamble" pays 1 unless it rolls so many sixes running. */
#define GAMBLE(sixes)                                                                              \
    "start = {at = 'root', n = 0} function moves() return {'safe', 'gamble'} end\n"                \
    "function turn(s) return s.at == 'root' and 1 or s.at == 'gamble' and s.n < " sixes            \
    " and 'chance' or nil end\n"                                                                   \
    "function outcomes() return {'miss', 'six'}, {5, 1} end\n"                                     \
    "function play(s, m) if m == 'six' then s.n = s.n + 1 else s.at = m end end\n"
#define PAYS(prize)                                                                                \
    "function payoffs(s) return s.at == 'safe' and {1, 0} or {s.at == 'miss' and 1 or " prize      \
    ", 100} end\n"
#define MARGIN(prize) "function margin(s) return s.at == 'gamble' and " prize " or 1 end\n"
#define MAY_WAIT "function moves() return {'root', 'safe', 'gamble'} end\n"

static const char *solved(const char *script) {
    return output_of(saddle_script(script, "solve", "--json"), 0);
}

TEST(a_lead_below_rounding_decides) {
    require_json(solved(GAMBLE("25") PAYS("2")),
                 "{'best_move': 'gamble', 'proven': true, 'exact': true, 'unique': true, "
                 "'payoffs': ['28430288029929701377/28430288029929701376', '100']}");
    require_text(output_of(saddle_script(GAMBLE("25") PAYS("2"), "solve", "--all-moves"), 0),
                 "Player 1 can expect about 1\n");
    require_json(solved(GAMBLE("25") PAYS("0")), "{'payoffs': ['1', '0'], 'unique': true}");
    require_json(solved(GAMBLE("25") PAYS("1")),
                 "{'proven': true, 'all_payoffs': [['1', '0'], ['1', '100']]}");
    /* This lead is below the least double, and too long to print. */
    require_json(solved(GAMBLE("500") PAYS("2")), "{'best_move': 'gamble', 'exact': false}");
    require_json(solved(GAMBLE("25") MARGIN("2")), "{'best_move': 'gamble'}");
    require_json(solved(GAMBLE("25") MARGIN("2") MAY_WAIT),
                 "{'best_move': 'gamble', 'method': 'value-iteration', 'too_close': false}");
    require_json(solved(GAMBLE("25") MARGIN("0") MAY_WAIT), "{'best_move': 'safe', 'value': '1'}");
    require_json(solved(GAMBLE("25") PAYS("2") "repeats = true"),
                 "{'best_move': 'gamble', 'exact': true, 'method': 'backward-induction'}");
}

TEST(an_unlikely_way_out_of_a_cycle_is_taken_in_the_end) {
    require_json(solved(GAMBLE("25")
                            MARGIN("7") "function play(s, m) s.n = m == 'six' and s.n + "
                                        "1 or 0; s.at = m == 'safe' and m or 'gamble' end"),
                 "{'best_move': 'gamble', 'value': '7', 'exact': true}");
}

#define LONG_ODDS "function outcomes() return {'miss', 'six'}, {2000000010, 1} end\n"

TEST(what_cannot_be_decided_is_not_proven) {
    if (current_level() == LIGHT && is_slow_build())
        skip();
    require_json(output_of(saddle_script(GAMBLE("900") LONG_ODDS PAYS("2"), "solve", "--memory",
                                         "1M", "--json"),
                           3),
                 "{'proven': false, 'exact': false, 'best_move': null, 'payoffs': null}");
    require_json(output_of(saddle_script(GAMBLE("900") LONG_ODDS MARGIN("2"), "solve", "--memory",
                                         "1M", "--json"),
                           3),
                 "{'too_close': true, 'proven': false, 'exact': false}");
}

/* A walker on a square who slips half the time, from one corner to the far one. */
#define WALKER(size, fall)                                                                         \
    "players = 1 start = {x = 1, y = 1} local N = " size "\n"                                      \
    "local ways = {e = {1, 0}, n = {0, 1}, w = {-1, 0}, s = {0, -1}}\n"                            \
    "function moves() return {'e', 'n', 'w', 's'} end\n"                                           \
    "function outcomes(s) return {s.aim, 'e', 'n', 'w', 's'}, {4, 1, 1, 1, 1} end\n"               \
    "function turn(s) return s.aim and 'chance' or s.x + s.y < 2 * N and not (" fall               \
    ") and 1 end\n"                                                                                \
    "local function on(at) return math.max(1, math.min(N, at)) end\n"                              \
    "function play(s, m) if not s.aim then s.aim = m return end\n"                                 \
    "  s.x, s.y, s.aim = on(s.x + ways[m][1]), on(s.y + ways[m][2]), nil end\n"                    \
    "function payoffs(s) return {s.x + s.y == 2 * N and 1 or 0} end"

TEST(true_ties_in_a_large_cycle_stay_proven) {
    require_json(solved(WALKER("12", "false")),
                 "{'proven': true, 'payoffs': ['1'], 'exact': true}");
}

TEST(true_ties_stay_proven_without_exact_values) {
    if (current_level() == LIGHT)
        skip();
    /* With so little memory, only its symmetry can show that east and north tie. */
    static const char with_holes[] = WALKER("16", "s.x % 3 == 0 and s.y % 3 == 0");
    require_json(output_of(saddle_script(with_holes, "solve", "--json", "--memory", "400K",
                                         "--moves", "e e e e e e n n n n n n"),
                           0),
                 "{'proven': true, 'too_close': false, 'exact': false, 'unique': false}");
    /* In the corner, every move is as good, and no symmetry says so. */
    require_json(solved(WALKER("20", "s.x % 3 == 0 and s.y % 3 == 0")),
                 "{'proven': true, 'too_close': true, 'exact': false}");
}

#define ENTRY(payoffs)                                                                             \
    "start = {h = ''} function play(s, m) s.h = m end\n"                                           \
    "function turn(s) return s.h == '' and 1 or s.h == 'in' and 2 or nil end\n"                    \
    "function moves(s) return s.h == '' and {'out', 'in'} or {'fight', 'share'} end\n"             \
    "function payoffs(s) return ({" payoffs "})[s.h] end"

TEST(ties_are_reported_as_for_a_tree) {
    static const char tied[] = ENTRY("out = {1, 1}, fight = {0, 0}, share = {5, 0}");
    require_json(solved(tied), "{'unique': false, 'all_payoffs': [['1', '1'], ['5', '0']], 'tie': "
                               "{'after': ['in'], 'player': 1, 'moves': ['fight', 'share']}}");
    require_json(output_of(saddle_script(tied, "solve", "--outcome", "--json"), 0),
                 "{'unique': false, 'all_payoffs': [['1', '1'], ['5', '0']]}");
    require_text(output_of(saddle_script(tied, "solve", "--all-moves"), 0),
                 "After in, Player 2 has tied moves: fight, share.\nTies allow other "
                 "subgame-perfect equilibria.\nThe pure ones pay:\n  (1, 1)\n  (5, 0)\n");
    require_json(solved(ENTRY("out = {1, 1}, fight = {0, 0}, share = {5, 1}")),
                 "{'unique': true, 'all_payoffs': [['5', '1']], 'tie': null}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_moves_in_cycles_are_exactly_best),
        cmocka_unit_test(payoffs_and_ties_match_those_of_the_unfolded_tree),
        cmocka_unit_test(a_lead_below_rounding_decides),
        cmocka_unit_test(an_unlikely_way_out_of_a_cycle_is_taken_in_the_end),
        cmocka_unit_test(what_cannot_be_decided_is_not_proven),
        cmocka_unit_test(true_ties_in_a_large_cycle_stay_proven),
        cmocka_unit_test(true_ties_stay_proven_without_exact_values),
        cmocka_unit_test(bisimilar_positions_have_equal_values),
        cmocka_unit_test(ties_are_reported_as_for_a_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
