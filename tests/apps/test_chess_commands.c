/* The commands of saddle, on chess. */
#include "support/program.h"

#define ROOK_MATE "7k/8/5K2/8/8/8/8/6R1 w - -"
#define TEXTBOOK (SOURCE_FOLDER "/examples/chess-textbook.json")

/* Ra6 mates in three plies, unless it repeats a position for the third time. */
TEST(no_mate_runs_through_a_third_repetition) {
#define MORPHY "kbK5/pp6/1P6/8/8/8/R7/8 w - - moves Ra6 Bc7 Ra5 Bb8"
    require_text(output_of(saddle_reading(MORPHY "\n" MORPHY " Ra6 Bc7 Ra4 Bb8\n" MORPHY
                                                 " Ra6 Bd6 Ra4 Bb8\n" MORPHY "\n",
                                          "solve", "chess", "--batch", "-", "--depth", "3",
                                          "--threads", "2"),
                           0),
                 " win-in-3\n" MORPHY " Ra6 Bc7 Ra4 Bb8 none\n" MORPHY
                 " Ra6 Bd6 Ra4 Bb8 none\n" MORPHY " win-in-3\n");
    require_text(output_of(saddle("solve", "chess", "--position", (MORPHY " Ra6 Bc7 Ra4 Bb8"),
                                  "--depth", "3", "--all-moves", "--json"),
                           0),
                 "\"Ra6\", \"proven\": true, \"exact\": true, \"value\": \"0\"");
}

TEST(solve_proves_or_refutes_a_mate_within_a_depth) {
    require_json(
        output_of(saddle("solve", "chess", "--position", ROOK_MATE, "--depth", "3", "--json"), 0),
        "{'proven': true, 'value': '1', 'plies': 3, 'line': ['Kf7', 'Kh7', 'Rh1#']}");
    require_json(
        output_of(saddle("solve", "chess", "--position", ROOK_MATE, "--depth", "2", "--json"), 0),
        "{'proven': true, 'exact': false, 'plies': null, 'best_move': null}");
    require_json(
        output_of(saddle("solve", "chess", "--position", ROOK_MATE, "--moves", "Kf7", "--json"), 0),
        "{'outcome': 'loss', 'plies': 2}");
    require_text(output_of(saddle_reading(ROOK_MATE " dm 2;\nstart\n", "solve", "chess", "--batch",
                                          "-", "--depth", "3"),
                           0),
                 " win-in-3\nstart none\n");
    require_json(output_of(saddle("solve", "chess", "--position", ROOK_MATE, "--depth", "3",
                                  "--outcome", "--json"),
                           0),
                 "{'value': '1', 'plies': 3}");
    require_text(output_of(saddle("solve", "chess", "--time", "300ms"), 3),
                 "can force a win within");
    require_refusal(saddle("solve", "othello", "--depth", "3"), "only won, drawn or lost");
}

TEST(best_explain_count_classify_and_check_take_chess) {
    require_json(output_of(saddle("best", "chess", "--moves", "1. f3 e5 2. g4", "--json"), 0),
                 "{'best_move': 'Qh4#', 'plies': 1}");
    require_json(output_of(saddle("best", "chess:uci", "--moves", "f3 e5 g4", "--json"), 0),
                 "{'best_move': 'd8h4'}");
    require_json(
        output_of(saddle("best", "chess", "--position", "7k/8/8/8/8/8/8/KB6 w", "--json"), 0),
        "{'game_over': true, 'ending': 'insufficient material', 'best_move': null}");
    require_text(output_of(saddle("explain", "chess", "--position", ROOK_MATE, "--moves", "Kf7",
                                  "--depth", "2"),
                           0),
                 "Rh1#");
    require_text(output_of(saddle("count", "chess", "--depth", "3"), 0), "Leaves: 8,902.");
    require_refusal(saddle("count", "chess"), "needs a depth");
    require_json(output_of(saddle("classify", "chess", "--json"), 0),
                 "{'players': 2, 'finite': true, 'deterministic': true, 'sum': 'zero'}");
    output_of(saddle("check", "chess", "--games", current_level() == LIGHT ? "1" : "30"), 0);
}

TEST(eval_shows_each_group_for_both_sides) {
    const char *board = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -";
    const char *text = output_of(saddle("eval", "chess", "--position", board), 0);
    static const char *const groups[] = {
        "army", "mobility", "king safety", "piece placement", "pawn structure", "threats"};
    for (size_t i = 0; i < SADDLE_LENGTH(groups); i++)
        require_text(text, groups[i]);
    require_text(output_of(saddle("eval", "chess", "--position", board, "--weights", TEXTBOOK), 0),
                 "army                39.000    36.000      +3.000");
    require_text(output_of(saddle("eval", "chess", "--all"), 0), "knight on b1 or g1, middlegame");
}

TEST(play_takes_any_form_of_a_move_and_keeps_a_record) {
    const char *text = output_of(saddle_reading("f2f3\ne5\na3\nundo\ng4\nQh4\nquit\n", "play",
                                                "chess", "--side", "all", "--pgn", "-"),
                                 0);
    require_text(text, "Black has won by checkmate.");
    require_text(text, "\n1. f3 e5 2. g4 Qh4# {checkmate} 0-1\n");
    require_refusal(saddle("play", "connect4", "--pgn", "-"), "PGN is for chess");
}

TEST(a_match_keeps_clocks_and_can_do_without_a_technique) {
    const char *text = output_of(saddle("match", "chess", "--first", "clock=9s+1s,nodes=300",
                                        "--second", "random", "--games", "2", "--pgn", "-"),
                                 0);
    require_text(text, "[Round \"2\"]\n[White \"random\"]");
    require_text(text, "won 2, drew 0");
    require_refusal(saddle("match", "chess", "--first", "without=luck", "--second", "random"),
                    "no technique 'luck'");
}

TEST(the_learned_weights_beat_the_textbook) {
    if (current_level() == LIGHT)
        skip();
    const char *text =
        output_of(saddle("match", "chess", "--first", "nodes=500", "--second",
                         ("nodes=500,weights=" SOURCE_FOLDER "/examples/chess-textbook.json"),
                         "--games", "30", "--memory", "2M", "--json"),
                  0);
    assert_true(json_number_in(text, "score") > 0.7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_mate_runs_through_a_third_repetition),
        cmocka_unit_test(solve_proves_or_refutes_a_mate_within_a_depth),
        cmocka_unit_test(best_explain_count_classify_and_check_take_chess),
        cmocka_unit_test(eval_shows_each_group_for_both_sides),
        cmocka_unit_test(play_takes_any_form_of_a_move_and_keeps_a_record),
        cmocka_unit_test(a_match_keeps_clocks_and_can_do_without_a_technique),
        cmocka_unit_test(the_learned_weights_beat_the_textbook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
