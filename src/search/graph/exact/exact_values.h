/* The exact values of the nodes that have them, and the memory and time that they cost. */
#ifndef SADDLE_SEARCH_GRAPH_EXACT_EXACT_VALUES_H
#define SADDLE_SEARCH_GRAPH_EXACT_EXACT_VALUES_H

#include "search/graph/components.h"
#include "search/graph/exact/big_fraction.h"

typedef struct graph_exact {
    scc_walk walk;
    big_pool pool;
    size_t pool_claimed;
    uint64_t work_told;   /* to the watch */
    uint64_t work_ends;   /* for cycles, whose cost may be out of all proportion to the graph */
    big_fraction *values; /* `width` for each node; 0 until it is solved exactly */
    ARRAY(big_product) products;
} graph_exact;

/* Of two exact nodes: the sign of the first one's lead for the player. */
int saddle_graph_compare_exactly(const saddle_graph *graph, graph_node a, graph_node b, int player);
/* Of an exact node: the first child that pays the mover most. False if a short fraction
 * gave the node its value, so that its children were not looked at. */
bool saddle_graph_best_exactly(const saddle_graph *graph, graph_node node, graph_node *best);
/* The sign of what any node pays the player; 0 if that is unclear. */
int saddle_graph_sign(const saddle_graph *graph, graph_node node, int player);

/* The pool, with all the memory that the graph can spare. Pass what comes of it to
 * saddle_graph_charge, which charges the memory and time, and says why a result is missing. */
big_pool *saddle_graph_big_pool(saddle_graph *graph);
graph_result saddle_graph_charge(saddle_graph *graph, bool succeeded);
/* The probability of one of chance's edges, whose weights come to `total`. */
big_fraction saddle_graph_probability(saddle_graph *graph, uint32_t edge, int64_t total);

static inline big_fraction *graph_exact_values(const saddle_graph *graph, graph_node node) {
    return graph->exact->values + (size_t)node * (size_t)graph->width;
}

static inline bool graph_is_exact(const saddle_graph *graph, graph_node node) {
    return graph->exact && *graph_exact_values(graph, node);
}

static inline bool graph_has_short_fractions(const saddle_graph *graph, graph_node node) {
    for (int player = 0; player < graph->width; player++)
        if (!graph_short_fraction(graph, node, player).denominator)
            return false;
    return true;
}

static inline int64_t graph_total_weight(const saddle_graph *graph, graph_node node) {
    int64_t total = 0;
    FOR_EDGES (graph, node, edge)
        total += graph_weight(graph, edge);
    return total;
}

/* The most that the mover is sure to get from some child. */
static inline double graph_best_lower_bound(const saddle_graph *graph, graph_node node) {
    double most = graph->lowest - graph->highest;
    FOR_SUCCESSORS (graph, node, child) {
        double low = graph_value(graph, child, graph_turn(graph, node)).low;
        most = low > most ? low : most;
    }
    return most;
}

#endif
