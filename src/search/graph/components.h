/* Tarjan's algorithm: it hands over the sets of nodes that can all reach each other, each after
 * all that lie beyond it. */
#ifndef SADDLE_SEARCH_GRAPH_COMPONENTS_H
#define SADDLE_SEARCH_GRAPH_COMPONENTS_H

#include "search/graph/graph.h"

/* Children come before their parents as far as they can, so one sweep carries a change far. */
typedef struct graph_component {
    const graph_node *nodes;
    size_t count;
    bool is_cycle;
} graph_component;

typedef struct graph_walk {
    saddle_graph *graph;
    graph_result (*solve)(struct graph_walk *walk, graph_component part);
    /* Optional: a child that is sure to pay the mover less than this is passed over. */
    double (*least)(const saddle_graph *graph, graph_node node);
    /* The caller allocates these, zeroed, for every node. They become GRAPH_NOWHERE once it is
     * solved, and during `solve` count the component's nodes from 1. */
    uint32_t *places;

    uint32_t unsolved, most_unsolved;
    ARRAY(graph_node) finished; /* unsolved, with all their edges followed */
    ARRAY(struct open_node) path;
} graph_walk;

/* Solves what can be reached from the node and is not yet solved. It may be called again, even
 * after a failure. */
graph_result saddle_graph_walk(graph_walk *walk, graph_node from);
void saddle_graph_release_walk(graph_walk *walk);

/* During `solve`: a node's index in the component, or the component's count if it lies outside. */
static inline size_t graph_index_in(const graph_walk *walk, graph_component part, graph_node node) {
    size_t index = (size_t)walk->places[node] - 1;
    return index < part.count && part.nodes[index] == node ? index : part.count;
}

#endif
