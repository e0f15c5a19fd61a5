/* The readers and writers of trees. */
#ifndef SADDLE_FORMATS_TREE_READERS_H
#define SADDLE_FORMATS_TREE_READERS_H

#include "formats/text/scanner.h"
#include "tree/build.h"

/* Reads a tree in any format, which its content tells. */
saddle_status saddle_tree_read(saddle_scanner *in, saddle_root root, saddle_tree **tree);

/* Each reads to the end of the text, into an empty tree. */
bool saddle_efg_read(saddle_scanner *in, saddle_tree *tree);
bool saddle_tree_json_read(saddle_scanner *in, saddle_root root, saddle_tree *tree);
bool saddle_tree_notation_read(saddle_scanner *in, saddle_root root, saddle_tree *tree);
bool saddle_tree_python_read(saddle_scanner *in, saddle_root root, saddle_tree *tree);

/* Whether a node in JSON may have this key. */
bool saddle_is_json_key(const char *word, size_t length);

/* Each is false, having written nothing, if there is no memory. */
bool saddle_efg_write(const saddle_tree *tree, FILE *out);
bool saddle_tree_json_write(const saddle_tree *tree, FILE *out);
bool saddle_tree_notation_write(const saddle_tree *tree, FILE *out);

/* Gambit has no place for estimates, so they end its comment: after this heading, for each node
 * that has one, the node's number and an estimate for each player. */
#define EFG_ESTIMATES_HEADING "saddle estimates:"

/* For the readers: whether all is well so far. A failure of the tree's becomes the scanner's. */
bool saddle_tree_read_on(saddle_scanner *in, const saddle_tree *tree);

/* For the readers: refuses probabilities that are negative or do not sum to 1. */
bool saddle_check_probabilities(saddle_scanner *in, text_place place, const saddle_tree *tree,
                                node_id node);
/* Once the tree is read: puts fractions in place of the decimals that passed that check only as
 * their rounded forms, and says so in the tree's `reading`. */
void saddle_unround_probabilities(saddle_tree *tree);

/* For the writers: each player's information sets are numbered from 1 as they come. */
typedef struct set_numbering {
    uint32_t *of_set;
    uint32_t last[TREE_MAX_PLAYERS + 1];
} set_numbering;

/* False if there is no memory. free() releases `of_set`. */
bool saddle_set_numbering_init(set_numbering *numbering, const saddle_tree *tree);
/* Call it once for each inner node, in order. */
uint32_t saddle_set_numbering_next(set_numbering *numbering, const saddle_tree *tree, node_id node);

/* The node's information set, if it says anything: if it has a name, or other nodes. */
static inline const information_set *notable_set(const saddle_tree *tree, node_id node) {
    const information_set *set = tree_set_of(tree, node);
    return set && (set->size > 1 || set->name) ? set : NULL;
}

#endif
