/* No word of a batch's line, or of a heading, is dropped in silence. */
#include "support/batches.h"
#include "support/folder.h"

#define ROOK_ENDING "4k3/8/8/8/8/8/8/4K2R w K -"

TEST(plain_files_are_read_with_no_remark) {
    static const char *const cases[][3] = {
        {"connect4", "32164625 11\n6146 18\n37 3\n44 12\n", "32164625\n6146\n37\n44\n"},
        {"connect4", "4455 win\n44 -3..2\n4455 18 1=-3 2=2\n4 none\n44 1-0\n",
         "4455\n44\n4455\n4\n44\n"},
        {"connect4", "1 2\n2 1\n4 -1\nstart 1\n", "1\n2\n4\nstart\n"},
        {"chess", "1. d4 d5\ne4 e5 {open} Nf3\n", "1. d4 d5\ne4 e5 {open} Nf3\n"},
        {"connect4", "44;55\n44 # 55\n", "44\n44\n"},
        {"connect4", "moves score\n44 12\n", "44\n"},
        {"connect4", "id,moves,score\n7,44 55,3\n", "44 55\n"},
        {"connect4", ",position,result\n0,44,1\n1,\"4,5\",1\n", "44\n4,5\n"},
        {"connect4", "id moves score\n1 44 5\n", "44\n"},
        {"connect4", "| position | score |\n|---|---|\n| 44 | 1 |\n", "44\n"},
        {"connect4", "\"44 55\",3\n", "44 55\n"},
        {"connect4:12x4", "1 A B -1\n", "1 A B\n"},
        {"tictactoe", "position,best move\nb2 a1,c3\n", "b2 a1\n"},
        {"tictactoe", "position,score\nb2,a1,0\n", "b2,a1\n"},
        {"chess", "1. e4 e5 0.35\ne4 e5 Nf3 Nc6 Bc4 Nf6 0-0 1-0\nf3 e5 g4 Qh4# # mate\n",
         "1. e4 e5\ne4 e5 Nf3 Nc6 Bc4 Nf6 0-0\nf3 e5 g4 Qh4#\n"},
        {"chess",
         ROOK_ENDING " c1 \"x\";\n" ROOK_ENDING " 0 1 ;D1 15\n" ROOK_ENDING " moves O-O 3\n",
         ROOK_ENDING "\n" ROOK_ENDING " 0 1\n" ROOK_ENDING " moves O-O\n"},
        {"chess", "id\tfen\tbm\n1\t" ROOK_ENDING "\tO-O\n", ROOK_ENDING "\n"},
        {"othello:4", "D3 D4 C4 B4 A1 D1 4 B1=-6 C1=-12\n", "D3 D4 C4 B4 A1 D1\n"},
        {"othello:4", "board,turn\n-----OX--XO-----,O\n", "-----OX--XO----- O\n"},
        {"kalah:3,2", "board;side\n0,3,3,0,2,2,2,0;North\n", "0,3,3,0,2,2,2,0 North\n"},
        {"chess", "fen,side\n" ROOK_ENDING " 0 1,w\n", ROOK_ENDING " 0 1\n"},
        {"pig:20", "roll 4 hold ; 0.5\nroll 4 hold # 3\n", "roll 4 hold\nroll 4 hold\n"},
        {"nim", "1,3,5 1\n1:2 -1\n", "1,3,5\n1:2\n"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        assert_string_equal(batch_transcript(cases[i][0], cases[i][1], false), cases[i][2]);
}

TEST(a_line_with_two_readings_is_refused) {
    static const char *const cases[][3] = {
        {"tictactoe", "board,turn\nXO./.X./..O,O\n", "gives the move to O, but the board"},
        {"chess", "fen,side\n" ROOK_ENDING " 0 1,b\n", "gives the move to Black"},
        {"kalah:3,2", "board;player\n0,3,3,0,2,2,2,0;2\n", "whose turn '2' is"},
        {"connect4", "44 55\n", "error 1: cannot tell whether '55' is more moves"},
        {"connect4", "4455 18\n44 55\n", "error 2: cannot tell"},
        {"connect4", "44 12\n", "error 1: cannot tell"},
        {"connect4", "4455 1 2\n", "error 1: cannot tell"},
        {"connect4", "4455 667\n", "error 1: cannot tell"},
        {"connect4", "4;4;5;5\n", "error 1: cannot tell"},
        {"connect4", "44 5 1-0\n", "error 1: cannot tell"},
        {"connect4", "44 5x\n", "error 1: move 3 ('5x')"},
        {"connect4", "4 4\n", "error 1: cannot tell"},
        {"connect4", "44 58\n", "error 1: cannot tell"},
        {"connect4", "start 44\n", "error 1: cannot tell"},
        {"connect4", "1 2 3 4 5 6 7\n1234567\n44\n", "as in 1234\n1234567\n44\n"},
        {"connect4", "position,moves\n44,55\n", "failed: the batch, line 1: 2 columns"},
        {"chess", "e4 e5 Nxf\n", "error 1: move 3 ('Nxf')"},
        {"chess", "e4 e5 Nf3 Nc6 Bc4 Nf6 4 0-0\n", "error 1: cannot tell whether '4' numbers"},
        {"chess", "e4 e5 2 Nf3 Nc6\n", "error 1: cannot tell whether '2' numbers a move"},
        {"chess", ROOK_ENDING " 0 1 Th8\n", "error 1: cannot tell whether 'Th8'"},
        {"chess", "1-0\n", "error 1: there is no move in '1-0'"},
        {"chess", "[Event \"a\"]\n1. e4 e5\n\n1. d4 *\n", "error 1: 'd4 *' follows the end"},
        {"kalah", "36 12\n", "error 1: cannot tell"},
        {"chess", "e4,e5,Sf3\n", "error 1: move 3 ('Sf3')"},
        {"chess", "e4 e5, Sf3 Sc6\n", "error 1: move 3 ('Sf3')"},
        {"chess", "e4 e5 then Nf3\n", "error 1: move 3 ('then')"},
        {"chess", ROOK_ENDING " 0 1 1. O-O\n",
         "error 1: cannot tell whether 'O-O' is to be played"},
        {"othello", "f5 d6 3c\n", "error 1: move 3 ('3c')"},
        {"nim", "1:2 2-1x\n", "error 1: move 2"},
        {"pig", "roll 4 hodl\n", "error 1: move 3 ('hodl')"},
        {"chess", "id,fen,moves\n1," ROOK_ENDING ",e1g1\n", "failed: the batch, line 1: 2 columns"},
        {"tictactoe", "id,position,score\n1,b2,a1,0\n",
         "error 2: it has 4 fields under 3 headings"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_text(batch_transcript(cases[i][0], cases[i][1], false), cases[i][2]);
}

TEST(whatever_else_is_passed_over_is_named) {
    static const char *const cases[][3] = {
        {"connect4", "4455 3\n", "4455\nnote: the batch, line 1: '3' was taken for a score"},
        {"connect4", "4\n44 hard one\n", "44\nnote: the batch, line 2: 'hard one' was passed over"},
        {"connect4", "44,58\n", "44\nnote: the batch, line 1: '58' was passed over"},
        {"chess", "e4 e5 Nf3 Nc6 Bb5 Ruy Lopez\n", "Bb5\nnote: the batch, line 1: 'Ruy Lopez'"},
        {"chess", "e4 e5,C20\n", "e4 e5\nnote: the batch, line 1: 'C20'"},
        {"chess", ROOK_ENDING " 99\n", "'99' was passed over"},
        {"tictactoe", "b2;a1\n", "b2\nnote: the batch, line 1: 'a1'"},
        {"tictactoe", "b2 a1 1 c3\n", "b2 a1\nnote: the batch, line 1: '1 c3'"},
        {"chess", "moves,fen\ne4,x\n", "these columns are not read: 'fen'"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_text(batch_transcript(cases[i][0], cases[i][1], false), cases[i][2]);
}

static const run_result *solve_with_moves(const char *moves, const char *batch) {
    char script[512];
    snprintf(script, sizeof script,
             "return {start = {n = 7, p = 1}, moves = function(s) return %s end,\n"
             "  turn = function(s) return s.n > 0 and s.p or nil end,\n"
             "  winner = function(s) return 3 - s.p end,\n"
             "  play = function(s) s.n = s.n - 1; s.p = 3 - s.p end}",
             moves);
    return saddle_script(script, "solve", "--batch", file_with("batch", batch));
}

TEST(in_your_own_games_every_move_is_played) {
    assert_string_equal(output_of(solve_with_moves("{\"a\", \"b\"}", "a b\nab a 1\nab win\n"), 0),
                        "a b 1\nab a -1\nab 1\n");
    require_text(output_of(solve_with_moves("{\"a\", \"b\"}", "a c\n"), 2), "move 2 ('c')");
    require_text(output_of(solve_with_moves("{1, 2}", "2 1\n"), 2), "cannot tell");
    assert_string_equal(
        output_of(solve_with_moves("s.n == 7 and {\"bid\"} or {10, 20}", "bid 10\n"), 0),
        "bid 10 1\n");
    assert_string_equal(
        output_of(solve_with_moves("{\"board\", \"draw\", \"start\"}", "board draw\nstart\n"), 0),
        "board draw 1\nstart -1\n");
}

TEST(a_line_that_is_not_utf8_is_only_a_bad_line) {
    const char *out = output_of(saddle_reading("1. Nf3 {R\xe9ti} d5\n1. e4 e5\n", "best", "chess",
                                               "--depth", "1", "--json", "--batch", "-"),
                                2);
    require_json(
        out, "{'line_number': 1, 'error': 'the line is not UTF-8 text; save the file as UTF-8'}");
    require_json(strchr(out, '\n') + 1, "{'line_number': 2, 'position': '1. e4 e5'}");
}

static void keep_note(void *notes, const char *note) {
    saddle_text_add(notes, "%s\n", note);
}

/* The weights that were learned and then the notes, or why none were; until the next call. */
static const char *learn_from(const char *data) {
    static char said[4096];
    char notes[2048] = "";
    saddle_game *game = open_game("connect4:4x4");
    saddle_learn_weights_options options = {.size = sizeof options,
                                            .data = file_with("data", data),
                                            .labels = SADDLE_LABELS_FIRST,
                                            .on_note = keep_note,
                                            .context = &(saddle_text){notes, sizeof notes, 0}};
    saddle_training *training = NULL;
    saddle_error error;
    saddle_status status = saddle_learn_weights(game, &options, &training, &error);
    saddle_text text = {said, sizeof said, 0};
    for (size_t i = 0; status == SADDLE_OK && i < saddle_game_feature_count(game); i++)
        saddle_text_add(&text, "%.6f ", saddle_weights_value(training->weights, i));
    saddle_text_add(&text, "%s", status == SADDLE_OK ? notes : error.message);
    saddle_training_free(training);
    saddle_game_free(game);
    return said;
}

TEST(data_is_learned_from_the_column_of_results) {
    static const char *const files[][2] = {
        {"moves,to_move,result\n2,-1,1\n23,1,-1\n231,-1,0\n",
         "these columns are not read: 'to_move'"},
        {"Result;Score;Position\n1;-1;2\n-1;1;2 3\n0;1;231\n", "'Score'"},
        {"moves turn outcome\n2 -1 1\n23 1 -1\n231 -1 0\n", "'turn'"},
        {"id\tmoves\ty\n1\t2\t1\n2\t23\t-1\n3\t231\t0\n", "'id'"},
        {"Zuege,Ergebnis\n2,1\n23,-1\n231,0\n", ""},
        {"2 1 # not 0-1\n23 -1 1=0\n231 0 quiet\n", "'quiet' was passed over"},
    };
    char *clean = strdup(learn_from("2 1\n23 -1\n231 0\n"));
    assert_string_not_equal(learn_from("2 -1\n23 1\n231 -1\n"), clean);
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++) {
        const char *said = learn_from(files[i][0]);
        require_text(said, clean);
        require_text(said, files[i][1]);
    }
    free(clean);
}

TEST(data_whose_result_cannot_be_told_is_refused) {
    static const char *const files[][2] = {
        {"moves,a,b\n2,1,-1\n", "which of the columns 'moves', 'a', 'b' holds the result"},
        {"moves,to_move\n2,1\n", "holds the result"},
        {"moves,score,winner\n2,1,-1\n", "holds the result"},
        {"2,-1,1\n", "a number too many"},
        {"22 33 1\n", "a number too many"},
        {"22 33 1-0\n", "cannot tell whether '33'"},
        {"2 1-0 0-1\n", "results that differ"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++)
        require_text(learn_from(files[i][0]), files[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_files_are_read_with_no_remark),
        cmocka_unit_test(a_line_with_two_readings_is_refused),
        cmocka_unit_test(whatever_else_is_passed_over_is_named),
        folder_test(in_your_own_games_every_move_is_played),
        cmocka_unit_test(a_line_that_is_not_utf8_is_only_a_bad_line),
        folder_test(data_is_learned_from_the_column_of_results),
        folder_test(data_whose_result_cannot_be_told_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
