/* The features of Connect Four's static evaluation. */
#ifndef SADDLE_GAMES_CONNECT4_FEATURES_H
#define SADDLE_GAMES_CONNECT4_FEATURES_H

#include "games/connect4/rules.h"

/* A line is open for a player while the other has no stone on it. */
SADDLE_INLINE void c4_measure_lines(c4_board board, c4_bits stones, c4_bits open, int player,
                                    saddle_measure *measure) {
    const int steps[] = {1, board.stride - 1, board.stride, board.stride + 1};
    int begun = 0;
    int pairs = 0;
    for (size_t i = 0; i < SADDLE_LENGTH(steps); i++) {
        int step = steps[i];
        c4_bits lines = C4_FOURS_ALONG(open, step);
        c4_bits either = stones | stones >> step;
        c4_bits both = stones & stones >> step;
        begun += c4_count(lines & (either | either >> 2 * step));
        pairs += c4_count(lines & (both | both >> 2 * step | (either & either >> 2 * step)));
    }
    saddle_measure_add(measure, player, CONNECT4_LINES_BEGUN, begun);
    saddle_measure_add(measure, player, CONNECT4_LINES_HALF_DONE, pairs);
}

/* Odd and even threats (Allis): as the board fills under zugzwang, the player who places the last
 * stone gets the upper rows and the other the rest, so only a threat on one's own rows, with none
 * of the opponent's beneath it, comes due. */
SADDLE_INLINE void c4_measure_threats(c4_board board, c4_bits threats, c4_bits opposing, int player,
                                      saddle_measure *measure) {
    bool places_last = (board.width * board.height + 1) % 2 == player;
    c4_bits own_rows = places_last ? c4_upper_rows(board) : board.cells ^ c4_upper_rows(board);
    c4_bits leading = threats & c4_beneath(board, opposing << 1);
    saddle_measure_add(measure, player, CONNECT4_THREATS, c4_count(threats));
    saddle_measure_add(measure, player, places_last ? CONNECT4_LAST_DUE : CONNECT4_OTHER_DUE,
                       (leading & own_rows) != 0);
    saddle_measure_add(measure, player, CONNECT4_STACKED, c4_count(leading & threats >> 1));
}

SADDLE_INLINE void c4_features(const saddle_game *game, const void *state,
                               saddle_measure *measure) {
    const c4_state *now = state;
    c4_board board = c4_board_of(game);
    int mover = now->stones & 1;
    c4_bits other = now->own ^ now->taken;
    c4_bits waiting = ~c4_playable(board, now->taken);
    c4_bits own_threats = now->own_threats & waiting;
    c4_bits other_threats = now->other_threats & waiting;
    c4_measure_lines(board, now->own, board.cells ^ other, mover, measure);
    c4_measure_lines(board, other, board.cells ^ now->own, !mover, measure);
    c4_measure_threats(board, own_threats, other_threats, mover, measure);
    c4_measure_threats(board, other_threats, own_threats, !mover, measure);
    saddle_measure_add(measure, mover, CONNECT4_TO_MOVE, 1);
}

#endif
