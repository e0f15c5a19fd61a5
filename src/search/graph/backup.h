/* Backups: one node's values from its children's, by maximum, minimum or expectation. Bounds are
 * rounded outwards. Without a cycle, fractions are kept too while they fit in 64 bits. */
#ifndef SADDLE_SEARCH_GRAPH_BACKUP_H
#define SADDLE_SEARCH_GRAPH_BACKUP_H

#include "search/graph/graph.h"

/* Tightens the bounds of a node that has one value, and returns the larger change. */
double saddle_graph_bellman_update(saddle_graph *graph, graph_node node);

/* Gives a node its final values, when all its children have theirs. Of equal moves it takes the
 * first. */
graph_result saddle_graph_back_up(saddle_graph *graph, graph_node node);

typedef enum graph_order {
    GRAPH_LESS = -1,
    GRAPH_EQUAL,
    GRAPH_MORE,
    GRAPH_UNCLEAR, /* their bounds overlap, and they have not been solved exactly */
} graph_order;

/* What one node pays the player, beside what another does. */
graph_order saddle_graph_compare(const saddle_graph *graph, graph_node a, graph_node b, int player);
/* Whether two nodes are known to pay everyone the same. */
bool saddle_graph_same_values(const saddle_graph *graph, graph_node a, graph_node b);
/* Finds the first child that pays the mover most. If that is unclear it returns false, with one
 * that is best to within rounding. */
bool saddle_graph_best_child(const saddle_graph *graph, graph_node node, graph_node *best);

#endif
