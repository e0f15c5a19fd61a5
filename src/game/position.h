/* A state, and what a search needs to know of how it came about. */
#ifndef SADDLE_GAME_POSITION_H
#define SADDLE_GAME_POSITION_H

#include "base/array.h"
#include "game/game.h"

struct saddle_position {
    const saddle_game *game;
    int player; /* to move; at chance's turn, the last one who was */
    /* In a game that repeats: the hashes of the earlier positions, and the first of them that has
     * had no move of chance since. */
    ARRAY(uint64_t) past;
    size_t past_chance;
    /* The state, and then room for another. */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
};

/* Plays a legal move. On failure the position is unchanged. */
saddle_status saddle_position_advance(saddle_position *position, saddle_move move,
                                      saddle_error *error);

/* How often the position has come up before, with no move of chance since. */
int saddle_position_repetitions(const saddle_position *position);

#endif
