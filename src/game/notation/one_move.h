/* Reading a move in a position without playing it, and saying why it is not legal. */
#ifndef SADDLE_GAME_NOTATION_ONE_MOVE_H
#define SADDLE_GAME_NOTATION_ONE_MOVE_H

#include "game/position.h"

/* Whether the text begins with something in the form of a move, and with one that is legal. */
bool saddle_starts_with_move(const saddle_position *position, const char *text);
bool saddle_is_legal_move(const saddle_position *position, const char *text);

/* Reads the move at `*text`, which is the `number`th of a list, and steps past it. */
saddle_status saddle_move_read_next(const saddle_position *position, const char **text, int number,
                                    saddle_move *move, saddle_error *error);
/* Reports that the word at `text`, the `number`th of a list, cannot be played. */
saddle_status saddle_move_refuse(const saddle_position *position, const char *text, int number,
                                 saddle_error *error);

/* Reads one or more of the position's legal moves, as for UCI's searchmoves, and keeps each once.
 */
saddle_status saddle_moves_read_set(const saddle_position *position, const char *text,
                                    saddle_move *moves, int *count, saddle_error *error);

#endif
