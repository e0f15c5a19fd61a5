/* The bytes that a game takes, to be counted towards the limit on work that is done with it. */
#ifndef SADDLE_ANALYSIS_FOOTPRINT_H
#define SADDLE_ANALYSIS_FOOTPRINT_H

#include "matrix/matrix.h"
#include "tree/tree.h"

/* Has the guard count whichever of the two is not NULL, if it has a limit. */
void saddle_guard_hold_game(memory_guard *guard, const saddle_matrix *matrix,
                            const saddle_tree *tree);

#endif
