/* The bitboard rules, the exchange and the evaluation, against plain ones. */
#include "eval/evaluation.h"
#include "games/chess/rules.h"
#include "games/chess/static_exchange.h"
#include "support/plain_chess.h"

static const chess_state *state_of(const saddle_position *position) {
    return (const void *)position->state;
}

static plain_move plain_move_of(saddle_move move) {
    return (plain_move){chess_from(move), chess_to(move), chess_promotion(move)};
}

static bool is_among(plain_move move, const plain_move *moves, int count) {
    for (int i = 0; i < count; i++)
        if (memcmp(&move, moves + i, sizeof move) == 0)
            return true;
    return false;
}

/* En passant is on offer exactly when it can be played. */
static void compare_results(const saddle_game *game, const chess_state *now, saddle_move move) {
    chess_state after;
    game->rules->play(game, now, move, &after);
    plain_board before = plain_board_of(now);
    plain_board expected = plain_play(&before, plain_move_of(move));
    plain_board actual = plain_board_of(&after);
    assert_memory_equal(actual.men, expected.men, sizeof actual.men);
    assert_memory_equal(actual.rights, expected.rights, sizeof actual.rights);
    plain_move replies[MOST_MOVES];
    int crossed = -1;
    for (int i = expected.crossed < 0 ? 0 : plain_moves(&expected, replies); i-- > 0;)
        if (replies[i].to == expected.crossed && abs(expected.men[replies[i].from]) == CHESS_PAWN)
            crossed = expected.crossed;
    assert_int_equal(actual.crossed, crossed);
}

static void compare_moves(const saddle_position *position) {
    const saddle_game *game = position->game;
    const chess_state *now = state_of(position);
    plain_board board = plain_board_of(now);
    plain_move expected[MOST_MOVES];
    saddle_move moves[MOST_MOVES];
    saddle_move tactical[MOST_MOVES];
    int count = plain_moves(&board, expected);
    assert_int_equal(game->rules->moves(game, now, moves), count);
    assert_int_equal(game->rules->count_moves(game, now), count);
    assert_true(count > 0 || saddle_position_is_over(position));
    int gaining = 0;
    for (int i = 0; i < count; i++) {
        assert_true(is_among(plain_move_of(moves[i]), expected, count));
        compare_results(game, now, moves[i]);
        int promotion = chess_promotion(moves[i]);
        gaining += promotion ? promotion == CHESS_QUEEN : chess_captured(moves[i]) != 0;
    }
    assert_int_equal(game->rules->tactical(game, now, tactical), gaining);
    for (int i = 0; i < gaining; i++)
        assert_true(is_among(plain_move_of(tactical[i]), expected, count) &&
                    game->rules->gain(game, now, tactical[i]) > 0);
}

TEST(the_moves_are_those_of_the_plain_rules) {
    visit_random_chess(trial_count(300), compare_moves);
}

/* What the mover can win on a square, taking with the cheapest piece. Pins do not count. */
static int plain_exchange(plain_board board, int square) {
    int taker = -1;
    for (int from = 0; from < 64; from++)
        if (board.men[from] * board.sign > 0 && plain_attacks(&board, from, square) &&
            (taker < 0 || abs(board.men[from]) < abs(board.men[taker])))
            taker = from;
    int victim = abs(board.men[square]);
    if (taker < 0 || victim == CHESS_KING)
        return taker < 0 ? 0 : 100000;
    board.men[square] = board.men[taker];
    board.men[taker] = 0;
    board.sign = -board.sign;
    return int_max(0, chess_piece_value(victim) - plain_exchange(board, square));
}

static void compare_exchanges(const saddle_position *position) {
    const saddle_game *game = position->game;
    const chess_state *now = state_of(position);
    plain_board board = plain_board_of(now);
    saddle_move moves[MOST_MOVES];
    for (int i = game->rules->moves(game, now, moves); i-- > 0;) {
        int worth = game->rules->gain(game, now, moves[i]);
        if (!(moves[i] & CHESS_CASTLES))
            worth -=
                plain_exchange(plain_play(&board, plain_move_of(moves[i])), chess_to(moves[i]));
        assert_true(game->rules->exchange(game, now, moves[i], worth));
        assert_false(game->rules->exchange(game, now, moves[i], worth + 1));
    }
}

TEST(an_exchange_is_worth_what_playing_it_out_gives) {
    visit_random_chess(trial_count(200), compare_exchanges);
}

/* The colours swapped, and the board turned over or, with `mirror` 7, also left to right. */
static chess_state turned(const chess_game *game, const chess_state *now, int mirror) {
    chess_state image = {.halfmove_clock = now->halfmove_clock};
    for (int square = 0; square < 64; square++) {
        if (now->board[square])
            chess_put(game, &image, (int)(now->sides[0] >> square & 1), now->board[square],
                      square ^ 56 ^ mirror);
        image.castling |= (now->castling >> square & 1) << (square ^ 56 ^ mirror);
    }
    chess_set_side_to_move(game, &image, !now->side);
    return image;
}

static void compare_evaluations(const saddle_position *position) {
    const saddle_game *game = position->game;
    const saddle_feature *features = game->evaluation.features;
    if (saddle_position_is_over(position))
        return;
    saddle_measure quick = evaluation_measure(game, game->rules, features, position->state, NULL);
    chess_state image = turned(chess_of(game), state_of(position), 0);
    saddle_measure other = evaluation_measure(game, game->rules, features, &image, NULL);
    saddle_assessment *shown = NULL;
    require(saddle_evaluate(position, NULL, &shown, NULL) == SADDLE_OK, "no assessment");
    assert_int_equal(shown->group_count, 6);
    for (int side = 0; side < 2; side++) {
        double total = 0;
        for (size_t i = 0; i < shown->group_count; i++)
            total += shown->groups[i]->sums[side];
        assert_true(fabs(total - quick.sums[side]) < 1e-9);
        assert_true(fabs(other.sums[!side] - quick.sums[side]) < 1e-9);
    }
    saddle_assessment_free(shown);
}

TEST(the_search_uses_the_evaluation_that_is_shown_and_it_favours_no_colour) {
    visit_random_chess(trial_count(100), compare_evaluations);
    /* Random play seldom gives a side two queens, of which only one can be chased. */
    saddle_game *game = open_game("chess");
    saddle_position *position =
        open_position(game, "bn1r1r1q/7n/1pk3p1/p1p2N1p/PPPPRp1P/R5P1/2B1Kq2/B4Q2 w - -");
    compare_evaluations(position);
    saddle_position_free(position);
    saddle_game_free(game);
}

/* A term's amount is shared between its two features, so either shows whether it is there. */
static bool has_term(const saddle_game *game, const char *fen, int side, int term) {
    static double amounts[CHESS_FEATURES][SADDLE_MAX_PLAYERS];
    memset(amounts, 0, sizeof amounts);
    saddle_position *position = open_position(game, fen);
    evaluation_measure(game, game->rules, game->evaluation.features, position->state, *amounts);
    saddle_position_free(position);
    return amounts[2 * (size_t)term + 1][side] != 0;
}

TEST(features_go_by_the_numbers_and_values_of_attackers_and_defenders) {
    static const struct {
        int side, term;
        const char *with, *without;
    } cases[] = {
        /* A battery outnumbers one defender, but not two. */
        {0, TERM_HANGING_PIECE, "3r3k/8/8/3n4/8/8/3R4/K2R4 b", "3r3k/3r4/8/3n4/8/8/3R4/K2R4 b"},
        /* A rook's check needs support against a rook, and none helps against a bishop. */
        {1, TERM_SAFE_CHECKS + 2, "r6k/6pp/8/8/8/8/3R4/1K1R4 w", "r6k/6pp/8/8/8/8/3R4/1K6 w"},
        {1, TERM_SAFE_CHECKS + 2, "7k/6pp/1n6/8/8/8/3R4/1K1R4 w", "7k/6pp/1b6/8/8/8/3R4/1K1R4 w"},
        {1, TERM_WEAK_SQUARES + 2, "6k1/5ppp/8/6N1/8/3Q4/8/K7 w", "6k1/5ppp/5n2/6N1/8/3Q4/8/K7 w"},
        {0, TERM_BY_KNIGHT, "3r3k/8/8/3p4/8/2N5/8/K7 b", "7k/8/4p3/3p4/8/2N5/8/K7 b"},
        {0, TERM_BY_PUSH, "3r3k/8/2n5/8/3P4/2N5/8/K7 b", "3r3k/8/2n5/8/3P4/8/8/K7 b"},
        {0, TERM_ON_QUEEN, "7k/8/3q4/8/8/2N5/8/K7 b", "7k/8/p2q4/5p2/8/2N5/8/K7 b"},
        {0, TERM_PASSER_SAFE + 3, "7k/r7/8/3P4/8/8/8/1K6 w", "7k/8/r7/3P4/8/8/8/1K6 w"},
        {0, TERM_BLOCKED_STORM, "7k/8/8/8/8/6p1/6P1/6K1 w", "7k/8/8/8/8/4p3/4P3/6K1 w"},
        {0, TERM_SHIELD, "7k/8/8/8/8/8/5PP1/6K1 w", "7k/8/8/8/8/8/6PP/6K1 w"},
    };
    saddle_game *game = open_game("chess");
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        require(has_term(game, cases[i].with, cases[i].side, cases[i].term), "%s", cases[i].with);
        require(!has_term(game, cases[i].without, cases[i].side, cases[i].term), "%s",
                cases[i].without);
    }
    saddle_game_free(game);
}

TEST(every_feature_has_its_own_whole_name_and_a_learned_weight) {
    saddle_game *game = open_game("chess");
    const saddle_feature *features = game->evaluation.features;
    int weighed = 0;
    for (int i = 0; i < game->evaluation.count; i++) {
        assert_string_equal(strrchr(features[i].name, ','), i % 2 ? ", endgame" : ", middlegame");
        for (int earlier = 0; earlier < i; earlier++)
            assert_string_not_equal(features[earlier].name, features[i].name);
        weighed += features[i].weight != 0;
    }
    assert_in_range(weighed, game->evaluation.count * 95 / 100, game->evaluation.count);
    saddle_game_free(game);
}

TEST(perft_from_the_start_leaves_out_the_games_that_ended) {
    int depth = BY_LEVEL(4, 5, 5);
    saddle_tally *tally = count_once("chess", depth, SADDLE_COUNT_SEQUENCES);
    assert_int_equal(tally->leaves, depth == 4 ? 197281 : 4865609);
    assert_int_equal(tally->losses, depth == 4 ? 0 : 8);
    saddle_tally_free(tally);
    tally = count_once("chess", 4, SADDLE_COUNT_POSITIONS);
    assert_int_equal(tally->leaves, 72078);
    saddle_tally_free(tally);
}

TEST(the_starts_of_chess960_differ_and_have_their_customary_numbers) {
    static char ranks[960][9];
    int step = BY_LEVEL(37, 1, 1);
    for (int number = 0; number < 960; number += step) {
        char name[32];
        snprintf(name, sizeof name, "chess:%d", number);
        saddle_game *game = open_game(name);
        const chess_state *start = &chess_of(game)->start;
        for (int file = 0; file < 8; file++)
            ranks[number][file] = saddle_chess_letter(start, file);
        assert_int_equal(bits_count(chess_men(start, 0, CHESS_BISHOP) & CHESS_DARK), 1);
        assert_in_range(strchr(ranks[number], 'K'), strchr(ranks[number], 'R'),
                        strrchr(ranks[number], 'R'));
        for (int earlier = 0; earlier < number; earlier++)
            assert_string_not_equal(ranks[earlier], ranks[number]);
        saddle_game_free(game);
    }
    assert_string_equal(ranks[0], "BBQNNRKR");
    assert_string_equal(ranks[CHESS_USUAL_START], "RNBQKBNR");
    assert_true(step > 1 || strcmp(ranks[959], "RKRNNQBB") == 0);
}

TEST(games_end_by_each_rule) {
    static const char repeats[] = "d7d5 g1f3 g8h8 f3g1 h8g8 g1f3 g8h8 f3g1 h8g8";
    static const struct {
        const char *board, *moves, *ending;
        int payoff;
    } cases[] = {
        {"", "f3 e5 g4 Qh4", "checkmate", -1},
        {"7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", "stalemate", 0},
        {"7k/8/6K1/8/8/8/8/5Q2 w - - 98 70", "Qf2", NULL, 0},
        {"7k/8/6K1/8/8/8/8/5Q2 w - - 99 70", "Qf2", "the fifty-move rule", 0},
        {"7k/8/6K1/8/8/8/8/5Q2 w - - 99 70", "Qf8", "checkmate", 1},
        {"7k/8/6K1/8/8/8/8/5Q2 w - - 99 70", "Qf2 Kg8 Qf7 Kh8 Qf8", "checkmate", 1},
        {"7k/8/8/8/8/8/8/KN6 w - -", "", "insufficient material", 0},
        {"6bk/8/8/8/8/8/8/KB1B4 w - -", "", "insufficient material", 0},
        {"5b1k/8/8/8/8/8/8/KB6 w - -", "", NULL, 0},
        {"7k/8/8/8/8/8/8/KNN5 w - -", "", NULL, 0},
        {"", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", NULL, 0},
        {"", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "threefold repetition", 0},
        {"", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4", NULL, 0},
        {"", "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Rg1 Ng8 Rh1 Nf6", NULL, 0},
        /* Only the pinned pawn never could take en passant. */
        {"4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", repeats, "threefold repetition", 0},
        {"r5k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", repeats, NULL, 0},
    };
    saddle_game *game = open_game("chess");
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_position *position = open_position(game, cases[i].board);
        assert_int_equal(saddle_position_play(position, cases[i].moves, NULL), SADDLE_OK);
        const char *ending = saddle_position_ending(position);
        assert_string_equal(ending ? ending : "", cases[i].ending ? cases[i].ending : "");
        assert_int_equal(saddle_position_is_over(position), ending != NULL);
        assert_int_equal(saddle_position_payoff(position, 0), cases[i].payoff);
        saddle_position_free(position);
    }
    saddle_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moves_are_those_of_the_plain_rules),
        cmocka_unit_test(an_exchange_is_worth_what_playing_it_out_gives),
        cmocka_unit_test(the_search_uses_the_evaluation_that_is_shown_and_it_favours_no_colour),
        cmocka_unit_test(features_go_by_the_numbers_and_values_of_attackers_and_defenders),
        cmocka_unit_test(every_feature_has_its_own_whole_name_and_a_learned_weight),
        cmocka_unit_test(perft_from_the_start_leaves_out_the_games_that_ended),
        cmocka_unit_test(the_starts_of_chess960_differ_and_have_their_customary_numbers),
        cmocka_unit_test(games_end_by_each_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
