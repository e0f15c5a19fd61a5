/* The values of a game with chance, or of one that is no duel.
 *
 * Tarjan's algorithm hands over the sets of nodes that can all reach each other, with every node
 * beyond a set already solved. A lone node takes one step. A cycle takes value iteration, on a
 * lower and an upper bound together: from a single guess it could not tell how near it was, and
 * with endless play it can even settle on a wrong value. */
#include "search/graph_backup.h"

#include <math.h>

typedef struct open_node {
    graph_node node;
    uint32_t next_edge;
    uint32_t earliest; /* the place of the first node that it is known to reach */
} open_node;

typedef struct component_search {
    saddle_graph *graph;
    uint32_t
        *places; /* among the nodes not yet solved, from 1; 0 before, and GRAPH_NOWHERE after */
    uint32_t unsolved;
    /* Those of them whose edges are all followed. Children come before parents here, so one sweep
     * carries a change far. */
    ARRAY(graph_node) finished;
    ARRAY(open_node) path;
    graph_cycle cycle;
} component_search;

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
    graph->fractions =
        rules->repeats ? NULL : calloc(graph->count * width, sizeof *graph->fractions);
    if (!graph->values || (!graph->fractions && !rules->repeats))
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

static graph_result solve_cycle(saddle_graph *graph, graph_cycle *cycle) {
    enum { SWEEPS_BETWEEN_TRAPS = 8 };
    const double negligible = 1e-15 * (graph->highest - graph->lowest);
    if (graph->width > 1)
        return GRAPH_UNSOLVABLE;
    bool has_traps = saddle_graph_spring_traps(graph, cycle, 0) >= 0;
    graph->may_not_end |= has_traps;
    for (uint64_t sweep = 1; !cycle->out_of_memory; sweep++) {
        double change = 0;
        for (size_t i = 0; i < cycle->count; i++) {
            double step = saddle_graph_tighten(graph, cycle->nodes[i]);
            change = step > change ? step : change;
        }
        if (has_traps && (change <= negligible || sweep % SWEEPS_BETWEEN_TRAPS == 1))
            for (int player = 0; player < 2; player++)
                change = fmax(change, saddle_graph_spring_traps(graph, cycle, player));
        if (change <= negligible && !cycle->out_of_memory)
            return GRAPH_DONE;
        if (!watch_spend(graph->watch, 10 * cycle->count))
            return GRAPH_STOPPED;
    }
    return GRAPH_OUT_OF_MEMORY;
}

static graph_result solve_component(component_search *search, graph_node node) {
    saddle_graph *graph = search->graph;
    search->cycle.count = search->unsolved - search->places[node] + 1;
    search->unsolved = search->places[node] - 1;
    search->finished.count -= search->cycle.count;
    search->cycle.nodes = search->finished.items + search->finished.count;
    for (size_t i = 0; i < search->cycle.count; i++)
        search->places[search->cycle.nodes[i]] = GRAPH_NOWHERE;
    bool is_cycle = search->cycle.count > 1;
    FOR_EDGES (graph, node, edge)
        is_cycle |= graph->edges.items[edge] == node;
    if (is_cycle)
        return solve_cycle(graph, &search->cycle);
    saddle_graph_back_up(graph, node);
    return watch_spend(graph->watch, 200) ? GRAPH_DONE : GRAPH_STOPPED;
}

static bool open_one(component_search *search, graph_node node) {
    uint32_t place = search->places[node] = ++search->unsolved;
    return array_push(search->path,
                      (open_node){node, graph_first_edge(search->graph, node), place});
}

static graph_result solve_components(component_search *search) {
    const saddle_graph *graph = search->graph;
    graph_result result = open_one(search, 0) ? GRAPH_DONE : GRAPH_OUT_OF_MEMORY;
    while (result == GRAPH_DONE && search->path.count > 0) {
        open_node *top = &array_last(search->path);
        uint32_t reached = top->earliest;
        if (top->next_edge < graph_first_edge(graph, top->node + 1)) {
            graph_node child = graph->edges.items[top->next_edge++];
            reached = search->places[child];
            if (reached == 0) {
                result = open_one(search, child) ? GRAPH_DONE : GRAPH_OUT_OF_MEMORY;
                continue;
            }
        } else {
            search->path.count--;
            if (!array_push(search->finished, top->node))
                return GRAPH_OUT_OF_MEMORY;
            if (reached == search->places[top->node]) {
                result = solve_component(search, top->node);
                continue;
            }
            top--;
        }
        top->earliest = reached < top->earliest ? reached : top->earliest;
    }
    return result;
}

/* Keeping the value is not enough: a mover who stands to gain must also bring the end nearer. Such
 * a mover, or chance, is one ply further from it than the nearest child that keeps the value; any
 * other mover, than the furthest. */
static void measure_plies(saddle_graph *graph, graph_node *queue, uint32_t *children_left) {
    size_t count = 0;
    for (graph_node node = 0; node < graph->count; node++) {
        int turn = graph_turn(graph, node);
        graph->plies[node] = turn == SADDLE_GAME_OVER ? 0 : GRAPH_NOWHERE;
        children_left[node] = turn < 0 || graph_value(graph, node, turn).low > 0;
        if (turn == SADDLE_GAME_OVER)
            queue[count++] = node;
        else if (!children_left[node])
            FOR_EDGES (graph, node, edge)
                children_left[node] +=
                    saddle_graph_same_values(graph, node, graph->edges.items[edge]);
    }
    for (size_t i = 0; i < count; i++) {
        FOR_PARENTS (graph, queue[i], parent) {
            if (children_left[*parent] == 0 ||
                (graph_turn(graph, *parent) >= 0 &&
                 !saddle_graph_same_values(graph, *parent, queue[i])) ||
                --children_left[*parent] > 0)
                continue;
            graph->plies[*parent] = graph->plies[queue[i]] + 1;
            queue[count++] = *parent;
        }
    }
}

/* They may not have, where the way out of a cycle is less likely than a rounding error. */
static bool bounds_have_met(const saddle_graph *graph) {
    for (size_t i = 0; i < (size_t)graph->count * (size_t)graph->width; i++)
        if (graph->values[i].high - graph->values[i].low > 1e-6 * (graph->highest - graph->lowest))
            return false;
    return true;
}

graph_result saddle_graph_iterate(saddle_graph *graph) {
    component_search search = {.graph = graph};
    search.places = calloc(graph->count, sizeof *search.places);
    search.cycle.ways_to_stay = calloc(graph->count, sizeof *search.cycle.ways_to_stay);
    graph->plies = malloc(graph->count * sizeof *graph->plies);
    graph_result result = GRAPH_OUT_OF_MEMORY;
    if (search.places && search.cycle.ways_to_stay && graph->plies && start_values(graph) &&
        saddle_graph_find_parents(graph))
        result = solve_components(&search);
    if (result == GRAPH_DONE && !bounds_have_met(graph))
        result = GRAPH_STOPPED;
    if (result == GRAPH_DONE)
        measure_plies(graph, search.places, search.cycle.ways_to_stay);
    free(search.places);
    free(search.finished.items);
    free(search.path.items);
    free(search.cycle.ways_to_stay);
    free(search.cycle.dropped.items);
    free(search.cycle.exits.items);
    return result;
}
