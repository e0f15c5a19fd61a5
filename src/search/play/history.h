/* The history tables of selective search: how well each move has cut off (Schaeffer, 1983), and how
 * well after each of the last two moves (continuation history, an idea from Stockfish). */
#ifndef SADDLE_SEARCH_PLAY_HISTORY_H
#define SADDLE_SEARCH_PLAY_HISTORY_H

#include "base/bits.h"
#include "base/random.h"
#include "game/rules.h"
#include <math.h>
#include <stdlib.h>

enum {
    PLAY_MOVE_INDICES = 1 << 10, /* a side, and the low bits of a move */
    PLAY_NO_MOVE = PLAY_MOVE_INDICES,
    PLAY_HISTORY_BITS = 14,
    PLAY_HISTORY_LIMIT = 1 << 14,
    MEMORY_LOGARITHMS = 64,
    MEMORY_PLY = 1024, /* reductions count in these parts of a ply */
};

typedef struct play_history {
    uint8_t logarithms[MEMORY_LOGARITHMS];
    int16_t main[2][1 << PLAY_HISTORY_BITS];
    int16_t continuation[PLAY_MOVE_INDICES + 1][PLAY_MOVE_INDICES];
} play_history;

static inline play_history *play_history_new(void) {
    play_history *history = calloc(1, sizeof *history);
    for (int i = 1; history && i < MEMORY_LOGARITHMS; i++)
        history->logarithms[i] = (uint8_t)(21.3 * log(i));
    return history;
}

/* The usual reduction of the move that comes in that place, counted from 1. */
SADDLE_INLINE int memory_lateness(const play_history *history, int depth, int place) {
    return 800 + history->logarithms[int_min(depth, MEMORY_LOGARITHMS - 1)] *
                     history->logarithms[int_min(place, MEMORY_LOGARITHMS - 1)];
}

SADDLE_INLINE int play_move_index(int side, saddle_move move) {
    return side * (PLAY_MOVE_INDICES / 2) + (int)(move % (PLAY_MOVE_INDICES / 2));
}

SADDLE_INLINE int16_t *play_main_history(play_history *history, int side, saddle_move move) {
    return &history->main[side][move * SADDLE_GOLDEN_RATIO >> (64 - PLAY_HISTORY_BITS)];
}

SADDLE_INLINE int play_quiet_history(play_history *history, const int *previous, int side,
                                     saddle_move move) {
    int place = play_move_index(side, move);
    return *play_main_history(history, side, move) + history->continuation[previous[0]][place] +
           history->continuation[previous[1]][place];
}

/* It drifts back as it nears the limit, so it follows the search and never overflows. */
SADDLE_INLINE void play_update_history(int16_t *merit, int reward) {
    *merit = (int16_t)(*merit + reward - *merit * abs(reward) / PLAY_HISTORY_LIMIT);
}

SADDLE_INLINE void play_update_quiet_history(play_history *history, const int *previous, int side,
                                             saddle_move move, int reward) {
    play_update_history(play_main_history(history, side, move), reward);
    for (int back = 0; back < 2; back++)
        if (previous[back] != PLAY_NO_MOVE)
            play_update_history(&history->continuation[previous[back]][play_move_index(side, move)],
                                reward);
}

#endif
