/* Solving in exact fractions, for the few decisions that bounds and short fractions leave unclear.
 * Only the moves that may be best are followed. */
#ifndef SADDLE_SEARCH_GRAPH_EXACT_EXACT_SOLVER_H
#define SADDLE_SEARCH_GRAPH_EXACT_EXACT_SOLVER_H

#include "search/graph/exact/exact_values.h"

/* Gives the node its exact values, and narrows its bounds to them. All that can be reached from it
 * must have true bounds. */
graph_result saddle_graph_solve_exactly(saddle_graph *graph, graph_node node);
/* Allows the work on cycles to go on, once it has used up its budget. */
void saddle_graph_renew_budget(saddle_graph *graph, uint64_t work);
void saddle_graph_release_exact(saddle_graph *graph);

enum { GRAPH_EXACT_BUDGET = 200 * 1000 * 1000 };

#endif
