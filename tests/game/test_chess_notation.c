/* FEN, EPD, SAN, UCI moves and PGN. */
#include "support/plain_chess.h"

static saddle_game *chess;

static const char *fen_of(const saddle_position *position) {
    static char fen[128];
    saddle_chess_write_fen(position->game, position->state, &(saddle_text){fen, sizeof fen, 0});
    return fen;
}

static void read_back(const saddle_position *position) {
    const saddle_game *game = position->game;
    const chess_state *now = (const void *)position->state;
    saddle_position *again = open_position(chess, fen_of(position));
    assert_memory_equal(again->state, now, sizeof *now);
    saddle_position_free(again);

    saddle_move moves[MOST_MOVES];
    for (int i = 3 * game->rules->moves(game, now, moves); i-- > 0;) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_chess_write_move(game, now, moves[i / 3], (chess_style)(i % 3),
                                &(saddle_text){name, sizeof name, 0});
        size_t length = 0;
        saddle_move read = 0;
        require(saddle_chess_read_move(game, now, name, &length, &read, NULL) == SADDLE_READ_OK &&
                    read == moves[i / 3] && length == strlen(name),
                "%s in %s", name, fen_of(position));
    }
}

TEST(positions_and_moves_are_read_back_as_they_were_written) {
    visit_random_chess(trial_count(150), read_back);
}

TEST(a_position_is_read_as_people_write_it) {
    static const char *const cases[][2] = {
        {"4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"},
        {"  FEN 4k3/8/8/8/8/8/8/4K2R/ \t B ", "4k3/8/8/8/8/8/8/4K2R b - - 0 1"},
        {"4k3/8/8/8/8/8/8/4K2R w H - 7", "4k3/8/8/8/8/8/8/4K2R w K - 7 1"},
        {"4k3/8/8/8/8/8/8/4K2R w K - 3 0\r\n", "4k3/8/8/8/8/8/8/4K2R w K - 3 1"},
        {"4k3/8/8/8/8/8/8/4K2R w K - bm O-O; hmvc 9; fmvn 30;", "4k3/8/8/8/8/8/8/4K2R w K - 9 30"},
        /* Rights that cannot apply. */
        {"r3k3/8/8/8/8/8/8/R4K1R w KQkq e6", "r3k3/8/8/8/8/8/8/R4K1R w q - 0 1"},
        {"4k3/8/8/8/8/8/8/1R2K1R1 w KQ -", "4k3/8/8/8/8/8/8/1R2K1R1 w - - 0 1"},
        {"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"},
        {"4k3/8/8/3pP3/8/8/8/4K3 w - d3", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1"},
        {"4k3/8/8/3nP3/8/8/8/4K3 w - d6", "4k3/8/8/3nP3/8/8/8/4K3 w - - 0 1"},
        {"4k3/8/8/K2pP2r/8/8/8/8 w - d6", "4k3/8/8/K2pP2r/8/8/8/8 w - - 0 1"},
        /* Chess960, as X-FEN. */
        {"1rk3r1/8/8/8/8/8/8/1RK3R1 w KQkq -", "1rk3r1/8/8/8/8/8/8/1RK3R1 w GBgb - 0 1"},
        {"1.e4 e5!? 2. Nf3 {best (by test)} 2... Nc6 (2... d6 {or )} (2... f5)) $1 *",
         "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"},
        {"1.Nf3(1.f4 e5) ; the quiet way\n1...d5",
         "rnbqkbnr/ppp1pppp/8/3p4/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2"},
        /* As copied from a web page. */
        {"4k3/8/8/8/8/8/8/4K2R\u00a0w\u00a0–\u00a0–\u00a03\u00a09",
         "4k3/8/8/8/8/8/8/4K2R w - - 3 9"},
        {"1.\u00a0e2–e4\u00a0e5 2.Nf3 2…Nc6 3.Bb5 a6 4.0–0 ½–½",
         "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 1 4"},
        {"startpos", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_position *position = open_position(chess, cases[i][0]);
        assert_string_equal(fen_of(position), cases[i][1]);
        saddle_position_free(position);
    }
}

TEST(a_position_that_cannot_be_played_is_refused_with_the_reason) {
    static const char *const cases[][2] = {
        {"8/8/8/8/8/8/8/4K3 w - -", "Black has no king"},
        {"4k3/8/8/8/8/8/8/3KK3 w - -", "White has more than one king"},
        {"P3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"},
        {"4k3/8/8/8/8/8/8/4K2p w - -", "pawn on h1"},
        {"4k3/8/8/8/8/8/4R3/4K3 w - -", "Black is in check, but it is White's move"},
        {"8/8/8/8/8/8/4k3/4K3 b - -", "White is in check"},
        {"4k3/8/8/8/8/8/4K3 w - -", "only 7 of its 8 ranks"},
        {"4k3/8/8/8/8/8/8/4K3/8 w - -", "more than 8 ranks"},
        {"4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 has more than 8"},
        {"4k3/8/8/7/8/8/8/4K3 w - -", "rank 5 has fewer than 8"},
        {"4k3/8/8/4X3/8/8/8/4K3 w - -", "rank 5 has something that is neither"},
        {"4k3/8/8/8/8/8/8/4K3", "the side to move"},
        {"4k3/8/8/8/8/8/8/4K3 w XY -", "not 'XY'"},
        {"4k3/8/8/8/8/8/8/4K3 w - e9", "not 'e9'"},
        {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 Kd1 {a; b}", "unexpected 'Kd1"},
        {"4k3/8/8/8/8/8/8/4K3 w - - -3 1", "unexpected '-3 1'"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_position *position = NULL;
        saddle_error error;
        assert_int_equal(saddle_position_new(chess, cases[i][0], NULL, &position, &error),
                         SADDLE_BAD_INPUT);
        require_text(error.message, cases[i][1]);
    }
}

TEST(a_move_is_read_in_any_form_and_named_in_one) {
    static const char pinned[] = "3rk3/8/8/8/8/8/3N3N/3K4 w - - 0 1";
    static const char knights[] = "k7/8/8/8/8/1N6/8/1N3N1K w - - 0 1";
    static const char busy[] = "4k3/P7/8/3pP3/8/2n5/1P1B4/R3K2R w KQ d6";
    static const char *const cases[][3] = {
        {pinned, "Nf3", "Nf3"},
        {pinned, "Nhf3", "Nf3"},
        {pinned, "h2f3", "Nf3"},
        {pinned, "Ndf3", "it is not legal here"},
        {knights, "b1d2", "Nb1d2"},
        {knights, "b3d2", "N3d2"},
        {knights, "f1d2", "Nfd2"},
        {knights, "Nbd2", "it is ambiguous, and could be Nb1d2 or N3d2"},
        {busy, "bxc3", "bxc3"},
        {busy, "Bxc3", "Bxc3"},
        {busy, "be3", "Be3"},
        {busy, "B4", "b4"},
        {busy, "B2B4", "b4"},
        {busy, "Bd2-e3", "Be3"},
        {busy, "0-0", "O-O"},
        {busy, "o-o", "O-O"},
        {busy, "e1h1", "O-O"},
        {busy, "E1G1", "O-O"},
        {busy, "ed6", "exd6"},
        {busy, "exd6 e.p.", "exd6"},
        {busy, "a8Q", "a8=Q+"},
        {busy, "a7a8n", "a8=N"},
        {busy, "a8=R+!", "a8=R+"},
        {busy, "O-O-O", "it is not legal here"},
        {"e4 e5", "b1c4", "it is not legal here"},
        {"e4 e5", "bxc4", "it is not legal here"},
        {busy, "a8(N)", "a8=N"},
        {busy, "d6", "it is not legal here"},
        {busy, "a8", "it is ambiguous, and could be a8=Q+, a8=R+, a8=B or a8=N"},
        {"4k3/8/8/8/8/2n5/1P6/4K3 w - -", "Bxc3", "it is not legal here"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_position *position = open_position(chess, cases[i][0]);
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_error error;
        saddle_status status = saddle_position_name_move(position, cases[i][1], name, &error);
        assert_string_equal(status == SADDLE_OK ? name : error.message, cases[i][2]);
        saddle_position_free(position);
    }
}

TEST(a_record_has_its_start_its_result_and_its_names_as_text) {
    saddle_position *position = open_position(chess, "6k1/8/6K1/8/8/8/8/R7 b - - 4 30");
    assert_int_equal(saddle_position_play(position, "Kh8 Ra8", NULL), SADDLE_OK);
    saddle_pgn_tags tags = {
        .size = sizeof tags, .round = 3, .white = "A \"B\\\"]\n[C", .black = "D"};
    char record[1000] = "";
    FILE *file = tmpfile();
    require(file && saddle_pgn_write(position, &tags, file, NULL) == SADDLE_OK, "no record");
    rewind(file);
    assert_true(fread(record, 1, sizeof record - 1, file) > 0);
    require_text(record, "[Round \"3\"]\n[White \"A \\\"B\\\\\\\"] [C\"]\n[Black \"D\"]\n"
                         "[Result \"1-0\"]\n[FEN \"6k1/8/6K1/8/8/8/8/R7 b - - 4 30\"]\n"
                         "[SetUp \"1\"]\n\n30... Kh8 31. Ra8# {checkmate} 1-0\n\n");
    fclose(file);
    saddle_position_free(position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_and_moves_are_read_back_as_they_were_written),
        cmocka_unit_test(a_position_is_read_as_people_write_it),
        cmocka_unit_test(a_position_that_cannot_be_played_is_refused_with_the_reason),
        cmocka_unit_test(a_move_is_read_in_any_form_and_named_in_one),
        cmocka_unit_test(a_record_has_its_start_its_result_and_its_names_as_text),
    };
    saddle_game_new_builtin("chess", &chess, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    saddle_game_free(chess);
    return failures;
}
