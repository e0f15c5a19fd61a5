/* Building a tree, node by node in prefix order.
 *
 * When memory or a size limit runs out, the tree's `status` says so, and every later call does
 * nothing. So check it before reading back what was built, and in any loop that could go on long.
 */
#ifndef SADDLE_TREE_BUILD_H
#define SADDLE_TREE_BUILD_H

#include "tree/tree.h"

/* NULL if there is no memory. */
saddle_tree *saddle_tree_new(void);

/* Adds a child to the open node, or else the root, and opens it. */
void saddle_tree_open_node(saddle_tree *tree);
/* Goes back to the open node's parent. */
void saddle_tree_close_node(saddle_tree *tree);

void saddle_tree_put(saddle_tree *tree, node_id node, tree_column column, uint32_t value);

static inline void tree_put_open(saddle_tree *tree, tree_column column, uint32_t value) {
    saddle_tree_put(tree, tree->open, column, value);
}

static inline void tree_put_mover(saddle_tree *tree, node_id node, int mover) {
    saddle_tree_put(tree, node, COLUMN_MOVER, (uint32_t)(mover - MOVER_NONE));
}

/* `text` must not lie in the tree itself. */
label_id saddle_tree_add_label(saddle_tree *tree, const char *text, size_t length);
label_id saddle_tree_add_text(saddle_tree *tree, const char *text);

/* Numbers added one after another make a vector. */
number_id saddle_tree_add_number(saddle_tree *tree, const fmpq *number);
/* Adds Max's payoff, and its opposite for Min. */
number_id saddle_tree_add_zero_sum(saddle_tree *tree, const fmpq *number);

/* Puts a node in an information set. 0 makes a new one. Returns the set. */
uint32_t saddle_tree_join_set(saddle_tree *tree, node_id node, uint32_t set, uint32_t number,
                              label_id name);

/* Whether a node has the same moves and probabilities as the first of its information set. Moves
 * that it leaves unnamed take their names from there. Both nodes must be closed. */
bool saddle_tree_match_moves(saddle_tree *tree, node_id first, node_id node);

/* FOR_CHILDREN, for a node that may still be open, so that its end is not known. */
#define FOR_OUTCOMES(tree, node, child)                                                            \
    for (node_id child = (node) + 1;                                                               \
         (child) < (tree)->count && tree_parent(tree, child) == (node);                            \
         (child) = tree_end(tree, child))

/* The tree's status, with its message. */
saddle_status saddle_tree_check(const saddle_tree *tree, saddle_error *error);

/* Takes over a tree whose players, movers and payoffs are all in place, and works out its
 * properties. On failure it frees the tree and gives NULL. */
saddle_status saddle_tree_finish(saddle_tree *tree, saddle_tree **finished, saddle_error *error);

#endif
