/* Telling positions apart by their keys, outside the kernels. */
#ifndef SADDLE_GAME_IDENTITY_H
#define SADDLE_GAME_IDENTITY_H

#include "base/dictionary.h"
#include "game/game.h"

/* Whether any of so many earlier states is the same position. `earlier` may give NULL for one.
 * Always false in a game with no key. */
bool saddle_state_repeats(const saddle_game *game, const void *state, int count,
                          const void *(*earlier)(const void *context, int index),
                          const void *context);

/* A key that stays the position's own for as long as `long_keys` is kept, which holds the states
 * that are too long for one. False if there is no memory. */
bool saddle_steady_key(const saddle_game *game, const void *state, dictionary *long_keys,
                       uint64_t *key);

#endif
