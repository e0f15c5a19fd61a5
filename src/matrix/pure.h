/* Best responses, pure equilibria, maximin and Pareto optimality. */
#ifndef SADDLE_MATRIX_PURE_H
#define SADDLE_MATRIX_PURE_H

#include "base/limits/watch.h"
#include "matrix/matrix.h"

typedef ARRAY(slong) cell_list;

typedef struct pure_analysis {
    uint32_t *responders; /* for each cell, a bit for each player whose choice is a best response */
    cell_list equilibria;

    /* With two players and a constant sum, by the row player's payoffs: each row's least, and each
     * column's greatest. */
    const fmpq **extremes[2];
    const fmpq *maximin, *minimax;
} pure_analysis;

void saddle_pure_analyse(pure_analysis *pure, const saddle_matrix *matrix);
void saddle_pure_release(pure_analysis *pure);

static inline bool is_best_response(const pure_analysis *pure, slong cell, int player) {
    return pure->responders[cell] >> player & 1;
}

static inline bool is_pure_equilibrium(const pure_analysis *pure, const saddle_matrix *matrix,
                                       slong cell) {
    return pure->responders[cell] == UINT32_MAX >> (MATRIX_MAX_PLAYERS - matrix->player_count);
}

/* The Pareto-optimal cells, in order. False if the watch says stop. */
bool saddle_pareto_cells(const saddle_matrix *matrix, saddle_watch *watch, cell_list *cells);

/* Whether the first payoffs are as good for all, and better for one. */
bool saddle_pareto_dominates(const fmpq *a, const fmpq *b, int players);

#endif
