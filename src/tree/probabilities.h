/* Checking the probabilities at chance nodes.
 *
 * Programs write 1/3 as 0.3333333333333333, and three of those do not sum to 1. Such decimals are
 * taken for the simple fractions that they round, if those sum to exactly 1. */
#ifndef SADDLE_TREE_PROBABILITIES_H
#define SADDLE_TREE_PROBABILITIES_H

#include "tree/build.h"

/* For a chance node whose moves were given none. */
void saddle_put_equal_probabilities(saddle_tree *tree, node_id node);
/* Refuses probabilities that are negative or do not sum to 1. `decimals` says whether any number so
 * far was written as one. */
saddle_status saddle_check_probabilities(const saddle_tree *tree, node_id node, bool decimals,
                                         saddle_error *error);
/* Once all nodes are in: puts fractions in place of the decimals that passed that check only as
 * their rounded forms, and says so in the tree's `reading`. */
void saddle_unround_probabilities(saddle_tree *tree);

#endif
