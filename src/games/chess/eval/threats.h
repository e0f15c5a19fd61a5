/* Threats: captures that are ready, and attacks that are one move away. */
#ifndef SADDLE_GAMES_CHESS_EVAL_THREATS_H
#define SADDLE_GAMES_CHESS_EVAL_THREATS_H

#include "games/chess/eval/context.h"

/* An attack counts if the victim is worth as much as the attacker, or else if its defenders are
 * neither more than the attackers nor cheaper than this one. */
SADDLE_INLINE void chess_eval_attacks_by(chess_eval *eval, int side, int kind, int term,
                                         uint64_t worth_as_much) {
    const chess_state *now = eval->now;
    const chess_eval_side *enemy = &eval->sides[!side];
    uint64_t victims = now->sides[!side] & ~now->pieces[CHESS_KING] &
                       eval->sides[side].attacks[kind] &
                       (worth_as_much | ~(enemy->control | chess_cheaper_attacks(enemy, kind)));
    term += 5 * (side == now->side) - CHESS_PAWN;
    for (; victims; victims &= victims - 1)
        chess_score(eval, side, term + now->board[bits_first(victims)], 1);
}

/* Where the pawns can step without being outnumbered. */
SADDLE_INLINE uint64_t chess_safe_pawn_steps(const chess_eval *eval, int side) {
    uint64_t empty = ~chess_occupied(eval->now);
    uint64_t steps = chess_ahead(side, chess_men(eval->now, side, CHESS_PAWN)) & empty;
    steps |= chess_ahead(side, steps & chess_own_rank(side, 2)) & empty;
    return steps & ~eval->sides[!side].control;
}

/* Where a piece of that kind can safely go to attack the square. */
SADDLE_INLINE uint64_t chess_safe_attacks_on(const chess_eval *eval, int side, int kind,
                                             int square) {
    return chess_safe_targets(eval, side, kind) &
           chess_attacks(eval->game, kind, square, chess_occupied(eval->now));
}

SADDLE_INLINE void chess_eval_threats(chess_eval *eval, int side) {
    const chess_state *now = eval->now;
    const chess_eval_side *own = &eval->sides[side];
    int to_move = side == now->side;
    uint64_t men = now->sides[!side] & ~now->pieces[CHESS_KING];
    uint64_t pieces = men & ~now->pieces[CHESS_PAWN];
    chess_eval_attacks_by(eval, side, CHESS_PAWN, TERM_BY_PAWN, UINT64_MAX);
    chess_eval_attacks_by(eval, side, CHESS_KNIGHT, TERM_BY_KNIGHT, pieces);
    chess_eval_attacks_by(eval, side, CHESS_BISHOP, TERM_BY_BISHOP, pieces);
    chess_eval_attacks_by(eval, side, CHESS_ROOK, TERM_BY_ROOK, chess_straight_sliders(now));
    chess_score_each(eval, side, TERM_BY_KING + to_move,
                     men & own->attacks[CHESS_KING] & ~eval->sides[!side].attacks[CHESS_PAWN]);

    /* Unguarded means with fewer defenders than attackers. */
    chess_score_each(eval, side, TERM_HANGING_PAWN + to_move, men & ~pieces & own->control);
    chess_score_each(eval, side, TERM_HANGING_PIECE + to_move, pieces & own->control);

    chess_score_each(eval, side, TERM_BY_PUSH + to_move,
                     pieces & chess_pawn_attacks(side, chess_safe_pawn_steps(eval, side)));
    for (uint64_t queens = men & now->pieces[CHESS_QUEEN]; queens; queens &= queens - 1) {
        int queen = bits_first(queens);
        chess_score_each(eval, side, TERM_ON_QUEEN + to_move,
                         chess_safe_attacks_on(eval, side, CHESS_KNIGHT, queen) |
                             chess_safe_attacks_on(eval, side, CHESS_BISHOP, queen) |
                             chess_safe_attacks_on(eval, side, CHESS_ROOK, queen));
    }
}

#endif
