#include "search/graph/backup.h"

#include "game/payoff.h"
#include "search/graph/exact/exact_solver.h"
#include <float.h>
#include <math.h>

/* Widened by more than the rounding can come to, so that the bounds stay true. */
static graph_interval average(const saddle_graph *graph, graph_node node, int player) {
    graph_interval sum = {0, 0};
    double total = 0;
    FOR_EDGES (graph, node, edge) {
        graph_interval value =
            graph->values[(size_t)graph->edges[edge] * (size_t)graph->width + (size_t)player];
        double weight = graph_weight(graph, edge);
        sum.low += weight * value.low;
        sum.high += weight * value.high;
        total += weight;
    }
    double largest = graph->highest > -graph->lowest ? graph->highest : -graph->lowest;
    double slack = (graph_edge_count(graph, node) + 3) * (DBL_EPSILON / 2) * largest;
    return (graph_interval){sum.low / total - slack, sum.high / total + slack};
}

static graph_interval extreme(const saddle_graph *graph, graph_node node, bool greatest) {
    graph_interval best = graph->values[graph->edges[graph_first_edge(graph, node)]];
    FOR_SUCCESSORS (graph, node, child) {
        graph_interval value = graph->values[child];
        best.low = (value.low > best.low) == greatest ? value.low : best.low;
        best.high = (value.high > best.high) == greatest ? value.high : best.high;
    }
    return best;
}

double saddle_graph_bellman_update(saddle_graph *graph, graph_node node) {
    int turn = graph_turn(graph, node);
    graph_interval found =
        turn == SADDLE_CHANCE ? average(graph, node, 0) : extreme(graph, node, turn == 0);
    graph_interval *kept = graph->values + node;
    double rise = found.low - kept->low;
    double fall = kept->high - found.high;
    kept->low = rise > 0 ? found.low : kept->low;
    kept->high = fall > 0 ? found.high : kept->high;
    SADDLE_ASSERT(kept->low <= kept->high);
    return rise > fall ? rise : fall;
}

static bool fits(saddle_int128 number) {
    return number < INT64_MAX / 2 && number > -(INT64_MAX / 2);
}

static graph_fraction average_exactly(const saddle_graph *graph, graph_node node, int player) {
    static const graph_fraction too_long = {0, 0};
    saddle_int128 denominator = 1;
    int64_t total = 0;
    FOR_EDGES (graph, node, edge) {
        int64_t other = graph_short_fraction(graph, graph->edges[edge], player).denominator;
        if (other == 0 || !fits(denominator))
            return too_long;
        denominator *= other / greatest_common_divisor((int64_t)denominator, other);
        total += graph_weight(graph, edge);
    }
    if (total == 0 || !fits(denominator) || !fits(denominator * total))
        return too_long;
    saddle_int128 sum = 0;
    FOR_EDGES (graph, node, edge) {
        graph_fraction value = graph_short_fraction(graph, graph->edges[edge], player);
        sum += (saddle_int128)value.numerator * ((int64_t)denominator / value.denominator) *
               graph_weight(graph, edge);
    }
    denominator *= total;
    int64_t factor = greatest_common_divisor((int64_t)denominator, (int64_t)(sum % denominator));
    return fits(sum / factor)
               ? (graph_fraction){(int64_t)(sum / factor), (int64_t)denominator / factor}
               : too_long;
}

graph_order saddle_graph_compare(const saddle_graph *graph, graph_node a, graph_node b,
                                 int player) {
    graph_interval first = graph_value(graph, a, player);
    graph_interval second = graph_value(graph, b, player);
    if (first.low > second.high || first.high < second.low)
        return first.low > second.high ? GRAPH_MORE : GRAPH_LESS;
    if (a == b || (graph->bisimilar && graph->bisimilar[a] == graph->bisimilar[b]) ||
        (first.low == first.high && second.low == second.high))
        return GRAPH_EQUAL;
    graph_fraction left = graph_short_fraction(graph, a, player);
    graph_fraction right = graph_short_fraction(graph, b, player);
    if (left.denominator && right.denominator) {
        saddle_int128 lead = (saddle_int128)left.numerator * right.denominator -
                             (saddle_int128)right.numerator * left.denominator;
        return (graph_order)((lead > 0) - (lead < 0));
    }
    return graph_is_exact(graph, a) && graph_is_exact(graph, b)
               ? (graph_order)saddle_graph_compare_exactly(graph, a, b, player)
               : GRAPH_UNCLEAR;
}

bool saddle_graph_same_values(const saddle_graph *graph, graph_node a, graph_node b) {
    for (int player = 0; player < graph->width; player++)
        if (saddle_graph_compare(graph, a, b, player) != GRAPH_EQUAL)
            return false;
    return true;
}

bool saddle_graph_best_child(const saddle_graph *graph, graph_node node, graph_node *best) {
    if (graph_is_exact(graph, node) && saddle_graph_best_exactly(graph, node, best))
        return true;
    int mover = graph_turn(graph, node);
    *best = graph->edges[graph_first_edge(graph, node)];
    FOR_SUCCESSORS (graph, node, child) {
        graph_order order = saddle_graph_compare(graph, child, *best, mover);
        if (order == GRAPH_MORE ||
            (order == GRAPH_UNCLEAR &&
             graph_value(graph, child, mover).low > graph_value(graph, *best, mover).low))
            *best = child;
    }
    bool seen_equal = false;
    FOR_SUCCESSORS (graph, node, child) {
        graph_order order = saddle_graph_compare(graph, child, *best, mover);
        if (order == GRAPH_UNCLEAR || order == GRAPH_MORE)
            return false;
        /* The search may have passed over this one while another was in the lead. */
        if (order == GRAPH_EQUAL && !seen_equal)
            *best = child;
        seen_equal |= order == GRAPH_EQUAL;
    }
    return true;
}

/* Where the first player's value says all, its bounds hold whichever move is best. With more
 * values, a lead of a hair for the mover can change the others' by any amount. */
static graph_result back_up_choice(saddle_graph *graph, graph_node node, int mover) {
    size_t width = (size_t)graph->width;
    graph_node best = 0;
    bool is_sure = saddle_graph_best_child(graph, node, &best);
    if (!is_sure && width > 1)
        return saddle_graph_solve_exactly(graph, node);
    for (size_t player = 0; player < width; player++) {
        graph->values[node * width + player] =
            width == 1 ? extreme(graph, node, mover == 0) : graph->values[best * width + player];
        if (graph->fractions && is_sure)
            graph->fractions[node * width + player] = graph->fractions[best * width + player];
    }
    return GRAPH_DONE;
}

graph_result saddle_graph_back_up(saddle_graph *graph, graph_node node) {
    size_t first = (size_t)node * (size_t)graph->width;
    int turn = graph_turn(graph, node);
    if (turn >= 0)
        return back_up_choice(graph, node, turn);
    for (int player = 0; turn == SADDLE_CHANCE && player < graph->width; player++) {
        graph_interval value = average(graph, node, player);
        graph->values[first + (size_t)player] =
            (graph_interval){fmax(value.low, graph->lowest), fmin(value.high, graph->highest)};
        if (graph->fractions)
            graph->fractions[first + (size_t)player] = average_exactly(graph, node, player);
    }
    return GRAPH_DONE;
}
