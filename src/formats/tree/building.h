/* Building a tree from scanned text: what all its readers need. */
#ifndef SADDLE_FORMATS_TREE_BUILDING_H
#define SADDLE_FORMATS_TREE_BUILDING_H

#include "formats/text/scanner.h"
#include "tree/probabilities.h"

/* Whether all is well so far. A failure of the tree's, such as a limit, becomes the scanner's. */
bool saddle_tree_read_on(saddle_scanner *in, const saddle_tree *tree);

/* Checks the probabilities of the open node, which was written at `place`. */
bool saddle_scan_check_probabilities(saddle_scanner *in, text_place place, const saddle_tree *tree);

static inline uint32_t open_get(const saddle_tree *tree, tree_column column) {
    return tree_get(tree, tree->open, column);
}

static inline int open_mover(const saddle_tree *tree) {
    return tree_mover(tree, tree->open);
}

static inline bool open_has_children(const saddle_tree *tree) {
    return tree->open + 1 < tree->count;
}

/* The string that was last read, as a label. */
static inline label_id scanned_label(const saddle_scanner *in, saddle_tree *tree) {
    return saddle_tree_add_label(tree, in->text.items, in->text.count);
}

/* Gives the open node a probability, or a number for each player. */
static inline void put_numbers(saddle_tree *tree, tree_column column, const fmpq *numbers,
                               int count) {
    tree_put_open(tree, column, saddle_tree_add_number(tree, numbers));
    for (int i = 1; i < count; i++)
        saddle_tree_add_number(tree, numbers + i);
}

#endif
