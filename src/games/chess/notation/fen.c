/* Positions as FEN and EPD, with castling as in X-FEN or Shredder-FEN. */
#include "base/text.h"
#include "game/notation/movetext.h"
#include "games/chess/rules.h"
#include <ctype.h>
#include <string.h>

#define FIELD_ENDS SPACES HARD_SPACE_LEAD ";,\"|[]"

static const char letters[] = " pnbrqk";
static const char *const colours[] = {"White", "Black"};

typedef struct fen_reader {
    const chess_game *game;
    chess_state *now;
    const char *at;
    bool as_960;
    saddle_error *error;
} fen_reader;

/* Points at the next field, and gives its length. */
static const char *peek(const char *text, size_t *length) {
    text = skip_spaces(text);
    *length = strcspn(text, FIELD_ENDS);
    return text;
}

static saddle_status read_rank(fen_reader *reader, int rank) {
    int file = 0;
    for (; *reader->at && !strchr("/" FIELD_ENDS, *reader->at) && file <= 8; reader->at++) {
        int mark = (unsigned char)*reader->at;
        const char *letter = strchr(letters + 1, tolower(mark));
        if (!letter && (mark < '1' || mark > '8'))
            return SADDLE_REFUSE(reader->error,
                                 "rank %d has something that is neither a piece (one of PNBRQK or "
                                 "pnbrqk) nor a number from 1 to 8",
                                 rank + 1);
        if (letter && file < 8)
            chess_put(reader->game, reader->now, islower(mark) != 0, (int)(letter - letters),
                      8 * rank + file);
        file += letter ? 1 : mark - '0';
    }
    if (file != 8)
        return SADDLE_REFUSE(reader->error, "rank %d has %s than 8 squares", rank + 1,
                             file < 8 ? "fewer" : "more");
    return SADDLE_OK;
}

static saddle_status read_pieces(fen_reader *reader) {
    for (int rank = 7; rank >= 0; rank--) {
        if (read_rank(reader, rank) != SADDLE_OK)
            return SADDLE_BAD_INPUT;
        if (*reader->at != '/' && rank > 0)
            return SADDLE_REFUSE(reader->error, "the board has only %d of its 8 ranks", 8 - rank);
        reader->at += *reader->at == '/';
    }
    if (strcspn(reader->at, FIELD_ENDS) > 0)
        return SADDLE_REFUSE(reader->error, "the board has more than 8 ranks");
    return SADDLE_OK;
}

static saddle_status read_side(fen_reader *reader, int *side) {
    size_t length = 0;
    const char *field = peek(reader->at, &length);
    reader->at = field + length;
    *side = saddle_is_word(field, length, "b") || saddle_is_word(field, length, "black");
    if (*side || saddle_is_word(field, length, "w") || saddle_is_word(field, length, "white"))
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "the side to move, w or b, must follow the board");
}

static saddle_status check_pieces(const fen_reader *reader, int mover) {
    const chess_state *now = reader->now;
    for (int side = 0; side < 2; side++) {
        int kings = bits_count(chess_men(now, side, CHESS_KING));
        if (kings != 1)
            return SADDLE_REFUSE(reader->error, "%s has %s king", colours[side],
                                 kings ? "more than one" : "no");
    }
    uint64_t stranded = now->pieces[CHESS_PAWN] & CHESS_END_RANKS;
    if (stranded)
        return SADDLE_REFUSE(reader->error, "there is a pawn on %c%d, on the first or last rank",
                             'a' + bits_first(stranded) % 8, 1 + bits_first(stranded) / 8);
    if (chess_attackers(reader->game, now, mover, chess_king(now, !mover), chess_occupied(now)))
        return SADDLE_REFUSE(reader->error, "%s is in check, but it is %s's move", colours[!mover],
                             colours[mover]);
    return SADDLE_OK;
}

/* The squares to that side of the king, if it is on its first rank. */
static uint64_t wing(const chess_state *now, int side, bool east) {
    uint64_t king = chess_men(now, side, CHESS_KING) & chess_own_rank(side, 0);
    return king ? chess_own_rank(side, 0) & (east ? ~(king | (king - 1)) : king - 1) : 0;
}

static uint64_t outermost_rook(const chess_state *now, int side, bool east) {
    uint64_t rooks = wing(now, side, east) & chess_men(now, side, CHESS_ROOK);
    return east && rooks ? chess_bit(bits_needed(rooks) - 1) : rooks & -rooks;
}

static void grant(chess_state *now, int side, uint64_t rook) {
    for (int east = 0; east < 2; east++)
        if (!(now->castling & wing(now, side, east)))
            now->castling |= rook & wing(now, side, east) & chess_men(now, side, CHESS_ROOK);
}

/* In Chess960, K and Q name the outermost rooks, and both sides have the same files. Anywhere else
 * such a letter is left over from before the king or the rook moved. */
static bool letters_fit_960(const chess_game *game, const chess_state *now) {
    uint64_t homes = now->pieces[CHESS_KING] | now->castling;
    return game->style == CHESS_UCI_960 || saddle_chess_is_960(&game->start) ||
           (bits_count(now->castling) == 4 && __builtin_bswap64(homes) == homes);
}

static void grant_rights(const fen_reader *reader, const char *field, size_t length) {
    chess_state *now = reader->now;
    uint64_t named = 0;
    for (size_t i = 0; i < length; i++) {
        int side = islower((unsigned char)field[i]) != 0;
        int letter = tolower((unsigned char)field[i]);
        uint64_t by_file = letter >= 'a' && letter <= 'h'
                               ? chess_bit(chess_relative_square(side, letter - 'a'))
                               : 0;
        named |= by_file;
        grant(now, side,
              letter == 'k' || letter == 'q' ? outermost_rook(now, side, letter == 'k') : by_file);
    }
    if (named || reader->as_960 || letters_fit_960(reader->game, now))
        return;
    for (int side = 0; side < 2; side++)
        now->castling &= chess_king(now, side) % 8 == 4
                             ? ~chess_own_rank(side, 0) | CHESS_FILE_A | CHESS_FILE_H
                             : ~chess_own_rank(side, 0);
}

bool saddle_chess_is_960(const chess_state *now) {
    bool unusual = now->castling & ~(CHESS_FILE_A | CHESS_FILE_H);
    for (int side = 0; side < 2; side++)
        unusual |= now->castling & now->sides[side] && chess_king(now, side) % 8 != 4;
    return unusual;
}

static bool is_dash(const char *field, size_t length) {
    return saddle_is_word(field, length, "-") || saddle_is_word(field, length, EN_DASH);
}

static saddle_status read_castling(fen_reader *reader) {
    size_t length = 0;
    const char *field = peek(reader->at, &length);
    if (strspn(field, "KQkqABCDEFGHabcdefgh-") < length && !is_dash(field, length))
        return SADDLE_REFUSE(reader->error,
                             "the rights to castle are -, or letters of KQkq or of the rooks' "
                             "files, not '%.*s'",
                             saddle_quotable(field, length), field);
    grant_rights(reader, field, length);
    reader->at = length ? field + length : reader->at;
    return SADDLE_OK;
}

static saddle_status read_en_passant(fen_reader *reader) {
    chess_state *now = reader->now;
    size_t length = 0;
    const char *field = peek(reader->at, &length);
    reader->at = length ? field + length : reader->at;
    if (length == 0 || is_dash(field, length))
        return SADDLE_OK;
    int file = tolower((unsigned char)field[0]) - 'a';
    int rank = field[1] - '1';
    if (length != 2 || (unsigned)(file | rank) >= 8)
        return SADDLE_REFUSE(reader->error, "the en passant field is - or a square, not '%.*s'",
                             saddle_quotable(field, length), field);
    uint64_t crossed = chess_bit(8 * rank + file) & chess_own_rank(now->side, 5);
    if (chess_ahead(!now->side, crossed) & chess_men(now, !now->side, CHESS_PAWN) &&
        !((crossed | chess_ahead(now->side, crossed)) & chess_occupied(now)))
        chess_offer_en_passant(reader->game, now, 8 * rank + file);
    return SADDLE_OK;
}

/* Returns where the number ends, or NULL if the next field is none. */
static const char *read_counter(const char *text, int *number) {
    size_t length = 0;
    const char *field = peek(text, &length);
    return length > 0 && saddle_read_number(field, number) == length ? field + length : NULL;
}

/* On a line that goes on, a lone number is a result, and is left for others. EPD may give the
 * counters as operations. */
static void read_counters(fen_reader *reader, saddle_board_text *board) {
    int plies = 0;
    int number = 1;
    const char *first = read_counter(reader->at, &plies);
    const char *second = first ? read_counter(first, &number) : NULL;
    if (second || (first && board->whole))
        reader->at = second ? second : first;
    else
        plies = 0;
    board->annotated = saddle_chess_read_operations(reader->at, &plies, &number) > 0;
    reader->now->halfmove_clock = (uint16_t)int_min(plies, UINT16_MAX);
    reader->now->move_number = (uint32_t)int_max(1, number);
}

static saddle_status read_fields(fen_reader *reader, saddle_board_text *board) {
    int side = 0;
    if (read_pieces(reader) != SADDLE_OK || read_side(reader, &side) != SADDLE_OK ||
        check_pieces(reader, side) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    chess_set_side_to_move(reader->game, reader->now, side);
    if (read_castling(reader) != SADDLE_OK || read_en_passant(reader) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    read_counters(reader, board);
    return SADDLE_OK;
}

saddle_reading saddle_chess_read_fen(const saddle_game *game, saddle_board_text *board, bool as_960,
                                     void *state, saddle_error *error) {
    size_t first = 0;
    fen_reader reader = {chess_of(game), state, peek(board->text + board->length, &first), as_960,
                         error};
    if (saddle_is_word(reader.at, first, "position"))
        reader.at = peek(reader.at + first, &first);
    if (saddle_is_word(reader.at, first, "fen") || saddle_is_word(reader.at, first, "fen:"))
        reader.at = peek(reader.at + first, &first);
    if (saddle_is_word(reader.at, first, "startpos")) {
        chess_start(game, state);
        reader.at += first;
    } else if (!memchr(reader.at, '/', first) || strspn(reader.at, "{%") ||
               saddle_move_number_length(reader.at) || saddle_result_length(game, reader.at)) {
        return SADDLE_READ_UNKNOWN;
    } else {
        *reader.now = (chess_state){0};
        if (read_fields(&reader, board) != SADDLE_OK)
            return SADDLE_READ_REFUSED;
    }
    board->player = reader.now->side;
    board->length = (size_t)(reader.at - board->text);
    return SADDLE_READ_OK;
}

char saddle_chess_letter(const chess_state *now, int square) {
    int letter = (unsigned char)letters[now->board[square]];
    return (char)(now->sides[0] >> square & 1 ? toupper(letter) : letter);
}

static void write_castling(const chess_state *now, saddle_text *text) {
    bool by_files = saddle_chess_is_960(now);
    for (int side = 0; side < 2; side++)
        for (int file = 7; file >= 0; file--)
            if (now->castling >> chess_relative_square(side, file) & 1)
                saddle_text_add(text, "%c",
                                (by_files ? 'A' + file : "QK"[file > 0]) + side * ('a' - 'A'));
    saddle_text_add(text, "%s", now->castling ? "" : "-");
}

void saddle_chess_write_fen(const saddle_game *game, const void *state, saddle_text *text) {
    (void)game;
    const chess_state *now = state;
    for (int place = 0, empty = 0; place < 64; place++) {
        int square = chess_relative_square(1, place);
        empty += !now->board[square];
        if (empty && (now->board[square] || place % 8 == 7)) {
            saddle_text_add(text, "%d", empty);
            empty = 0;
        }
        if (now->board[square])
            saddle_text_add(text, "%c", saddle_chess_letter(now, square));
        saddle_text_add(text, "%s", place % 8 == 7 && place < 63 ? "/" : "");
    }
    saddle_text_add(text, " %c ", "wb"[now->side]);
    write_castling(now, text);
    if (now->en_passant)
        saddle_text_add(text, " %c%d", 'a' + now->en_passant % 8, 1 + now->en_passant / 8);
    else
        saddle_text_add(text, " -");
    saddle_text_add(text, " %d %u", now->halfmove_clock, now->move_number);
}
