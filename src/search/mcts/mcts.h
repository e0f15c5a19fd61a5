/* One thread's Monte Carlo search tree, for a game with no evaluation. The search (uct.h) works a
 * ply at a time, so it can pause after any of them. */
#ifndef SADDLE_SEARCH_MCTS_MCTS_H
#define SADDLE_SEARCH_MCTS_MCTS_H

#include "base/platform/pages.h"
#include "game/game.h"

enum { MCTS_MAX_PLIES = 1024, MCTS_UNKNOWN_PLIES = 30000 /* to a loss of unknown length */ };

typedef struct mcts_node {
    saddle_move move;  /* that leads here */
    uint32_t children; /* the index of the first; 0 until they are listed */
    int count;
    int weight; /* as an outcome of chance */
    uint32_t visits;
    int16_t plies; /* to the end, once it is proven */
    int8_t turn;
    bool proven;      /* its payoffs are those of best play, and no longer averages */
    double payoffs[]; /* one for each player */
} mcts_node;

typedef enum mcts_phase {
    MCTS_SELECTION,
    MCTS_EXPANSION, /* new children are checked for the end of the game */
    MCTS_PLAYOUT,
} mcts_phase;

typedef struct saddle_mcts_tree {
    const saddle_game *game;
    saddle_pages pages; /* the nodes, with the root first */
    size_t node_size;
    uint32_t used, capacity;
    uint64_t seed;
    double lowest, highest; /* of the payoffs seen */
    saddle_move *moves;
    unsigned char *states; /* the root's, and two to play between */

    int64_t fuel;
    uint64_t nodes;
    mcts_phase phase;
    int progress; /* through the children or the playout */
    void *state, *spare;
    int turn;
    int depth;
    mcts_node *path[MCTS_MAX_PLIES + 1];
    const mcts_node *best_proven[MCTS_MAX_PLIES + 1]; /* of each one's children, or NULL */
} mcts_tree;

bool saddle_mcts_init(mcts_tree *tree, const saddle_game *game, size_t memory);
void saddle_mcts_release(mcts_tree *tree);

/* The root's children are these moves, in this order. */
void saddle_mcts_begin(mcts_tree *tree, const void *state, const saddle_move *moves, int count,
                       uint64_t seed);
/* Takes in what alpha-beta has found: that this child of the root loses, in a game for two. */
void saddle_mcts_mark_loss(mcts_tree *tree, int index, int plies);
/* The index of the node's best child, by what all these trees know of it. With more than one,
 * the node must be the root. `merged` gets the sum of that knowledge, but no payoffs; `payoff`
 * gets what the child pays the mover, or an estimate that allows for how few its visits are. */
int saddle_mcts_best_child(const mcts_tree *const *trees, int count, const mcts_node *node,
                           mcts_node *merged, double *payoff);

SADDLE_INLINE mcts_node *mcts_node_at(const mcts_tree *tree, uint32_t index) {
    return (mcts_node *)((unsigned char *)tree->pages.start + index * tree->node_size);
}

SADDLE_INLINE mcts_node *mcts_child(const mcts_tree *tree, const mcts_node *node, int index) {
    return mcts_node_at(tree, node->children + (uint32_t)index);
}

SADDLE_INLINE void mcts_add_children(mcts_tree *tree, mcts_node *node, const saddle_move *moves,
                                     int count) {
    SADDLE_ASSERT(!node->children && !node->proven && count > 0);
    node->children = tree->used;
    node->count = count;
    tree->used += (uint32_t)count;
    for (int i = 0; i < count; i++)
        *mcts_child(tree, node, i) = (mcts_node){.move = moves[i], .weight = 1};
    tree->phase = MCTS_EXPANSION;
    tree->progress = 0;
}

/* Of two proven nodes, the one that pays more; then the quicker gain, or the slower loss. */
SADDLE_INLINE bool mcts_prefers(double payoff, int plies, double other, int other_plies) {
    if (payoff != other)
        return payoff > other;
    return payoff > 0 ? plies < other_plies : plies > other_plies;
}

#endif
