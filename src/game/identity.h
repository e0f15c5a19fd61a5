/* Telling positions apart by their keys, outside the kernels. */
#ifndef SADDLE_GAME_IDENTITY_H
#define SADDLE_GAME_IDENTITY_H

#include "game/game.h"

/* Whether any of so many earlier states is the same position. `earlier` may give NULL for one.
 * Always false in a game with no key. */
bool saddle_state_repeats(const saddle_game *game, const void *state, int count,
                          const void *(*earlier)(const void *context, int index),
                          const void *context);

/* What the game itself keeps for a state that has outgrown its key; else 0. */
size_t saddle_long_key_bytes(const saddle_game *game, const void *state, const uint64_t *key);

#endif
