/* Connect Four on any board that fits in 128 bits.
 *
 * A board is a set of bits, column after column from the bottom up, with one spare bit on top of
 * each column so that no line wraps round. A move is the bit that the stone lands on. */
#ifndef SADDLE_GAMES_CONNECT4_H
#define SADDLE_GAMES_CONNECT4_H

#include "base/bits.h"
#include "game/game.h"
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

/* The rules and kernels, as compiled for one kind of board. */
typedef struct connect4_build {
    saddle_engine engine;
    size_t state_size;
    /* The player whose stone is on that bit, or -1. */
    int (*owner)(const void *state, int cell);
} connect4_build;

DECLARE_EDITIONS(connect4_build, saddle_connect4_7x6);
DECLARE_EDITIONS(connect4_build, saddle_connect4_64);
DECLARE_EDITIONS(connect4_build, saddle_connect4_128);

typedef struct connect4_game {
    saddle_game base;
    saddle_feature features[CONNECT4_FEATURES];
    const connect4_build *build;
    int width, height;
    saddle_uint128 bottom; /* the lowest cell of each column */
    uint8_t
        off_centre[CONNECT4_MAX_BITS]; /* each cell's distance from the middle, in half columns */
} connect4_game;

extern const saddle_notation saddle_connect4_notation;

#endif
