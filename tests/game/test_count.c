/* Counts of move sequences and positions, against published figures. */
#include "support/harness.h"

static void check_plies(const saddle_tally *tally, const uint64_t *expected, size_t count) {
    assert_int_equal(tally->ply_count, count);
    for (size_t ply = 0; ply < count; ply++)
        assert_int_equal(tally->by_ply[ply], expected[ply]);
}

TEST(tic_tac_toe) {
    static const uint64_t by_ply[][10] = {
        {1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872},
        {1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78},
        {1, 3, 12, 38, 108, 174, 204, 153, 57, 15},
    };
    static const uint64_t leaves[] = {255168, 958, 138};
    for (saddle_count_unit unit = 0; unit < SADDLE_LENGTH(leaves); unit++) {
        for (int depth = SADDLE_TO_THE_END; depth <= 9; depth += 10) {
            saddle_tally *tally = count_once("tictactoe", depth, unit);
            check_plies(tally, by_ply[unit], 10);
            assert_int_equal(tally->leaves, leaves[unit]);
            saddle_tally_free(tally);
        }
    }
    saddle_tally *games = count_once("tictactoe", SADDLE_TO_THE_END, SADDLE_COUNT_SEQUENCES);
    assert_int_equal(games->wins, 131184);
    assert_int_equal(games->losses, 77904);
    assert_int_equal(games->draws, 46080);
    saddle_tally_free(games);
}

TEST(two_piles_of_two) {
    saddle_tally *tally = count_once("nim:2,2,misere", SADDLE_TO_THE_END, SADDLE_COUNT_SEQUENCES);
    check_plies(tally, (const uint64_t[]){1, 4, 10, 12, 6}, 5);
    assert_int_equal(tally->leaves, 14);
    saddle_tally_free(tally);
}

/* Aart Bik's table: a pass is a ply, and a game that ends early is one leaf. */
TEST(othello_perft) {
    static const uint64_t leaves[] = {1,        4,         12,         56,         244,
                                      1396,     8200,      55092,      390216,     3005288,
                                      24571284, 212258800, 1939886636, 18429641748};
    for (int depth = 0; depth <= BY_LEVEL(8, 11, 13); depth++) {
        saddle_tally *tally = count_once("othello", depth, SADDLE_COUNT_SEQUENCES);
        assert_int_equal(tally->leaves, leaves[depth]);
        saddle_tally_free(tally);
    }
}

/* OEIS A212693. */
TEST(connect_four_positions_by_ply) {
    static const uint64_t positions[] = {1,        7,        49,       238,      1120,    4263,
                                         16422,    54859,    184275,   558186,   1662623, 4568683,
                                         12236101, 30929111, 75437595, 176541259};
    int depth = BY_LEVEL(7, 11, 15);
    saddle_tally *tally = count_once("connect4", depth, SADDLE_COUNT_POSITIONS);
    check_plies(tally, positions, (size_t)depth + 1);
    saddle_tally_free(tally);
}

/* John Tromp's table. */
TEST(all_connect_four_positions) {
    static const struct {
        const char *game;
        uint64_t positions;
        test_level level;
    } boards[] = {
        {"connect4:3x3", 869, LIGHT},        {"connect4:4x3", 12031, LIGHT},
        {"connect4:3x4", 6000, LIGHT},       {"connect4:3x5", 38310, LIGHT},
        {"connect4:5x3", 158911, THOROUGH},  {"connect4:4x4", 161029, THOROUGH},
        {"connect4:3x6", 235781, THOROUGH},  {"connect4:6x3", 2087325, THOROUGH},
        {"connect4:5x4", 3945711, THOROUGH}, {"connect4:4x5", 1706255, THOROUGH},
        {"connect4:4x6", 15835683, FULL},    {"connect4:7x3", 27441956, FULL},
        {"connect4:5x5", 69763700, FULL},    {"connect4:6x4", 94910577, FULL},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(boards); i++) {
        if (boards[i].level > current_level())
            continue;
        saddle_tally *tally = count_once(boards[i].game, SADDLE_TO_THE_END, SADDLE_COUNT_POSITIONS);
        uint64_t total = 0;
        for (size_t ply = 0; ply < tally->ply_count; ply++)
            total += tally->by_ply[ply];
        assert_int_equal(total, boards[i].positions);
        saddle_tally_free(tally);
    }
}

TEST(symmetry_classes_in_the_other_games) {
    static const struct {
        const char *game;
        int depth;
        uint64_t classes;
    } cases[] = {{"othello", 1, 1},        {"othello", 2, 3},      {"othello:4", 2, 3},
                 {"othello:6", 2, 3},      {"connect4", 1, 4},     {"connect4", 2, 25},
                 {"connect4:10x7", 2, 50}, {"mnk:15,15,5", 1, 36}, {"mnk:5,4,4", 1, 6},
                 {"nim:3,3,3", 1, 3},      {"kalah", 1, 6}};
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_tally *tally =
            count_once(cases[i].game, cases[i].depth, SADDLE_COUNT_SYMMETRY_CLASSES);
        assert_int_equal(tally->leaves, cases[i].classes);
        saddle_tally_free(tally);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tic_tac_toe),
        cmocka_unit_test(two_piles_of_two),
        cmocka_unit_test(othello_perft),
        cmocka_unit_test(connect_four_positions_by_ply),
        cmocka_unit_test(all_connect_four_positions),
        cmocka_unit_test(symmetry_classes_in_the_other_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
