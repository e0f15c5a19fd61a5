/* Playing a list of moves as people write them: spaced, with commas, or run together. */
#ifndef SADDLE_GAME_NOTATION_MOVE_LIST_H
#define SADDLE_GAME_NOTATION_MOVE_LIST_H

#include "game/notation/reading.h"

/* Plays the moves of `source` from its `length` on, and leaves that at their end. With `in_record`
 * they follow a head, such as PGN's tags. A failure leaves the position part of the way through. */
saddle_status saddle_move_list_play(saddle_position *position, position_text *source,
                                    bool in_record, saddle_error *error);

/* Reports the word at `text` as the `number`th move of a list, which cannot be played. */
saddle_status saddle_move_list_refuse(const saddle_position *position, const char *text, int number,
                                      saddle_error *error);

/* Reads a list of the position's own legal moves, of which there must be one, and keeps each once.
 */
saddle_status saddle_move_list_choose(const saddle_position *position, const char *text,
                                      saddle_move *moves, int *count, saddle_error *error);

#endif
