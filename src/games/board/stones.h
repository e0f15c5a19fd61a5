/* Reading and writing the board of a game in which X and O take turns to place a stone. */
#ifndef SADDLE_GAMES_BOARD_STONES_H
#define SADDLE_GAMES_BOARD_STONES_H

#include "games/board/grid.h"

enum { STONES_MAX_STATE_SIZE = 256 };

/* The move that puts a stone there. The rules must take such moves in any order. With gravity,
 * cells count up each column, which has a spare one on top; without, along each row. */
SADDLE_INLINE int stones_cell(const grid_game *grid, int column, int row) {
    return grid->has_gravity ? column * (grid->height + 1) + grid->height - 1 - row
                             : row * grid->width + column;
}

saddle_reading saddle_stones_read(const saddle_game *game, saddle_board_text *board, void *state,
                                  saddle_error *error);
/* As XO./.X./..O */
void saddle_stones_write(const saddle_game *game, const void *state, saddle_text *text);

#endif
