/* Reading and writing the board of a game in which X and O take turns to place a stone. */
#ifndef SADDLE_GAMES_BOARD_STONES_H
#define SADDLE_GAMES_BOARD_STONES_H

#include "game/game.h"
#include "games/board/grid.h"

enum { STONES_MAX_STATE_SIZE = 256 };

typedef struct stone_board {
    saddle_grid grid;
    bool has_gravity;
    /* The move that puts a stone there. The rules must take such moves in any order. */
    saddle_move (*move_at)(const saddle_game *game, int column, int row);
} stone_board;

saddle_reading saddle_stones_read(const stone_board *shape, const saddle_game *game,
                                  saddle_board_text *board, void *state, saddle_error *error);

/* As XO./.X./..O */
void saddle_stones_write(const saddle_grid *grid, const saddle_game *game, const void *state,
                         saddle_text *text);

#endif
