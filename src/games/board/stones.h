/* Reading and writing the board of a game in which X and O take turns to place a stone. */
#ifndef SADDLE_GAMES_BOARD_STONES_H
#define SADDLE_GAMES_BOARD_STONES_H

#include "games/board/grid.h"

enum { STONES_MAX_STATE_SIZE = 256 };

/* The rules must take the stones in any order. */
saddle_reading saddle_stones_read(const saddle_game *game, saddle_board_text *board, void *state,
                                  saddle_error *error);
/* As XO./.X./..O */
void saddle_stones_write(const saddle_game *game, const void *state, saddle_text *text);

#endif
