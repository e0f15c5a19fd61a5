/* The working state of one count, shared by its driver and its kernel. */
#ifndef SADDLE_GAME_COUNT_COUNTER_H
#define SADDLE_GAME_COUNT_COUNTER_H

#include "base/limits/timer.h"
#include "game/count/key_set.h"
#include "game/game.h"
#include <saddle/count.h>

typedef struct counter_frame {
    saddle_move *moves;
    void *next;
} counter_frame;

typedef enum counter_stop {
    COUNTER_RUNNING,
    COUNTER_INTERRUPTED,
    COUNTER_SET_FULL,
    COUNTER_TOO_DEEP,
    COUNTER_TOO_WIDE,
    COUNTER_REPEATS,
    COUNTER_OUT_OF_MEMORY,
} counter_stop;

typedef struct saddle_counter {
    const saddle_game *game;
    /* Each of these sets `stop` when the count cannot go on. */
    void (*poll)(struct saddle_counter *counter);
    void (*add_frame)(struct saddle_counter *counter, int ply);
    /* Whether this is the first time that the position has come up at this ply. */
    bool (*is_new)(struct saddle_counter *counter, const void *state, int ply);
    saddle_count_options options;
    int depth;
    counter_stop stop;
    int until_poll;
    saddle_timer timer;
    saddle_key_set seen;
    struct dictionary *long_keys; /* of the positions seen */
    size_t long_key_room;
    void *image;           /* room for two states */
    uint64_t by_result[3]; /* finished games: the first player's losses, draws and wins */
    uint64_t by_ply[SADDLE_MAX_DEPTH + 1];
    counter_frame frames[SADDLE_MAX_DEPTH + 1];
} saddle_counter;

#endif
