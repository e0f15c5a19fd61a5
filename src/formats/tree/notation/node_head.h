/* In the tree notation, all that is written of a node before its children: as in
 * `heads 1/2 -> B min ~4` or `out: (0, 2)`. docs/trees.md gives the forms. */
#ifndef SADDLE_FORMATS_TREE_NOTATION_NODE_HEAD_H
#define SADDLE_FORMATS_TREE_NOTATION_NODE_HEAD_H

#include "formats/tree/notation/word_run.h"

/* How the head would read as a leaf's: not at all, or as in `3`, `D = 3`, `D 3` and `~3`. */
typedef enum head_look {
    LOOK_PLAIN,
    LOOK_NUMBER,
    LOOK_VALUE,
    LOOK_WORD_AND_NUMBER,
    LOOK_ESTIMATE,
} head_look;

#define PAYOFFS_OR_LEAVES                                                                          \
    "these could be payoffs or leaves; write '= (1, 2)' for a payoff for each player, or "         \
    "'[1, 2]' for leaves"

/* Its meaning depends on whether children follow, so it is read first and applied afterwards. */
typedef struct node_head {
    /* Set by the caller. */
    bool in_brackets, in_round_brackets;
    bool round_brackets_are_lists; /* the whole tree is written with them */

    text_place place;
    bool opens_children; /* an opening bracket comes next */
    char opener;         /* which one */
    /* Once it is applied. */
    bool is_named, name_is_quoted;
    bool vague_chance; /* it is a word such as "mean" that makes it a chance node */
    head_look look;
    bool move_is_quoted;
    bool is_quoted_number; /* a whole one, as in '2' */

    word_run before_colon, words;
    bool after_colon, after_word, after_value;
    bool wants_probability, has_arrow;
    text_place number_place, value_place;
    fmpq number;     /* that ends `words` */
    int value_width; /* of a value that waits in the draft's `numbers`; 0 if there is none */
} node_head;

/* Before its first use, it is zeroed and its `number` is initialised. */
void saddle_head_release(node_head *head);

/* Both apply to the draft's open node. */
bool saddle_head_read(node_head *head, tree_draft *draft);
bool saddle_head_apply(node_head *head, tree_draft *draft, bool has_children);

/* Whether only a comment, or nothing, is left on the line. */
static inline bool ends_line(const char *text) {
    return *text == '\0' || *text == '\n' || starts_comment(text);
}

#endif
