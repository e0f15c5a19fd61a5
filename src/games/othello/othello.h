/* Othello. Bit 8 * row + column is a square; the smaller boards use the top left corner. */
#ifndef SADDLE_GAMES_OTHELLO_H
#define SADDLE_GAMES_OTHELLO_H

#include "base/simd.h"
#include "games/board/grid.h"
#include "games/cpu_dispatch.h"

/* A move is a square, or this. */
enum { OTHELLO_PASS = 64 };

/* Each kind makes two features: its count, and that times the share of the board that is full. */
enum {
    OTHELLO_DISCS,
    OTHELLO_MOBILITY,
    OTHELLO_FRONTIER,
    OTHELLO_CORNERS,
    OTHELLO_CORNER_MOVES,
    OTHELLO_X_SQUARES,
    OTHELLO_C_SQUARES,
    OTHELLO_EDGES,
    OTHELLO_STABLE,
    OTHELLO_KINDS,
};
enum { OTHELLO_TO_MOVE = 2 * OTHELLO_KINDS, OTHELLO_LAST_MOVE, OTHELLO_FEATURES };

typedef struct othello_state {
    uint64_t own, other; /* the mover's discs, and the opponent's */
    uint64_t playable;
    int player;
    int empty;
} othello_state;

/* A rising ray runs towards the higher bits. */
enum { OTHELLO_RISING, OTHELLO_FALLING };
enum { OTHELLO_LEAPS = 3 };

typedef struct othello_game {
    grid_game grid;
    saddle_feature features[OTHELLO_FEATURES];
    uint64_t squares;
    uint64_t corners;
    uint64_t edges; /* without the corners */
    uint64_t quadrants[4];
    uint64_t x_squares; /* diagonally next to a corner */

    /* These have a lane for each line: see bitboard.h. */
    saddle_lanes interior;                /* the squares that are not at an end of their line */
    saddle_lanes can_leap[OTHELLO_LEAPS]; /* those whose line rises 1, 2 and 4 squares more */
    saddle_lanes rays[64][2];
} othello_game;

DISPATCH_DECLARE(saddle_engine, saddle_othello_engine);
extern const saddle_notation saddle_othello_notation;

/* cells.c */
void saddle_othello_set_cells(othello_game *game);

/* diagram.c */
saddle_reading saddle_othello_read_board(const saddle_game *game, saddle_board_text *board,
                                         void *state, saddle_error *error);

/* ggf.c */
saddle_reading saddle_othello_read_ggf_head(const saddle_game *game, saddle_board_text *head,
                                            void *state, saddle_error *error);
/* The length of a property that does not bear on the position, or of the end of a game; or 0. */
size_t saddle_othello_ggf_filler_length(const char *text);
/* If the text begins with a move such as B[C4//1.5], its length and its player; else 0. */
size_t saddle_othello_ggf_move_length(const char *text, int *player);

SADDLE_INLINE const othello_game *othello_of(const saddle_game *game) {
    return (const othello_game *)game;
}

#endif
