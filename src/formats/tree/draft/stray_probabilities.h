/* Probabilities that were written where a draft takes them for labels or payoffs. Each function
 * looks at the children of the open node, and overwrites `scratch`. */
#ifndef SADDLE_FORMATS_TREE_DRAFT_STRAY_PROBABILITIES_H
#define SADDLE_FORMATS_TREE_DRAFT_STRAY_PROBABILITIES_H

#include "formats/tree/building.h"

/* Whether their labels hold numbers that sum to about 1. */
bool saddle_labels_hold_probabilities(const saddle_tree *tree, fmpq *scratch);
/* Whether they are pairs of which one side sums to 1, as in chance[(0.25, 3), (0.75, 9)]. */
bool saddle_pairs_hold_probabilities(const saddle_tree *tree, bool leaves_are_pairs, fmpq *scratch);

#endif
