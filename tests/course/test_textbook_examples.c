/* The textbook's own examples, in its own terms. */
#include "support/requests.h"

TEST(the_textbooks_chess_counts_legal_moves) {
    const char *text =
        output_of(saddle("eval", "chess:textbook", "--moves", "e4 d5 exd5 a6 Qe2", "--json"), 0);
    require_text(text, "\"name\": \"army: pawns\", \"weight\": 1.0, \"amounts\": [8.0, 7.0]");
    json_t *white =
        request_json("count", "chess", "position",
                     "rnbqkbnr/1pp1pppp/p7/3P4/8/8/PPPPQPPP/RNB1KBNR w KQkq - 0 1", "depth", "1");
    json_t *black = request_json("count", "chess", "moves", "e4 d5 exd5 a6 Qe2", "depth", "1");
    char wanted[128];
    snprintf(wanted, sizeof wanted, "legal moves\", \"weight\": 0.1, \"amounts\": [%d.0, %d.0]",
             (int)json_integer_value(json_object_get(white, "leaves")),
             (int)json_integer_value(json_object_get(black, "leaves")));
    json_decref(white);
    json_decref(black);
    require_text(text, wanted);
    require_json(
        output_of(saddle("best", "chess:textbook", "--moves", "f3 e5 g4", "--depth", "2", "--json"),
                  0),
        "{'best_move': 'Qh4#', 'score': 1}");
}

TEST(nodes_of_nim_are_named_by_piles_and_mover) {
    const char *text = output_of(
        saddle("explain", "nim:2,2,misere", "--algorithm", "minimax", "--up-to-symmetry", "--json"),
        0);
    require_text(text, "(2,2) Max is worth -1");
    require_text(text, "(0,1) Min is worth 1");
}

TEST(explain_eval_and_best_say_how_their_numbers_relate) {
    const char *moves = "b2 a2 a1";
    require_text(output_of(saddle("eval", "tictactoe", "--moves", moves), 0),
                 "The lead of X is +0.600, and the estimated payoff is tanh(lead / 2).");
    require_text(output_of(saddle("explain", "tictactoe", "--moves", moves, "--depth", "0"), 0),
                 "Estimated value: 0.6.");
    json_t *working = request_json("explain", "tictactoe", "moves", "b2", "depth", "1");
    assert_string_equal(json_string_value(json_object_get(working, "value")), "1/10");
    json_decref(working);
    require_text(output_of(saddle("best", "tictactoe", "--moves", "b2", "--depth", "1"), 0),
                 "As a lead in the evaluation, that is -0.10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbooks_chess_counts_legal_moves),
        cmocka_unit_test(nodes_of_nim_are_named_by_piles_and_mover),
        cmocka_unit_test(explain_eval_and_best_say_how_their_numbers_relate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
