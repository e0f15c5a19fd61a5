/* Reading the figures of a solution off its graph. Those that return bool are false when out of
 * memory. */
#ifndef SADDLE_SEARCH_SOLVER_GRAPH_VERDICTS_H
#define SADDLE_SEARCH_SOLVER_GRAPH_VERDICTS_H

#include "game/position.h"
#include "search/graph/graph.h"
#include "search/solver/solution.h"

/* Fills in the verdict on the position at `place` 0, and otherwise that on a move, from 1 up.
 * `node` is where that leads, or GRAPH_NOWHERE if nothing is known. */
bool saddle_graph_judge(saddle_graph *graph, const saddle_position *position, graph_node node,
                        int place, solution_draft *result);
/* Fills in the outcomes of the result's ties. */
bool saddle_graph_list_outcomes(saddle_graph *graph, graph_node node, solution_draft *result);
void saddle_graph_describe_terminals(const saddle_graph *graph, saddle_solution *solution);

#endif
