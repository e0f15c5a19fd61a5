/* Playing a list of moves as people write them: spaced, with commas, or run together. */
#ifndef SADDLE_GAME_MOVE_LIST_H
#define SADDLE_GAME_MOVE_LIST_H

#include "game/position.h"

/* With `length`, the list may be followed by other fields, and `length` receives where it ends.
 * A failure leaves the position part of the way through the list. */
saddle_status saddle_move_list_play(saddle_position *position, const char *text, size_t *length,
                                    saddle_error *error);

#endif
