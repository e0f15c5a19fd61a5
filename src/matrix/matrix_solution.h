/* All that is worked out about a table, and the choice of methods for it. */
#ifndef SADDLE_MATRIX_MATRIX_SOLUTION_H
#define SADDLE_MATRIX_MATRIX_SOLUTION_H

#include "logit/limit.h"
#include "matrix/dominance.h"
#include "matrix/equilibrium_list.h"
#include "matrix/pure.h"
#include <saddle/equilibria.h>

typedef enum solving_method {
    BY_BEST_RESPONSES,
    BY_LINEAR_PROGRAM,
    BY_LEMKE_HOWSON,
    BY_ENUMERATION,
    BY_LOGIT_PATH,
} solving_method;

typedef struct matrix_solution {
    const saddle_matrix *matrix;
    saddle_equilibria_options options;
    pure_analysis pure;
    equilibrium_list list;
    solving_method method;
    bool exact, complete;
    bool too_large;     /* for all its equilibria to be listed, however long it may take */
    bool is_degenerate; /* so that its supports could not all be settled */
    logit_limit limit;
    mix lottery; /* over the cells, in a correlated equilibrium; the list has its margins */

    bool has_pareto, has_dominance;
    cell_list pareto;
    dominance eliminated;
} matrix_solution;

/* Release it either way. It refuses a table that does not suit the concept, and fails if an answer
 * does not pass its check. The caller applies the options' limits, by the watch and the guard. */
saddle_status saddle_matrix_solve(matrix_solution *solved, const saddle_matrix *matrix,
                                  saddle_equilibria_options options, saddle_watch *watch,
                                  saddle_error *error);
/* The same, but it seeks only the pure equilibria, and lists none. */
void saddle_matrix_survey(matrix_solution *solved, const saddle_matrix *matrix,
                          saddle_equilibria_options options, saddle_watch *watch);
void saddle_matrix_solution_release(matrix_solution *solved);

#endif
