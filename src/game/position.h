/* A state, and what a search needs to know of how it came about. */
#ifndef SADDLE_GAME_POSITION_H
#define SADDLE_GAME_POSITION_H

#include "base/array.h"
#include "game/game.h"

typedef struct position_step {
    uint64_t hash; /* of the position before the move */
    saddle_move move;
} position_step;

struct saddle_position {
    const saddle_game *game;
    int player;      /* to move; at chance's turn, the last one who was */
    bool from_start; /* and not from a board or a state */
    /* In a game that repeats, or has no key: the moves so far. In one that repeats: the first of
     * them that has had no move of chance since, and how often the position has come up from there
     * on. */
    ARRAY(position_step) past;
    size_t past_chance;
    int repetitions;
    /* The state, room for another, and the state that `past` starts from. */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
};

static inline const void *position_origin(const saddle_position *position) {
    return position->past.count ? position->state + 2 * saddle_state_stride(position->game)
                                : position->state;
}

/* Whether it has come up for the third time. */
static inline bool position_is_threefold(const saddle_position *position) {
    return position->repetitions >= 2;
}

/* Where a third repetition is a draw: the positions that have come up twice. Returns how many.
 * `hashes` is NULL, or has room for one a move. */
size_t saddle_position_seen_twice(const saddle_position *position, uint64_t *hashes);

/* Plays a legal move. On failure the position is unchanged. */
saddle_status saddle_position_advance(saddle_position *position, saddle_move move,
                                      saddle_error *error);

#endif
