/* Kalah. A move is one of the mover's holes, counted from 0 in the direction of sowing. */
#ifndef SADDLE_GAMES_KALAH_H
#define SADDLE_GAMES_KALAH_H

#include "game/game.h"
#include "games/cpu_dispatch.h"

enum { KALAH_MAX_HOLES = 9, KALAH_MAX_SEEDS = 255, KALAH_STORE = 14, KALAH_PLAYER = 15 };

enum {
    KALAH_STORED,
    KALAH_IN_HOLES,
    KALAH_HOLES_IN_USE,
    KALAH_EXTRA_TURNS,
    KALAH_BEST_CAPTURE,
    KALAH_TO_MOVE,
    KALAH_FEATURES,
};

/* One player's holes, from index 0, and store. Sowing is then one vector addition a side. */
typedef uint8_t kalah_side __attribute__((vector_size(16)));

typedef struct kalah_state {
    kalah_side own; /* the mover's; it also holds the mover's number */
    kalah_side other;
} kalah_state;

/* What sowing so many seeds from a hole adds to each side, and where the last one falls. */
typedef struct kalah_sowing {
    kalah_state added;
    int last; /* one of the mover's holes, KALAH_STORE, or -1 for the other side */
} kalah_sowing;

typedef struct kalah_game {
    saddle_game base;
    saddle_feature features[KALAH_FEATURES];
    int holes, seeds;
    bool empty_capture;
    kalah_sowing sowings[KALAH_MAX_HOLES][KALAH_MAX_SEEDS + 1];
} kalah_game;

DISPATCH_DECLARE(saddle_engine, saddle_kalah_engine);
extern const saddle_notation saddle_kalah_notation;
saddle_reading saddle_kalah_read_board(const saddle_game *game, saddle_board_text *board,
                                       void *state, saddle_error *error);

SADDLE_INLINE const kalah_game *kalah_of(const saddle_game *game) {
    return (const kalah_game *)game;
}

#endif
