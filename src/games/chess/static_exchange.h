/* The material that a move wins, at once and by static exchange evaluation (SEE). */
#ifndef SADDLE_GAMES_CHESS_STATIC_EXCHANGE_H
#define SADDLE_GAMES_CHESS_STATIC_EXCHANGE_H

#include "games/chess/attacks.h"

/* The textbook values, in hundredths of a pawn. They only order and prune moves. */
SADDLE_INLINE int chess_piece_value(int kind) {
    static const int values[8] = {0, 100, 300, 300, 500, 900};
    return values[kind];
}

SADDLE_INLINE int chess_gain(const saddle_game *game, const void *state, saddle_move move) {
    (void)game;
    (void)state;
    return chess_piece_value(chess_captured(move)) +
           (chess_promotion(move) == CHESS_QUEEN ? chess_piece_value(CHESS_QUEEN) - 100 : 0);
}

/* The pieces of both sides that would attack the square on an empty board. */
SADDLE_INLINE uint64_t chess_in_range(const chess_game *game, const chess_state *now, int square) {
    return (chess_pawn_attacks(1, chess_bit(square)) & chess_men(now, 0, CHESS_PAWN)) |
           (chess_pawn_attacks(0, chess_bit(square)) & chess_men(now, 1, CHESS_PAWN)) |
           (game->knight[square] & now->pieces[CHESS_KNIGHT]) |
           (game->king[square] & now->pieces[CHESS_KING]) |
           chess_sliders_in_line(game, now, square);
}

/* Takes the least valuable of these pieces that has a clear way to the square out of `occupied`,
 * and returns its kind. Those behind earlier attackers so join in by themselves. */
SADDLE_INLINE int chess_take_attacker(const chess_game *game, const chess_state *now,
                                      uint64_t pieces, int square, uint64_t *occupied) {
    int least = CHESS_KINDS;
    uint64_t taker = 0;
    for (pieces &= *occupied; pieces; pieces &= pieces - 1) {
        int from = bits_first(pieces);
        if (now->board[from] < least && !(game->between[square][from] & *occupied)) {
            least = now->board[from];
            taker = chess_bit(from);
        }
    }
    *occupied ^= taker;
    return taker ? least : CHESS_NONE;
}

/* Whether the move wins at least `least` if the sides then capture on its square in turn, cheapest
 * piece first, each free to stop. Whichever side the answer so far goes against must overturn it
 * with its next capture, or the answer stands. A king cannot take a defended piece. */
SADDLE_OUTLINE bool chess_static_exchange(const saddle_game *base, const void *state,
                                          saddle_move move, int least) {
    const chess_state *now = state;
    const chess_game *game = chess_of(base);
    int to = chess_to(move);
    int won = chess_gain(base, state, move);
    int target = chess_promotion(move) ? chess_promotion(move) : chess_piece(move);
    if (won < least || target == CHESS_KING)
        return won >= least;
    uint64_t occupied = chess_occupied(now) & ~chess_bit(chess_from(move)) &
                        ~chess_bit(move & CHESS_EN_PASSANT ? to ^ 8 : to);
    uint64_t in_range = chess_in_range(game, now, to);
    for (bool enough = true;; enough = !enough) {
        won += enough ? -chess_piece_value(target) : chess_piece_value(target);
        if ((won >= least) == enough && target != CHESS_KING)
            return enough;
        int taker = chess_take_attacker(game, now, in_range & now->sides[now->side ^ enough], to,
                                        &occupied);
        if (!taker || target == CHESS_KING)
            return enough == !taker;
        target = taker;
    }
}

#endif
