/* A tree as each player sees it: information sets, and sequences of the player's own actions, as in
 * the sequence form. Sequence 0 is the empty one, and every action at a set is another. */
#ifndef SADDLE_SEQUENCE_DECISIONS_H
#define SADDLE_SEQUENCE_DECISIONS_H

#include "exact/xalloc.h"
#include "search/cfr/sequence_form.h"
#include "tree/tree.h"

enum { NOBODY = -1 };

/* A set and a sequence that leads to it. With perfect recall, each set has only one. */
typedef struct approach {
    uint32_t decision, sequence;
} approach;

typedef struct player_view {
    ARRAY(decision) decisions; /* its sets, and its nodes that stand alone, as they first appear */
    ARRAY(approach) approaches;
    uint32_t sequence_count;
} player_view;

typedef struct decision_map {
    const saddle_tree *tree;
    player_view *players;
    uint32_t *decision_at; /* for each of a player's nodes */
    int forgetful;         /* a player without perfect recall, or NOBODY */
} decision_map;

void saddle_decisions_find(decision_map *map, const saddle_tree *tree);
/* A zeroed one may be released. */
void saddle_decisions_release(decision_map *map);

typedef struct leaf_visit {
    node_id node;
    const fmpq *chance;        /* the product of chance's probabilities on the way */
    const fmpq *payoffs;       /* with those of the nodes above */
    const uint32_t *sequences; /* each player's last */
} leaf_visit;

void saddle_visit_leaves(const decision_map *map,
                         void (*visit)(void *context, const leaf_visit *leaf), void *context);

/* An action's name, or else that of the node that it leads to. It may be empty. */
static inline const char *action_name(const saddle_tree *tree, node_id child) {
    return tree_text(tree, child, tree_get(tree, child, COLUMN_MOVE) ? COLUMN_MOVE : COLUMN_NAME);
}

#endif
