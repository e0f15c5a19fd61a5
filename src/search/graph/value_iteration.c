/* The values of a game with chance, or of one that is no duel, a component at a time.
 *
 * A lone node takes one step. A cycle takes value iteration, on a lower and an upper bound
 * together: from a single guess it could not tell how near it was, and with endless play it can
 * even settle on a wrong value. */
#include "search/graph/backup.h"
#include "search/graph/exact/exact_values.h"

#include <math.h>

typedef struct value_walk {
    graph_walk walk;
    graph_cycle cycle;
} value_walk;

static bool endings_sum_to_zero(const saddle_graph *graph) {
    for (size_t i = 0; i < graph->endings.count; i += graph_ending_size(graph))
        if ((int64_t)graph->endings.items[i + 1] + graph->endings.items[i + 2] != 0)
            return false;
    return true;
}

static bool start_values(saddle_graph *graph) {
    const saddle_rules *rules = graph->game->rules;
    int players = rules_players(rules);
    graph->width =
        players == 2 && (!rules->general_sum || endings_sum_to_zero(graph)) ? 1 : players;
    size_t width = (size_t)graph->width;
    graph->values = malloc(graph->count * width * sizeof *graph->values);
    /* No room was set aside for them if the rules said that positions repeat. */
    bool has_fractions =
        !graph->has_cycle &&
        (!rules->repeats || graph_claim(graph, graph->count * width * sizeof *graph->fractions));
    graph->fractions =
        has_fractions ? calloc(graph->count * width, sizeof *graph->fractions) : NULL;
    if (!graph->values || (has_fractions && !graph->fractions))
        return false;
    for (size_t i = 0; i < graph->endings.count; i += graph_ending_size(graph)) {
        for (size_t player = 0; player < width; player++) {
            /* With fmin and fmax here, gcc 12 for arm64 crashes. */
            int payoff = graph->endings.items[i + 1 + player];
            graph->lowest = payoff < graph->lowest ? payoff : graph->lowest;
            graph->highest = payoff > graph->highest ? payoff : graph->highest;
        }
    }
    for (size_t i = 0; i < graph->count * width; i++)
        graph->values[i] = (graph_interval){graph->lowest, graph->highest};
    for (size_t i = 0; i < graph->endings.count; i += graph_ending_size(graph)) {
        for (size_t player = 0; player < width; player++) {
            size_t place = (size_t)graph->endings.items[i] * width + player;
            int payoff = graph->endings.items[i + 1 + player];
            graph->values[place] = (graph_interval){payoff, payoff};
            if (graph->fractions)
                graph->fractions[place] = (graph_fraction){payoff, 1};
        }
    }
    return true;
}

static double widest_gap(const saddle_graph *graph, const graph_node *nodes, size_t count) {
    double gap = 0;
    for (size_t i = 0; i < count; i++)
        gap = fmax(gap, graph->values[nodes[i]].high - graph->values[nodes[i]].low);
    return gap / fmax(1, graph->highest - graph->lowest);
}

/* Where the way out of a cycle is unlikely, the bounds close in slowly, or stall on rounding. */
static graph_result work_out_cycle(saddle_graph *graph, const graph_cycle *cycle) {
    graph_result result = GRAPH_DONE;
    for (size_t i = 0; i < cycle->count && result == GRAPH_DONE; i++)
        result = saddle_graph_work_out(graph, cycle->nodes[i]);
    return result;
}

static graph_result solve_cycle(saddle_graph *graph, graph_cycle *cycle) {
    enum { SWEEPS_BETWEEN_TRAPS = 8, MANY_SWEEPS = 20000 };
    const double negligible = 1e-15 * (graph->highest - graph->lowest);
    const double close = 1e-9;
    bool has_traps = saddle_graph_spring_traps(graph, cycle, 0) >= 0;
    graph->may_not_end |= has_traps;
    for (uint64_t sweep = 1; cycle->result == GRAPH_DONE; sweep++) {
        double change = 0;
        for (size_t i = 0; i < cycle->count; i++) {
            double step = saddle_graph_tighten(graph, cycle->nodes[i]);
            change = step > change ? step : change;
        }
        if (has_traps && (change <= negligible || sweep % SWEEPS_BETWEEN_TRAPS == 1))
            for (int player = 0; player < 2; player++)
                change = fmax(change, saddle_graph_spring_traps(graph, cycle, player));
        if ((change <= negligible || sweep == MANY_SWEEPS) &&
            widest_gap(graph, cycle->nodes, cycle->count) > close &&
            work_out_cycle(graph, cycle) == GRAPH_OUT_OF_MEMORY)
            return GRAPH_OUT_OF_MEMORY;
        if (change <= negligible)
            break;
        if (!watch_spend(graph->watch, 10 * cycle->count))
            return GRAPH_STOPPED;
    }
    return cycle->result;
}

static graph_result solve_component(graph_walk *walk, graph_component part) {
    graph_cycle *cycle = &((value_walk *)walk)->cycle;
    if (!part.is_cycle)
        return saddle_graph_back_up(walk->graph, part.nodes[0]);
    cycle->nodes = part.nodes;
    cycle->count = part.count;
    return solve_cycle(walk->graph, cycle);
}

/* As far as is known. Working a node out also works out every child that may be best. */
static bool keeps_value(const saddle_graph *graph, graph_node node, graph_node child) {
    if (graph->has_cycle && graph_is_worked_out(graph, node) && !graph_is_worked_out(graph, child))
        return false;
    for (int player = 0; player < graph->width; player++) {
        graph_order order = saddle_graph_compare(graph, node, child, player);
        if (order == GRAPH_LESS || order == GRAPH_MORE)
            return false;
    }
    return true;
}

/* Keeping the value is not enough: a mover who stands to gain must also bring the end nearer. Such
 * a mover, or chance, is one ply further from it than the nearest child that keeps the value; any
 * other mover, than the furthest. */
static void measure_plies(saddle_graph *graph, graph_node *queue, uint32_t *children_left) {
    size_t count = 0;
    for (graph_node node = 0; node < graph->count; node++) {
        int turn = graph_turn(graph, node);
        graph->plies[node] = turn == SADDLE_GAME_OVER ? 0 : GRAPH_NOWHERE;
        children_left[node] = turn < 0 || saddle_graph_sign(graph, node, turn) > 0;
        if (turn == SADDLE_GAME_OVER)
            queue[count++] = node;
        else if (!children_left[node])
            FOR_EDGES (graph, node, edge)
                children_left[node] += keeps_value(graph, node, graph->edges.items[edge]);
    }
    for (size_t i = 0; i < count; i++) {
        FOR_PARENTS (graph, queue[i], parent) {
            if (children_left[*parent] == 0 ||
                (graph_turn(graph, *parent) >= 0 && !keeps_value(graph, *parent, queue[i])) ||
                --children_left[*parent] > 0)
                continue;
            graph->plies[*parent] = graph->plies[queue[i]] + 1;
            queue[count++] = *parent;
        }
    }
}

bool saddle_graph_measure_plies(saddle_graph *graph) {
    uint32_t *room = malloc(2 * (size_t)graph->count * sizeof *room);
    if (room)
        measure_plies(graph, room, room + graph->count);
    free(room);
    return room != NULL;
}

/* They may not have, in a cycle that is too large to work out exactly. */
static bool bounds_have_met(const saddle_graph *graph) {
    for (size_t i = 0; i < (size_t)graph->count * (size_t)graph->width; i++)
        if (graph->values[i].high - graph->values[i].low > 1e-6 * (graph->highest - graph->lowest))
            return false;
    return true;
}

graph_result saddle_graph_iterate(saddle_graph *graph) {
    if (!saddle_graph_look_for_cycle(graph) || !start_values(graph))
        return GRAPH_OUT_OF_MEMORY;
    if (graph->has_cycle && graph->width > 1)
        return GRAPH_UNSOLVABLE;
    value_walk values = {.walk = {.graph = graph, .solve = solve_component}};
    values.walk.places = calloc(graph->count, sizeof *values.walk.places);
    values.cycle.ways_to_stay = calloc(graph->count, sizeof *values.cycle.ways_to_stay);
    graph->plies = malloc(graph->count * sizeof *graph->plies);
    graph_result result = GRAPH_OUT_OF_MEMORY;
    if (values.walk.places && values.cycle.ways_to_stay && graph->plies &&
        saddle_graph_find_parents(graph))
        result = saddle_graph_walk(&values.walk, 0);
    saddle_graph_release_walk(&values.walk);
    saddle_graph_release_cycle(graph, &values.cycle);
    if (result == GRAPH_DONE && !bounds_have_met(graph))
        result = GRAPH_TOO_CLOSE;
    return result != GRAPH_DONE || saddle_graph_measure_plies(graph) ? result : GRAPH_OUT_OF_MEMORY;
}
