/* Solving a tree, or making its reduced table, within a limit on memory. */
#include "analysis/footprint.h"
#include "base/options.h"
#include <saddle/equilibria.h>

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
