/* Where moves tie in a solved graph with no cycle, and what the ways of breaking those ties pay. */
#ifndef SADDLE_SEARCH_GRAPH_TIES_H
#define SADDLE_SEARCH_GRAPH_TIES_H

#include "search/graph/exact/exact_solver.h"

enum {
    GRAPH_TIED_HERE = 1 << 0,
    GRAPH_TIED = 1 << 1,        /* here, or anywhere further on */
    GRAPH_MAY_BE_TIED = 1 << 2, /* somewhere, moves were not told apart */
};

/* Looks at all that can be reached from the node. The functions below then answer for it. */
graph_result saddle_graph_find_ties(saddle_graph *graph, graph_node node);
unsigned saddle_graph_tie_marks(const saddle_graph *graph, graph_node node);
/* How many different payoffs the pure subgame-perfect equilibria have; 0 if too many to list. */
size_t saddle_graph_outcome_count(const saddle_graph *graph, graph_node node);
/* Where there are two or more: one of them, in ascending order. */
const big_fraction *saddle_graph_outcome(const saddle_graph *graph, graph_node node, size_t index);

void saddle_graph_release_ties(saddle_graph *graph);

#endif
