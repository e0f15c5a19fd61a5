/* Checking the probabilities at chance nodes.
 *
 * Programs write 1/3 as 0.3333333333333333, and three of those do not sum to 1. Such decimals are
 * taken for the simple fractions that they round, if those sum to exactly 1. */
#ifndef SADDLE_FORMATS_TREE_PROBABILITIES_H
#define SADDLE_FORMATS_TREE_PROBABILITIES_H

#include "formats/tree/building.h"

/* Refuses probabilities that are negative or do not sum to 1. */
bool saddle_check_probabilities(saddle_scanner *in, text_place place, const saddle_tree *tree,
                                node_id node);
/* Once the tree is read: puts fractions in place of the decimals that passed that check only as
 * their rounded forms, and says so in the tree's `reading`. */
void saddle_unround_probabilities(saddle_tree *tree);

#endif
