/* The exact values of a cyclic component, by strategy iteration (Hoffman and Karp, 1966). Value
 * iteration has already come close, so this takes few rounds. */
#ifndef SADDLE_SEARCH_GRAPH_EXACT_STRATEGY_ITERATION_H
#define SADDLE_SEARCH_GRAPH_EXACT_STRATEGY_ITERATION_H

#include "search/graph/exact/exact_values.h"

/* For a zero-sum game, or one for one player. All that the component leads to must be exact
 * already. */
graph_result saddle_graph_strategy_iteration(saddle_graph *graph, graph_component cycle);

#endif
