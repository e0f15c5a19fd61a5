/* Playing a list of moves as people write them: spaced, with commas, or run together. */
#ifndef SADDLE_GAME_MOVE_LIST_H
#define SADDLE_GAME_MOVE_LIST_H

#include "game/position.h"

/* With `length`, the list may be followed by other fields, and `length` receives where it ends.
 * A failure leaves the position part of the way through the list. */
saddle_status saddle_move_list_play(saddle_position *position, const char *text, size_t *length,
                                    saddle_error *error);

/* Reads a list of the position's own legal moves, of which there must be one, and keeps each once.
 */
saddle_status saddle_move_list_choose(const saddle_position *position, const char *text,
                                      saddle_move *moves, int *count, saddle_error *error);

#endif
