/* The strongly connected components, by Tarjan's algorithm (1972) without recursion. It hands over
 * each component after all those that it leads to. */
#ifndef SADDLE_SEARCH_GRAPH_COMPONENTS_H
#define SADDLE_SEARCH_GRAPH_COMPONENTS_H

#include "search/graph/graph.h"

/* Children come before their parents as far as they can, so one sweep carries a change far. */
typedef struct graph_component {
    const graph_node *nodes;
    size_t count;
    bool is_cyclic;
} graph_component;

typedef struct scc_walk {
    saddle_graph *graph;
    graph_result (*solve)(struct scc_walk *walk, graph_component part);
    /* Optional: a child that is sure to pay the mover less than this is passed over. */
    double (*least)(const saddle_graph *graph, graph_node node);
    /* For every node: 0 until it is met, GRAPH_NOWHERE once it is solved, and during `solve` its
     * place in the component, from 1. */
    uint32_t *places;

    uint32_t unsolved;
    size_t most_unsolved;
    ARRAY(graph_node) finished; /* unsolved, with all their edges followed */
    ARRAY(struct open_node) path;
} scc_walk;

/* Solves what can be reached from the node and is not yet solved. It may be called again, even
 * after a failure. */
graph_result saddle_scc_walk(scc_walk *walk, graph_node from);
void saddle_scc_walk_release(scc_walk *walk);

/* During `solve`: a node's index in the component, or the component's count if it lies outside. */
static inline size_t scc_index_of(const scc_walk *walk, graph_component part, graph_node node) {
    size_t index = (size_t)walk->places[node] - 1;
    return index < part.count && part.nodes[index] == node ? index : part.count;
}

#endif
