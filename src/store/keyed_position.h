/* A position with the key that a store knows it by, in any process. docs/stores.md gives the keys.
 */
#ifndef SADDLE_STORE_KEYED_POSITION_H
#define SADDLE_STORE_KEYED_POSITION_H

#include "game/position.h"
#include <string.h>

typedef struct spot_key {
    const unsigned char *bytes;
    size_t length;
} spot_key;

/* One block, which free() releases. It holds only as much of the state as is in use. */
typedef struct saddle_spot {
    spot_key key; /* empty in a finished game */
    size_t state_size;
    int player; /* or SADDLE_GAME_OVER */
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char state[];
} saddle_spot;

/* Room for making spots and listing their moves. */
typedef struct saddle_spotter {
    const saddle_game *game;
    unsigned char *states;
    saddle_move *moves;
    ARRAY(unsigned char) key;
} saddle_spotter;

/* Release it either way. */
bool saddle_spotter_init(saddle_spotter *spotter, const saddle_game *game);
void saddle_spotter_release(saddle_spotter *spotter);

/* Lists the moves that a proof must try in the spotter's `moves`. 0 has broken the game. */
int saddle_spot_candidates(saddle_spotter *spotter, const saddle_spot *at);

/* These give NULL when out of memory. `state` is where the moves lead from `from`. */
saddle_spot *saddle_spot_along(saddle_spotter *spotter, const saddle_spot *from,
                               const saddle_move *moves, size_t count, const void *state);
saddle_spot *saddle_spot_after(saddle_spotter *spotter, const saddle_spot *from, saddle_move move);
saddle_spot *saddle_spot_make(const void *state, size_t state_size, int player, spot_key key);

saddle_status saddle_spot_of(saddle_spotter *spotter, const saddle_position *position,
                             saddle_spot **made, saddle_error *error);

static inline saddle_spot *spot_copy(const saddle_spot *at) {
    return saddle_spot_make(at->state, at->state_size, at->player, at->key);
}

static inline bool spot_keys_equal(spot_key a, spot_key b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline uint64_t spot_key_hash(spot_key key) {
    return random_hash_bytes(key.bytes, key.length);
}

#endif
