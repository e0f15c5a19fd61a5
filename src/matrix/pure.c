#include "matrix/pure.h"

#include "exact/stoppable.h"

/* Goes through the cells in order, since a stride through a large table misses the cache. Leaves in
 * `best` the payoffs of the best responses within the last block. */
static void mark_best_responses(pure_analysis *pure, const saddle_matrix *matrix, int player,
                                const fmpq **best) {
    slong stride = matrix->players[player].stride;
    slong block = stride * matrix->players[player].count;
    for (slong first = 0; first < matrix->cell_count; first += block) {
        saddle_guard_poll((uint64_t)matrix->players[player].count);
        for (slong line = first; line < first + block; line += stride) {
            if (stride > 1)
                saddle_guard_poll(4 * (uint64_t)stride);
            for (slong i = 0; i < stride; i++) {
                const fmpq *payoff = matrix_cell(matrix, line + i) + player;
                if (line == first || payoff_compare(payoff, best[i]) > 0)
                    best[i] = payoff;
            }
        }
        for (slong line = first; line < first + block; line += stride) {
            if (stride > 1)
                saddle_guard_poll(4 * (uint64_t)stride);
            for (slong i = 0; i < stride; i++)
                if (payoff_equal(matrix_cell(matrix, line + i) + player, best[i]))
                    pure->responders[line + i] |= 1U << player;
        }
    }
}

/* With a constant sum, a row's least payoff is where the column player responds best. */
static void find_extremes(pure_analysis *pure, const saddle_matrix *matrix) {
    slong rows = matrix->players[ROW_PLAYER].count;
    slong columns = matrix->players[COLUMN_PLAYER].count;
    const fmpq **least = pure->extremes[ROW_PLAYER] =
        saddle_xcalloc(rows + columns, sizeof(void *));
    const fmpq **greatest = pure->extremes[COLUMN_PLAYER] = least + rows;
    for (slong row = 0, cell = 0; row < rows; row++) {
        for (slong column = 0; column < columns; column++, cell++) {
            if (is_best_response(pure, cell, COLUMN_PLAYER))
                least[row] = matrix_cell(matrix, cell);
            if (is_best_response(pure, cell, ROW_PLAYER))
                greatest[column] = matrix_cell(matrix, cell);
        }
        if (!pure->maximin || fmpq_cmp(least[row], pure->maximin) > 0)
            pure->maximin = least[row];
    }
    for (slong column = 0; column < columns; column++)
        if (!pure->minimax || fmpq_cmp(greatest[column], pure->minimax) < 0)
            pure->minimax = greatest[column];
}

void saddle_pure_analyse(pure_analysis *pure, const saddle_matrix *matrix) {
    *pure = (pure_analysis){.responders = saddle_xcalloc(matrix->cell_count, sizeof(uint32_t))};
    const fmpq **best = saddle_xcalloc(matrix->players[0].stride, sizeof(void *));
    for (int player = 0; player < matrix->player_count; player++)
        mark_best_responses(pure, matrix, player, best);
    free(best);
    for (slong cell = 0; cell < matrix->cell_count; cell++)
        if (is_pure_equilibrium(pure, matrix, cell))
            array_xpush(pure->equilibria, cell);
    if (matrix_is_strictly_competitive(matrix))
        find_extremes(pure, matrix);
}

void saddle_pure_release(pure_analysis *pure) {
    free(pure->responders);
    free(pure->equilibria.items);
    free(pure->extremes[ROW_PLAYER]);
}

bool saddle_pareto_dominates(const fmpq *a, const fmpq *b, int players) {
    bool better = false;
    saddle_guard_poll(4);
    for (int player = 0; player < players; player++) {
        int sign = payoff_compare(a + player, b + player);
        if (sign < 0)
            return false;
        better |= sign > 0;
    }
    return better;
}

typedef struct ranked_cell {
    const fmpq *payoffs;
    int players;
} ranked_cell;

static int best_first(const void *a, const void *b) {
    const ranked_cell *left = a;
    const ranked_cell *right = b;
    int sign = 0;
    for (int player = 0; player < left->players && sign == 0; player++)
        sign = payoff_compare(right->payoffs + player, left->payoffs + player);
    return sign;
}

/* A cell with a high total dominates most of the others, which then need no sorting. */
static const fmpq *highest_total(const saddle_matrix *matrix, saddle_watch *watch) {
    slong richest = 0;
    LOCAL_RATIONAL(sum);
    LOCAL_RATIONAL(highest);
    for (slong cell = 0; cell < matrix->cell_count && keeps_going(watch, (size_t)cell); cell++) {
        rationals_sum(sum, matrix_cell(matrix, cell), matrix->player_count);
        if (cell == 0 || payoff_compare(sum, highest) > 0) {
            fmpq_swap(sum, highest);
            richest = cell;
        }
    }
    return matrix_cell(matrix, richest);
}

/* In lexicographic order a cell can be dominated only by one before it; with two players, only by
 * the last that was kept. */
static void mark_pareto_front(const saddle_matrix *matrix, saddle_watch *watch, bool *optimal) {
    int players = matrix->player_count;
    const fmpq *richest = highest_total(matrix, watch);
    ranked_cell *ranked = saddle_xcalloc(matrix->cell_count, sizeof *ranked);
    slong count = 0;
    for (slong cell = 0; cell < matrix->cell_count && keeps_going(watch, (size_t)cell); cell++)
        if (!saddle_pareto_dominates(richest, matrix_cell(matrix, cell), players))
            ranked[count++] = (ranked_cell){matrix_cell(matrix, cell), players};
    guarded_sort(ranked, (size_t)count, sizeof *ranked, best_first, watch);
    slong kept = 0;
    for (slong i = 0; i < count && watch_allows(watch); i++) {
        slong first_rival = players <= 2 && kept > 0 ? kept - 1 : 0;
        slong rival = first_rival;
        while (rival < kept &&
               !saddle_pareto_dominates(ranked[rival].payoffs, ranked[i].payoffs, players))
            rival++;
        optimal[(ranked[i].payoffs - matrix->payoffs) / players] = rival == kept;
        if (rival == kept && (kept == 0 || best_first(ranked + kept - 1, ranked + i) != 0))
            ranked[kept++] = ranked[i];
        watch_spend(watch, (uint64_t)(1 + rival - first_rival));
    }
    free(ranked);
}

bool saddle_pareto_cells(const saddle_matrix *matrix, saddle_watch *watch, cell_list *cells) {
    bool *optimal = saddle_xcalloc(matrix->cell_count, sizeof *optimal);
    if (matrix->constant_sum)
        memset(optimal, true, (size_t)matrix->cell_count);
    else
        mark_pareto_front(matrix, watch, optimal);
    for (slong cell = 0; cell < matrix->cell_count; cell++)
        if (optimal[cell])
            array_xpush(*cells, cell);
    free(optimal);
    return watch_allows(watch);
}
