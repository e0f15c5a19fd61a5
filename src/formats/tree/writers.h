/* The writer of each format of trees, and what they share. */
#ifndef SADDLE_FORMATS_TREE_WRITERS_H
#define SADDLE_FORMATS_TREE_WRITERS_H

#include "exact/xalloc.h"
#include "tree/tree.h"

void saddle_efg_write(const saddle_tree *tree, FILE *out);
void saddle_tree_json_write(const saddle_tree *tree, FILE *out);
void saddle_tree_notation_write(const saddle_tree *tree, FILE *out);

/* Deeper nodes are indented no further, or a chain's size would be the square of its depth. */
enum { MOST_INDENTED = 24 };

static inline const char *mover_word(int mover) {
    return mover == MOVER_CHANCE ? "chance" : mover == MOVER_MIN ? "min" : "max";
}

/* Each player's information sets are numbered from 1 as they come. free() releases `of_set`. */
typedef struct set_numbering {
    uint32_t *of_set;
    uint32_t last[TREE_MAX_PLAYERS + 1];
} set_numbering;

static inline set_numbering set_numbering_new(const saddle_tree *tree) {
    return (set_numbering){.of_set = saddle_xcalloc((slong)tree->sets.count, sizeof(uint32_t))};
}

/* Call it once for each inner node, in order. */
static inline uint32_t set_numbering_next(set_numbering *numbering, const saddle_tree *tree,
                                          node_id node) {
    uint32_t set = tree_get(tree, node, COLUMN_SET);
    if (set == 0 || numbering->of_set[set] == 0)
        numbering->of_set[set] = ++numbering->last[tree_mover(tree, node) - MOVER_CHANCE];
    return numbering->of_set[set];
}

/* The node's information set, if it is worth writing: if it has a name, or other nodes. */
static inline const information_set *notable_set(const saddle_tree *tree, node_id node) {
    const information_set *set = tree_set_of(tree, node);
    return set && (set->size > 1 || set->name) ? set : NULL;
}

#endif
