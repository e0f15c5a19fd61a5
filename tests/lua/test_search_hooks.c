/* A script's saddle_hooks: they save work, change no proof, and are never taken by accident. */
#include "lua/rules/hook_numbers.h"
#include "support/program.h"
#include "take_away.h"

#define STICKS TAKE_AWAY("14")
#define SELECTIVE(members)                                                                         \
    STICKS "weights = {a = 1} function features(s, p) return {a = s.p == p} end "                  \
           "saddle_hooks = {selective = true, " members "}"

static saddle_position *late_position(const saddle_game *game, uint64_t seed, int plies) {
    saddle_position *position = open_position(game, NULL);
    for (int ply = 0; ply < plies && !saddle_position_is_over(position); ply++)
        play_random_move(position, &seed);
    return position;
}

TEST(rank_and_candidates_prove_the_same_in_fewer_nodes) {
    saddle_input *input = open_input(LUA_EXAMPLE("breakthrough"));
    const saddle_rules *all = input->game->rules;
    const unsigned hooks[] = {WITH_KEY, WITH_KEY | WITH_CANDIDATES, ALL_HOOKS};
    uint64_t nodes[SADDLE_LENGTH(hooks)] = {0};
    for (int seed = 0; seed < BY_LEVEL(10, 10, 200); seed++) {
        saddle_verdict plain = {0};
        for (size_t i = 0; i < SADDLE_LENGTH(hooks); i++) {
            saddle_rules rules = rules_with_hooks(*all, hooks[i]);
            input->game->rules = &rules;
            saddle_position *position = late_position(input->game, (uint64_t)seed, 20);
            saddle_solver *solver = open_solver(input->game, 0, 1);
            const saddle_solution *found =
                solve(solver, position, (saddle_solve_options){.depth = 5, .skip_line = true});
            plain = i ? plain : *found->verdict;
            bool is_won = plain.plies.upper >= 0 && plain.plies.upper <= 5;
            assert_int_equal(found->verdict->plies.upper >= 0 && found->verdict->plies.upper <= 5,
                             is_won);
            assert_true(!is_won || found->verdict->plies.upper == plain.plies.upper);
            assert_true(!is_won || found->verdict->payoff.lower == plain.payoff.lower);
            nodes[i] += found->nodes;
            saddle_solver_free(solver);
            saddle_position_free(position);
        }
    }
    /* One position alone need not gain. */
    assert_true(nodes[1] < nodes[0] && nodes[2] < nodes[1]);
    input->game->rules = all;
    saddle_input_free(input);
}

TEST(selective_play_looks_deeper) {
    saddle_input *input = open_input(LUA_EXAMPLE("breakthrough"));
    saddle_position *start = open_position(input->game, NULL);
    int depths[2];
    for (int i = 0; i < 2; i++) {
        saddle_opponent *opponent = open_opponent(input->game, 1, 0, 1);
        const saddle_advice *advice =
            think(opponent, start, (saddle_budget){.nodes = 5000, .without = i ? NULL : "all"});
        require_legal_line(start, advice);
        depths[i] = advice->depth;
        saddle_opponent_free(opponent);
    }
    assert_true(depths[1] > depths[0]);
    saddle_position_free(start);
    saddle_input_free(input);
    require_json(
        output_of(saddle("check", LUA_EXAMPLE("breakthrough"), "--games", "2", "--json"), 0),
        "{'ok': true}");
}

TEST(an_ending_is_told) {
    const char *script = STICKS "saddle_hooks = {ending = function(s) "
                                "return s.p == 2 and 'the last\\nstick' or nil end}";
    require_text(output_of(saddle_script(script, "solve", "--moves", "2222222"), 0),
                 "Player 1 has won by the last stick.");
    require_json(output_of(saddle_script(script, "solve", "--moves", "22222211", "--json"), 0),
                 "{'game_over': true, 'ending': null}");
}

TEST(helpers_with_the_names_of_hooks_are_left_alone) {
    const char *script = STICKS "function candidates() return {1} end rank = {} pass = 'pass' "
                                "selective = true search = {candidates = candidates} ending = 3";
    double nodes = json_number_in(output_of(saddle_script(STICKS, "solve", "--json"), 0), "nodes");
    const run_result *run = saddle_script(script, "solve", "--json");
    require_json(output_of(run, 0), "{'value': '1', 'best_move': '2'}");
    assert_true(json_number_in(run->out, "nodes") == nodes);
    assert_string_equal(run->err, "");
}

TEST(check_points_out_a_hook_that_stands_elsewhere) {
    static const char *const cases[][2] = {
        {STICKS "-- The rank of a move.\nfunction rank() end", "rank is never used"},
        {STICKS "search = {candidates = print}", "candidates is never used"},
        {STICKS "selective = true", "selective is never used"},
        {STICKS "function rank() end function draw() return rank() or '' end", NULL},
        {STICKS "hooks = {rank = function() end} saddle_hooks = hooks", NULL},
        {STICKS "pass = 0", NULL},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        const char *report = output_of(saddle_script(cases[i][0], "check", "--games", "1"), 0);
        if (cases[i][1])
            require_text(report, cases[i][1]);
        else
            assert_null(strstr(report, "warning"));
    }
}

TEST(hooks_may_be_written_in_many_ways) {
    static const char *const scripts[] = {
        STICKS "saddle_hooks = {}",
        STICKS "saddle_hooks = {candidates = function() end, rank = function() end}",
        STICKS "saddle_hooks = {candidates = function() return {} end}",
        STICKS "saddle_hooks = {rank = function(s, m) return (s.n - m) % 3 == 0 end}",
        STICKS "saddle_hooks = {selective = false, gain = error}",
        STICKS "up, down = {1}, {2} function moves(s) return {up, s.n > 1 and down or nil} end "
               "function play(s, m) s.n, s.p = s.n - m[1], 3 - s.p end "
               "saddle_hooks = {rank = function(s, m) assert(m == up or m == down) end}",
        SELECTIVE("pass = function(s) return {n = s.n, p = 3 - s.p} end"),
        SELECTIVE("pass = function(s) s.p = 3 - s.p return s.n > 99 end"),
        SELECTIVE("threatened = function(s) return assert(s.n > 0) and s.n < 3 end"),
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++) {
        require_json(output_of(saddle_script(scripts[i], "solve", "--json"), 0),
                     "{'value': '1', 'plies': 9}");
        output_of(saddle_script(scripts[i], "best", "--nodes", "500", "--threads", "2"), 0);
        output_of(saddle_script(scripts[i], "check", "--games", "5"), 0);
    }
}

TEST(a_table_that_makes_no_sense_is_refused) {
    static const char *const cases[][2] = {
        {STICKS "saddle_hooks = true", "saddle_hooks must be a table"},
        {STICKS "saddle_hooks = {margin = 1}", "saddle_hooks cannot have margin"},
        {STICKS "saddle_hooks = {print}", "saddle_hooks cannot have 1"},
        {STICKS "saddle_hooks = {rank = 1}", "rank must be a function"},
        {STICKS "saddle_hooks = {gain = print}", "add selective = true"},
        {STICKS "saddle_hooks = {selective = true}", "needs features"},
        {STICKS "saddle_hooks = {rank = print} outcomes = print", "no outcomes of chance"},
        {STICKS "saddle_hooks = {candidates = print} threefold_repetition = true",
         "cannot go with bounds or candidates"},
        {SELECTIVE("futility_margin = -1"), "futility_margin must be a number above 0"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(saddle_script(cases[i][0], "solve", "--json"), cases[i][1]);
}

TEST(check_finds_the_faults_of_each_hook) {
    static const char *const cases[][2] = {
        {SELECTIVE("candidates = function() return {1} end"), "false-candidates"},
        {SELECTIVE("candidates = function() return {3} end"), "not among the legal moves"},
        {SELECTIVE("rank = function() return 'high' end"), "input:6: rank must give a number"},
        {SELECTIVE("rank = function(s) s.n = 1 end"), "rank changed the state"},
        {SELECTIVE("gain = function() return -1 end"), "gain must give a number of at least 0"},
        {SELECTIVE("exchange = function() return true end"), "exchange must give a number"},
        {SELECTIVE("threatened = function(s) s.p = 0 end"), "threatened changed the state"},
        {SELECTIVE("pass = function() end"), "pass must give the turn to the other player"},
        {SELECTIVE("ending = function() return {} end"), "ending must return nil, or a string"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        const run_result *run = saddle_script(cases[i][0], "check", "--games", "10");
        assert_int_not_equal(run->status, 0);
        require_text(run->out, cases[i][1]);
    }
}

TEST(numbers_keep_their_order_and_their_range) {
    const double ranks[] = {-INFINITY, -1e9, -1,       -0.001,   0,   0.001,
                            0.5,       1,    16777215, 16777216, 1e30};
    for (size_t i = 1; i < SADDLE_LENGTH(ranks); i++)
        assert_true(hook_rank(ranks[i - 1]) < hook_rank(ranks[i]));
    assert_int_equal(hook_gain(0, 2), 0);
    assert_int_equal(hook_gain(1e-9, 2), 1);
    assert_int_equal(hook_gain(3, 2), 150);
    assert_int_equal(hook_gain(INFINITY, 0), 10000);
    assert_true(hook_exchange(-0.6, 0.6, -100) && !hook_exchange(-0.6, 0.6, -99));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rank_and_candidates_prove_the_same_in_fewer_nodes),
        cmocka_unit_test(selective_play_looks_deeper),
        cmocka_unit_test(an_ending_is_told),
        cmocka_unit_test(helpers_with_the_names_of_hooks_are_left_alone),
        cmocka_unit_test(check_points_out_a_hook_that_stands_elsewhere),
        cmocka_unit_test(hooks_may_be_written_in_many_ways),
        cmocka_unit_test(a_table_that_makes_no_sense_is_refused),
        cmocka_unit_test(check_finds_the_faults_of_each_hook),
        cmocka_unit_test(numbers_keep_their_order_and_their_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
