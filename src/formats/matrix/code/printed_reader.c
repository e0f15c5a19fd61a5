/* Games as GameTheory.jl prints them: one NormalFormGame, or two Players. */
#include "formats/matrix/nested_numbers.h"
#include "formats/matrix/readers.h"

static const char game_type[] = "NormalFormGame{";
static const char player_type[] = "Player{";

/* Sizes such as "2×3", up to the type. Returns where that begins, or NULL. */
static const char *read_sizes(const char *text, slong *counts, int *players) {
    for (*players = 0; *players < MATRIX_MAX_PLAYERS;) {
        int count = 0;
        size_t digits = saddle_read_number(text, &count);
        if (digits == 0)
            return NULL;
        counts[(*players)++] = count;
        text += digits;
        if (!text_starts(text, "×") && *text != 'x')
            break;
        text += *text == 'x' ? 1 : strlen("×");
    }
    text = after_blanks(text);
    text += text_starts(text, "GameTheory.") ? strlen("GameTheory.") : 0;
    return *players > 1 && (text_starts(text, game_type) || text_starts(text, player_type)) ? text
                                                                                            : NULL;
}

const char *saddle_printed_start(const char *text) {
    enum { MOST_LINES = 20 };
    slong counts[MATRIX_MAX_PLAYERS];
    int players = 0;
    for (int line = 0; *text && line < MOST_LINES; line++) {
        text += strspn(text, " \t\n");
        if (read_sizes(text, counts, &players))
            return text;
        text += strcspn(text, "\n");
    }
    return NULL;
}

static void skip_line(saddle_scanner *in) {
    scan_to_line_end(in);
    scan_blanks_and_lines(in);
}

static bool read_payoff(saddle_scanner *in, fmpq *payoff) {
    bool read = saddle_scan_fraction(in, payoff);
    scan_blanks_and_lines(in);
    return read;
}

static bool read_profile(saddle_scanner *in, int players, fmpq *payoffs) {
    const char *closing = scan_accept(in, "(") ? ")" : scan_accept(in, "[") ? "]" : NULL;
    if (!closing)
        return saddle_scan_expected(in, "a payoff for each player, in brackets");
    for (int player = 0; player < players; player++) {
        scan_blanks(in);
        if (!read_payoff(in, payoffs + player))
            return false;
        if (!scan_accept(in, player + 1 < players ? "," : closing))
            return saddle_scan_expected(in, "one payoff for each of %d players", players);
    }
    scan_blanks_and_lines(in);
    return true;
}

/* Slices come with the third player's strategy changing fastest. */
static bool read_game(saddle_scanner *in, saddle_matrix *matrix) {
    slong rows = matrix->players[ROW_PLAYER].count;
    slong columns = matrix->players[COLUMN_PLAYER].count;
    for (slong slice = 0; slice < matrix_slice_count(matrix); slice++) {
        if (text_starts(in->at, "[:,"))
            skip_line(in);
        for (slong at = 0; at < rows * columns; at++) {
            slong place = (slice * columns + at % columns) * rows + at / columns;
            if (!read_profile(in, matrix->player_count,
                              matrix_cell(matrix, matrix_column_major_cell(matrix, place))))
                return false;
        }
    }
    return true;
}

/* Each player's own actions are the rows. */
static bool read_player(saddle_scanner *in, saddle_matrix *matrix, int player) {
    for (slong own = 0; own < matrix->players[player].count; own++)
        for (slong other = 0; other < matrix->players[!player].count; other++)
            if (!read_payoff(in, matrix_cell(matrix, matrix_meeting(matrix, player, own, other)) +
                                     player))
                return false;
    return true;
}

static bool read_second_player(saddle_scanner *in, saddle_matrix *matrix) {
    const char *heading = saddle_printed_start(in->at);
    slong counts[MATRIX_MAX_PLAYERS] = {0};
    int players = 0;
    if (!heading)
        return SCAN_FAIL(
            in, "one Player is half a game; print the other after it, or print the NormalFormGame");
    if (saddle_digit_count(in->at + (*in->at == '-')) && heading != in->at)
        return saddle_scan_expected(in, "the second Player");
    scan_skip(in, (size_t)(heading - in->at));
    const char *type = read_sizes(in->at, counts, &players);
    if (!type || !text_starts(type, player_type) || players != 2 ||
        counts[0] != matrix->players[COLUMN_PLAYER].count ||
        counts[1] != matrix->players[ROW_PLAYER].count)
        return SCAN_FAIL(in, "expected a Player of %ld rows and %ld columns",
                         matrix->players[COLUMN_PLAYER].count, matrix->players[ROW_PLAYER].count);
    skip_line(in);
    return read_player(in, matrix, COLUMN_PLAYER);
}

bool saddle_matrix_printed_read(saddle_scanner *in, saddle_matrix **matrix) {
    slong counts[MATRIX_MAX_PLAYERS] = {0};
    int players = 0;
    scan_skip(in, (size_t)(saddle_printed_start(in->at) - in->at));
    const char *type = read_sizes(in->at, counts, &players);
    bool whole_game = type && text_starts(type, game_type);
    if (!whole_game && players != 2)
        return SCAN_FAIL(in, "for more than two players, print the NormalFormGame");
    if (!scan_make_matrix(in, in->place, players, counts, matrix))
        return false;
    skip_line(in);
    if (whole_game ? !read_game(in, *matrix)
                   : !read_player(in, *matrix, ROW_PLAYER) || !read_second_player(in, *matrix))
        return false;
    saddle_matrix_finish(*matrix, false);
    saddle_scan_gap(in);
    return !*in->at || saddle_scan_expected(in, "the end of the game");
}
