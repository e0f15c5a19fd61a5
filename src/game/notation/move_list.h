/* Playing a list of moves as people write them: spaced, with commas, or run together. */
#ifndef SADDLE_GAME_NOTATION_MOVE_LIST_H
#define SADDLE_GAME_NOTATION_MOVE_LIST_H

#include "game/notation/line_rest.h"

/* Plays the moves of `source` from its `length` on, and leaves that at their end. With `in_record`
 * they follow a head, such as PGN's tags. A failure leaves the position part of the way through. */
saddle_status saddle_move_list_play(saddle_position *position, position_text *source,
                                    bool in_record, saddle_error *error);

#endif
