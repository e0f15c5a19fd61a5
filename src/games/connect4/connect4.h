/* Connect Four on any board that fits in 128 bits.
 *
 * The bitboard is John Tromp's: column after column from the bottom up, with one spare bit on top
 * of each so that no line wraps round. A move is the bit that the stone lands on. */
#ifndef SADDLE_GAMES_CONNECT4_H
#define SADDLE_GAMES_CONNECT4_H

#include "base/bits.h"
#include "games/board/stones.h"
#include "games/cpu_dispatch.h"

enum { CONNECT4_MAX_SIDE = 15, CONNECT4_MAX_BITS = 128 };

enum {
    CONNECT4_LINES_BEGUN,
    CONNECT4_LINES_HALF_DONE,
    CONNECT4_THREATS,
    CONNECT4_LAST_DUE,
    CONNECT4_OTHER_DUE,
    CONNECT4_STACKED,
    CONNECT4_TO_MOVE,
    CONNECT4_FEATURES,
};

DISPATCH_DECLARE(grid_engine, saddle_connect4_7x6);
DISPATCH_DECLARE(grid_engine, saddle_connect4_64);
DISPATCH_DECLARE(grid_engine, saddle_connect4_128);

typedef struct connect4_game {
    grid_game grid;
    saddle_feature features[CONNECT4_FEATURES];
    saddle_uint128 bottom; /* the lowest cell of each column */
    /* Each cell's distance from the middle, in half columns. */
    uint8_t off_centre[CONNECT4_MAX_BITS];
} connect4_game;

extern const saddle_notation saddle_connect4_notation;

#endif
