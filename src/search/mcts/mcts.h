/* One thread's Monte Carlo search tree, for a game with no evaluation or with a network. The search
 * (uct.h) works a ply at a time, so it can pause after any of them. */
#ifndef SADDLE_SEARCH_MCTS_MCTS_H
#define SADDLE_SEARCH_MCTS_MCTS_H

#include "base/platform/pages.h"
#include "eval/evaluation.h"

enum { MCTS_MAX_PLIES = 1024, MCTS_UNKNOWN_PLIES = 30000 /* to a loss of unknown length */ };
enum { MCTS_RECORD_BITS = 12, MCTS_REPEATED = -1 /* as the count of a node that stays a leaf */ };

typedef struct mcts_node {
    saddle_move move;  /* that leads here */
    uint32_t children; /* the index of the first; 0 until they are listed */
    int count;
    int weight; /* as an outcome of chance */
    uint32_t visits;
    int16_t plies; /* to the end, once it is proven */
    int8_t turn;
    bool proven; /* its payoffs are those of best play, and no longer averages */
    /* What the move pays its mover: by RAVE, or by the leaves below. */
    float shared_mean, shared_count;
    double payoffs[]; /* one for each player */
} mcts_node;

/* A player's move, over all simulations. */
typedef struct mcts_move_record {
    float mean, count;
    uint32_t simulation; /* the last to play it */
} mcts_move_record;

typedef struct mcts_played {
    uint16_t record, player;
} mcts_played;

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
    uint32_t spare_capacity; /* after those, for pruning */
    uint64_t seed;
    double lowest, highest; /* of the payoffs seen */
    saddle_move *moves;
    unsigned char *states; /* the root's, and two to play between */

    /* With a network; without one, the first is NULL. */
    saddle_evaluator *evaluator;
    const uint64_t *past; /* the hashes of positions that it would be a draw to reach again */
    int past_count;

    int64_t fuel;
    uint64_t nodes;
    mcts_phase phase;
    int progress; /* through the children or the playout */
    void *state, *spare;
    int turn;
    int depth;
    mcts_node *path[MCTS_MAX_PLIES + 1];
    const mcts_node *best_proven[MCTS_MAX_PLIES + 1]; /* of each one's children, or NULL */
    uint64_t hashes[MCTS_MAX_PLIES + 1];              /* with a network, where positions repeat */
    uint32_t simulation;
    int played_count;
    mcts_played played[MCTS_MAX_PLIES]; /* in the playout */
    mcts_move_record records[1 << MCTS_RECORD_BITS];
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
    for (int i = 0; i < count; i++) {
        mcts_node *child = mcts_child(tree, node, i);
        *child = (mcts_node){.move = moves[i], .weight = 1};
        child->payoffs[int_max(0, node->turn)] = 0;
    }
    tree->phase = MCTS_EXPANSION;
    tree->progress = 0;
}

SADDLE_INLINE bool mcts_has_room(const mcts_tree *tree) {
    return tree->capacity - tree->used >= (uint32_t)tree->game->shape.max_moves;
}

/* NULL if it has none with that move. */
SADDLE_INLINE mcts_node *mcts_find_child(const mcts_tree *tree, const mcts_node *node,
                                         saddle_move move) {
    for (int i = 0; i < node->count; i++)
        if (mcts_child(tree, node, i)->move == move)
            return mcts_child(tree, node, i);
    return NULL;
}

SADDLE_INLINE void mcts_return_to_root(mcts_tree *tree) {
    tree->phase = MCTS_SELECTION;
    tree->depth = tree->played_count = 0;
    tree->state = tree->states;
    tree->turn = (int)tree->path[0]->turn;
}

/* Takes back the children that are being checked, which have no values yet. */
SADDLE_INLINE void mcts_abandon_expansion(mcts_tree *tree) {
    tree->path[tree->depth]->children = 0;
    tree->path[tree->depth]->count = 0;
}

SADDLE_INLINE void mcts_average_outcomes(const mcts_tree *tree, mcts_node *node, int players) {
    double sums[SADDLE_MAX_PLAYERS] = {0};
    double total = 0;
    for (int i = 0; i < node->count; i++) {
        const mcts_node *child = mcts_child(tree, node, i);
        total += child->weight;
        for (int player = 0; player < players; player++)
            sums[player] += child->weight * child->payoffs[player];
    }
    for (int player = 0; player < players; player++)
        node->payoffs[player] = sums[player] / total;
}

/* With a network, where play can go round in circles, a gain is worth a little less for each ply
 * that it takes. */
SADDLE_INLINE double mcts_discount(const saddle_rules *rules) {
    return rules->repeats && !rules->chance ? 0.997 : 1;
}

/* A child's own mean takes over from the shared one, by Gelly and Silver's rule of least error. */
SADDLE_INLINE float mcts_blend(const mcts_node *child, int player) {
    const float bias = 0.004F;
    float visits = (float)child->visits;
    float own = visits + bias * visits * child->shared_count;
    return (own * (float)child->payoffs[player] + child->shared_count * child->shared_mean) /
           (own + child->shared_count);
}

/* Of two proven nodes, the one that pays more; then the quicker gain, or the slower loss. */
SADDLE_INLINE bool mcts_prefers(double payoff, int plies, double other, int other_plies) {
    if (payoff != other)
        return payoff > other;
    return payoff > 0 ? plies < other_plies : plies > other_plies;
}

#endif
