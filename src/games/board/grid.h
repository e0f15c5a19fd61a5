/* Drawing a rectangular board, and naming its squares. */
#ifndef SADDLE_GAMES_BOARD_GRID_H
#define SADDLE_GAMES_BOARD_GRID_H

#include "game/notation/notation.h"

enum { GRID_EMPTY = -1 };

typedef struct saddle_grid {
    int width, height;
    const char *column_labels; /* one character each */
    bool numbered_rows;        /* from 1 at the top */
    /* The player whose piece is there, or GRID_EMPTY. Row 0 is the top. */
    int (*owner)(const saddle_game *game, const void *state, int column, int row);
} saddle_grid;

void saddle_grid_draw(const saddle_grid *grid, const saddle_game *game, const void *state,
                      saddle_text *drawing);

/* Reads a square such as "b3", in either case, and refuses one that is off the board or taken. */
saddle_reading saddle_grid_read_empty_square(const saddle_grid *grid, const saddle_game *game,
                                             const void *state, const char *text, size_t *length,
                                             int *column, int *row, saddle_error *error);

#endif
