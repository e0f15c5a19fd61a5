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
    int player;                /* to move; at chance's turn, the last one who was */
    bool from_start;           /* and not from a board or a state */
    ARRAY(position_step) past; /* the moves so far, unless the state alone says all */
    size_t past_chance;        /* the first of them since chance last moved */
    int repetitions;           /* how often this position stood before, from there on */
    /* The state, room for another, and the state that `past` starts from. */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
};

static inline size_t position_size(const saddle_game *game) {
    return sizeof(saddle_position) + 3 * saddle_state_stride(game);
}

/* Making one takes three steps: allocate it, fill it in, and finish it with the status of that. If
 * that or the game has failed, finishing frees it and sets it to NULL. */
saddle_position *saddle_position_allocate(const saddle_game *game);
saddle_status saddle_position_finish(saddle_status status, saddle_position **position,
                                     saddle_error *error);

static inline const void *position_origin(const saddle_position *position) {
    return position->past.count ? position->state + 2 * saddle_state_stride(position->game)
                                : position->state;
}

/* Whether it has come up for the third time. */
static inline bool position_is_threefold(const saddle_position *position) {
    return position->repetitions >= 2;
}

static inline bool position_is_drawn_by_repetition(const saddle_position *position) {
    return position->game->rules->threefold_repetition && position_is_threefold(position);
}

/* Under threefold repetition: the positions that have come up twice. Returns how many.
 * `hashes` is NULL, or has room for one a move. */
size_t saddle_position_seen_twice(const saddle_position *position, uint64_t *hashes);

/* Refuses a position that is no game of its own: one where players know different things. */
saddle_status saddle_require_subgame(const saddle_position *position, saddle_error *error);

/* Plays a legal move. On failure the position is unchanged. */
saddle_status saddle_position_advance(saddle_position *position, saddle_move move,
                                      saddle_error *error);

#endif
