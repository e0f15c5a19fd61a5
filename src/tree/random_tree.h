/* Seeded trees, for exercises. */
#ifndef SADDLE_TREE_RANDOM_TREE_H
#define SADDLE_TREE_RANDOM_TREE_H

#include "tree/tree.h"

typedef struct random_tree_shape {
    int branching, depth;
    bool chance; /* every second level is chance's */
    bool min_first;
    uint64_t seed;
} random_tree_shape;

saddle_status saddle_tree_random(random_tree_shape shape, saddle_allowance *allowance,
                                 saddle_tree **tree, saddle_error *error);

#endif
