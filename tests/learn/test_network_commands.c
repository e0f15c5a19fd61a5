/* saddle learn network, and the commands that take its file. */
#include "render/learn/network_report.h"
#include "support/folder.h"

#define LEARN(game, ...) saddle("learn", "network", game, "--out", "a.net", "--json", __VA_ARGS__)

TEST(every_kind_of_game_is_learned_and_played) {
    const char *const games[] = {LUA_EXAMPLE("twenty-one"), LUA_EXAMPLE("coin-row"),
                                 LUA_EXAMPLE("first-to-name-5"), "nim:3,4", "mnk:4,3,3"};
    size_t count = current_level() == LIGHT ? 1 : SADDLE_LENGTH(games);
    for (size_t i = 0; i < count; i++) {
        remove("a.net");
        require_json(output_of(LEARN(games[i], "--games", "3"), 0),
                     "{'games': 3, 'complete': true}");
        output_of(saddle("eval", games[i], "--weights", "a.net"), 0);
        output_of(saddle("explain", games[i], "--weights", "a.net", "--depth", "1"), 0);
        output_of(saddle("match", games[i], "--first", "nodes=200,weights=a.net", "--second",
                         "level=2,weights=a.net", "--games", "3"),
                  0);
        require_json(output_of(saddle("solve", games[i], "--weights", "a.net", "--json"), 0),
                     "{'proven': true}");
    }
}

TEST(the_same_command_goes_on) {
    require_json(output_of(LEARN("tictactoe", "--games", "4"), 0), "{'total_games': 4}");
    require_json(output_of(LEARN("tictactoe", "--games", "6", "--curve", "a.svg"), 0),
                 "{'games': 6, 'total_games': 10}");
    output_of(shell("grep -q '<svg' a.svg"), 0);
}

TEST(no_other_file_is_lost) {
    output_of(LEARN("tictactoe", "--games", "2"), 0);
    output_of(shell("cp a.net before"), 0);
    require_refusal(LEARN("nim", "--games", "2"), "a.net is a network for");
    require_refusal(LEARN("tictactoe", "--weights", "before"), "a.net is there already");
    require_refusal(saddle("learn", "weights", "tictactoe", "--weights", "a.net", "--out", "a.net"),
                    "cannot start from a network");
    output_of(shell("cmp a.net before && head -c 999 before >a.net"), 0);
    require_refusal(LEARN("tictactoe", "--games", "2"), "damaged or cut short; to start afresh");
    require_refusal(saddle("best", "tictactoe", "--weights", "a.net"), "damaged or cut short");
    file_with("a.net", "{}");
    require_refusal(LEARN("tictactoe", "--games", "2"), "holds weights of features");
    require_refusal(saddle("learn", "network", "tictactoe"), "--out FILE");
    output_of(saddle("learn", "network", "tictactoe", "--out", "no/a.net"), 4);
}

/* The shell would have a job of its own ignore Ctrl-C. */
#define UNTIL_SAVED(signal)                                                                        \
    "env --default-signal=INT \"$1\" learn network tictactoe --time 1h --out a.net --json &\n"     \
    "while [ ! -s a.net ] && kill -0 $!; do sleep 0.05; done; kill -" signal " $!; wait $!"

TEST(what_was_learned_outlives_a_signal) {
    require_json(output_of(shell(UNTIL_SAVED("INT")), 3), "{'complete': false, 'match': null}");
    remove("a.net");
    output_of(shell(UNTIL_SAVED("KILL")), 137);
    assert_true(json_number_in(output_of(LEARN("tictactoe", "--games", "1"), 0), "total_games") >
                1);
}

static const char rules[] =
    "name = 'Row' function start() return {row = {'.', '.', '.', '.'}, n = 0} end\n"
    "function turn(s) return s.n < 3 and s.n % 2 + 1 end\n"
    "function moves(s) local m = {} for i, c in ipairs(s.row) do if c == '.' then m[#m + 1] = i "
    "end end return m end\n"
    "function play(s, i) s.row[i], s.n = s.n % 2 == 0 and 'x' or 'o', s.n + 1 end\n"
    "function margin(s) local sum = 0 for i, c in ipairs(s.row) do sum = sum + i * (c == 'x' and 1 "
    "or c == 'o' and -1 or 0) end return sum end\n";

TEST(a_script_may_be_edited_but_not_reshaped) {
    file_with("game.lua", rules);
    output_of(LEARN("game.lua", "--games", "20"), 0);
    char *before =
        strdup(output_of(saddle("eval", "game.lua", "--moves", "4 1", "--weights", "a.net"), 0));
    require_text(before, "row[]\n  o ");
    /* Another order of the moves gives the contents other codes. */
    output_of(shell("sed -i 's/m.#m + 1. = i/table.insert(m, 1, i)/' game.lua; echo \"-- 'new' "
                    "'words'\" >>game.lua"),
              0);
    assert_string_equal(output_of(saddle("eval", "game.lua", "--moves", "4 1", "--weights", "a.net",
                                         "--compile", "off"),
                                  0),
                        before);
    free(before);
    output_of(shell("sed -i s/row/cells/g game.lua"), 0);
    require_refusal(saddle("best", "game.lua", "--weights", "a.net"), "does not fit Row");
}

TEST(a_piece_is_shown_where_it_always_stands) {
    output_of(LEARN("othello:4", "--games", "2"), 0);
    const char *shown =
        strstr(output_of(saddle("eval", "othello:4", "--weights", "a.net"), 0), "board[][]");
    int discs = 0;
    for (; shown && *shown && strncmp(shown, "The network", strlen("The network")) != 0; shown++)
        discs += *shown == 'X' || *shown == 'O';
    assert_int_equal(discs, 4);
}

TEST(a_game_with_no_moves_is_refused) {
    file_with("game.lua", "start = 1 function turn() end function moves() end function play() end "
                          "function winner() end");
    require_refusal(LEARN("game.lua", "--games", "1"), "nothing to learn");
}

TEST(a_network_that_is_no_gain_is_called_so) {
    saddle_game *game = open_game("tictactoe");
    for (int elo = -100; elo <= 100; elo += 100) {
        saddle_standing trial = {.wins = 1, .elo = elo, .elo_error = 50};
        network_report report = {game, &(saddle_network_training){0}, "a.net", .trial = &trial};
        capture written;
        saddle_network_report_text(capture_start(&written), &report);
        char *text = capture_end(&written, SADDLE_OK, &(saddle_error){0});
        assert_int_equal(strstr(text, "it plays worse") != NULL, elo < 0);
        assert_int_equal(strstr(text, "no clear gain") != NULL, elo == 0);
        free(text);
    }
    saddle_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(every_kind_of_game_is_learned_and_played),
        folder_test(the_same_command_goes_on),
        folder_test(no_other_file_is_lost),
        folder_test(what_was_learned_outlives_a_signal),
        folder_test(a_script_may_be_edited_but_not_reshaped),
        folder_test(a_piece_is_shown_where_it_always_stands),
        folder_test(a_game_with_no_moves_is_refused),
        cmocka_unit_test(a_network_that_is_no_gain_is_called_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
