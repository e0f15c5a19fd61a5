/* The graph kernel: every position that can be reached is listed once, and values flow back from
 * the finished games. It takes what a proof by search cannot: positions that repeat, chance, and
 * games that are no duel. Endless play pays 0. */
#ifndef SADDLE_SEARCH_GRAPH_GRAPH_H
#define SADDLE_SEARCH_GRAPH_GRAPH_H

#include "base/array.h"
#include "base/dictionary.h"
#include "base/limits/watch.h"
#include "game/game.h"

typedef uint32_t graph_node;

#define GRAPH_NOWHERE UINT32_MAX

typedef enum graph_result {
    GRAPH_DONE,
    GRAPH_STOPPED,
    GRAPH_FULL, /* the memory that was allowed is not enough */
    GRAPH_OUT_OF_MEMORY,
    GRAPH_TOO_CLOSE,  /* floating point cannot decide, and exact fractions would take too long */
    GRAPH_UNSOLVABLE, /* positions repeat in a game that is no duel */
} graph_result;

typedef struct graph_interval {
    double low, high;
} graph_interval;

/* In lowest terms. A denominator of 0 stands for a number too long to keep. */
typedef struct graph_fraction {
    int64_t numerator, denominator;
} graph_fraction;

typedef struct saddle_graph {
    const saddle_game *game;
    size_t memory;
    saddle_watch *watch;
    /* Of `memory`: what the listing takes with its plain solution, and what has been claimed since.
     */
    size_t listed_bytes, claimed_bytes;

    /* The nodes, numbered breadth first. Those below `expanded` have their edges. */
    graph_node count, expanded;
    graph_node layer_ends;
    int whole_layers; /* every node nearer the root than this is expanded */
    ARRAY(int8_t) turns;
    ARRAY(uint32_t) first_edges;
    ARRAY(graph_node) edges;
    ARRAY(int) weights; /* beside the edges, if the rules have any */
    ARRAY(int) endings; /* each finished game's node, and then its payoffs */

    /* Finding a position's node. Without a key, none is ever found again. */
    int key_words;
    ARRAY(uint64_t) keys;
    dictionary long_keys;
    graph_node *slots; /* a node plus one, or 0 */
    size_t slot_count;
    ARRAY(unsigned char) waiting; /* the states yet to be expanded, each after its length */
    size_t first_waiting, most_waiting;
    saddle_move *moves;
    unsigned char *states; /* room for three */

    /* The edges backwards. */
    uint32_t *first_parents;
    graph_node *parents;

    /* The solution. `plies` is the way to the end, for those who gain by getting there: the fewest
     * that they need against the longest resistance, or GRAPH_NOWHERE. */
    uint32_t *plies;
    int *scores; /* of a duel without chance: the first player's payoffs */
    int width; /* of any other: the values a node has, which is 1 if the first player's says all */
    graph_interval *values;
    graph_fraction *fractions; /* NULL if it has a cycle */
    struct graph_exact *exact; /* NULL until bounds and short fractions first fail to decide */
    struct graph_ties *ties;   /* NULL until they are asked for */
    graph_node *twins; /* for each node, the first that is its twin; NULL until they are needed */
    bool twins_were_sought;
    double lowest, highest; /* of all payoffs, and 0 */
    bool has_cycle;
    bool may_not_end;
    bool solved;
} saddle_graph;

/* Starts a zeroed or used graph again, from this root (graph_explore.c). */
graph_result saddle_graph_begin(saddle_graph *graph, const void *root);
/* Expands nodes until so many are, or all. */
graph_result saddle_graph_explore(saddle_graph *graph, size_t nodes);
/* GRAPH_NOWHERE if the position is not in the graph. */
graph_node saddle_graph_find(saddle_graph *graph, const void *state);
bool saddle_graph_find_parents(saddle_graph *graph);
/* Sets `has_cycle`, by the edges that are known so far. False if there is no memory. */
bool saddle_graph_look_for_cycle(saddle_graph *graph);
void saddle_graph_release(saddle_graph *graph);

/* Fills in `scores` and `plies`. In part of a graph, the wins and losses that it finds hold, though
 * there may be quicker ones (graph_retrograde.c). */
graph_result saddle_graph_retrograde(saddle_graph *graph);

/* Fills in `values`, which are true bounds even if it is stopped, and `plies` (graph_values.c). */
graph_result saddle_graph_iterate(saddle_graph *graph);
/* Measures `plies` by the values as they stand. False if there is no memory. */
bool saddle_graph_measure_plies(saddle_graph *graph);

/* Fills in `twins`, where the first player's value says all (graph_twins.c). */
graph_result saddle_graph_find_twins(saddle_graph *graph);

/* Nodes that can all reach each other, and room to work on them (graph_traps.c). */
typedef struct graph_cycle {
    const graph_node *nodes;
    size_t count;
    uint32_t *ways_to_stay; /* for every node of the graph; 0 outside the set in hand */
    ARRAY(graph_node) dropped;
    ARRAY(struct graph_exit) exits;
    size_t exits_claimed; /* the most that there have been */
    graph_result result;  /* GRAPH_DONE until memory fails */
} graph_cycle;

/* Tightens the bound on what `player` can get, by what the other can deny through endless play.
 * Returns the largest change, or -1 if play cannot stay among these nodes for ever. */
double saddle_graph_spring_traps(saddle_graph *graph, graph_cycle *cycle, int player);
void saddle_graph_release_cycle(saddle_graph *graph, graph_cycle *cycle);

static inline size_t graph_spare_bytes(const saddle_graph *graph) {
    size_t taken = graph->listed_bytes + graph->claimed_bytes;
    return taken < graph->memory ? graph->memory - taken : 0;
}

/* Counts so many bytes against the graph's memory, if they fit. */
static inline bool graph_claim(saddle_graph *graph, size_t bytes) {
    bool fits = bytes <= graph_spare_bytes(graph);
    graph->claimed_bytes += fits ? bytes : 0;
    return fits;
}

static inline bool graph_is_whole(const saddle_graph *graph) {
    return graph->count > 0 && graph->expanded == graph->count;
}

static inline int graph_turn(const saddle_graph *graph, graph_node node) {
    return (int)graph->turns.items[node];
}

static inline uint32_t graph_first_edge(const saddle_graph *graph, graph_node node) {
    return graph->first_edges.items[node < graph->expanded ? node : graph->expanded];
}

static inline uint32_t graph_edge_count(const saddle_graph *graph, graph_node node) {
    return graph_first_edge(graph, node + 1) - graph_first_edge(graph, node);
}

static inline int graph_weight(const saddle_graph *graph, uint32_t edge) {
    return graph->weights.items ? graph->weights.items[edge] : 1;
}

static inline size_t graph_ending_size(const saddle_graph *graph) {
    return 1 + (size_t)rules_players(graph->game->rules);
}

/* The bounds on a player's payoff. */
static inline graph_interval graph_value(const saddle_graph *graph, graph_node node, int player) {
    const graph_interval *values = graph->values + (size_t)node * (size_t)graph->width;
    return player < graph->width ? values[player] : (graph_interval){-values->high, -values->low};
}

static inline graph_fraction graph_short_fraction(const saddle_graph *graph, graph_node node,
                                                  int player) {
    if (!graph->fractions)
        return (graph_fraction){0, 0};
    const graph_fraction *exact = graph->fractions + (size_t)node * (size_t)graph->width;
    return player < graph->width ? exact[player]
                                 : (graph_fraction){-exact->numerator, exact->denominator};
}

#define FOR_EDGES(graph, node, edge)                                                               \
    for (uint32_t edge = graph_first_edge(graph, node),                                            \
                  edge##_end = graph_first_edge(graph, (node) + 1);                                \
         (edge) < edge##_end; (edge)++)

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
#define FOR_PARENTS(graph, node, parent)                                                           \
    for (const graph_node *parent = (graph)->parents + (graph)->first_parents[node];               \
         (parent) < (graph)->parents + (graph)->first_parents[(node) + 1]; (parent)++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
