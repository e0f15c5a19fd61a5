/* The passes that turn a complete draft into a tree, in their order. Each may refuse it. */
#ifndef SADDLE_FORMATS_TREE_DRAFT_RESOLVE_H
#define SADDLE_FORMATS_TREE_DRAFT_RESOLVE_H

#include "formats/tree/draft/draft.h"

/* Orders and names the players, and gives each inner node its mover. */
bool saddle_draft_resolve_movers(tree_draft *draft, bool min_first);
/* Refuses a mover that came from taking turns, if the node's labels suggest another. */
bool saddle_draft_check_movers(tree_draft *draft, bool min_first);
/* Puts the nodes in their information sets, and checks that each set's nodes are alike. */
bool saddle_draft_resolve_sets(tree_draft *draft);

/* For qsort, on records that begin with their node. */
static inline int by_node(const void *left, const void *right) {
    const node_id *a = left;
    const node_id *b = right;
    return (*a > *b) - (*a < *b);
}

#endif
