/* Small random games of every kind, made through the public interface, and plain ways to value them
 * that share no code with the kernels. A state is the number of a node. */
#ifndef SADDLE_TESTS_GRAPH_GAME_H
#define SADDLE_TESTS_GRAPH_GAME_H

#include "support/harness.h"

enum { GRAPH_MOST_NODES = 128, GRAPH_MOST_BRANCHES = 4, GRAPH_MOST_PLAYERS = 3 };

typedef struct graph_kind {
    int players; /* 2 by default */
    bool general_sum, win_draw_loss, chance;
    bool features, tactical, keyless;
    /* Either layers, with every move to the next one; or so many nodes, with moves to any. */
    int layers, cyclic_nodes;
} graph_kind;

typedef struct game_node {
    int turn;
    int branches;
    int next[GRAPH_MOST_BRANCHES], weights[GRAPH_MOST_BRANCHES];
    int tactical; /* so many of the first branches are */
    int payoffs[GRAPH_MOST_PLAYERS], amounts[GRAPH_MOST_PLAYERS];
} game_node;

typedef struct graph_game {
    graph_kind kind;
    int count;
    game_node nodes[GRAPH_MOST_NODES];
    saddle_rules rules;
    saddle_game *game;
} graph_game;

graph_game *graph_game_new(graph_kind kind, uint64_t seed);
/* Outcomes of one in a billion, and few payoffs, make both near ties and true ones common. The kind
 * must have chance. */
graph_game *graph_game_of_close_calls(graph_kind kind, uint64_t seed);
void graph_game_free(graph_game *made);
saddle_position *graph_game_position(const graph_game *made, int node);

typedef struct payoff_vector {
    double of[GRAPH_MOST_PLAYERS];
} payoff_vector;

/* Backward induction to a depth, on a game in layers that pays points; ties go to the first move.
 */
payoff_vector graph_game_search(const graph_game *made, int index, int depth);

/* In a cyclic game for one player or two opposed: the first player's payoff from each node, by
 * trying every pair of strategies. `fixed` is NULL, or has the branch that `player` must take at
 * each node. */
void graph_game_brute_force(const graph_game *made, const int *fixed, int player, double *values);

/* Without chance: the plies in which `player` can force a win from the node, or -1. */
int graph_game_plies_to_win(const graph_game *made, int root, int player);

#endif
