/* Where play can go round for ever, a hopeful bound keeps itself up: each node points to the next.
 * But if one player can keep play within a set of nodes, the other gets no more there than their
 * best way out of it, or the 0 of endless play. This finds, for each node, the set that says most:
 * it starts with the largest, and drops the best way out again and again.
 *
 * It is the "deflating" of Kelmendi, Krämer, Křetínský and Weininger (CAV 2018), for both bounds.
 */
#include "search/graph/graph.h"

#include <math.h>

typedef struct graph_exit {
    double worth;
    graph_node from;
} graph_exit;

typedef struct trap {
    saddle_graph *graph;
    graph_cycle *cycle;
    int player; /* who would get out */
    double cap;
    double largest_change;
    size_t inside;
} trap;

/* The exits make a heap, with the best on top. */
static void add_exit(trap *set, graph_node from, graph_node to) {
    graph_cycle *cycle = set->cycle;
    graph_exit exit = {graph_value(set->graph, to, set->player).high, from};
    if (cycle->exits.count == cycle->exits_claimed) {
        if (!graph_claim(set->graph, sizeof exit)) {
            cycle->result = GRAPH_FULL;
            return;
        }
        cycle->exits_claimed++;
    }
    if (!array_push(cycle->exits, exit)) {
        cycle->result = GRAPH_OUT_OF_MEMORY;
        return;
    }
    graph_exit *heap = cycle->exits.items;
    size_t at = cycle->exits.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].worth < exit.worth; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = exit;
}

static graph_exit take_best_exit(graph_cycle *cycle) {
    graph_exit *heap = cycle->exits.items;
    graph_exit best = heap[0];
    size_t count = --cycle->exits.count;
    size_t at = 0;
    for (size_t below = 1; below < count; at = below, below = 2 * at + 1) {
        below += below + 1 < count && heap[below + 1].worth > heap[below].worth;
        if (heap[below].worth <= heap[count].worth)
            break;
        heap[at] = heap[below];
    }
    heap[at] = heap[count];
    return best;
}

static void drop(trap *set, graph_node node) {
    graph_interval *value = set->graph->values + node;
    double excess = graph_value(set->graph, node, set->player).high - set->cap;
    /* With an exit or a node missing from the lists, the cap is no bound. */
    excess = set->cycle->result == GRAPH_DONE ? excess : 0;
    if (excess > 0 && set->player == 0)
        value->high = set->cap;
    else if (excess > 0)
        value->low = -set->cap;
    set->largest_change = fmax(set->largest_change, excess);
    set->cycle->ways_to_stay[node] = 0;
    if (!array_push(set->cycle->dropped, node))
        set->cycle->result = GRAPH_OUT_OF_MEMORY;
    set->inside--;
}

static void cut_edge(trap *set, graph_node from, graph_node to) {
    uint32_t *ways = set->cycle->ways_to_stay + from;
    if (*ways == 0)
        return;
    if (graph_turn(set->graph, from) == SADDLE_CHANCE || --*ways == 0)
        drop(set, from);
    else if (graph_turn(set->graph, from) == set->player)
        add_exit(set, from, to);
}

/* Drops what can no longer stay within the set. */
static void close_set(trap *set) {
    graph_cycle *cycle = set->cycle;
    while (cycle->dropped.count > 0) {
        graph_node node = cycle->dropped.items[--cycle->dropped.count];
        FOR_PARENTS (set->graph, node, parent)
            cut_edge(set, *parent, node);
    }
}

/* Counts each node's edges within the cycle before any node is dropped. */
static void start_set(trap *set) {
    const saddle_graph *graph = set->graph;
    graph_cycle *cycle = set->cycle;
    for (size_t i = 0; i < cycle->count; i++)
        cycle->ways_to_stay[cycle->nodes[i]] = graph_edge_count(graph, cycle->nodes[i]);
    for (size_t i = 0; i < cycle->count; i++) {
        graph_node node = cycle->nodes[i];
        FOR_EDGES (graph, node, edge) {
            if (cycle->ways_to_stay[graph->edges.items[edge]] > 0)
                continue;
            cycle->ways_to_stay[node]--;
            if (graph_turn(graph, node) == set->player)
                add_exit(set, node, graph->edges.items[edge]);
        }
    }
    for (size_t i = 0; i < cycle->count; i++)
        if (graph_turn(graph, cycle->nodes[i]) == SADDLE_CHANCE &&
            cycle->ways_to_stay[cycle->nodes[i]] < graph_edge_count(graph, cycle->nodes[i]))
            drop(set, cycle->nodes[i]);
    close_set(set);
}

double saddle_graph_spring_traps(saddle_graph *graph, graph_cycle *cycle, int player) {
    trap set = {graph, cycle, player, .cap = INFINITY, .inside = cycle->count};
    cycle->exits.count = 0;
    start_set(&set);
    if (set.inside == 0)
        return -1;
    while (cycle->exits.count > 0 && cycle->result == GRAPH_DONE) {
        graph_exit best = take_best_exit(cycle);
        if (cycle->ways_to_stay[best.from] == 0)
            continue;
        set.cap = fmin(set.cap, fmax(0, best.worth));
        drop(&set, best.from);
        close_set(&set);
    }
    set.cap = 0;
    for (size_t i = 0; i < cycle->count; i++)
        if (cycle->ways_to_stay[cycle->nodes[i]] > 0)
            drop(&set, cycle->nodes[i]);
    cycle->dropped.count = 0;
    return set.largest_change;
}

void saddle_graph_release_cycle(saddle_graph *graph, graph_cycle *cycle) {
    graph->claimed_bytes -= cycle->exits_claimed * sizeof(graph_exit);
    free(cycle->ways_to_stay);
    free(cycle->dropped.items);
    free(cycle->exits.items);
}
