/* Game names, positions and moves: what is read, and what is refused and why. */
#include "support/harness.h"

#define START_4X4 "-----OX--XO-----"

TEST(game_names_as_people_type_them) {
    static const char *const names[][2] = {
        {"connect4", "connect4:7x6"},
        {"Connect-4:8X5", "connect4:8x5"},
        {"connect4:8,5", "connect4:8x5"},
        {"Tic-Tac-Toe", "tictactoe"},
        {"mnk:4x4, 3", "mnk:4,4,3"},
        {"nim", "nim:3,4,5"},
        {"nim:misere,2,2", "nim:2,2,misere"},
        {"nim:1,misère", "nim:1,misere"},
        {"nim:MISERE", "nim:3,4,5,misere"},
        {"kalah:6,3,standard", "kalah:6,3"},
        {"kalah:empty-capture", "kalah:6,4,empty-capture"},
        {"othello:6x6", "othello:6"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = open_game(names[i][0]);
        assert_string_equal(saddle_game_name(game), names[i][1]);
        saddle_game_free(game);
    }
}

TEST(bad_game_names) {
    static const char *const names[][2] = {
        {"checkers", "unknown game 'checkers'; the games are nim, tictactoe, mnk, connect4"},
        {"", "unknown game"},
        {"nimble", "unknown game"},
        {"connect4:8", "takes 2 numbers, not 1; write connect4[:WIDTHxHEIGHT]"},
        {"connect4:0x6", "from 1 to 15"},
        {"connect4:99999999999999999999x6", "from 1 to 15"},
        {"connect4:12x12", "12 wide can be at most 9 high"},
        {"connect4:7x", "'7x' is not a whole number"},
        {"tictactoe:4", "mnk:WIDTH,HEIGHT,K gives other sizes"},
        {"nim:3,,4", "a number is missing"},
        {"mnk:20,3,3", "from 1 to 19"},
        {"nim:3,-1", "'-1' is not a whole number from 0 up, 'normal' or 'misere'"},
        {"nim:2.5", "'2.5' is not a whole number"},
        {"nim:999999,2", "at most 1000000 sticks"},
        {"nim:1,misere,normal", "only one variant"},
        {"kalah:6,3,empty", "'standard' or 'empty-capture'"},
        {"kalah:10,3", "from 1 to 9 holes"},
        {"kalah:6,22", "must number from 1 to 21"},
        {"othello:5", "4, 6 or 8"},
        {"othello:6x8", "4, 6 or 8"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = NULL;
        saddle_error error;
        assert_int_equal(saddle_game_new_builtin(names[i][0], &game, &error), SADDLE_BAD_INPUT);
        assert_null(game);
        require_text(error.message, names[i][1]);
    }
}

static void require_same(const saddle_position *a, const saddle_position *b) {
    char drawings[2][1024];
    saddle_position_draw(a, drawings[0], sizeof drawings[0]);
    saddle_position_draw(b, drawings[1], sizeof drawings[1]);
    assert_string_equal(drawings[0], drawings[1]);
    assert_int_equal(saddle_position_player(a), saddle_position_player(b));
}

TEST(positions_as_people_type_them) {
    static const char *const cases[][3] = {
        {"connect4", "4455", " 4 4, 5,5\n"},
        {"connect4", "", "start"},
        {"connect4:11x5", "AB1", "a b 1"},
        {"tictactoe", "b2 a1", "B2A1"},
        {"tictactoe", "a1 b1 b2 c3", "XO./.X./..O"},
        {"tictactoe", "b2", "|_|_|_|\n|_|x|_|\n|_|_|_|\n"},
        {"mnk:15,1,5", "o1", "--------------x"},
        {"mnk:12,12,5", "a12 a1", "a12a1"},
        {"chess", "e4 e5", "[Site \"a/b\"]\r\n[Result \"1/2-1/2\"]\r\n\r\n1. e4 e5 1/2-1/2\r\n"},
        {"nim", "1:2 3:1", "1:2,3:1"},
        {"othello", "F5 D6 C3", "f5d6c3"},
        {"othello", "D3 C3 B3 B2 F5 A3 A1 C1 pass E3", "d3c3b3b2f5a3a1c1e3"},
        {"othello:4", "", START_4X4 " X"},
        {"othello:4", "", "..../.ox./.xo./....\tBlack; B1:+2;"},
        {"othello:4", "B1", "-*--\n-**-\n-*O-\n----\nw"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_game *game = open_game(cases[i][0]);
        saddle_position *clean = open_position(game, cases[i][1]);
        saddle_position *typed = open_position(game, cases[i][2]);
        require_same(clean, typed);
        saddle_position_free(clean);
        saddle_position_free(typed);
        saddle_game_free(game);
    }
}

static uint64_t count_winning_moves(const saddle_position *position) {
    saddle_tally *tally = NULL;
    assert_int_equal(saddle_count(position, 2, NULL, &tally, NULL), SADDLE_OK);
    uint64_t wins = tally->wins + tally->losses;
    saddle_tally_free(tally);
    return wins;
}

/* Every position of random games is read back from its drawing, less the labels. */
TEST(a_diagram_gives_the_state_that_its_moves_gave) {
    static const char *const names[] = {"tictactoe", "mnk:5,4,3", "mnk:9,9,4", "mnk:2,2,1"};
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        saddle_game *game = open_game(names[round % SADDLE_LENGTH(names)]);
        saddle_position *played = open_position(game, "");
        while (!saddle_position_is_over(played)) {
            assert_int_equal(saddle_position_play_random(played, &seed, NULL, NULL), SADDLE_OK);
            char drawing[512];
            saddle_position_draw(played, drawing, sizeof drawing);
            for (char *at = drawing; *at; at++)
                if (!strchr("XO.", *at))
                    *at = ' ';
            saddle_position *read = open_position(game, drawing);
            require_same(played, read);
            assert_int_equal(saddle_position_is_over(played), saddle_position_is_over(read));
            assert_int_equal(saddle_position_payoff(played, 0), saddle_position_payoff(read, 0));
            assert_int_equal(count_winning_moves(played), count_winning_moves(read));
            saddle_position_free(read);
        }
        saddle_position_free(played);
        saddle_game_free(game);
    }
}

static void require_refusal(const char *const *test_case, bool on_a_line) {
    saddle_game *game = open_game(test_case[0]);
    saddle_position *position = NULL;
    saddle_error error;
    size_t length = 0;
    assert_int_equal(
        saddle_position_new(game, test_case[1], on_a_line ? &length : NULL, &position, &error),
        SADDLE_BAD_INPUT);
    assert_null(position);
    require_text(error.message, test_case[2]);
    saddle_game_free(game);
}

TEST(bad_positions_name_the_cause_and_the_choices) {
    static const char *const cases[][3] = {
        {"connect4", "448", "move 3 ('8'): there is no such column, as they run from 1 to 7"},
        {"connect4", "40", "move 2 ('0')"},
        {"tictactoe", "XO./.X./.O", "the board has 8 squares; it needs 9"},
        {"tictactoe", "XO./.X./..O.", "more than 9 squares"},
        {"tictactoe", "O../.../...", "X moves first"},
        {"tictactoe", "XXX/OO./O..", "X has a line, so O cannot have moved last"},
        {"chess", "[Event \"a\"] 1. e4 e5 * [Event \"b\"] 1. d4", "one whole game"},
        {"connect4", "4444444", "move 7 ('4'): that column is full; legal moves: 1 2 3 5 6 7"},
        {"connect4", "12121212", "move 8 ('2'): the game is already over"},
        {"connect4", "44x5", "move 3 ('x5'): a move is a column"},
        {"tictactoe", "b2 b2", "that square is taken; legal moves: a1 b1 c1 a2 c2 a3 b3 c3"},
        {"tictactoe", "d1", "off the board, which runs from a1 to c3"},
        {"tictactoe", "a0", "off the board"},
        {"tictactoe", "5", "a move is a square such as b2"},
        {"mnk:9,9,5", "a99999999999", "and 57 more"},
        {"nim", "4:1", "the piles are numbered from 1 to 3"},
        {"nim", "1:4", "pile 1 holds only 3"},
        {"nim", "1:0", "at least one stick"},
        {"kalah", "33", "that hole is empty; legal moves: 1 2 4 5 6"},
        {"kalah", "7", "from 1 to 6"},
        {"othello", "a1", "would flip nothing; legal moves: D3 C4 F5 E6"},
        {"othello", "pass", "only a player with no move may pass"},
        {"othello", "d3c3b3b2f5a3a1c1h8", "move 9 ('h8')"},
        {"othello", START_4X4 " X", "the board ends after 17 squares"},
        {"othello:4", START_4X4, "the side to move does not follow"},
        {"othello:4", START_4X4 "X O", "more than 16 squares"},
        {"othello:4", "-----OX--XO---- X", "the board ends after 15 squares"},
        {"othello:4", "-----OX--XQ----- X", "square C3 is not X, O or -"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        require_refusal(cases[i], false);
        require_refusal(cases[i], true);
    }
}

TEST(a_position_ends_where_other_fields_begin) {
    static const char *const cases[][3] = {
        {"connect4", "4455 18", "4455"},
        {"connect4", "4455,3", "4455"},
        {"connect4", "4\t-1", "4"},
        {"connect4", "start 1", "start"},
        {"kalah", "36;2", "36"},
        {"tictactoe", "b2 a1 0", "b2 a1"},
        {"tictactoe", "b2 a1 0 c1", "b2 a1"},
        {"tictactoe", "b2 draw a1=draw b1=loss", "b2"},
        {"tictactoe", "b2 a1 # then c3", "b2 a1"},
        {"nim", "1:2 2:1 a win", "1:2 2:1"},
        {"othello:4", START_4X4 " X; B1:-10;", START_4X4 " X"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_game *game = open_game(cases[i][0]);
        saddle_position *clean = open_position(game, cases[i][2]);
        saddle_position *read = NULL;
        size_t length = 0;
        assert_int_equal(saddle_position_new(game, cases[i][1], &length, &read, NULL), SADDLE_OK);
        assert_int_equal(length, strlen(cases[i][2]));
        require_same(clean, read);
        saddle_position_free(clean);
        saddle_position_free(read);
        saddle_game_free(game);
    }
}

TEST(a_line_is_never_cut_short_by_a_guess) {
    static const char *const cases[][3] = {
        {"connect4", "4 4 5 5", "write the moves together"},
        {"connect4", "4,4,5", "write the moves together"},
        {"connect4", "\t4,455,18", "write the moves together"},
        {"connect4", ";4455", "move 1"},
        {"tictactoe", "b2 aa1 c3", "move 2 ('aa1')"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(cases[i], true);
}

TEST(a_refused_move_list_changes_nothing) {
    saddle_game *game = open_game("connect4");
    saddle_position *position = open_position(game, "44");
    saddle_position *unchanged = open_position(game, "44");
    assert_int_equal(saddle_position_play(position, "1 2 9", NULL), SADDLE_BAD_INPUT);
    require_same(position, unchanged);
    saddle_position_free(position);
    saddle_position_free(unchanged);
    saddle_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(game_names_as_people_type_them),
        cmocka_unit_test(bad_game_names),
        cmocka_unit_test(positions_as_people_type_them),
        cmocka_unit_test(a_diagram_gives_the_state_that_its_moves_gave),
        cmocka_unit_test(bad_positions_name_the_cause_and_the_choices),
        cmocka_unit_test(a_position_ends_where_other_fields_begin),
        cmocka_unit_test(a_line_is_never_cut_short_by_a_guess),
        cmocka_unit_test(a_refused_move_list_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
