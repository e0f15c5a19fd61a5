/* An end component is a set of nodes where play can stay for ever. There a hopeful bound keeps
 * itself up, since each node points to the next, and value iteration does not converge. But if one
 * player can keep play within the set, the other gets no more than their best exit from it, or the
 * 0 of endless play.
 *
 * This is the "deflating" of Kelmendi, Krämer, Křetínský and Weininger (CAV 2018), for both bounds.
 */
#ifndef SADDLE_SEARCH_GRAPH_END_COMPONENTS_H
#define SADDLE_SEARCH_GRAPH_END_COMPONENTS_H

#include "search/graph/components.h"

/* Room to work on one strongly connected component after another. */
typedef struct end_components {
    saddle_graph *graph;
    graph_component part;
    int player; /* who would get out */
    double cap, largest_change;
    size_t inside;
    uint32_t *ways_to_stay; /* for every node of the graph; 0 outside the current set */
    ARRAY(graph_node) dropped;
    ARRAY(struct graph_exit) exits;
    size_t most_exits;
    graph_result result; /* GRAPH_DONE until memory fails */
} end_components;

/* Tightens the bound on what `player` can get, by what the other can deny through endless play.
 * Returns the largest change, or -1 if the part has no end component. */
double saddle_graph_deflate(end_components *set, int player);
void saddle_end_components_release(end_components *set);

#endif
