/* Games in Lua: the examples, and scripts as people write them. */
#include "support/program.h"
#include "take_away.h"

#define json_of(...) output_of(saddle(__VA_ARGS__, "--json"), 0)
#define solved(script) output_of(saddle_script(script, "solve", "--json"), 0)

TEST(every_command_works_on_every_example_with_turns) {
    static const char *const games[] = {LUA_EXAMPLE("connect4"), LUA_EXAMPLE("dots-and-boxes"),
                                        LUA_EXAMPLE("twenty-one"), LUA_EXAMPLE("coin-row"),
                                        LUA_EXAMPLE("first-to-name-5")};
    /* To classify the first takes as long as all the rest. */
    for (size_t i = (size_t)BY_LEVEL(1, 0, 0); i < SADDLE_LENGTH(games); i++) {
        require_json(json_of("check", games[i], "--games", "3"), "{'ok': true}");
        require_json(json_of("best", games[i], "--nodes", "2000", "--threads", "2"),
                     "{'game_over': false}");
        require_json(json_of("eval", games[i]), "{'to_move': 0}");
        require_json(json_of("classify", games[i]), "{'simultaneous': false, 'declared': true}");
        require_json(json_of("count", games[i], "--depth", "3", "--distinct"),
                     "{'complete': true}");
        require_json(json_of("explain", games[i], "--depth", "2"), "{'estimated': true}");
        require_json(json_of("match", games[i], "--first", "level=1", "--second", "random",
                             "--games", "2", "--opening", "0"),
                     "{'games': 2}");
        require_text(output_of(saddle("convert", games[i], "--depth", "2", "--format", "efg"), 0),
                     "EFG 2");
        require_text(
            output_of(saddle_reading("moves\n", "play", games[i], "--level", "1", "--side", "2"),
                      0),
            " plays ");
    }
}

TEST(connect4_in_lua_agrees_with_the_built_in_game) {
    require_json(json_of("count", LUA_EXAMPLE("connect4"), "--depth", "5", "--distinct"),
                 "{'leaves': 4263}");
    saddle_game *builtin = open_game("connect4");
    saddle_input *script = open_input(LUA_EXAMPLE("connect4"));
    saddle_solver *solvers[2] = {open_solver(builtin, 0, 1), open_solver(script->game, 0, 2)};
    for (uint64_t seed = 0, compared = 0; compared < (uint64_t)trial_count(40);) {
        saddle_position *positions[2] = {open_position(builtin, NULL),
                                         open_position(script->game, NULL)};
        for (int ply = 0; ply < 28 && !saddle_position_is_over(positions[0]); ply++) {
            char name[SADDLE_MOVE_NAME_SIZE];
            assert_int_equal(saddle_position_play_random(positions[0], &seed, name, NULL),
                             SADDLE_OK);
            assert_int_equal(saddle_position_play(positions[1], name, NULL), SADDLE_OK);
        }
        const saddle_verdict *expected =
            solve(solvers[0], positions[0], (saddle_solve_options){0})->verdict;
        const saddle_verdict *found =
            solve(solvers[1], positions[1], (saddle_solve_options){0})->verdict;
        assert_int_equal(found->payoff.lower, expected->payoff.lower);
        assert_int_equal(found->plies.upper, expected->plies.upper);
        compared += !saddle_position_is_over(positions[0]);
        saddle_position_free(positions[0]);
        saddle_position_free(positions[1]);
    }
    saddle_solver_free(solvers[0]);
    saddle_solver_free(solvers[1]);
    saddle_input_free(script);
    saddle_game_free(builtin);
    assert_string_equal(output_of(saddle_reading("121314 18\n4455667 x\n", "solve",
                                                 LUA_EXAMPLE("connect4"), "--batch", "-"),
                                  0),
                        "121314 1\n4455667 -1\n");
}

TEST(connect4_takes_under_80_lines) {
    assert_in_range(
        strtol(output_of(shell_run("", "wc -l <\"$1\"", LUA_EXAMPLE("connect4")), 0), NULL, 10), 1,
        79);
}

static void require_same_payoff(const char *game, const char *moves) {
    json_t *results[2] = {json_loads(json_of("solve", game, "--moves", moves), 0, NULL), NULL};
    char *tree = strdup(output_of(saddle("convert", game, "--moves", moves, "--format", "efg"), 0));
    results[1] = json_loads(output_of(saddle_reading(tree, "solve", "-", "--json"), 0), 0, NULL);
    const char *key = json_object_get(results[0], "value") ? "value" : "payoffs";
    require(json_equal(json_object_get(results[0], key), json_object_get(results[1], key)),
            "%s differs", game);
    json_decref(results[0]);
    json_decref(results[1]);
    free(tree);
}

TEST(examples_have_the_values_of_their_trees) {
    require_same_payoff(LUA_EXAMPLE("dots-and-boxes"),
                        "a1-b1 b1-c1 c1-d1 a3-b3 b3-c3 c3-d3 a1-a2 a2-a3 d1-d2 d2-d3 b1-b2 c2-c3");
    require_same_payoff(LUA_EXAMPLE("twenty-one"), "roll 9 roll 8 stand roll 12");
    require_same_payoff(LUA_EXAMPLE("coin-row"), "left left right left right");
    require_json(json_of("solve", LUA_EXAMPLE("first-to-name-5")),
                 "{'value': '0', 'proven': true, 'endless': true, 'plies': null}");
    require_json(json_of("classify", LUA_EXAMPLE("first-to-name-5")),
                 "{'finite': false, 'deterministic': true, 'sum': 'zero'}");
}

TEST(simultaneous_examples_are_solved) {
    require_json(json_of("solve", LUA_EXAMPLE("blotto"), "--one"),
                 "{'value': '4/9', 'exact': true}");
    require_json(
        json_of("classify", LUA_EXAMPLE("cournot")),
        "{'discrete': false, 'finite': true, 'simultaneous': true, 'constant_sum': false}");
    require_json(json_of("classify", LUA_EXAMPLE("racing")),
                 "{'players': 4, 'discrete': false, 'deterministic': false, 'simultaneous': true, "
                 "'finite': null}");
    require_refusal(saddle("solve", LUA_EXAMPLE("racing")), "only declares properties");
    require_refusal(saddle("best", LUA_EXAMPLE("blotto")), "use 'saddle solve'");
    require_json(
        solved("actions = {1, 2} function payoffs(a, b) return a == b and 1 / 3 * a or 0 end"),
        "{'value': '2/9'}");
    require_json(solved("actions = {1} function payoffs() return 0.1 * 3 end"),
                 "{'value': '3/10'}");
    require_json(solved("actions = {1} function payoffs() return 1e5 * 2 ^ 0.5 end"),
                 "{'exact': false}");
    require_json(solved("actions = {1} function payoffs() return math.random() end"),
                 "{'exact': false, 'approximate': true}");
    require_refusal(
        saddle_script(
            "actions = {'a', 'b'} function payoffs(a, b) return b == 'a' and 1 or nil end", "solve",
            "--json"),
        "(with the actions a, b)");
}

TEST(scripts_may_be_written_in_many_ways) {
    static const char *const scripts[] = {
        TAKE_AWAY("7"),
        "\xef\xbb\xbf#!/usr/bin/env lua\r\n" TAKE_AWAY("7.0"),
        TAKE_AWAY(
            "7") "start = {n = 7, p = 1} function play(s, m) return {n = s.n - m, p = 3 - s.p} end",
        TAKE_AWAY("7") "players = {'A', 'B'} function winner(s) return players[3 - s.p] end",
        TAKE_AWAY("7") "function moves(s) return s.n > 1 and {{take = 1}, {take = 2}} or {{take = "
                       "1}} end\n"
                       "function play(s, m) s.n, s.p, m.take = s.n - m.take, 3 - s.p, 9 end",
        "start = 'xxxxxxx1' function turn(s) return #s > 1 and tonumber(s:sub(-1)) end\n"
        "function moves(s) return #s > 2 and {'1', '2'} or {'1'} end\n"
        "function play(s, m) return s:sub(1 + m, -2) .. 3 - s:sub(-1) end function winner(s) "
        "return 3 - s end",
        TAKE_AWAY(
            "7") "function bounds(s) local sign = s.n % 3 == 0 and -1 or 1 return sign, sign end",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++) {
        require_json(solved(scripts[i]), "{'value': '1', 'plies': 5, 'best_move': '1'}");
        require_json(output_of(saddle_script(scripts[i], "best", "--json"), 0),
                     "{'plies': 5, 'best_move': '1'}");
    }
}

TEST(long_games_and_undeclared_repeats_go_to_the_graph) {
    require_json(output_of(saddle_script(TAKE_AWAY("9000"), "solve", "--outcome", "--json"), 0),
                 "{'plies': 6000, 'method': 'retrograde-analysis'}");
    require_json(solved(TAKE_AWAY("3") "repeats = false function moves(s) return {0, 1} end"),
                 "{'value': '0', 'endless': true}");
    require_json(output_of(saddle_script(TAKE_AWAY("3") "function moves(s) return {0, 1} end",
                                         "classify", "--json"),
                           0),
                 "{'finite': false}");
    require_json(solved(TAKE_AWAY("3") "function moves(s) return {0, 1} end function winner() end"),
                 "{'line': ['1', '1', '1'], 'endless': false}");
    /* The positions have no end, but the win is near. */
    require_json(solved(TAKE_AWAY("2") "repeats = true function moves(s) return {-1, s.n} end"),
                 "{'plies': 1}");
}

TEST(states_may_outgrow_their_keys) {
    require_json(solved(TAKE_AWAY("40") "function play(s, m) s.n, s.p = s.n - m, 3 - s.p\n"
                                        "s.run = m == 1 and s.run ~= false and s.n > 10 and (s.run "
                                        "or '') .. ('x'):rep(20) end"),
                 "{'value': '1', 'plies': 27}");
}

#define ONE_ROLL(outcomes)                                                                         \
    "start = {} function turn(s) return not s.roll and 'chance' end function moves() end\n"        \
    "function play(s, m) s.roll = m end function margin(s) return s.roll end\n"                    \
    "function outcomes() return " outcomes " end"

TEST(odds_may_be_given_in_many_ways) {
    require_json(solved(ONE_ROLL("{1, 4}, {2, 1}")), "{'value': '2'}");
    require_json(
        output_of(
            saddle_script(
                ONE_ROLL(
                    "{0, 1}, {999, 1}") "\nstart = {first = true} function moves() return {0} end\n"
                                        "function turn(s) return s.first and 1 or not s.roll and "
                                        "'chance' end\n"
                                        "function play(s, m) s.roll, s.first = not s.first and m, "
                                        "nil end",
                "best", "--json"),
            0),
        "{'score': 0.001, 'estimated': false}");
    require_json(solved(ONE_ROLL("{1, 4, 1}")), "{'value': '2'}");
    require_json(solved(ONE_ROLL("{1, 4, 9}, {2 / 3, 1 / 3, 0}")), "{'value': '2'}");
    require_json(solved(ONE_ROLL("{0, -1}, {0.9, 0.1}")), "{'value': '-1/10', 'exact': true}");
    require_refusal(saddle_script(ONE_ROLL("{1, 2}, {1}"), "solve", "--json"), "odds");
}

TEST(an_error_gives_its_line_and_the_moves_that_led_there) {
    static const char script[] =
        TAKE_AWAY("9") "function move_name(s, m) return ('x'):rep(m) .. s.n end\n"
                       "function play(s, m)\n"
                       "  if s.n == 5 and s.p == 1 and m == 2 then return s.missing.field end\n"
                       "  s.n, s.p = s.n - m, 3 - s.p end";
    static const char *const commands[] = {"solve", "best", "count", "explain"};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++)
        require_refusal(saddle_script(script, commands[i], "--moves", "xx9 xx7", "--threads", "2"),
                        "standard input:8: attempt to index a nil value (field 'missing') (after "
                        "the moves \"xx9 xx7\", on the move xx5)");
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"", "describes no game"},
        {"function start(", "input:1:"},
        {"return 3", "must return a table"},
        {TAKE_AWAY("3") "moves = nil", "moves is missing"},
        {TAKE_AWAY("3") "margin = winner", "exactly one of winner"},
        {TAKE_AWAY("3") "function _G:moves(s) end", "input:6: moves takes no self"},
        {TAKE_AWAY("3") "function turn(s) return 0 end",
         "input:6: turn must give a player from 1 to 2"},
        {TAKE_AWAY("3") "function turn(s) return 'chance' end", "no function outcomes"},
        {TAKE_AWAY("3") "function moves(s) end",
         "moves must return a list, not nil (at the start)"},
        {TAKE_AWAY("3") "function moves(s) return {[1] = 1, [3] = 2} end", "no gaps"},
        {TAKE_AWAY("3") "function moves(s) return {[0] = 1, 2} end", "no gaps"},
        {TAKE_AWAY("3") "winner = nil function payoff() end", "did you mean payoffs?"},
        {TAKE_AWAY("3") "function play(s, m) return true end", "play must change its table"},
        {TAKE_AWAY("3") "function play(s, m) s.f = function() return m end end",
         "input:6: play gave a state that holds a function that was made during play"},
        {TAKE_AWAY("3") "function play(s, m) s.f = print end", "a function"},
        {TAKE_AWAY("3") "function play(s, m) for i = 1, 1000 do s.t = {s.t} end end",
         "nested over 1,000 deep"},
        {TAKE_AWAY("3") "function play(s, m) s.text = ('x'):rep(2e5) end", "state_bytes"},
        {TAKE_AWAY("3") "winner = nil function margin() return math.pi end", "whole numbers"},
        {TAKE_AWAY("3") "weights = {a = 1} function features() return {b = 1} end",
         "'b', which is not in weights"},
        {TAKE_AWAY("3") "weights = {a = 1} function features() return {a = 0 / 0} end",
         "not a finite number"},
        {TAKE_AWAY("3") "properties = {random = true}", "cannot have random"},
        {TAKE_AWAY("3") "players = 9", "from 1 to 8"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(saddle_script(cases[i][0], "best", "--nodes", "100"), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_works_on_every_example_with_turns),
        cmocka_unit_test(connect4_in_lua_agrees_with_the_built_in_game),
        cmocka_unit_test(connect4_takes_under_80_lines),
        cmocka_unit_test(examples_have_the_values_of_their_trees),
        cmocka_unit_test(simultaneous_examples_are_solved),
        cmocka_unit_test(scripts_may_be_written_in_many_ways),
        cmocka_unit_test(long_games_and_undeclared_repeats_go_to_the_graph),
        cmocka_unit_test(states_may_outgrow_their_keys),
        cmocka_unit_test(odds_may_be_given_in_many_ways),
        cmocka_unit_test(an_error_gives_its_line_and_the_moves_that_led_there),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
