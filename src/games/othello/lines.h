/* Following the lines of an Othello board, four directions at a time. */
#ifndef SADDLE_GAMES_OTHELLO_LINES_H
#define SADDLE_GAMES_OTHELLO_LINES_H

#include "base/bits.h"
#include "base/simd.h"
#include "games/othello/othello.h"

#define OTHELLO_STEPS ((saddle_lanes){1, 8, 9, 7})
#define OTHELLO_INNER_COLUMNS UINT64_C(0x7e7e7e7e7e7e7e7e)
/* A disc on a side column cannot be in the middle of a line that crosses columns. */
#define OTHELLO_MIDDLES                                                                            \
    ((saddle_lanes){OTHELLO_INNER_COLUMNS, UINT64_MAX, OTHELLO_INNER_COLUMNS,                      \
                    OTHELLO_INNER_COLUMNS})

SADDLE_INLINE uint64_t othello_playable(const othello_game *game, uint64_t own, uint64_t other) {
    const saddle_lanes step = OTHELLO_STEPS;
    const saddle_lanes two_steps = step + step;
    saddle_lanes middles = OTHELLO_MIDDLES & other;
    saddle_lanes ends = (saddle_lanes){0} + own;
    saddle_lanes up = middles & ends << step;
    saddle_lanes down = middles & ends >> step;
    up |= middles & up << step;
    down |= middles & down >> step;
    saddle_lanes pairs_up = middles & middles << step;
    saddle_lanes pairs_down = pairs_up >> step;
    for (int twice = 0; twice < 2; twice++) {
        up |= pairs_up & up << two_steps;
        down |= pairs_down & down >> two_steps;
    }
    saddle_lanes beyond = up << step | down >> step;
    return lanes_union(&beyond) & game->squares & ~(own | other);
}

SADDLE_INLINE uint64_t othello_flips(const othello_game *game, uint64_t own, uint64_t other,
                                     int square) {
    const saddle_lanes step = OTHELLO_STEPS;
    saddle_lanes up = *(const saddle_lanes *)game->rays[square][0];
    saddle_lanes down = *(const saddle_lanes *)game->rays[square][1];

    /* Going up, the run ends at the lowest square that is not the opponent's. */
    saddle_lanes stops = up & ~other;
    saddle_lanes end = stops & -stops & own;
    saddle_lanes flips = up & (end - 1) & (saddle_lanes)(end != 0);

    /* Going down it ends at the highest, so smear that square over the rest of the ray. */
    saddle_lanes rest = down & ~other;
    rest |= rest >> step;
    rest |= rest >> (step + step);
    rest |= rest >> (step << 2);
    saddle_lanes run = down & ~rest;
    flips |= run & (saddle_lanes)((run >> step & down & own) != 0);
    return lanes_union(&flips);
}

/* The squares next to any of these, in all eight directions. Some may be off a smaller board. */
SADDLE_INLINE uint64_t othello_around(uint64_t squares) {
    const uint64_t left_column = UINT64_C(0x0101010101010101);
    uint64_t beside = (squares << 1 & ~left_column) | (squares & ~left_column) >> 1;
    return beside | (beside | squares) << 8 | (beside | squares) >> 8;
}

/* Some of `discs` that can never be flipped. Along each of its four lines, such a disc lies on a
 * full line, at the end of the line, or next to another of them. */
SADDLE_INLINE uint64_t othello_stable(const othello_game *game, uint64_t discs, uint64_t taken) {
    const saddle_lanes step = OTHELLO_STEPS;
    const uint64_t not_left = UINT64_C(0xfefefefefefefefe);
    const uint64_t not_right = not_left >> 1;
    saddle_lanes enter_up = (saddle_lanes){not_left, UINT64_MAX, not_left, not_right};
    saddle_lanes enter_down = (saddle_lanes){not_right, UINT64_MAX, not_right, not_left};
    saddle_lanes squares = (saddle_lanes){0} + game->squares;
    saddle_lanes inside = squares << step & enter_up & squares >> step & enter_down;

    saddle_lanes open = squares & ~taken;
    saddle_lanes reach = step;
    for (int doubling = 0; doubling < 3; doubling++) {
        open |= (open << reach & enter_up) | (open >> reach & enter_down);
        enter_up &= enter_up << reach;
        enter_down &= enter_down >> reach;
        reach += reach;
    }

    saddle_lanes exposed = inside & open;
    uint64_t stable = 0;
    for (;;) {
        saddle_lanes anchors = (saddle_lanes){0} + stable;
        saddle_lanes loose = exposed & ~(anchors << step | anchors >> step);
        uint64_t more = discs & ~lanes_union(&loose);
        if (more == stable)
            return stable;
        stable = more;
    }
}

static inline othello_state othello_state_of(const saddle_game *game, uint64_t own, uint64_t other,
                                             int player) {
    return (othello_state){
        .own = own,
        .other = other,
        .playable = othello_playable(othello_of(game), own, other),
        .player = player,
        .empty = bits_count(othello_of(game)->squares & ~(own | other)),
    };
}

#endif
