/* Subgames. */
#ifndef SADDLE_TREE_BRANCH_H
#define SADDLE_TREE_BRANCH_H

#include "tree/tree.h"

/* Copies `top` and all below it. Payoffs on inner nodes, those above `top` too, are added into the
 * leaves and the estimates. */
saddle_status saddle_tree_branch(const saddle_tree *tree, node_id top, saddle_tree **branch,
                                 saddle_error *error);

#endif
