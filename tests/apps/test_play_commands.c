/* best, eval and play, as a user runs them. */
#define _XOPEN_SOURCE 700
#include "support/program.h"
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#define best(...) output_of(saddle("best", __VA_ARGS__, "--json"), 0)

TEST(best_wins_soonest_and_scores_as_solve_does) {
    require_json(best("connect4", "--position", "4455"),
                 "{'score': 18, 'plies': 3, 'estimated': false}");
    require_json(best("connect4", "--position", "121314"),
                 "{'best_move': '1', 'line': ['1'], 'plies': 1}");
    require_json(best("kalah:3,3", "--depth", "100"), "{'score': 2, 'estimated': false}");
    require_json(best("tictactoe"), "{'score': 0, 'estimated': false, 'plies': null}");
    require_json(best("nim:3,4,5"), "{'best_move': '1:2', 'plies': 11}");
    require_json(best("nim:1", "--moves", "1:1"),
                 "{'best_move': null, 'game_over': true, 'line': [], 'score': -1}");
    require_text(output_of(saddle("best", "connect4", "--position", "44556"), 0),
                 "a forced loss in 2 plies");
}

TEST(best_keeps_to_its_limits_and_its_seed) {
    require_json(best("othello", "--depth", "5"),
                 "{'depth': 5, 'estimated': true, 'method': 'alpha-beta'}");
    require_json(best("othello", "--nodes", "5k"), "{'nodes': 5000}");
    require_json(best("pig", "--moves", "roll 6", "--depth", "4"),
                 "{'best_move': 'roll', 'method': 'expectiminimax'}");
    double score = json_number_in(best("othello", "--level", "4", "--seed", "7"), "score");
    assert_true(score == json_number_in(best("othello", "--level", "4", "--seed", "7"), "score"));
    assert_string_equal(
        output_of(saddle_reading("121314 x\n1213141\n", "best", "connect4", "--batch", "-"), 0),
        "121314 1 18\n1213141 - -18\n");
}

TEST(bad_requests_are_refused) {
    require_refusal(saddle("best", "connect4", "--level", "11"), "from 1 to 10");
    require_refusal(saddle("best", "connect4", "--depth", "0"), "--depth must be from 1");
    require_refusal(saddle("best", "pig", "--moves", "roll"), "chance's turn");
    require_refusal(saddle("best", "pig", "--moves", "hold"), "legal moves: roll");
    require_refusal(saddle("eval", "tree:[[1,2],[3]]"), "use 'saddle solve'");
    require_refusal(saddle("play", "connect4", "--side", "Z"), "--side must be");
}

TEST(eval_shows_each_feature) {
    /* X has the top row one short, and the left column; O has the middle row and a diagonal. */
    const char *result = output_of(saddle("eval", "tictactoe", "--moves", "a1 b2 b1", "--json"), 0);
    require_json(result, "{'sums': [0.4, 0.2], 'to_move': 1}");
    require_text(result, "\"weight\": 0.3, \"amounts\": [1.0, 0.0]");
    assert_true(fabs(json_number_in(result, "score") + tanh(0.1)) < 1e-3);
    require_text(output_of(saddle("eval", "kalah"), 0), "seeds in the store");
}

#define play(input, ...) output_of(saddle_reading(input, "play", __VA_ARGS__), 0)

TEST(a_session_has_hints_undo_and_either_side) {
    const char *session = play("hint\n 1 \r\n", "connect4", "--position", "121314");
    require_text(session, "Try 1: a forced win in 1 ply.");
    require_text(session, "X has won.");
    session = play("undo\n9\n44\n7\nundo\nmoves\n3\nquit\nhelp\n", "connect4", "--position",
                   "12171", "--depth", "2");
    require_text(session, "no move to take back");
    require_text(session, "O> 44\nThat is not a legal move");
    require_text(strstr(session, "X has won."), "O> moves\nMoves: 1 2 3 4 5 6 7\n");
    assert_null(strstr(session, "Tab completes"));
    require_text(play("", "tictactoe", "--side", "o"), "X plays ");
    require_text(play("swap\n", "tictactoe"), "X plays ");
    assert_null(strstr(play("A1\nb2\n", "tictactoe", "--side", "all"), " plays "));
    require_text(play("r\n", "pig", "--level", "1", "--seed", "1"), "Chance gives ");
}

static void await(int terminal, const char *text) {
    char seen[4096] = "";
    for (size_t length = 0; !strstr(seen, text);) {
        require(poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, 60000) == 1,
                "no '%s' in: %s", text, seen);
        ssize_t count = read(terminal, seen + length, sizeof seen - 1 - length);
        require(count > 0, "no '%s' in: %s", text, seen);
        length += (size_t)count;
    }
}

/* Keys that come before the editor has taken over the terminal would be cooked. */
static void type(int terminal, const char *keys) {
    struct termios modes = {0};
    while (tcgetattr(terminal, &modes) == 0 && modes.c_lflag & ICANON)
        poll(NULL, 0, 1);
    assert_int_equal(write(terminal, keys, strlen(keys)), strlen(keys));
}

TEST(a_terminal_has_completion_and_editing) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    require(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0, "no terminal");
    int far_end = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    setenv("TERM", "vt100", 1);
    pid_t process = program_start((const char *[]){"play", "nim:1,0,1", "--side", "all", NULL},
                                  far_end, far_end, far_end);
    close(far_end);
    await(terminal, "First> ");
    type(terminal, "3\t\n");
    await(terminal, "Second> ");
    type(terminal, ":1\x01"
                   "1\n");
    await(terminal, "undo or quit> ");
    type(terminal, "qu\t\n");
    assert_int_equal(program_wait(process), 0);
    close(terminal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_wins_soonest_and_scores_as_solve_does),
        cmocka_unit_test(best_keeps_to_its_limits_and_its_seed),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(eval_shows_each_feature),
        cmocka_unit_test(a_session_has_hints_undo_and_either_side),
        cmocka_unit_test(a_terminal_has_completion_and_editing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
