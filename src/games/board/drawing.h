/* Reading a rectangular board that is drawn a row to a line, with or without labels and rules. */
#ifndef SADDLE_GAMES_BOARD_DRAWING_H
#define SADDLE_GAMES_BOARD_DRAWING_H

#include "game/notation/notation.h"

enum { DRAWING_MAX_CELLS = 19 * 19, DRAWN_EMPTY = -1 };

/* A list of these ends with one that has no spelling. */
typedef struct drawn_mark {
    int piece;
    const char *spellings[10]; /* up to a NULL; of two that begin alike, the longer comes first */
} drawn_mark;

typedef struct saddle_drawing {
    int width, height;
    const drawn_mark *marks;
    int cells[DRAWING_MAX_CELLS]; /* the pieces, row by row as drawn */
    int first_label;              /* the number beside the top row, or -1 */
} saddle_drawing;

/* The length of the mark that the text begins with, or 0. */
size_t saddle_drawn_mark_at(const drawn_mark *marks, const char *text, int *piece);

/* Reads from the board's `length` on, and steps past it. A board on one line is unknown. */
saddle_reading saddle_drawing_read(saddle_drawing *drawing, saddle_board_text *board,
                                   saddle_error *error);

/* For a game whose row 1 is at the top: turns over a drawing that is numbered from the bottom. */
void saddle_drawing_put_row_1_first(saddle_drawing *drawing);

#endif
