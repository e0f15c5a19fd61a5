#include "matrix/bimatrix/polytope.h"

#include "exact/stoppable.h"

static const slong *strategies_of(const polytope_pair *pair, int player) {
    return pair->strategies + player * pair->counts[ROW_PLAYER];
}

static void find_shift(const saddle_matrix *matrix, int player, saddle_watch *watch, fmpq *shift) {
    const fmpq *least = matrix->payoffs + player;
    const fmpq *greatest = least;
    for (slong cell = 1; cell < matrix->cell_count && keeps_going(watch, (size_t)cell); cell++)
        widen_range(matrix_cell(matrix, cell) + player, &least, &greatest);
    saddle_positive_shift(shift, least, greatest);
}

static void pose_polytope(polytope_pair *pair, int player, saddle_watch *watch) {
    const saddle_matrix *matrix = pair->matrix;
    slong count = pair->counts[player];
    saddle_program_init(pair->programs + player, pair->counts[!player], count);
    fmpq *row = rationals_new(count + 2);
    fmpq *shift = row + count + 1;
    find_shift(matrix, !player, watch, shift);
    fmpq_one(row + count);
    for (slong reply = 0; reply < pair->counts[!player] && !watch->stopped; reply++) {
        for (slong i = 0; i < count && keeps_going(watch, (size_t)(reply * count + i)); i++) {
            slong cell = matrix_meeting(matrix, player, strategies_of(pair, player)[i],
                                        strategies_of(pair, !player)[reply]);
            fmpq_add(row + i, matrix_cell(matrix, cell) + !player, shift);
        }
        saddle_program_set_row(pair->programs + player, reply, row);
    }
    rationals_free(row, count + 2);
}

void saddle_polytopes_init(polytope_pair *pair, const saddle_matrix *matrix,
                           const dominance *eliminated, saddle_watch *watch) {
    *pair =
        (polytope_pair){.matrix = matrix,
                        .strategies = saddle_xcalloc(
                            matrix->players[0].count + matrix->players[1].count, sizeof(slong))};
    for (int player = 0; player < 2; player++) {
        for (slong i = 0; i < matrix->players[player].count; i++) {
            if (!eliminated || !eliminated->removed_at[player][i]) {
                pair->strategies[pair->labels++] = i;
                pair->counts[player]++;
            }
        }
    }
    pose_polytope(pair, ROW_PLAYER, watch);
    pose_polytope(pair, COLUMN_PLAYER, watch);
}

void saddle_polytopes_release(polytope_pair *pair) {
    free(pair->strategies);
    saddle_program_release(pair->programs);
    saddle_program_release(pair->programs + 1);
}

void saddle_polytope_tableau(const polytope_pair *pair, int player, saddle_watch *watch,
                             tableau *table) {
    saddle_program_tableau(pair->programs + player, false, watch, table);
    for (slong i = 0; i < table->rows; i++)
        table->basic[i] = label_of(pair, player, table->basic[i]);
    for (slong j = 1; j <= table->columns; j++)
        table->nonbasic[j] = label_of(pair, player, table->nonbasic[j]);
}

mix saddle_polytope_mix(const polytope_pair *pair, int player, const tableau *table) {
    mix strategy = saddle_mix_new(pair->matrix->players[player].count);
    for (slong i = 0; i < table->rows; i++)
        if (label_owner(pair, table->basic[i]) == player)
            saddle_tableau_get(table, i, VALUE,
                               strategy.weights + pair->strategies[table->basic[i]]);
    saddle_mix_normalise(&strategy);
    return strategy;
}

mix saddle_polytope_mix_of(const polytope_pair *pair, int player, const fmpz *weights) {
    mix strategy = saddle_mix_new(pair->matrix->players[player].count);
    for (slong i = 0; i < pair->counts[player]; i++)
        fmpz_set(strategy.weights + strategies_of(pair, player)[i], weights + i);
    saddle_mix_normalise(&strategy);
    return strategy;
}
