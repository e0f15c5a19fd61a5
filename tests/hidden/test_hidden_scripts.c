/* Scripts with views and joint turns, from the command line. */
#include "support/folder.h"
#include "support/requests.h"
#include <math.h>
#include <sys/resource.h>

#define KUHN LUA_EXAMPLE("hidden/kuhn")
#define LEDUC LUA_EXAMPLE("hidden/leduc")

/* An example with one of its constants changed. */
static const char *variant(const char *example, const char *edits) {
    char script[512];
    snprintf(script, sizeof script, "sed -E '%s' \"$1\" >game.lua", edits);
    output_of(shell_run("", script, example), 0);
    return "game.lua";
}

static double number_at(const json_t *text) {
    char *rest = NULL;
    double number = strtod(json_string_value(text), &rest);
    return *rest == '/' ? number / strtod(rest + 1, NULL) : number;
}

static void require_bounds(json_t *solution, double value, double width) {
    const json_t *bounds = json_object_get(solution, "value_bounds");
    double low = number_at(json_array_get(bounds, 0));
    double high = number_at(json_array_get(bounds, 1));
    require(low <= value + 1e-12 && value - 1e-12 <= high && high - low <= width,
            "%.12f to %.12f, for %.12f", low, high, value);
    json_decref(solution);
}

TEST(the_examples_have_their_published_values) {
    require_json(output_of(saddle("solve", KUHN, "--json"), 0),
                 "{'value': '-1/18', 'exact': true, 'information_set_count': 12}");
    require_bounds(request_json("solve", LEDUC, "gap", "0"), -0.085606424078, 0);
    require_bounds(request_json("solve", LEDUC, "gap", "2e-4"), -0.085606424078, 2e-4);
    require_bounds(request_json("solve", LEDUC, "gap", "2e-4", "threads", "2"), -0.085606424078,
                   2e-4);
    require_bounds(request_json("solve", variant(LUA_EXAMPLE("hidden/goofspiel"),
                                                 "s/^(local CARDS =) 6/\\1 4/")),
                   0, 0);
}

TEST(the_large_examples_have_their_published_values) {
    if (current_level() == LIGHT)
        skip();
    require_bounds(request_json("solve", LUA_EXAMPLE("hidden/liars-dice")), -7.0 / 258, 1e-4);
    require_bounds(
        request_json("solve", LUA_EXAMPLE("hidden/goofspiel"), "gap", "0.01", "threads", "2"), 0,
        0.01);
}

TEST(compiled_views_are_the_interpreted_ones) {
    const char *games[] = {KUHN, LEDUC,
                           variant(LUA_EXAMPLE("hidden/goofspiel"), "s/^(local CARDS =) 6/\\1 4/")};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        output_of(saddle("solve", games[i], "--compile", "on", "--out", "on.csv"), 0);
        output_of(saddle("solve", games[i], "--compile", "off", "--out", "off.csv"), 0);
        output_of(shell("cmp on.csv off.csv"), 0);
    }
}

TEST(open_bids_are_solved_position_by_position) {
    const char *game = variant(LUA_EXAMPLE("hidden/goofspiel"),
                               "s/^(local CARDS =) 6/\\1 4/; s/^(local SEALED =) true/\\1 false/");
    require_json(output_of(saddle("solve", game, "--json"), 0),
                 "{'method': 'stage-games', 'exact': true, 'value': '0'}");
    json_t *by_stages = request_json("solve", game, "moves", "1 4");
    output_of(saddle("convert", game, "--moves", "1 4", "--out", "rest.efg"), 0);
    json_t *by_tree = request_json("solve", "rest.efg");
    assert_true(json_equal(json_object_get(by_stages, "value"), json_object_get(by_tree, "value")));
    json_decref(by_stages);
    json_decref(by_tree);
}

/* After two tails they play again half the time, so v is the value of [[2, -1], [-1, v / 2]]. */
TEST(a_joint_turn_may_repeat) {
    const char *game = file_with(
        "again.lua", "local RESULTS = {hh = 2, ht = -1, th = -1, tt = 'toss', stop = 0}\n"
                     "return {start = {}, repeats = true,\n"
                     "turn = function(s) return not s.won and {1, 2} or s.won == 'toss' and "
                     "'chance' or nil end,\n"
                     "moves = function() return {'h', 't'} end,\n"
                     "outcomes = function() return {'stop', 'again'} end,\n"
                     "play = function(s, m) s.won = RESULTS[s.won and m or m[1] .. m[2]] end,\n"
                     "margin = function(s) return s.won end}");
    require_bounds(request_json("solve", game), sqrt(7) - 3, 1e-9);
}

TEST(the_other_commands_take_them) {
    require_json(output_of(saddle("classify", KUHN, "--json"), 0),
                 "{'perfect_information': false, 'perfect_recall': true, 'deterministic': false, "
                 "'constant_sum': true, 'method': 'sequence-form'}");
    require_json(output_of(saddle("count", KUHN, "--json"), 0), "{'leaves': 30}");
    require_text(output_of(saddle("explain", KUHN), 0), "-1/18");
    output_of(saddle("convert", LEDUC, "--out", "leduc.efg"), 0);
    require_bounds(request_json("solve", "leduc.efg"), -0.085606424078, 0);
    output_of(saddle("solve", KUHN, "--curve", "gap.svg"), 0);
    output_of(shell("grep -q '<svg' gap.svg"), 0);
    output_of(saddle("check", LEDUC, "--games", "100"), 0);
}

TEST(check_finds_what_a_view_leaves_out) {
    const char *peeks = variant(
        KUHN, "s/^function game.moves.*/&\\n"
              "if state.cards[2] == \"K\" and not state.bets[1] then return {\"check\"} end/");
    require_text(output_of(saddle("check", peeks, "--json"), 1), "unseen-moves");
    require_refusal(saddle("solve", peeks), "view");
    const char *blind = variant(KUHN, "/betting = /d");
    require_text(output_of(saddle("check", blind, "--json"), 1), "unseen-turn");
}

static void require_same_advice(const char *game, const char *one, const char *other,
                                const char *nodes, const char *method) {
    json_t *advice[2];
    for (int i = 0; i < 2; i++) {
        advice[i] =
            request_json("best", game, "moves", i ? other : one, "nodes", nodes, "seed", "5");
        json_object_del(advice[i], "seconds");
        json_object_del(advice[i], "compiled");
    }
    assert_string_equal(json_string_value(json_object_get(advice[0], "method")), method);
    require(json_equal(advice[0], advice[1]), "the advice differs after %s and %s", one, other);
    json_decref(advice[0]);
    json_decref(advice[1]);
}

TEST(the_computer_never_peeks) {
    require_same_advice(LEDUC, "1 2 raise", "3 2 raise", "100k", "cfr");
    require_same_advice(LEDUC, "2 1 raise call 3", "2 3 raise call 3", "100k", "cfr");
    require_same_advice(variant(LUA_EXAMPLE("hidden/liars-dice"), "s/^(local SIDES =) 6/\\1 20/"),
                        "4 7 1x4", "19 7 1x4", "5k", "sampling");
    require_same_advice(variant(LUA_EXAMPLE("hidden/goofspiel"), "s/^(local CARDS =) 6/\\1 13/"),
                        "13 1 12", "2 1 5", "5k", "sampling");
}

TEST(play_shows_only_the_players_own_view) {
    const char *out = output_of(saddle_reading("board\nhint\nquit\n", "play", KUHN, "--moves",
                                               "K J", "--side", "second", "--nodes", "1k"),
                                0);
    require_text(out, "J");
    require(!strchr(strstr(out, "poker"), 'K'), "the other card shows in:\n%s", out);
}

TEST(solving_and_sampling_both_beat_chance) {
    const char *players[] = {"nodes=20k", "nodes=2k,without=solving"};
    for (int i = 0; i < 2; i++) {
        const char *out = output_of(saddle("match", LEDUC, "--first", players[i], "--second",
                                           "random", "--games", "400", "--seed", "1", "--json"),
                                    0);
        require(json_number_in(out, "mean_payoff") > 0.2, "%s", out);
    }
}

TEST(a_game_past_the_memory_is_told_what_to_try) {
    const run_result *run =
        saddle("solve", variant(LUA_EXAMPLE("hidden/liars-dice"), "s/^(local SIDES =) 6/\\1 12/"),
               "--memory", "16M");
    assert_int_equal(run->status, 3);
    require_text(run->err, "too large to unroll in 16 MiB");
    require_text(run->err, "sampling");
}

/* Six cards make half a million lines of play, which would take 24 MiB. */
TEST(stages_take_no_memory_for_lines_of_play) {
    const char *game =
        variant(LUA_EXAMPLE("hidden/goofspiel"), "s/^(local SEALED =) true/\\1 false/");
    require_text(output_of(saddle("solve", game, "--memory", "20M"), 0), "Value: 0 for First");
}

/* It comes first, since the peak is that of all the children so far. */
TEST(listing_positions_keeps_within_the_memory) {
    if (current_level() == LIGHT || is_sanitized_build())
        skip();
    const char *game = variant(LUA_EXAMPLE("hidden/goofspiel"),
                               "s/^(local CARDS =) 6/\\1 13/; s/^(local SEALED =) true/\\1 false/");
    struct rusage before;
    struct rusage after;
    assert_int_equal(saddle("solve", game, "--memory", "1M")->status, 3);
    getrusage(RUSAGE_CHILDREN, &before);
    assert_int_equal(saddle("solve", game, "--memory", "32M")->status, 3);
    getrusage(RUSAGE_CHILDREN, &after);
    assert_true(after.ru_maxrss - before.ru_maxrss < 32 * 1024L);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(listing_positions_keeps_within_the_memory),
        folder_test(the_examples_have_their_published_values),
        cmocka_unit_test(the_large_examples_have_their_published_values),
        folder_test(compiled_views_are_the_interpreted_ones),
        folder_test(open_bids_are_solved_position_by_position),
        folder_test(a_joint_turn_may_repeat),
        folder_test(the_other_commands_take_them),
        folder_test(check_finds_what_a_view_leaves_out),
        folder_test(the_computer_never_peeks),
        folder_test(play_shows_only_the_players_own_view),
        folder_test(solving_and_sampling_both_beat_chance),
        folder_test(a_game_past_the_memory_is_told_what_to_try),
        folder_test(stages_take_no_memory_for_lines_of_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
