/* The m,n,k game: k in a row on a board m wide and n high. A move is the cell m * row + column. */
#ifndef SADDLE_GAMES_MNK_H
#define SADDLE_GAMES_MNK_H

#include "games/board/stones.h"
#include "games/cpu_dispatch.h"

enum {
    MNK_MAX_SIDE = 19,
    MNK_MAX_CELLS = MNK_MAX_SIDE * MNK_MAX_SIDE,
    MNK_MAX_WORDS = (MNK_MAX_CELLS + 63) / 64,
    MNK_DIRECTIONS = 4,
    MNK_MAX_FEATURES = 4,
};

_Static_assert((int)MNK_MAX_CELLS <= GRID_MOST_CELLS, "a grid has room for their images");

typedef struct mnk_game {
    grid_game grid;
    int length;
    int cells;
    int steps[MNK_DIRECTIONS];
    /* Sets of cells: the whole board, and in each direction those where a line starts. */
    uint64_t board[MNK_MAX_WORDS];
    uint64_t starts[MNK_DIRECTIONS][MNK_MAX_WORDS];
    /* Every line, and for each cell those that pass through it. */
    int line_count;
    uint64_t lines[MNK_DIRECTIONS * MNK_MAX_CELLS][MNK_MAX_WORDS];
    uint8_t through_count[MNK_MAX_CELLS];
    uint16_t through[MNK_MAX_CELLS][MNK_DIRECTIONS * MNK_MAX_SIDE];
    /* Open lines, by the stones that they lack. The last feature takes all the rest. */
    saddle_feature features[MNK_MAX_FEATURES];
} mnk_game;

DISPATCH_DECLARE(grid_engine, saddle_mnk_small); /* 64 cells */
DISPATCH_DECLARE(grid_engine, saddle_mnk_large);
extern const saddle_notation saddle_mnk_notation;

SADDLE_INLINE const mnk_game *mnk_of(const saddle_game *game) {
    return (const mnk_game *)game;
}

#endif
