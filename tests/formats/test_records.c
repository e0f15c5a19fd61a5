/* Records of games: PGN's import format, EPD, GGF and numbered moves. */
#include "support/batches.h"
#include "support/folder.h"

#define ROOK_ENDING "4k3/8/8/8/8/8/8/4K2R w K -"
#define PUZZLE                                                                                     \
    "[Event \"Puzzle\"]\n[SetUp \"1\"]\n[FEN \"3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1\"]\n\n1. " \
    "Re8+ {} Rxe8 *\n"
#define AFTER_E4 "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n"
#define AFTER_D4 "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1\n"
#define GGF_START "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
#define GGF_OPENING "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]"

TEST(pgn_in_every_form_that_the_standard_allows) {
    static const char *const games[] = {
        "\xef\xbb\xbf[Event \"x\"]\r\n\r\n1. e4 e5 2. Nf3 *\r\n",
        "[ Event\n\"a \\\"b\\\"] \\\\\" ][Site\"C:\\\"]\n[White \"The \"Big\" One\"]1.e4 e5 2.Nf3*",
        "%escape {\n; a remark [\n[Event \"R\xe9ti\"]\n%another\n1. e4 ; to {the end\n%(\ne5 2. "
        "Nf3 1-0",
        "{before the tags}\n[Event \"x\"]\n\n{ first\n\n[%clk 1:00] 1-0 } 1 e4 1 ... e5 2 . Nf3 "
        "0-1 {after}\n",
        "[Event \"x\"]\n1. e4 $1 (1. d4 ; )\n d5 {)} (1... f5 *)) 1... e5!? 2. Nf3$14 +/- !! "
        "1/2-1/2",
        "[Variant \"Standard\"]\n[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 "
        "1\"]\n1... e5 2. Nf3",
        "[Event \"x\"]\v1. e4\n\n\te5 2. ♘f3",
        "1. e4 e5\n2. Nf3 *\n",
        "1. e4 e5 2.\nNf3\n",
        "1. e4 {two\nlines} e5\nNf3 1-0\n",
        "1 e4 e5 2 Nf3",
        "{\nOpenings,position\n\n\nby name\n}\n\n[ECO \"C40\"]\n\n1. e4 e5 2. Nf3 *\n",
        "1.e4{a/b}e5 2.Nf3",
        "position startpos moves e2e4 e7e5 g1f3",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++)
        require_same_position("chess", "e4 e5 Nf3", games[i]);
    require_same_position(
        "chess", "4k3/8/8/8/8/8/8/2KR4 b - - 1 1",
        "[Variant \"Chess960\"][FEN \"4k3/8/8/8/8/8/8/RK6 w Q - 0 1\"] 1. O-O-O *");
}

TEST(a_record_that_would_mean_something_else_is_refused) {
    static const char *const cases[][3] = {
        {"chess", "[Variant \"Atomic\"]\n1. e4 *", "the variant 'Atomic'"},
        {"chess", "[FEN \"8/8\"] 1. e4", "the FEN tag: the board has only 2"},
        {"chess", "[Event \"x\"]\n[Site x]\n1. e4", "'[Site x]' is not a tag"},
        {"chess", "[Event \"x\"]\n1. e4 {never closed\n", "move 2"},
        {"chess", "2. Nf3 Nc6", "earlier moves are missing"},
        {"chess", "e4 e5 Sf3 Sc6 Lb5", "move 3 ('Sf3')"},
        {"chess", "e4 e5 Pf3", "in Dutch, a knight"},
        {"chess", "d4 e5 Dxe5", "the pieces are K, Q, R, B and N"},
        {"chess", ROOK_ENDING " Kd1 Kd8", "the word moves"},
        {"othello", "(;GM[Amazons];)", "'Amazons'"},
        {"othello", "(;GM[Othello]TY[8a]" GGF_START "B[F5];)", "anti game"},
        {"othello", "(;GM[Othello]TY[10]B[F5];)", "size 10"},
        {"othello", "(;GM[Othello]BO[8 ---O* *];)", "BO must hold"},
        {"othello", "(;GM[Othello]B[F5]B[D6];)", "it is the turn of White"},
        {"othello", "(;GM[Othello]B[F5]W[PA];)", "only a player with no move may pass"},
        {"othello", "(;GM[Othello]B[F5]W[D6", "cut short"},
        {"tictactoe", "(2,2)", "move 1"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_bad_position(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(several_games_are_a_batch_and_not_a_position) {
    static const char *const files[] = {
        "[Event \"a\"]\n\n1. e4 *\n\n[Event \"b\"]\n\n1. d4 1-0\n",
        "[Event \"a\"] 1. e4 * [Event \"b\"] 1. d4",
        "[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4\n",
        "1. e4 * 1. d4 *\n",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++) {
        for (int interactive = 0; interactive < 2; interactive++) {
            const char *transcript = batch_transcript("chess", files[i], interactive);
            assert_string_equal(transcript, i < 3 ? AFTER_E4 AFTER_D4 : AFTER_E4 "1. d4\n");
        }
        require_refusal(saddle("best", "chess", "--position", files[i]), "several go in a batch");
    }
    require_refusal(saddle("best", "chess", "--position",
                           (ROOK_ENDING " id \"a\";\n" ROOK_ENDING " id \"b\";\n")),
                    "several positions go in a batch");
    const char *transcript = batch_transcript(
        "chess", "[Event \"a\"]\n1. e5 *\n[Event \"b\"]\n1. c4 {open\n\n[Event \"c\"]\n1. d4 *\n",
        false);
    require_text(transcript, "error 1: move 1 ('e5')");
    require_text(transcript, "\nerror 3: move 2");
    require_text(transcript, "\n" AFTER_D4);
    assert_string_equal(batch_transcript("chess", "1. e4 e5\n1. d4\n\n1. c4 1-0\nNf3\n", false),
                        "1. e4 e5\n1. d4\n1. c4\nNf3\n");
    require_text(batch_transcript("chess", "1. e4 e5\n2. Nf3 Nc6\n", true),
                 "error 2: the first move number is 2");
}

TEST(games_that_saddle_writes_are_read_back) {
    uint64_t seed = 7;
    for (int round = 0; round < BY_LEVEL(4, 12, 240); round++) {
        saddle_game *game = open_game(round % 2 ? "chess:333" : "chess");
        saddle_position *played = open_position(game, "");
        for (int ply = 0; ply < 20 * round && !saddle_position_is_over(played); ply++)
            assert_int_equal(saddle_position_play_random(played, &seed, NULL, NULL), SADDLE_OK);
        char fen[128];
        game->notation->write_board(game, played->state, &(saddle_text){fen, sizeof fen, 0});
        capture text;
        saddle_error error;
        saddle_pgn_tags tags = {.size = sizeof tags, .white = "A \"B\\\"] {C"};
        char *record = capture_end(
            &text, saddle_pgn_write(played, &tags, capture_start(&text), &error), &error);
        require_same_position("chess", fen, record);
        free(record);
        saddle_position_free(played);
        saddle_game_free(game);
    }
}

TEST(a_fen_tag_sets_up_the_game_wherever_it_is_given) {
    static const char *const options[] = {"--position", "--moves", "--batch"};
    for (size_t i = 0; i < SADDLE_LENGTH(options); i++)
        require_json(output_of(saddle_reading(PUZZLE, "best", "chess", "--depth", "2", "--json",
                                              options[i], "-"),
                               0),
                     "{'best_move': 'Rxe8#'}");
    require_refusal(saddle("best", "chess", "--position", "e4", "--moves", (PUZZLE)),
                    "a board of its own");
    require_refusal(saddle("best", "chess", "--position", "no-such.pgn"),
                    "cannot read no-such.pgn");
}

TEST(a_record_may_stand_in_place_of_the_game) {
    const run_result *run =
        saddle("best", file_with("a.ggf", "(;GM[Othello]B[F5]W[D6];)"), "--depth", "1");
    require_text(output_of(run, 0), " 6 . . . O . . . .\n");
}

TEST(only_the_counters_of_epd_bear_on_the_position) {
    static const char *const cases[][2] = {
        {ROOK_ENDING " c1 \"a\"; c3 \"b\";", ROOK_ENDING},
        {ROOK_ENDING " c4 \"x; hmvc 50;\"; c3;", ROOK_ENDING},
        {ROOK_ENDING " c3;", ROOK_ENDING},
        {ROOK_ENDING " c1 0-1;", ROOK_ENDING},
        {ROOK_ENDING " id \"hmvc 100\"; c0 \"fmvn 9\";", ROOK_ENDING},
        {ROOK_ENDING " Private_hmvc 100; noop hmvc 100;", ROOK_ENDING},
        {ROOK_ENDING " bm O-O", ROOK_ENDING},
        {ROOK_ENDING " id \"a;b\";hmvc\t9 ; fmvn 30;", ROOK_ENDING " 9 30"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_game *game = open_game("chess");
        saddle_position *expected = open_position(game, cases[i][1]);
        for (int whole = 0; whole < 2; whole++) {
            saddle_position *read = NULL;
            saddle_error error;
            require(saddle_position_new(game, cases[i][0], whole ? NULL : &(size_t){0}, &read,
                                        &error) == SADDLE_OK,
                    "%s: %s", cases[i][0], error.message);
            assert_memory_equal(read->state, expected->state, game->shape.state_size);
            saddle_position_free(read);
        }
        saddle_position_free(expected);
        saddle_game_free(game);
    }
}

TEST(othello_records) {
    static const char passed[] = "d3c3b3b2f5a3a1c1e3";
    static const char *const cases[][2] = {
        {"f5d6c3", "(;GM[Othello]PC[GGS/os]TI[05:00//02:00]TY[8]RE[+0.000]" GGF_START
                   "B[f5//0.01]W[d6/-2.50/1.5]B[C3/1];)"},
        {"f5d6c3", "1 "
                   "(;GM[Othello]TY[s8r4]\nBO[8\n--------\n--------\n--------\n---O*---\n---***--"
                   "\n--------\n--------\n--------\nO]\nKB[1/2]W[D6] C[good;)] B[C3]\n;)\n"},
        {passed, "(;GM[Othello]" GGF_START GGF_OPENING "B[PA//1.5]W[E3];)"},
        {passed, "(;GM[Othello]" GGF_OPENING "B[pass]W[E3];)"},
        {passed, "(;GM[Othello]" GGF_OPENING "W[E3];)"},
        {"f5d6c3", "1. f5 d6 2. c3"},
        {"f5d6c3", "1) f5-d6\n2) c3"},
        {"f5d6c3", "1.F5 2.D6 3.C3"},
        {"f5d6c3", "1. f5 d6\n2. c3\n"},
        {"f5d6c3", "1 f5 2 d6 3 c3"},
        {passed, "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3"},
        {"f5d6c3", "[Event \"Open\"]\n[Result \"33-31\"]\n1. F5 D6\n2. C3 {tiger}\n33-31\n"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_same_position("othello", cases[i][0], cases[i][1]);
    assert_string_equal(
        batch_transcript("othello:4", "2 (;GM[Othello]B[B1];)(;GM[Othello];)\nB1\n", false),
        "-X---XX--XO----- O\n-----OX--XO----- X\nB1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pgn_in_every_form_that_the_standard_allows),
        cmocka_unit_test(a_record_that_would_mean_something_else_is_refused),
        cmocka_unit_test(several_games_are_a_batch_and_not_a_position),
        cmocka_unit_test(games_that_saddle_writes_are_read_back),
        cmocka_unit_test(a_fen_tag_sets_up_the_game_wherever_it_is_given),
        folder_test(a_record_may_stand_in_place_of_the_game),
        cmocka_unit_test(only_the_counters_of_epd_bear_on_the_position),
        cmocka_unit_test(othello_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
