/* Limits on memory, towards which the game itself counts. saddle_tree_solve_within and
 * saddle_tree_reduce, of the public headers, are here too. */
#ifndef SADDLE_ANALYSIS_MEMORY_LIMITS_H
#define SADDLE_ANALYSIS_MEMORY_LIMITS_H

#include "matrix/matrix.h"
#include "tree/tree.h"

/* Has the guard count whichever of the two is not NULL, if it has a limit. */
void saddle_guard_hold_game(memory_guard *guard, const saddle_matrix *matrix,
                            const saddle_tree *tree);

#endif
