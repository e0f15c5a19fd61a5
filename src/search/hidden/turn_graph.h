/* Every position of a game, once: who moves there, with what moves, and what each player sees. The
 * rules are asked about a position only when it first comes up, however many lines lead to it. A
 * simultaneous turn is one node, with a child for each combination of moves, in which the last
 * mover's varies fastest. */
#ifndef SADDLE_SEARCH_HIDDEN_TURN_GRAPH_H
#define SADDLE_SEARCH_HIDDEN_TURN_GRAPH_H

#include "base/bits.h"
#include "base/string_set.h"
#include "game/information/view.h"
#include "game/work.h"

/* A child is a node's number, or with this mark an ending's. */
#define GRAPH_ENDING UINT32_C(0x80000000)

typedef struct turn_node {
    uint32_t first;        /* of its words: its children, its lists of moves, and any views */
    uint32_t width;        /* in children */
    uint32_t parent, edge; /* how it was first reached */
    float leaves;          /* of its tree, roughly, once it is closed */
    uint8_t movers;        /* a bit for each; none for chance */
    bool is_open;
} turn_node;

/* Of work that can be paused. */
typedef enum unroll_result {
    UNROLL_DONE,
    UNROLL_PAUSED,
    UNROLL_TOO_LARGE,
    UNROLL_TOO_DEEP,
    UNROLL_ENDLESS,
    UNROLL_NO_MEMORY,
    UNROLL_BROKEN, /* the game's status says why */
} unroll_result;

typedef struct graph_frame {
    uint32_t node, edge;
    size_t state; /* where it lies in `states` */
} graph_frame;

/* Fill in the first three, and zero the rest. */
typedef struct turn_graph {
    const saddle_game *game;
    size_t memory;
    double most_leaves; /* that its tree may have */

    uint32_t root;
    ARRAY(turn_node) nodes;
    ARRAY(uint32_t) words;
    ARRAY(uint32_t) closed; /* without views: the nodes, each after its children but for cycles */
    string_set keys;        /* with views, these are dropped at the end */
    string_set lists;       /* of moves; chance's are followed by their weights */
    string_set views, endings;
    ARRAY(uint32_t) viewed_at; /* the first node with each view */
    double leaves;             /* of its tree, so far */
    bool has_cycle, has_chance, has_joint_turn;

    sight_room *room;
    saddle_move *moves;
    unsigned char *origin; /* the root's state, and two spare */
    ARRAY(graph_frame) stack;
    ARRAY(unsigned char) states;
} turn_graph;

/* The state must be at the start of a turn. */
unroll_result saddle_turn_graph_begin(turn_graph *graph, const void *state);
unroll_result saddle_turn_graph_build(turn_graph *graph, saddle_watch *watch);
size_t saddle_turn_graph_bytes(const turn_graph *graph);
/* Whether its memory holds so much more, with what the allocator wastes. */
bool saddle_turn_graph_fits(const turn_graph *graph, size_t more_bytes);
void saddle_turn_graph_release(turn_graph *graph);

/* Whether it has one player, or two whose payoffs always have one sum. */
bool saddle_turn_graph_is_opposed(const turn_graph *graph, int *sum);
/* Without views: the node of a state at the start of a turn, or STRING_SET_NONE. */
uint32_t saddle_turn_graph_find(const turn_graph *graph, const void *state);

/* Plays the moves of an edge. `spare` has room for two states. */
void saddle_turn_graph_follow(const turn_graph *graph, uint32_t node, uint32_t edge,
                              const void *state, void *next, unsigned char *spare);

static inline int node_list_count(const turn_node *node) {
    return node->movers ? bits_count(node->movers) : 1;
}

static inline uint32_t graph_child(const turn_graph *graph, uint32_t node, uint32_t edge) {
    return graph->words.items[graph->nodes.items[node].first + edge];
}

/* `rank` counts the movers from 0. */
static inline uint32_t graph_list_number(const turn_graph *graph, uint32_t node, int rank) {
    const turn_node *at = graph->nodes.items + node;
    return graph->words.items[at->first + at->width + (uint32_t)rank];
}

static inline int graph_rank(const turn_graph *graph, uint32_t node, int player) {
    return bits_count(graph->nodes.items[node].movers & ((1U << player) - 1));
}

typedef struct move_list {
    const saddle_move *moves;
    uint32_t count;
    const uint32_t *weights; /* chance's, and then their total */
} move_list;

static inline move_list graph_list(const turn_graph *graph, uint32_t node, int rank) {
    size_t length = 0;
    const uint32_t *words =
        string_set_at(&graph->lists, graph_list_number(graph, node, rank), &length);
    uint32_t count = (uint32_t)(length / sizeof *words);
    return graph->nodes.items[node].movers ? (move_list){words, count, NULL}
                                           : (move_list){words, count / 2, words + count / 2};
}

static inline double list_probability(move_list list, uint32_t index) {
    SADDLE_ASSERT(list.weights);
    return (double)list.weights[index] / list.weights[list.count];
}

/* Without views, each node is its own. */
static inline uint32_t graph_view(const turn_graph *graph, uint32_t node, int player) {
    const turn_node *at = graph->nodes.items + node;
    return graph->game->rules->view
               ? graph->words
                     .items[at->first + at->width + (uint32_t)(node_list_count(at) + player)]
               : node * SADDLE_MAX_PLAYERS + (uint32_t)player;
}

static inline const int32_t *graph_payoffs(const turn_graph *graph, uint32_t ending) {
    return string_set_at(&graph->endings, ending & ~GRAPH_ENDING, &(size_t){0});
}

#endif
