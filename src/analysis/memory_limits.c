#include "analysis/memory_limits.h"

#include "base/options.h"
#include <saddle/equilibria.h>

enum { BLOCK_OVERHEAD = 16 };

static size_t integer_bytes(const fmpz *number) {
    return COEFF_IS_MPZ(*number)
               ? sizeof(mpz_t) + BLOCK_OVERHEAD + (size_t)fmpz_size(number) * sizeof(ulong)
               : 0;
}

static size_t long_digit_bytes(const fmpq *numbers, size_t count) {
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += integer_bytes(&numbers[i].num) + integer_bytes(&numbers[i].den);
    return bytes;
}

static size_t matrix_bytes(const saddle_matrix *matrix) {
    size_t count = (size_t)(matrix->cell_count * matrix->player_count);
    size_t bytes = count * sizeof(fmpq) + long_digit_bytes(matrix->payoffs, count);
    for (int player = 0; player < matrix->player_count; player++) {
        char *const *labels = matrix->players[player].labels;
        for (slong i = 0; labels && i < matrix->players[player].count; i++)
            bytes += sizeof *labels + (labels[i] ? strlen(labels[i]) + BLOCK_OVERHEAD : 0);
    }
    return bytes;
}

static size_t tree_bytes(const saddle_tree *tree) {
    return saddle_tree_bytes(tree) + long_digit_bytes(tree->numbers.items, tree->numbers.count);
}

void saddle_guard_hold_game(memory_guard *guard, const saddle_matrix *matrix,
                            const saddle_tree *tree) {
    if (guard->active && guard->limit)
        saddle_guard_hold(guard,
                          (matrix ? matrix_bytes(matrix) : 0) + (tree ? tree_bytes(tree) : 0));
}

saddle_status saddle_tree_solve_within(const saddle_tree *tree,
                                       const saddle_tree_solve_options *options,
                                       saddle_tree_solution **solution, saddle_error *error) {
    *solution = NULL;
    saddle_tree_solve_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_MAKING(solution, chosen.memory, error);
    saddle_guard_hold_game(&guard, NULL, tree);
    return saddle_tree_solve(tree, solution, error);
}

saddle_status saddle_tree_reduce(const saddle_tree *tree, const saddle_reduce_options *options,
                                 saddle_matrix **matrix, saddle_error *error) {
    *matrix = NULL;
    saddle_reduce_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_MAKING(matrix, chosen.memory, error);
    saddle_guard_hold_game(&guard, NULL, tree);
    return saddle_tree_to_matrix(tree, matrix, error);
}
