#include "search/graph/exact/exact_values.h"

big_pool *saddle_graph_big_pool(saddle_graph *graph) {
    graph->exact->pool.most_bytes = graph->exact->pool_claimed + graph_spare_bytes(graph);
    return &graph->exact->pool;
}

graph_result saddle_graph_charge(saddle_graph *graph, bool succeeded) {
    graph_exact *exact = graph->exact;
    big_pool *pool = &exact->pool;
    graph->claimed_bytes += saddle_big_pool_bytes(pool) - exact->pool_claimed;
    exact->pool_claimed = saddle_big_pool_bytes(pool);
    bool in_time = watch_spend(graph->watch, pool->work - exact->work_told);
    exact->work_told = pool->work;
    if (succeeded)
        return in_time ? GRAPH_DONE : GRAPH_STOPPED;
    return pool->failure == BIG_NO_MEMORY ? GRAPH_OUT_OF_MEMORY
           : pool->failure == BIG_FULL    ? GRAPH_FULL
                                          : GRAPH_TOO_CLOSE;
}

big_fraction saddle_graph_probability(saddle_graph *graph, uint32_t edge, int64_t total) {
    return saddle_big_make(saddle_graph_big_pool(graph), graph_weight(graph, edge), total);
}

int saddle_graph_compare_exactly(const saddle_graph *graph, graph_node a, graph_node b,
                                 int player) {
    int place = player < graph->width ? player : 0;
    int order = saddle_big_compare(&graph->exact->pool, graph_exact_values(graph, a)[place],
                                   graph_exact_values(graph, b)[place]);
    return player < graph->width ? order : -order;
}

int saddle_graph_sign(const saddle_graph *graph, graph_node node, int player) {
    graph_interval value = graph_value(graph, node, player);
    int64_t numerator = graph_short_fraction(graph, node, player).numerator;
    if (!graph_is_exact(graph, node))
        return (value.low > 0 || numerator > 0) - (value.high < 0 || numerator < 0);
    const big_fraction *values = graph_exact_values(graph, node);
    return player < graph->width ? saddle_big_sign(&graph->exact->pool, values[player])
                                 : -saddle_big_sign(&graph->exact->pool, *values);
}

bool saddle_graph_best_exactly(const saddle_graph *graph, graph_node node, graph_node *best) {
    int mover = graph_turn(graph, node);
    *best = GRAPH_NOWHERE;
    FOR_SUCCESSORS (graph, node, child)
        if (graph_is_exact(graph, child) &&
            (*best == GRAPH_NOWHERE ||
             saddle_graph_compare_exactly(graph, child, *best, mover) > 0))
            *best = child;
    return !graph_has_short_fractions(graph, node);
}
