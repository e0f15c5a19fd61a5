/* A table for more than two players is shown in slices: one table of rows and columns for each
 * choice of strategies by the third and later players. */
#ifndef SADDLE_MATRIX_SLICES_H
#define SADDLE_MATRIX_SLICES_H

#include "matrix/matrix.h"

static inline slong matrix_slice_count(const saddle_matrix *matrix) {
    return matrix->players[matrix->player_count > 1].stride;
}

static inline slong matrix_column_count(const saddle_matrix *matrix) {
    return matrix->player_count > 1 ? matrix->players[COLUMN_PLAYER].count : 1;
}

static inline slong matrix_slice_cell(const saddle_matrix *matrix, slong slice, slong row,
                                      slong column) {
    return row * matrix->players[ROW_PLAYER].stride + column * matrix_slice_count(matrix) + slice;
}

/* The cell in that place if the first player's strategy changes fastest, as in Gambit and Julia. */
static inline slong matrix_column_major_cell(const saddle_matrix *matrix, slong place) {
    slong cell = 0;
    for (int player = 0; player < matrix->player_count; place /= matrix->players[player++].count)
        cell += place % matrix->players[player].count * matrix->players[player].stride;
    return cell;
}

#endif
