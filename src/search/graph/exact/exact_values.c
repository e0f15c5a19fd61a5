#include "search/graph/exact/exact_values.h"

#include <math.h>
#include <string.h>

big_pool *saddle_graph_pool(saddle_graph *graph) {
    graph->exact->pool.most_bytes = graph->exact->pool_claimed + graph_spare_bytes(graph);
    return &graph->exact->pool;
}

graph_result saddle_graph_account(saddle_graph *graph, bool succeeded) {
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
    return saddle_big_make(saddle_graph_pool(graph), graph_weight(graph, edge), total);
}

static bool has_short_fractions(const saddle_graph *graph, graph_node node) {
    for (int player = 0; player < graph->width; player++)
        if (!graph_short_fraction(graph, node, player).denominator)
            return false;
    return true;
}

static double least_that_matters(const saddle_graph *graph, graph_node node) {
    if (has_short_fractions(graph, node))
        return INFINITY;
    return graph_turn(graph, node) < 0 ? -INFINITY : graph_surest_payoff(graph, node);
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
    if (!graph_is_worked_out(graph, node))
        return (value.low > 0 || numerator > 0) - (value.high < 0 || numerator < 0);
    const big_fraction *values = graph_exact_values(graph, node);
    return player < graph->width ? saddle_big_sign(&graph->exact->pool, values[player])
                                 : -saddle_big_sign(&graph->exact->pool, *values);
}

bool saddle_graph_best_exactly(const saddle_graph *graph, graph_node node, graph_node *best) {
    int mover = graph_turn(graph, node);
    *best = GRAPH_NOWHERE;
    FOR_EDGES (graph, node, edge) {
        graph_node child = graph->edges.items[edge];
        if (graph_is_worked_out(graph, child) &&
            (*best == GRAPH_NOWHERE ||
             saddle_graph_compare_exactly(graph, child, *best, mover) > 0))
            *best = child;
    }
    return !has_short_fractions(graph, node);
}

static big_fraction average(saddle_graph *graph, graph_node node, int player) {
    graph_exact *exact = graph->exact;
    int64_t total = graph_total_weight(graph, node);
    exact->products.count = 0;
    FOR_EDGES (graph, node, edge)
        exact->products.items[exact->products.count++] =
            (big_product){saddle_graph_probability(graph, edge, total),
                          graph_exact_values(graph, graph->edges.items[edge])[player]};
    return saddle_big_sum(saddle_graph_pool(graph), exact->products.items, exact->products.count);
}

static big_fraction value_of_lone_node(saddle_graph *graph, graph_node node, int player) {
    graph_fraction known = graph_short_fraction(graph, node, player);
    if (graph_turn(graph, node) == SADDLE_GAME_OVER)
        known = (graph_fraction){(int64_t)graph_value(graph, node, player).low, 1};
    if (known.denominator)
        return saddle_big_make(saddle_graph_pool(graph), known.numerator, known.denominator);
    if (graph_turn(graph, node) == SADDLE_CHANCE)
        return average(graph, node, player);
    graph_node best = 0;
    saddle_graph_best_exactly(graph, node, &best);
    return graph_exact_values(graph, best)[player];
}

static graph_result solve_lone_node(saddle_graph *graph, graph_node node) {
    big_fraction values[SADDLE_MAX_PLAYERS];
    graph->exact->products.count = 0;
    if (!array_reserve(graph->exact->products, graph_edge_count(graph, node)))
        return GRAPH_OUT_OF_MEMORY;
    for (int player = 0; player < graph->width; player++) {
        values[player] = value_of_lone_node(graph, node, player);
        graph_result result = saddle_graph_account(graph, values[player]);
        if (result != GRAPH_DONE)
            return result;
    }
    memcpy(graph_exact_values(graph, node), values, (size_t)graph->width * sizeof *values);
    return GRAPH_DONE;
}

static void narrow_bounds(saddle_graph *graph, graph_node node) {
    for (int player = 0; player < graph->width; player++) {
        graph_interval *kept = graph->values + (size_t)node * (size_t)graph->width + player;
        graph_interval found;
        saddle_big_bounds(&graph->exact->pool, graph_exact_values(graph, node)[player], &found.low,
                          &found.high);
        kept->low = found.low > kept->low ? found.low : kept->low;
        kept->high = found.high < kept->high ? found.high : kept->high;
    }
}

static graph_result solve_component(graph_walk *walk, graph_component part) {
    graph_result result = part.is_cycle ? saddle_graph_solve_cycle_exactly(walk->graph, part)
                                        : solve_lone_node(walk->graph, part.nodes[0]);
    if (result != GRAPH_DONE)
        return result;
    for (size_t i = 0; i < part.count; i++)
        narrow_bounds(walk->graph, part.nodes[i]);
    return GRAPH_DONE;
}

static graph_result start(saddle_graph *graph) {
    size_t values = (size_t)graph->count * (size_t)graph->width;
    size_t bytes = (graph->count + values) * sizeof(uint32_t);
    if (!graph_claim(graph, bytes))
        return GRAPH_FULL;
    graph_exact *exact = graph->exact = calloc(1, sizeof *exact);
    if (exact) {
        exact->walk =
            (graph_walk){.graph = graph, .solve = solve_component, .least = least_that_matters};
        exact->walk.places = calloc(graph->count, sizeof *exact->walk.places);
        exact->values = calloc(values, sizeof *exact->values);
        exact->work_ends = GRAPH_EXACT_BUDGET;
    }
    if (exact && exact->walk.places && exact->values)
        return GRAPH_DONE;
    saddle_graph_release_exact(graph);
    graph->claimed_bytes -= bytes;
    return GRAPH_OUT_OF_MEMORY;
}

graph_result saddle_graph_work_out(saddle_graph *graph, graph_node node) {
    graph_result result = graph->exact ? GRAPH_DONE : start(graph);
    if (result != GRAPH_DONE || graph_is_worked_out(graph, node))
        return result;
    if (graph->has_cycle && graph->exact->pool.work >= graph->exact->work_ends)
        return GRAPH_TOO_CLOSE;
    return saddle_graph_walk(&graph->exact->walk, node);
}

void saddle_graph_renew_budget(saddle_graph *graph, uint64_t work) {
    graph_exact *exact = graph->exact;
    if (exact && exact->work_ends < exact->pool.work + work)
        exact->work_ends = exact->pool.work + work;
}

void saddle_graph_release_exact(saddle_graph *graph) {
    graph_exact *exact = graph->exact;
    if (!exact)
        return;
    saddle_graph_release_walk(&exact->walk);
    saddle_big_pool_release(&exact->pool);
    free(exact->values);
    free(exact->products.items);
    free(exact);
    graph->exact = NULL;
}
