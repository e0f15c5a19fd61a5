/* A game in extensive form.
 *
 * Nodes are numbered in prefix order, so a node's descendants are the numbers up to its end, and
 * nothing needs recursion. Each attribute has a column of its own, which exists only once a node
 * uses it: a tree of bare numbers pays nothing for names, chance or information sets. */
#ifndef SADDLE_TREE_TREE_H
#define SADDLE_TREE_TREE_H

#include "base/limits/allowance.h"
#include "exact/xalloc.h"
#include <saddle/tree.h>
#include <stdint.h>

typedef uint32_t node_id;
typedef uint32_t label_id;  /* where its text begins; 0 is "" */
typedef uint32_t number_id; /* where a number or a vector begins; 0 is none */

#define NO_NODE UINT32_MAX

enum { TREE_MAX_NODES = 100 * 1000 * 1000, TREE_MAX_PLAYERS = 256, TREE_RECENT_LABELS = 1024 };

/* A mover is one of these, or a player from 0 up. */
enum { MOVER_NONE = -2, MOVER_CHANCE = -1, MOVER_MAX = 0, MOVER_MIN = 1 };

typedef enum tree_column {
    COLUMN_PARENT,
    COLUMN_END,
    COLUMN_MOVER,
    COLUMN_NAME,
    COLUMN_MOVE,        /* the name of the move that leads here */
    COLUMN_PROBABILITY, /* of that move, if it is chance's */
    COLUMN_PAYOFFS,     /* on an inner node, added to those of every leaf below it */
    COLUMN_OUTCOME,     /* the name of those payoffs */
    COLUMN_ESTIMATE,    /* a leaf that has one is an unfinished game, with that for its payoffs */
    COLUMN_SET,
    COLUMN_SKETCH, /* a few lines that show the position */
    COLUMN_COUNT,
} tree_column;

/* Nodes that their mover cannot tell apart. A node in none stands alone. */
typedef struct information_set {
    node_id first;
    uint32_t size;
    uint32_t number; /* as the file gave it, or 0 */
    label_id name;
} information_set;

struct saddle_tree {
    uint32_t *columns[COLUMN_COUNT];
    node_id count, capacity;
    ARRAY(char) labels;
    ARRAY(fmpq) numbers;
    ARRAY(information_set) sets; /* the first is unused */
    label_id title, comment;
    label_id evaluation; /* how a game's estimates were made, in words */
    label_id reading;    /* a note on how ambiguous input was read */
    label_id players[TREE_MAX_PLAYERS];
    int player_count;
    bool decimals; /* its numbers were given as decimals, so are best shown that way */

    /* Found by saddle_tree_finish. */
    node_id leaf_count;
    uint32_t depth;
    bool has_chance, has_inner_payoffs, has_unfinished_leaves;
    bool has_unopposed_pairs; /* some node's own payoffs, or its estimate, are not x and -x */
    bool perfect_information, constant_sum;
    fmpq payoff_sum;

    /* While it is being built. */
    node_id open;
    saddle_status status;
    saddle_allowance *allowance; /* may be NULL */
    label_id recent_labels[TREE_RECENT_LABELS];
};

static inline uint32_t tree_get(const saddle_tree *tree, node_id node, tree_column column) {
    return tree->columns[column] ? tree->columns[column][node] : 0;
}

static inline node_id tree_parent(const saddle_tree *tree, node_id node) {
    return tree->columns[COLUMN_PARENT][node];
}

/* The number after that of the node's last descendant. */
static inline node_id tree_end(const saddle_tree *tree, node_id node) {
    return tree->columns[COLUMN_END][node];
}

static inline bool tree_is_leaf(const saddle_tree *tree, node_id node) {
    return tree_end(tree, node) == node + 1;
}

static inline int tree_mover(const saddle_tree *tree, node_id node) {
    return (int)tree_get(tree, node, COLUMN_MOVER) + MOVER_NONE;
}

static inline const char *tree_label(const saddle_tree *tree, label_id label) {
    return tree->labels.items + label;
}

static inline const char *tree_text(const saddle_tree *tree, node_id node, tree_column column) {
    return tree_label(tree, tree_get(tree, node, column));
}

static inline const char *tree_player(const saddle_tree *tree, int player) {
    return tree_label(tree, tree->players[player]);
}

/* A probability, or payoffs or estimates for every player. NULL if the node has none. */
static inline const fmpq *tree_numbers(const saddle_tree *tree, node_id node, tree_column column) {
    number_id first = tree_get(tree, node, column);
    return first ? tree->numbers.items + first : NULL;
}

/* Keeps each player's sum of the payoffs on the path, as a walk enters or leaves the node. */
static inline void tree_gather_payoffs(const saddle_tree *tree, node_id node, bool leaving,
                                       fmpq *sums) {
    const fmpq *payoffs = tree_numbers(tree, node, COLUMN_PAYOFFS);
    for (int player = 0; payoffs && player < tree->player_count; player++)
        (leaving ? fmpq_sub : fmpq_add)(sums + player, sums + player, payoffs + player);
}

/* NULL if the node stands alone. */
static inline const information_set *tree_set_of(const saddle_tree *tree, node_id node) {
    uint32_t set = tree_get(tree, node, COLUMN_SET);
    return set ? tree->sets.items + set : NULL;
}

/* Whether it has two players and a constant sum, so that one number tells the whole outcome. */
static inline bool tree_is_strictly_competitive(const saddle_tree *tree) {
    return tree->player_count == 2 && tree->constant_sum;
}

/* The memory in use, less the digits of long numbers. */
size_t saddle_tree_bytes(const saddle_tree *tree);

/* Whether the players are just Max and Min, with payoffs that sum to zero. */
bool saddle_tree_is_max_min(const saddle_tree *tree);

/* Both give NO_NODE if there is none. With `reversed`, they go from right to left. */
node_id saddle_tree_first_child(const saddle_tree *tree, node_id node, bool reversed);
node_id saddle_tree_next_sibling(const saddle_tree *tree, node_id node, bool reversed);

#define FOR_CHILDREN(tree, node, child)                                                            \
    for (node_id child = (node) + 1; (child) < tree_end(tree, node);                               \
         (child) = tree_end(tree, child))

static inline node_id tree_child_at(const saddle_tree *tree, node_id node, uint32_t index) {
    saddle_guard_poll(index);
    for (node++; index > 0; index--)
        node = tree_end(tree, node);
    return node;
}

/* For each node, the next in its information set, or NO_NODE. The caller frees it. */
node_id *saddle_tree_link_sets(const saddle_tree *tree);

uint32_t saddle_tree_child_count(const saddle_tree *tree, node_id node);
/* Its place among its siblings, from 0. */
uint32_t saddle_tree_child_index(const saddle_tree *tree, node_id node);

/* A depth-first walk, which enters each node and leaves it after its children. Zeroed, it is about
 * to start. Each step polls the guard. */
typedef struct tree_walk {
    node_id top;
    bool reversed;
    bool started, leaving;
    bool skip_children; /* set it on entering a node */
    node_id node;
    uint32_t depth;
} tree_walk;

bool saddle_tree_walk(const saddle_tree *tree, tree_walk *walk);

#endif
