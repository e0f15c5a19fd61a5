/* Othello's bitboards: legal moves, flips and stable discs. A vector has a lane for each of the
 * four lines through a square: its row, its column and its two diagonals. */
#ifndef SADDLE_GAMES_OTHELLO_BITBOARD_H
#define SADDLE_GAMES_OTHELLO_BITBOARD_H

#include "games/othello/othello.h"

#define OTHELLO_COLUMN_A UINT64_C(0x0101010101010101)

/* From a square to the next on its line, in bits. */
#define OTHELLO_STEP ((saddle_lanes){1, 8, 9, 7})

/* One step each way along the lines. A step past the side of the board comes back on the other, so
 * either the squares or the result must be confined to `interior`. This is a macro because passing
 * a vector by value depends on the instruction set. */
#define OTHELLO_ADJACENT(squares) ((squares) << OTHELLO_STEP | (squares) >> OTHELLO_STEP)

/* Call a run of the opponent's discs anchored if it touches one of the mover's. An empty square
 * next to an anchored run can only be at its far end, so it is a legal move, and the two directions
 * of a line need not be told apart. A run has six discs at most: 1 + 1 + 2 + 2. */
SADDLE_INLINE uint64_t othello_legal_moves(const othello_game *game, uint64_t own, uint64_t other) {
    saddle_lanes runs = game->interior & other;
    saddle_lanes triples = runs & runs >> OTHELLO_STEP & runs >> 2 * OTHELLO_STEP;
    saddle_lanes anchored = runs & OTHELLO_ADJACENT((saddle_lanes){0} + own);
    anchored |= runs & OTHELLO_ADJACENT(anchored);
    for (int leap = 0; leap < 2; leap++) {
        /* Three in a row, named by the first, are anchored at both ends if at either. */
        saddle_lanes reached = triples & (anchored | anchored >> 2 * OTHELLO_STEP);
        anchored |= reached | reached << 2 * OTHELLO_STEP;
    }
    saddle_lanes ends = OTHELLO_ADJACENT(anchored);
    return lanes_union(&ends) & ~(own | other);
}

/* On each ray from the square, the span before the mover's nearest disc is flipped if the opponent
 * holds all of it. With no such disc the span takes in the ray's last square, which is not
 * interior. */
SADDLE_INLINE uint64_t othello_flips(const othello_game *game, uint64_t own, uint64_t other,
                                     int square) {
    saddle_lanes runs = game->interior & other;
    saddle_lanes rising = game->rays[square][OTHELLO_RISING];
    saddle_lanes falling = game->rays[square][OTHELLO_FALLING];

    saddle_lanes stops = rising & own;
    rising &= ~stops & (stops - 1);
    stops = falling & own;
    for (int steps = 1; steps < 8; steps *= 2)
        stops |= stops >> (uint64_t)steps * OTHELLO_STEP;
    falling &= ~stops;

    saddle_lanes flips = (rising & (saddle_lanes)((rising & runs) == rising)) |
                         (falling & (saddle_lanes)((falling & runs) == falling));
    return lanes_union(&flips);
}

SADDLE_INLINE uint64_t othello_above_and_below(uint64_t squares) {
    return squares | squares << 8 | squares >> 8;
}

/* These squares and all that touch them. Some may be off a smaller board. */
SADDLE_INLINE uint64_t othello_around(uint64_t squares) {
    return othello_above_and_below(squares | (squares << 1 & ~OTHELLO_COLUMN_A) |
                                   (squares & ~OTHELLO_COLUMN_A) >> 1);
}

/* Those of `discs` that can be shown never to flip. A disc can be outflanked only along a line that
 * has an empty square, and on which it is interior and has no stable neighbour of its colour. */
SADDLE_INLINE uint64_t othello_stable(const othello_game *game, uint64_t discs, uint64_t taken) {
    saddle_lanes unfilled = (saddle_lanes){0} + (game->squares & ~taken);
    for (int i = 0; i < OTHELLO_LEAPS; i++) {
        saddle_lanes leap = OTHELLO_STEP << i;
        saddle_lanes pairs = game->can_leap[i] & (unfilled | unfilled >> leap);
        unfilled |= pairs | pairs << leap;
    }
    saddle_lanes exposed = unfilled & game->interior;
    uint64_t stable = discs & ~lanes_union(&exposed);
    for (uint64_t known = 0; stable != known;) {
        known = stable;
        exposed &= ~OTHELLO_ADJACENT((saddle_lanes){0} + known);
        stable = discs & ~lanes_union(&exposed);
    }
    return stable;
}

static inline othello_state othello_state_of(const saddle_game *game, uint64_t own, uint64_t other,
                                             int player) {
    return (othello_state){
        .own = own,
        .other = other,
        .playable = othello_legal_moves(othello_of(game), own, other),
        .player = player,
        .empty = bits_count(othello_of(game)->squares & ~(own | other)),
    };
}

#endif
