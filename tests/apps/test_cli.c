/* The saddle program: its words, its JSON and its exit statuses. */
#include "support/folder.h"
#include <pty.h>
#include <signal.h>
#include <unistd.h>

TEST(text_draws_the_board_and_says_who_wins) {
    const run_result *run = saddle("solve", "connect4", "--position", "44", "--moves", "5 5");
    const char *out = output_of(run, 0);
    require_text(out, "  . . . O O . .\n  . . . X X . .\n");
    require_text(out, "X to move. With best play X wins in 3 plies");
    require_text(out, "Best move: 3\nScore for X: 18\n");
    assert_string_equal(run->err, "");

    out = output_of(saddle("solve", "othello:4"), 0);
    require_text(out, "White (O) wins by 10");
    out = output_of(saddle("solve", "tictactoe", "--moves", "b2", "--all-moves"), 0);
    require_text(out, "it is a draw");
    require_text(out, "  b1             -1  X wins in 6 plies\n");
    out = output_of(saddle("solve", "connect4", "--position", "1212121"), 0);
    require_text(out, "The game is over: X has won.");
}

TEST(json_gives_the_value_for_the_first_player_and_the_score_for_the_mover) {
    require_json(output_of(saddle("solve", "connect4", "--position", "44455554221", "--json"), 0),
                 "{'value': '1', 'score': -15, 'plies': 2, 'exact': true, 'proven': true,"
                 " 'outcome': 'loss', 'to_move': 1}");
    require_json(output_of(saddle("solve", "nim:3,4,5", "--json"), 0),
                 "{'value': '1', 'score': 1, 'best_move': '1:2', 'plies': 11}");
    require_json(output_of(saddle("solve", "nim:2", "--format", "json"), 0), "{'line': ['1:2']}");
    require_json(output_of(saddle("solve", "tictactoe", "--json"), 0),
                 "{'value': '0', 'score': 0, 'plies': null}");
    require_json(output_of(saddle("solve", "othello:4", "--moves", "b1", "--json"), 0),
                 "{'value': '-10', 'score': 10, 'plies': null}");
    require_json(output_of(saddle("solve", "connect4", "--position", "1212121", "--json"), 0),
                 "{'value': '1', 'score': -18, 'plies': 0, 'best_move': null, 'line': [],"
                 " 'nodes': 0, 'game_over': true}");
    require_json(output_of(saddle("solve", "kalah:4,3", "--outcome", "--json"), 0),
                 "{'outcome': 'win', 'proven': true, 'line': []}");
}

TEST(a_time_limit_prints_the_bounds_so_far) {
    require_json(output_of(saddle("solve", "connect4:9x7", "--time", "100ms", "--json"), 3),
                 "{'proven': false, 'exact': false, 'value': null, 'score': null,"
                 " 'value_bounds': ['-1', '1']}");
    const char *out = output_of(saddle("solve", "connect4:9x7", "--time=0.1", "--threads", "2"), 3);
    require_text(out, "neither side can force a win within");
    out = output_of(saddle("count", "othello", "--depth", "30", "--time", "50ms"), 3);
    require_text(out, "leaves so far");
}

TEST(a_terminal_shows_progress_and_ctrl_c_prints_the_bounds) {
    int terminal = 0;
    int screen = 0;
    assert_int_equal(openpty(&terminal, &screen, NULL, NULL, NULL), 0);
    FILE *out = tmpfile();
    require(out, "cannot make a temporary file");
    const char *arguments[] = {"solve", "connect4:9x7", "--time", "60s", NULL};
    pid_t process = program_start(arguments, screen, fileno(out), screen);
    close(screen);

    char text[4096] = "";
    for (size_t used = 0; !strstr(text, "\033[K");) {
        ssize_t count = read(terminal, text + used, sizeof text - used - 1);
        require(count > 0, "no progress was shown");
        used += (size_t)count;
    }
    kill(process, SIGINT);
    assert_int_equal(program_wait(process), 3);
    close(terminal);
    require_text(text, "nodes/s");
    require_text(text, "score -");
    read_and_close(out, text, sizeof text);
    require_text(text, "Stopped before a full proof");
}

TEST(counting) {
    require_json(output_of(saddle("count", "othello", "--depth", "6", "--json"), 0),
                 "{'leaves': 8200}");
    require_json(output_of(saddle("count", "tictactoe", "--up-to-symmetry", "--json"), 0),
                 "{'leaves': 138, 'total': 765}");
    require_json(
        output_of(saddle("count", "connect4", "--moves", "444444", "--depth=1", "--json"), 0),
        "{'leaves': 6}");
    const char *out = output_of(saddle("count", "tictactoe"), 0);
    require_text(out, "Leaves: 255,168 (131,184 won by X, 77,904 by O, 46,080 drawn).");
    const run_result *run = saddle("count", "connect4", "--distinct", "--memory", "64K", "--json");
    require_json(output_of(run, 3), "{'complete': false}");
    require_text(run->err, "raise --memory");
}

TEST(games_and_help) {
    const char *out = output_of(saddle("games"), 0);
    require_text(out, "connect4[:WIDTHxHEIGHT]");
    out = output_of(saddle("games", "Othello"), 0);
    require_text(out, "othello[");
    assert_null(strstr(out, "connect4"));
    out = output_of(saddle("games", "--json"), 0);
    require_text(out, "\"name\": \"kalah\"");
    out = output_of(saddle("solve", "--help"), 0);
    require_text(out, "--all-moves");
    out = output_of(saddle("help", "count"), 0);
    require_text(out, "--distinct");
    out = output_of(saddle("--version"), 0);
    require_text(out, saddle_version());
}

TEST(bad_usage_names_the_cause_and_the_choices) {
    require_refusal(saddle("slove"), "unknown command 'slove'; the commands are solve, explain");
    require_refusal(saddle("solve"), "solve needs a game");
    require_refusal(saddle("solve", "go"), "the games are nim");
    require_refusal(saddle("solve", "connect4", "4455"), "goes after --position");
    require_refusal(saddle("solve", "nim", "--fast"), "unknown option '--fast'; solve takes");
    require_refusal(saddle("solve", "nim", "--time"), "--time needs a value (the time limit");
    require_refusal(saddle("solve", "tree:[[3,", "5]]"), "one word in quotes");
    require_refusal(saddle("solve", "nim", "--moves", "1:1", "2:1"), "has spaces goes in quotes");
    require_refusal(saddle("convert", "a.csv", "a.nfg"), "goes after --out");
    require_refusal(saddle("--json", "solve", "nim"), "Options go after the command");
    require_refusal(saddle("solve", "table:[[1]]"), "'tree:[[1]]' or 'matrix:...'");
    require_refusal(saddle("best", "7k/8/5K2/8/8/8/8/6R1 w - -"), "the game is chess");
    require_refusal(saddle("best", "game.pgn"), "cannot read game.pgn");
    require_refusal(saddle("solve", "sheet.XLSX"), "save its sheet as CSV");
    require_refusal(saddle("solve", "nim", "--time", "soon"), "such as 100ms");
    require_refusal(saddle("solve", "nim", "--time", "-1s"), "such as 100ms");
    require_refusal(saddle("solve", "nim", "--time", "nan"), "such as 100ms");
    require_refusal(saddle("solve", "nim", "--memory", "256"), "a size with a unit");
    require_refusal(saddle("solve", "nim", "--threads", "0"), "from 1 to 256");
    require_refusal(saddle("solve", "nim", "--format", "svg"), "text, json or csv");
    require_refusal(saddle("solve", "nim", "--moves", "1:1", "--moves", "1:1"), "given twice");
    require_refusal(saddle("solve", "nim", "--moves", "1:9"), "--moves: move 1 ('1:9')");
    require_refusal(saddle("solve", "nim", "--batch", "-", "--moves", "1:1"), "leave out --moves");
    require_refusal(saddle("solve", "nim", "--batch", "/no/such/file"),
                    "cannot read /no/such/file");
    require_refusal(saddle("count", "nim", "--depth", "-1"), "from 0 up");
    require_refusal(saddle("solve", "nim", "--out", ""), "needs the name of a file");
    require_refusal(saddle("solve", "nim:20000", "--all-moves"), "too many to judge");
    require_refusal(saddle("count", "nim:1000000"), "cannot be counted that deep");
}

TEST(a_typo_gets_a_suggestion) {
    require_refusal(saddle("slove", "nim"), "Did you mean 'saddle solve'?");
    require_refusal(saddle("version"), "Did you mean 'saddle --version'?");
    require_refusal(saddle("solve", "conect4:5x4"), "Did you mean 'connect4'?");
    require_refusal(saddle("solve", "matirx:[[1]]"), "Did you mean 'matrix'?");
    require_refusal(saddle("solve", "nim", "--thread=2"), "Did you mean '--threads'?");
    require_refusal(saddle("solve", "nim", "-json"), "Did you mean '--json'?");
    require_refusal(saddle("explain", "nim:1", "--algorithm", "minmax"), "Did you mean 'minimax'?");
    require_refusal(saddle("games", "otello"), "Did you mean 'othello'?");
    require_refusal(saddle("perft", "chess"), "Did you mean 'saddle count'?");
    require_refusal(saddle("best", "chess", "--fen", "x"), "Did you mean '--position'?");
    require_refusal(saddle("solve", "nim", "-o", "x"), "Did you mean '--out'?");
    assert_null(strstr(saddle("solve", "backgammon")->err, "Did you mean"));
    assert_null(strstr(saddle("solve", "nim:x")->err, "Did you mean"));
    assert_null(strstr(saddle("solve", "chess.lua")->err, "Did you mean"));
}

TEST(every_help_fits_a_terminal_and_has_an_example) {
    static const char *const commands[] = {"solve",   "explain",  "classify", "best",  "eval",
                                           "play",    "match",    "learn",    "check", "count",
                                           "convert", "exercise", "mark",     "games"};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++) {
        const char *help = output_of(saddle(commands[i], "--help"), 0);
        const char *examples = strstr(help, "\nExamples:\n  saddle ");
        require(examples, "%s has no example", commands[i]);
        for (; help < examples; help += strcspn(help, "\n") + 1)
            require(strcspn(help, "\n") < 80, "too wide: %.100s", help);
    }
}

TEST(the_game_in_the_help_can_be_pasted) {
    char script[1024];
    snprintf(script, sizeof script, "%s",
             strstr(output_of(saddle("check", "--help"), 0), "-- my-game.lua"));
    require_json(output_of(saddle_script(script, "solve", "--json"), 0),
                 "{'value': '-1', 'plies': 11}");
}

TEST(an_option_that_would_do_nothing_is_refused) {
    output_of(saddle("exercise", "mixed", "--seed", "1", "--out", "set.json"), 0);
    require_refusal(saddle("mark", "set.json", "--answer", "value: 1", "--moves", "a"),
                    "--moves does not apply to a set of exercises");
    require_refusal(
        saddle("mark", "tree:[[3,5],[2,9]]", "--answer", "value: 3", "--up-to-symmetry"),
        "--up-to-symmetry does not apply to a tree without a board");
    require_refusal(saddle("learn", "weights", "connect4", "--depth", "0", "--out", "w.json"),
                    "--depth must be at least 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_draws_the_board_and_says_who_wins),
        cmocka_unit_test(json_gives_the_value_for_the_first_player_and_the_score_for_the_mover),
        cmocka_unit_test(a_time_limit_prints_the_bounds_so_far),
        cmocka_unit_test(a_terminal_shows_progress_and_ctrl_c_prints_the_bounds),
        cmocka_unit_test(counting),
        cmocka_unit_test(games_and_help),
        cmocka_unit_test(bad_usage_names_the_cause_and_the_choices),
        cmocka_unit_test(a_typo_gets_a_suggestion),
        cmocka_unit_test(the_game_in_the_help_can_be_pasted),
        cmocka_unit_test(every_help_fits_a_terminal_and_has_an_example),
        folder_test(an_option_that_would_do_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
