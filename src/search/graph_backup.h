/* Working out one node's values from its children's. */
#ifndef SADDLE_SEARCH_GRAPH_BACKUP_H
#define SADDLE_SEARCH_GRAPH_BACKUP_H

#include "search/graph.h"

/* Tightens the bounds of a node that has one value, and returns the larger change. */
double saddle_graph_tighten(saddle_graph *graph, graph_node node);

/* Gives a node its final values, when all its children have theirs. Of equal moves it takes the
 * first. */
void saddle_graph_back_up(saddle_graph *graph, graph_node node);

#endif
