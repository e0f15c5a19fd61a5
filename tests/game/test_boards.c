/* Boards as saddle draws them, and as people and other programs do. */
#include "support/batches.h"
#include "support/program.h"

enum { DRAWING_SIZE = 2048 };

static bool have_one_key(const saddle_position *a, const saddle_position *b) {
    uint64_t keys[2][SADDLE_MAX_KEY_WORDS] = {0};
    a->game->rules->key(a->game, a->state, keys[0]);
    b->game->rules->key(b->game, b->state, keys[1]);
    return memcmp(keys[0], keys[1], sizeof keys[0]) == 0;
}

static void require_round_trip(const saddle_position *played) {
    const saddle_game *game = played->game;
    char texts[2][DRAWING_SIZE];
    saddle_position_draw(played, texts[0], DRAWING_SIZE);
    game->notation->write_board(game, played->state, &(saddle_text){texts[1], DRAWING_SIZE, 0});
    for (int i = 0; i < 2; i++) {
        saddle_position *read = open_position(game, texts[i]);
        if (game->rules->turn(game, played->state) == SADDLE_GAME_OVER) {
            require(saddle_position_is_over(read), "not over:\n%s", texts[i]);
            assert_int_equal(saddle_position_payoff(read, 0), saddle_position_payoff(played, 0));
        } else {
            require(have_one_key(played, read), "another position:\n%s", texts[i]);
            assert_int_equal(saddle_position_player(read), saddle_position_player(played));
        }
        saddle_position_free(read);
    }
}

TEST(every_drawing_of_every_game_is_read_back) {
    static const char *const names[] = {
        "tictactoe",       "mnk:4,3,3",     "mnk:16,2,3",   "mnk:2,11,3", "mnk:5,1,3",
        "connect4",        "connect4:12x4", "connect4:3x3", "kalah",      "kalah:2,2",
        "kalah:9,3",       "othello",       "othello:4",    "othello:6",  "nim",
        "nim:40,2,misere", "pig:20",        "chess",        "chess:333"};
    uint64_t seed = 1;
    for (int round = 0; round < BY_LEVEL(2, 4, 80); round++) {
        for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
            saddle_game *game = open_game(names[i]);
            saddle_position *played = open_position(game, "");
            static char file[1 << 17];
            static char boards[1 << 15];
            saddle_text drawings = {file, sizeof file, 0};
            saddle_text lines = {boards, sizeof boards, 0};
            for (int ply = 0; ply < 120; ply++) {
                require_round_trip(played);
                game->notation->draw(game, played->state, &drawings);
                saddle_text_add(&drawings, "\n");
                game->notation->write_board(game, played->state, &lines);
                saddle_text_add(&lines, "\n");
                if (saddle_position_is_over(played))
                    break;
                assert_int_equal(saddle_position_play_random(played, &seed, NULL, NULL), SADDLE_OK);
            }
            /* A finished game's drawing names no player, and its line ends with one. */
            const char *transcript = batch_transcript(names[i], file, round % 2);
            require(strncmp(transcript, boards, lines.length - strlen("South\n")) == 0 &&
                        !strstr(transcript, "error"),
                    "%s\nbut not\n%s", transcript, boards);
            assert_string_equal(batch_transcript(names[i], boards, false), boards);
            saddle_position_free(played);
            saddle_game_free(game);
        }
    }
}

TEST(boards_as_people_type_them) {
    static const char *const cases[][3] = {
        {"tictactoe", "a1 b1 b2", " X | O |  \n---+---+---\n   | X |  \n---+---+---\n   |   |  \n"},
        {"tictactoe", "a1 b1 b2", "X|O|.\r\n-----\r\n.|X|.\r\n-----\r\n.|.|.\r\n\r\nO to move\r\n"},
        {"tictactoe", "a1 b1 b2",
         "┌───┬───┬───┐\n│ x │ o │   │\n├───┼───┼───┤\n│   │ x │   │\n├───┼───┼───┤\n│   │   │   "
         "│\n└───┴───┴───┘"},
        {"tictactoe", "a1 b1 b2", "[['X', 'O', ' '], [' ', 'X', ' '], ['', '', '']]"},
        {"tictactoe", "a1 b1 b2", "[[1 2 0]\n [0 1 0]\n [0 0 0]]"},
        {"tictactoe", "a1 b1 b2", "[[1, -1, 0], [0, 1, 0], [0, 0, 0]]"},
        {"tictactoe", "a1 b1 b2", "3 . . .\n2 . X .\n1 X O .\n  a b c\n"},
        {"tictactoe", "a1 b1 b2", "\xef\xbb\xbfXO-\n-X-\n---\n"},
        {"tictactoe", "a1 b1 b2", "X | O | 3\n---------\n4 | X | 6\n---------\n7 | 8 | 9"},
        {"tictactoe", "a1 b1 b2", "3 |   |   |   |\n2 |   | X |   |\n1 | X | O |   |"},
        {"connect4:4x3", "223", "[[0. 0. 0. 0.]\n [0. 2. 0. 0.]\n [0. 1. 1. 0.]]"},
        {"tictactoe", "a1 b1 b2", "[[1.0, -1.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 0.0]]"},
        {"kalah:3,2", "1", "0 3 3 0 2 2 2 0 North"},
        {"mnk:4,3,3", "d1", "...X .... ...."},
        {"connect4:4x3", "2233", "....\n.OO.\n.XX.\n"},
        {"connect4:4x3", "223", "|.|.|.|.|\n|.|O|.|.|\n|.|X|X|.|\n---------\n 1 2 3 4\n"},
        {"connect4:4x3", "223", "0 0 0 0\n0 2 0 0\n0 1 1 0"},
        {"connect4:4x3", "223", "000002000110"},
        {"connect4:4x3", "223", "..../.O../.XX."},
        {"connect4:4x3", "223", "....\n.R..\n.YY.\n"},
        {"connect4:4x3", "22", "⚪⚪⚪⚪\n⚪🔴⚪⚪\n⚪🟡⚪⚪\nYellow to move"},
        {"connect4:4x3", "22",
         "connect4:4x3\n\n  1 2 3 4\n  . . . .\n  . O . .\n  . X . .\n\nX to move. With best play "
         "it is a draw.\n"},
        {"othello:4", "B1", "- X - -\n- X X -\n- X O -\n- - - -\nWhite to move"},
        {"othello:4", "B1",
         "  a b c d\n1 . * . . 1\n2 . * * . 2\n3 . * O . 3\n4 . . . . 4\n  a b c d\nO"},
        {"othello:4", "", ". . . .\n. W B .\n. B W .\n. . . .\n"},
        {"kalah:3,2", "2", "2,0,3,1,2,2,2,0"},
        {"kalah:3,2", "1", "[0, 3, 3, 0, 2, 2, 2, 0] North to move"},
        {"kalah:3,2", "3", "[0] (2)(2)(3)\n    (2)(2)(0) [1]\nNorth to move"},
        {"nim", "1:2 2:1", "1,3,5"},
        {"nim", "1:2", "(1, 4, 5) Second to move"},
        {"nim", "1:2", "pile 1: |\npile 2: ||||\npile 3: 5\nnext: Second"},
        {"pig:20", "roll 4 hold roll 3", "First 4, Second 0 and 3 this turn"},
        {"chess", "8/8/8/4k3/8/8/4P3/4K3 b",
         "........\n........\n........\n....k...\n........\n........\n....P...\n....K...\nBlack to "
         "move"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_same_position(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(a_board_that_leaves_something_open_or_cannot_be_is_refused) {
    static const char *const cases[][3] = {
        {"othello:4", ".X..\n.XX.\n.XO.\n....\n", "add 'Black to move' or 'White to move'"},
        {"kalah:3,2", "[0] (2)(2)(3)\n    (2)(2)(0) [1]\n", "whose turn"},
        {"kalah:3,2", "2,0,3,1,2,2,2,9", "8 pits with 21 seeds, but kalah:3,2 has 8 with 12"},
        {"nim", "pile 1: |\npile 2: ||||\npile 3: 5\n", "whose turn"},
        {"kalah", "20,1,0,2,0,1,1,18,0,2,0,1,0,2", "the stores seem out of place"},
        {"kalah", "1,0,2,0,1,1,0,2,0,1,0,2,20,18", "the stores seem out of place"},
        {"nim", "4,4,5", "pile 1 of nim:3,4,5 starts with only 3"},
        {"nim", "1 2 3 4", "the list has 4 piles"},
        {"pig:20", "First 15 and 6 this turn, Second 0", "would have ended"},
        {"connect4:4x3", "....\n.R..\n.Y..\n", "add 'Red to move' or 'Yellow to move'"},
        {"connect4:4x3", ".XX.\n.O..\n....\n", "has nothing under it"},
        {"connect4:4x3", "....\n.O..\n.X..\nO to move", "it is X's turn"},
        {"connect4:4x3", "....\n.O.\n.X..\n", "row 2 from the top, '.O.', has 3 squares"},
        {"connect4:4x3", "....\n.X..\n", "has 2 rows"},
        {"connect4:4x3", "....\n....\n.X..\n.O..\n", "more than 3 rows"},
        {"mnk:4,3,3", "X../.../.../...", "3 rows of 4 squares"},
        {"mnk:4,3,3", "X.. ... ... ...", "3 rows of 4 squares"},
        {"chess",
         "....k...\n........\n........\n........\n........\n........\n........\n....K..R\nWhite to "
         "move",
         "whether castling is allowed"},
        {"chess",
         "....k...\n........\n........\n...pP...\n........\n........\n........\n....K...\nWhite to "
         "move",
         "en passant"},
        {"chess",
         "....k...\n........\n........\n........\n........\n........\n........\n....K..R\n4k3/8/8/"
         "8/8/8/8/R3K3 w",
         "another position"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_bad_position(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(a_bad_drawing_is_one_error_among_the_others) {
    const char *transcript =
        batch_transcript("tictactoe", "X..\n.Q.\n...\n\nX..\n...\n\nX..\n.O.\n...\nb2\n", false);
    assert_string_equal(transcript,
                        "error 1: row 2 from the top, '.Q.', has a mark that is neither a piece "
                        "nor an empty square\n"
                        "error 5: the board has 2 rows, but the game has 3, of 3 squares each\n"
                        "X../.O./...\nb2\n");
}

TEST(typed_boards_are_solved) {
    require_json(
        output_of(saddle_reading("O . . . . O O\nO . . X . X O\nX X . O . O X\nX O . X . X O\n"
                                 "O X . X O X X\nO X O X O X O\n",
                                 "solve", "connect4", "--position", "-", "--json"),
                  0),
        "{'score': 3}");
    require_json(
        output_of(saddle("solve", "kalah", "--position", "1,0,2,0,1,1,20,0,2,0,1,0,2,18", "--json"),
                  0),
        "{'score': 6}");
}

TEST(the_whole_report_of_a_solve_gives_its_position) {
    static const char *const cases[][2] = {
        {"kalah:3,2", "1"}, {"othello:4", "B1"}, {"pig:6", "roll"}, {"nim", "1:1"}};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        char *report =
            strdup(output_of(saddle("solve", cases[i][0], "--position", cases[i][1]), 0));
        const char *again =
            output_of(saddle_reading(report, "solve", cases[i][0], "--position", "-"), 0);
        assert_memory_equal(again, report, (size_t)(strstr(report, "Proven") - report));
        free(report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_drawing_of_every_game_is_read_back),
        cmocka_unit_test(boards_as_people_type_them),
        cmocka_unit_test(a_board_that_leaves_something_open_or_cannot_be_is_refused),
        cmocka_unit_test(a_bad_drawing_is_one_error_among_the_others),
        cmocka_unit_test(typed_boards_are_solved),
        cmocka_unit_test(the_whole_report_of_a_solve_gives_its_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
