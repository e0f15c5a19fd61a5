/* Random games with transpositions, extra turns, symmetric twins and points banked on the way.
 * Their hooks know the true scores, and give away a random part of that. */
#ifndef SADDLE_TESTS_RANDOM_GAME_H
#define SADDLE_TESTS_RANDOM_GAME_H

#include "support/minimax.h"

/* The game has all its hooks, and runs on the run-time engine. saddle_game_free releases it. */
saddle_game *random_game_new(uint64_t seed, bool win_draw_loss, int layers);

#endif
