/* Bitboards, and the squares that pieces attack.
 *
 * Sliding attacks use kindergarten bitboards (Gerd Isenberg): a multiplication gathers the six
 * inner squares of a line into an index. The tables take 8 KB, far less than magic bitboards do,
 * and need no PEXT. */
#ifndef SADDLE_GAMES_CHESS_ATTACKS_H
#define SADDLE_GAMES_CHESS_ATTACKS_H

#include "games/chess/chess.h"

#define CHESS_FILE_A UINT64_C(0x0101010101010101)
#define CHESS_FILE_H (CHESS_FILE_A << 7)
#define CHESS_END_RANKS UINT64_C(0xff000000000000ff)
#define CHESS_DARK UINT64_C(0xaa55aa55aa55aa55)
#define CHESS_C2_TO_H7 UINT64_C(0x0080402010080400)

SADDLE_INLINE uint64_t chess_bit(int square) {
    return UINT64_C(1) << square;
}

SADDLE_INLINE bool chess_several(uint64_t squares) {
    return squares & (squares - 1);
}

/* A square, or a rank from 0, as that side sees it. */
SADDLE_INLINE int chess_relative_square(int side, int square) {
    return square ^ 56 * side;
}

SADDLE_INLINE uint64_t chess_own_rank(int side, int rank) {
    return UINT64_C(0xff) << chess_relative_square(side, 8 * rank);
}

SADDLE_INLINE int chess_step(int side) {
    return side ? -8 : 8;
}

SADDLE_INLINE uint64_t chess_ahead(int side, uint64_t squares) {
    return side ? squares >> 8 : squares << 8;
}

SADDLE_INLINE uint64_t chess_east(uint64_t squares) {
    return (squares & ~CHESS_FILE_H) << 1;
}

SADDLE_INLINE uint64_t chess_west(uint64_t squares) {
    return (squares & ~CHESS_FILE_A) >> 1;
}

SADDLE_INLINE uint64_t chess_beside(uint64_t squares) {
    return chess_east(squares) | chess_west(squares);
}

SADDLE_INLINE uint64_t chess_pawn_attacks(int side, uint64_t pawns) {
    return chess_beside(chess_ahead(side, pawns));
}

SADDLE_INLINE unsigned chess_rank_index(uint64_t line) {
    return (unsigned)(line * (CHESS_FILE_A << 1) >> 58);
}

SADDLE_INLINE unsigned chess_file_index(uint64_t file_a) {
    return (unsigned)(file_a * CHESS_C2_TO_H7 >> 58);
}

SADDLE_INLINE uint64_t chess_line_attacks(const chess_game *game, int square, chess_line direction,
                                          uint64_t occupied) {
    uint64_t line = game->lines[square][direction];
    if (direction != CHESS_FILE)
        return line & game->rank_attacks[square & 7][chess_rank_index(occupied & line)];
    uint64_t file = occupied >> (square & 7) & CHESS_FILE_A;
    return game->file_attacks[square >> 3][chess_file_index(file)] << (square & 7);
}

SADDLE_INLINE uint64_t chess_bishop_attacks(const chess_game *game, int square, uint64_t occupied) {
    return chess_line_attacks(game, square, CHESS_DIAGONAL, occupied) |
           chess_line_attacks(game, square, CHESS_ANTIDIAGONAL, occupied);
}

SADDLE_INLINE uint64_t chess_rook_attacks(const chess_game *game, int square, uint64_t occupied) {
    return chess_line_attacks(game, square, CHESS_RANK, occupied) |
           chess_line_attacks(game, square, CHESS_FILE, occupied);
}

/* Of a knight, bishop, rook or queen. */
SADDLE_INLINE uint64_t chess_attacks(const chess_game *game, int kind, int square,
                                     uint64_t occupied) {
    if (kind == CHESS_KNIGHT)
        return game->knight[square];
    return (kind != CHESS_ROOK ? chess_bishop_attacks(game, square, occupied) : 0) |
           (kind != CHESS_BISHOP ? chess_rook_attacks(game, square, occupied) : 0);
}

SADDLE_INLINE uint64_t chess_occupied(const chess_state *now) {
    return now->sides[0] | now->sides[1];
}

SADDLE_INLINE uint64_t chess_men(const chess_state *now, int side, int kind) {
    return now->sides[side] & now->pieces[kind];
}

SADDLE_INLINE int chess_king(const chess_state *now, int side) {
    return bits_first(chess_men(now, side, CHESS_KING));
}

SADDLE_INLINE uint64_t chess_diagonal_sliders(const chess_state *now) {
    return now->pieces[CHESS_BISHOP] | now->pieces[CHESS_QUEEN];
}

SADDLE_INLINE uint64_t chess_straight_sliders(const chess_state *now) {
    return now->pieces[CHESS_ROOK] | now->pieces[CHESS_QUEEN];
}

/* That side's pieces that attack the square, were just these squares occupied. */
SADDLE_INLINE uint64_t chess_attackers(const chess_game *game, const chess_state *now, int side,
                                       int square, uint64_t occupied) {
    return now->sides[side] & occupied &
           ((chess_pawn_attacks(!side, chess_bit(square)) & now->pieces[CHESS_PAWN]) |
            (game->knight[square] & now->pieces[CHESS_KNIGHT]) |
            (game->king[square] & now->pieces[CHESS_KING]) |
            (chess_bishop_attacks(game, square, occupied) & chess_diagonal_sliders(now)) |
            (chess_rook_attacks(game, square, occupied) & chess_straight_sliders(now)));
}

/* Those of both sides that would attack the square on an empty board. */
SADDLE_INLINE uint64_t chess_sliders_in_line(const chess_game *game, const chess_state *now,
                                             int square) {
    const uint64_t *lines = game->lines[square];
    return ((lines[CHESS_RANK] | lines[CHESS_FILE]) & chess_straight_sliders(now)) |
           ((lines[CHESS_DIAGONAL] | lines[CHESS_ANTIDIAGONAL]) & chess_diagonal_sliders(now));
}

/* That side's pieces that are pinned to their king. Sliders that give check are added to
 * `checkers`. */
SADDLE_INLINE uint64_t chess_find_pins(const chess_game *game, const chess_state *now, int side,
                                       uint64_t *checkers) {
    int king = chess_king(now, side);
    uint64_t sliders = chess_sliders_in_line(game, now, king);
    uint64_t pinned = 0;
    for (sliders &= now->sides[!side]; sliders; sliders &= sliders - 1) {
        uint64_t blockers = game->between[king][bits_first(sliders)] & chess_occupied(now);
        *checkers |= blockers ? 0 : sliders & -sliders;
        pinned |= chess_several(blockers) ? 0 : blockers;
    }
    return pinned & now->sides[side];
}

/* The whole line through two squares that share one. */
SADDLE_INLINE uint64_t chess_line_through(const chess_game *game, int from, int to) {
    uint64_t line = 0;
    for (int direction = 0; direction < 4; direction++)
        line |= game->lines[from][direction] >> to & 1 ? game->lines[from][direction] : 0;
    return line;
}

#endif
