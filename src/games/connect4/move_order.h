/* Move ordering for Connect Four: a weighted sum, which extends Pascal Pons's count of threats. */
#ifndef SADDLE_GAMES_CONNECT4_MOVE_ORDER_H
#define SADDLE_GAMES_CONNECT4_MOVE_ORDER_H

#include "games/connect4/knowledge.h"

enum {
    C4_SAFE_REPLIES,
    C4_THREATS,
    C4_UPPER_THREATS, /* that lie beneath any of the opponent's, on an upper row */
    C4_LOWER_THREATS, /* the same, on a lower row */
    C4_STACKED_THREATS,
    C4_THREAT_TWO_ABOVE,
    C4_SPOILS_OWN_THREAT,
    C4_OFF_CENTRE,
    C4_ON_UPPER_ROW,
    C4_ON_OWN_STONE,
    C4_FEATURES,
};

/* The mover is either holding out or trying to win, and either will or will not place the
 * last stone, which decides whether threats on upper or lower rows are the useful ones. */
enum { C4_ROLES = 4 };

typedef struct c4_weights {
    int of[C4_ROLES][C4_FEATURES];
} c4_weights;

/* Fitted by tools/tune_connect4.c to keep proofs small. They affect speed only. */
static const c4_weights c4_fitted_weights = {{
    {-208, 306, 69, 873, 248, 332, -992, -141, -26, 153},
    {-223, 306, 293, 130, -163, 684, -1023, -181, 48, 233},
    {-178, 155, 458, 62, 642, 527, -1192, -36, 42, 130},
    {-202, 252, 179, -16, 993, 215, -1580, -37, 43, 137},
}};

SADDLE_INLINE int c4_weigh(const c4_weights *weights, const saddle_game *game, const c4_state *now,
                           saddle_move move, const c4_state *after, int goal) {
    c4_board board = c4_board_of(game);
    c4_bits upper = c4_upper_rows(board);
    c4_bits playable = c4_playable(board, after->taken);
    c4_bits threats = after->other_threats;
    c4_bits leading = threats & ~playable & c4_beneath(board, after->own_threats | threats << 1);
    c4_bits room_for_three = board.cells >> 1 & board.cells >> 2;

    const int *weight = weights->of[2 * (goal > 0) + (c4_empty(board, now) & 1)];
    return weight[C4_SAFE_REPLIES] * c4_count(c4_non_losing_moves(playable, threats)) +
           weight[C4_THREATS] * c4_count(threats) +
           weight[C4_UPPER_THREATS] * c4_count(leading & upper) +
           weight[C4_LOWER_THREATS] * c4_count(leading & ~upper) +
           weight[C4_STACKED_THREATS] * c4_count(threats & threats >> 1) +
           weight[C4_THREAT_TWO_ABOVE] * (int)(threats >> 2 >> move & 1) +
           weight[C4_SPOILS_OWN_THREAT] * (int)(now->own_threats >> 1 >> move & 1) +
           weight[C4_OFF_CENTRE] * ((const connect4_game *)game)->off_centre[move] +
           weight[C4_ON_UPPER_ROW] * (int)(upper >> move & 1) +
           weight[C4_ON_OWN_STONE] * (int)((now->own << 1 & room_for_three) >> move & 1);
}

#endif
