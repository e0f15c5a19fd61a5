/* The information sets of a tree that is being unfolded from rules. */
#ifndef SADDLE_TREE_UNFOLDED_SETS_H
#define SADDLE_TREE_UNFOLDED_SETS_H

#include "game/information/observer.h"
#include "tree/build.h"

/* Fill in the observer, and zero the rest. */
typedef struct unfolded_sets {
    observer watching;
    ARRAY(uint32_t) by_memory; /* the tree's set, or 0 */
    ARRAY(uint32_t) memories[SADDLE_MAX_PLAYERS];
} unfolded_sets;

/* Puts the open node in the mover's set, and its moves in that set's order; where they cannot be,
 * it breaks the game. Both are false if there is no memory. */
bool saddle_unfolded_join(unfolded_sets *sets, saddle_tree *tree, const void *state, int player,
                          uint32_t memory, saddle_move *moves, size_t count);
bool saddle_unfolded_name(unfolded_sets *sets, saddle_tree *tree);
void saddle_unfolded_release(unfolded_sets *sets);

#endif
