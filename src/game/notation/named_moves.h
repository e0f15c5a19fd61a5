/* Reading the moves of a game that only says how to name them. */
#ifndef SADDLE_GAME_NOTATION_NAMED_MOVES_H
#define SADDLE_GAME_NOTATION_NAMED_MOVES_H

#include "game/game.h"

/* A notation's `read_move`: the legal move with the longest name that the text begins with. Letter
 * case counts only where it tells two moves apart. */
saddle_reading saddle_read_named_move(const saddle_game *game, const void *state, const char *text,
                                      size_t *length, saddle_move *move, saddle_error *error);

/* Whether each of these moves is named by one character. */
bool saddle_names_are_characters(const saddle_game *game, const void *state,
                                 const saddle_move *moves, int count);

#endif
