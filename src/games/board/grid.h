/* Games on a rectangular board: drawing it, and naming its squares. */
#ifndef SADDLE_GAMES_BOARD_GRID_H
#define SADDLE_GAMES_BOARD_GRID_H

#include "game/game.h"

enum { GRID_EMPTY = -1, GRID_MOST_CELLS = 19 * 19, GRID_REFLECTIONS = 8 };

/* The player whose piece is there, or GRID_EMPTY. Row 0 is the top. */
typedef int grid_owner(const saddle_game *game, const void *state, int column, int row);

/* The first member of such a game, so that the functions here can serve as its notation's hooks. */
typedef struct grid_game {
    saddle_game base;
    int width, height;
    const char *column_labels; /* one character each */
    bool numbered_rows;        /* from 1 at the top */
    bool has_gravity;
    int spare_columns; /* that its cells skip after each row */
    grid_owner *owner;
    /* Each cell's image. The bits of a reflection say whether to mirror, flip and transpose. */
    uint16_t images[GRID_REFLECTIONS][GRID_MOST_CELLS];
} grid_game;

/* The rules and kernels, as compiled for one size of bitboard. */
typedef struct grid_engine {
    saddle_engine engine;
    size_t state_size;
    grid_owner *owner;
    /* NULL, or a quicker way than by `owner`. */
    const unsigned char *(*read_cells)(const saddle_game *game, const void *state,
                                       unsigned char *room);
} grid_engine;

SADDLE_INLINE const grid_game *grid_of(const saddle_game *game) {
    return (const grid_game *)game;
}

/* A square's cell, which is also the move that puts a stone there. With gravity, cells count up
 * each column, which has a spare one on top; without, along each row. */
SADDLE_INLINE int grid_cell(const grid_game *grid, int column, int row) {
    return grid->has_gravity ? column * (grid->height + 1) + grid->height - 1 - row
                             : row * (grid->width + grid->spare_columns) + column;
}

/* X, O or a dot. */
static inline char grid_mark(const saddle_game *game, const void *state, int column, int row) {
    return ".XO"[grid_of(game)->owner(game, state, column, row) + 1];
}

/* Gives a game whose grid is filled in its cells and its images. A cell's bits come in pairs,
 * for X and for O, of which the lowest is for a piece. */
void saddle_grid_set_cells(grid_game *grid);

void saddle_grid_draw(const saddle_game *game, const void *state, saddle_text *drawing);

/* Reads a square such as "b3", in either case, and refuses one that is off the board or taken. */
saddle_reading saddle_grid_read_empty_square(const saddle_game *game, const void *state,
                                             const char *text, size_t *length, int *column,
                                             int *row, saddle_error *error);

#endif
