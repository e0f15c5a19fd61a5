/* A position with the key that a store knows it by in any process; see docs/stores.md. */
#ifndef SADDLE_STORE_KEYED_POSITION_H
#define SADDLE_STORE_KEYED_POSITION_H

#include "game/position.h"
#include <string.h>

typedef struct position_key {
    const unsigned char *bytes;
    size_t length;
} position_key;

/* One block, which free() releases. It holds only as much of the state as is in use. */
typedef struct keyed_position {
    position_key key; /* empty in a finished game */
    size_t state_size;
    int player; /* or SADDLE_GAME_OVER */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
} keyed_position;

/* Room for making keyed positions and listing their moves. */
typedef struct position_keyer {
    const saddle_game *game;
    unsigned char *states;
    saddle_move *moves;
    ARRAY(unsigned char) key;
} position_keyer;

/* Release it either way. */
bool saddle_keyer_init(position_keyer *keyer, const saddle_game *game);
void saddle_keyer_release(position_keyer *keyer);

/* Lists the moves that a proof must try in the keyer's `moves`. 0 has broken the game. */
int saddle_keyed_candidates(position_keyer *keyer, const keyed_position *at);

/* These give NULL when out of memory. `state` is where the moves lead from `from`. */
keyed_position *saddle_keyed_along(position_keyer *keyer, const keyed_position *from,
                                   const saddle_move *moves, size_t count, const void *state);
keyed_position *saddle_keyed_after(position_keyer *keyer, const keyed_position *from,
                                   saddle_move move);
keyed_position *saddle_keyed_make(const void *state, size_t state_size, int player,
                                  position_key key);

saddle_status saddle_keyed_of(position_keyer *keyer, const saddle_position *position,
                              keyed_position **made, saddle_error *error);

static inline keyed_position *keyed_copy(const keyed_position *at) {
    return saddle_keyed_make(at->state, at->state_size, at->player, at->key);
}

static inline bool position_keys_equal(position_key a, position_key b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline uint64_t position_key_hash(position_key key) {
    return random_hash_bytes(key.bytes, key.length);
}

#endif
