#ifndef SADDLE_SEARCH_HIDDEN_SIZE_ESTIMATE_H
#define SADDLE_SEARCH_HIDDEN_SIZE_ESTIMATE_H

#include "game/game.h"

/* A number of lines of play that the game almost surely has, from a hundred random ones; or 0. */
double saddle_least_lines_of_play(const saddle_game *game, const void *state);

#endif
