/* What the searches are told about moves: what they win, and which are forcing. */
#ifndef SADDLE_GAMES_CHESS_TACTICS_H
#define SADDLE_GAMES_CHESS_TACTICS_H

#include "games/chess/rules.h"

/* The textbook values, in hundredths of a pawn. They only order and prune moves. */
SADDLE_INLINE int chess_worth(int kind) {
    static const int worths[8] = {0, 100, 300, 300, 500, 900};
    return worths[kind];
}

SADDLE_INLINE int chess_gain(const saddle_game *game, const void *state, saddle_move move) {
    (void)game;
    (void)state;
    return chess_worth(chess_taken(move)) +
           (chess_promotion(move) == CHESS_QUEEN ? chess_worth(CHESS_QUEEN) - 100 : 0);
}

/* Plays out the captures on the move's square, each side with its cheapest piece and free to stop.
 * `surplus` is by how much the side that has just captured is ahead of what it needs. */
SADDLE_OUTLINE bool chess_exchange(const saddle_game *base, const void *state, saddle_move move,
                                   int least) {
    const chess_game *game = chess_of(base);
    const chess_state *now = state;
    int to = chess_to(move);
    int standing = chess_promotion(move) ? chess_promotion(move) : chess_mover(move);
    int surplus = chess_gain(base, state, move) - least;
    if (surplus < 0 || surplus >= chess_worth(standing))
        return surplus >= 0;

    uint64_t occupied = chess_occupied(now) & ~chess_bit(chess_from(move)) &
                        ~chess_bit(move & CHESS_EN_PASSANT ? to ^ 8 : to);
    uint64_t attackers =
        chess_attackers(game, now, 0, to, occupied) | chess_attackers(game, now, 1, to, occupied);
    int side = !now->side;
    for (; attackers & now->sides[side]; side = !side) {
        int kind = CHESS_PAWN;
        while (!(attackers & chess_men(now, side, kind)))
            kind++;
        uint64_t takers = attackers & chess_men(now, side, kind);
        occupied ^= takers & -takers;
        if (kind == CHESS_KING)
            return (side == now->side) == !(attackers & now->sides[!side]);
        surplus = chess_worth(standing) - surplus - 1;
        if (surplus >= chess_worth(kind))
            return side == now->side;
        standing = kind;
        if (kind != CHESS_KNIGHT && kind != CHESS_ROOK)
            attackers |= chess_bishop_attacks(game, to, occupied) & chess_diagonal_sliders(now);
        if (kind >= CHESS_ROOK)
            attackers |= chess_rook_attacks(game, to, occupied) & chess_straight_sliders(now);
        attackers &= occupied;
    }
    return side != now->side;
}

SADDLE_INLINE bool chess_threatened(const saddle_game *game, const void *state) {
    (void)game;
    return ((const chess_state *)state)->checkers;
}

/* With only pawns, having to move is often what loses. */
SADDLE_INLINE bool chess_pass(const saddle_game *game, const void *state, void *next) {
    const chess_state *now = state;
    if (!(now->sides[now->side] & ~(now->pieces[CHESS_PAWN] | now->pieces[CHESS_KING])))
        return false;
    *(chess_state *)next = *now;
    chess_give_turn(chess_of(game), next, !now->side);
    return true;
}

/* For proofs of mate: the attacker leaves few replies, and the defender checks or takes. */
SADDLE_INLINE int chess_rank(const saddle_game *game, const void *state, saddle_move move,
                             const void *next, int goal) {
    int replies = chess_count_moves(game, next);
    int rank = chess_gain(game, state, move) / 20;
    if (goal > 0)
        return rank - 4 * replies;
    return rank + 100 * chess_threatened(game, next) - replies +
           10 * (chess_mover(move) == CHESS_KING);
}

/* The goal says how many plies are left. */
SADDLE_INLINE saddle_effort chess_effort(const saddle_game *game, const void *state, int goal) {
    (void)state;
    int plies = game->shape.score_limit - (goal > 0 ? goal : 1 - goal);
    return (saddle_effort)((plies > 1) + (plies > 2));
}

#endif
