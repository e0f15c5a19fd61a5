/* Text in the tree notation that can be read in two ways, of which the notation's own may not be
 * the one that was meant. Each function returns false if it refuses the text. */
#ifndef SADDLE_FORMATS_TREE_NOTATION_AMBIGUITY_H
#define SADDLE_FORMATS_TREE_NOTATION_AMBIGUITY_H

#include "formats/tree/notation/node_head.h"

/* What is known of an open node, and of its children so far. */
typedef struct open_doubts {
    text_place place;
    head_look look;
    bool quoted, in_brackets, is_call, vague_chance;
    long indent, step; /* `step` is how much further its children are indented */
    uint32_t children, leaves, valued;
    bool moves_quoted, has_plain_name;
    head_look first_leaf;
    text_place suspect, vague; /* of children; line 0 if there is none */
} open_doubts;

/* Zeroed but for `draft`, it is ready. free() releases the items of `open`. */
typedef struct notation_doubts {
    tree_draft *draft;
    ARRAY(open_doubts) open;
    /* Nodes such as Out(0,4), whose leaves could be one leaf's payoffs. */
    text_place first_call;
    uint32_t call_width;
    bool calls_are_leaves;
    /* As in ['1', ['2', 3, 5], 4], where the quoted numbers could be names. */
    uint32_t quoted_firsts;
    bool quoted_irregularly;
} notation_doubts;

/* For each node, once its head is applied. `indent` is 0 inside brackets. */
bool saddle_doubts_open(notation_doubts *doubts, const node_head *head, bool has_children,
                        long indent);
/* Closes the draft's open node, which has children. */
bool saddle_doubts_close(notation_doubts *doubts);
/* Once all the nodes are read. */
bool saddle_doubts_finish(const notation_doubts *doubts);

/* For a line of prose above the tree, before it is taken for a title. */
bool saddle_doubts_headline(saddle_scanner *in);

#endif
