/* Bisimilar nodes are those from which the game goes on alike, such as mirror images (Larsen and
 * Skou, 1991). They have equal values, however long those would be as fractions. */
#ifndef SADDLE_SEARCH_GRAPH_BISIMULATION_H
#define SADDLE_SEARCH_GRAPH_BISIMULATION_H

#include "search/graph/graph.h"

/* Fills in `bisimilar`, where the first player's value says all. */
graph_result saddle_graph_find_bisimulation(saddle_graph *graph);

#endif
