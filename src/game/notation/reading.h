/* Reading a position: a board, a record of a game, or the moves from the start. */
#ifndef SADDLE_GAME_NOTATION_READING_H
#define SADDLE_GAME_NOTATION_READING_H

#include "game/notation/line_rest.h"

saddle_status saddle_position_read(const saddle_game *game, position_text *source,
                                   saddle_position **position, saddle_error *error);

#endif
