/* The manual's blocks of code, as tests/snippets.sh saves them. */
#include "snippet_game.h"
#include "support/folder.h"

#define SNIPPET(name) BUILD_FOLDER "/snippets/" name

// NOLINTBEGIN(bugprone-suspicious-include)
static int score_of(const saddle_game *game, const char *text) {
    saddle_position *position = open_position(game, text);
    saddle_solver *solver = open_solver(game, 1 << 20, 1);
    int score = solve(solver, position, (saddle_solve_options){0})->verdict->score.lower;
    saddle_solver_free(solver);
    saddle_position_free(position);
    return score;
}

TEST(rules_in_c_are_solved_from_a_board) {
    saddle_game_spec spec = snippet_spec();
    saddle_game *game = NULL;
    saddle_position *position = NULL;
    saddle_error error;
    require(saddle_game_new(&spec, &game, &error) == SADDLE_OK, "%s", error.message);
    assert_int_equal(score_of(game, ""), -1);
    assert_int_equal(score_of(game, "@7/1"), 1);
    assert_int_equal(saddle_position_new(game, "@7/2", NULL, &position, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "no such position");
    saddle_game_free(game);
}

TEST(a_script_is_embedded) {
    const char *text = output_of(shell("cat " SNIPPET("lua-3.lua")), 0);
    saddle_error error;
#include "engines-1.c"
    require(status == SADDLE_OK, "%s", error.message);
    assert_int_equal(score_of(game, ""), 1);
    saddle_game_free(game);
}

static double try_it(size_t action) {
    return action == 2;
}

TEST(a_learner_finds_the_best_action) {
    saddle_learner *learner = NULL;
    saddle_error error;
    assert_int_equal(saddle_learner_new(3, NULL, &learner, &error), SADDLE_OK);
    for (int round = 0; round < 5000; round++) {
#include "learning-1.c"
    }
    assert_true(saddle_learner_average(learner, 2) > 0.8);
    saddle_learner_free(learner);
}

TEST(a_request_prints_its_report) {
    char printed[1024] = "";
#define fputs(text, stream) snprintf(printed, sizeof printed, "%s", text)
#include "library-1.c"
#undef fputs
    require_json(printed, "{'score': 18}");
}
// NOLINTEND(bugprone-suspicious-include)

TEST(the_tutorials_game_takes_boards) {
    output_of(shell("(grep -hv '^return game' " SNIPPET("tutorial-1.lua") " " SNIPPET(
                  "lua-1.lua") "; echo return game) > g.lua"),
              0);
    require_json(output_of(saddle("solve", "g.lua", "--position", "@5/2", "--json"), 0),
                 "{'to_move': 1, 'outcome': 'loss'}");
}

/* tests/docs.sh sees only that the match is won. */
TEST(the_tutorials_feature_wins_nearly_every_game) {
    output_of(
        shell("(grep -hv '^return game' " SNIPPET("tutorial-*.lua") "; echo return game) > g.lua"),
        0);
    const run_result *run = saddle("match", "g.lua", "--first", "depth=1", "--second", "random",
                                   "--games", "20", "--json");
    assert_true(json_number_in(output_of(run, 0), "score") > 0.9);
}

TEST(a_hook_passes_the_check) {
    file_with("g.lua", "local game = {start = {board = {false, true}}}\n"
                       "function game.turn(state) return not state.over and 1 or nil end\n"
                       "function game.moves() return {{to = 1}, {to = 2}} end\n"
                       "function game.play(state, move) state.over = move.to end\n"
                       "function game.margin() return 0 end\n");
    output_of(shell("(cat " SNIPPET("lua-2.lua") "; echo return game) >> g.lua"), 0);
    require_json(
        output_of(saddle("check", "g.lua", "--games", "5", "--compile", "off", "--json"), 0),
        "{'ok': true, 'warning': null}");
}

TEST(the_files_that_are_shown_are_read) {
    require_json(output_of(saddle("solve", (SNIPPET("trees-1.tree")), "--json"), 0),
                 "{'title': 'Market entry', 'line': ['enter', 'share the market']}");
    require_json(output_of(saddle("eval", "othello", "--moves", "f5", "--weights",
                                  (SNIPPET("learning-1.json")), "--json"),
                           0),
                 "{'sums': [4.0, 1.0]}");
    output_of(saddle("solve", LUA_EXAMPLE("hidden/kuhn"), "--out", "s.csv"), 0);
    assert_string_equal(output_of(shell("grep -vFxf s.csv " SNIPPET("hidden-1.csv")), 1), "");
}

/* tests/docs.sh has the commands, pytest the Python, tests/web.sh the TypeScript, and
 * tests/package.sh the CMake. */
TEST(no_snippet_is_without_a_test) {
    assert_string_equal(
        output_of(shell("LC_ALL=C ls " SNIPPET(
                      "") " | grep -vE '[.](sh|console|pycon|python)$|^tutorial' | xargs"),
                  0),
        "c-games-1.c c-games-2.c engines-1.c hidden-1.csv learning-1.c learning-1.json "
        "library-1.c library-1.cmake library-2.cmake lua-1.lua lua-2.lua lua-3.lua trees-1.tree "
        "web-1.ts\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_in_c_are_solved_from_a_board),
        cmocka_unit_test(a_script_is_embedded),
        cmocka_unit_test(a_learner_finds_the_best_action),
        cmocka_unit_test(a_request_prints_its_report),
        folder_test(the_tutorials_game_takes_boards),
        folder_test(the_tutorials_feature_wins_nearly_every_game),
        folder_test(a_hook_passes_the_check),
        folder_test(the_files_that_are_shown_are_read),
        cmocka_unit_test(no_snippet_is_without_a_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
