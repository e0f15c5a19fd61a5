/* The features of Othello's static evaluation: mobility, frontier, corners, stability and parity.
 */
#ifndef SADDLE_GAMES_OTHELLO_FEATURES_H
#define SADDLE_GAMES_OTHELLO_FEATURES_H

#include "games/othello/bitboard.h"

SADDLE_INLINE void othello_measure_side(const othello_game *board, uint64_t discs, uint64_t taken,
                                        uint64_t playable, int player, saddle_measure *measure) {
    uint64_t empty = board->squares & ~taken;
    uint64_t by_corner = discs & othello_around(board->corners & empty);
    const int amounts[OTHELLO_KINDS] = {
        [OTHELLO_DISCS] = bits_count(discs),
        [OTHELLO_MOBILITY] = bits_count(playable),
        [OTHELLO_FRONTIER] = bits_count(discs & othello_around(empty)),
        [OTHELLO_CORNERS] = bits_count(discs & board->corners),
        [OTHELLO_CORNER_MOVES] = bits_count(playable & board->corners),
        [OTHELLO_X_SQUARES] = bits_count(by_corner & board->x_squares),
        [OTHELLO_C_SQUARES] = bits_count(by_corner & board->edges),
        [OTHELLO_EDGES] = bits_count(discs & board->edges),
        [OTHELLO_STABLE] =
            taken & board->corners ? bits_count(othello_stable(board, discs, taken)) : 0,
    };
    double filled = (double)bits_count(taken) / (board->grid.width * board->grid.height);
    for (int kind = 0; kind < OTHELLO_KINDS; kind++) {
        saddle_measure_add(measure, player, 2 * kind, amounts[kind]);
        saddle_measure_add(measure, player, 2 * kind + 1, amounts[kind] * filled);
    }
}

SADDLE_INLINE void othello_features(const saddle_game *game, const void *state,
                                    saddle_measure *measure) {
    const othello_game *board = othello_of(game);
    const othello_state *now = state;
    uint64_t taken = now->own | now->other;
    othello_measure_side(board, now->own, taken, now->playable, now->player, measure);
    othello_measure_side(board, now->other, taken, othello_legal_moves(board, now->other, now->own),
                         !now->player, measure);
    saddle_measure_add(measure, now->player, OTHELLO_TO_MOVE, 1);
    saddle_measure_add(measure, now->player ^ !(now->empty & 1), OTHELLO_LAST_MOVE, 1);
}

#endif
