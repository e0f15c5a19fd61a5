/* Text in the tree notation whose author may have meant another tree than the one that the grammar
 * gives. The functions that return bool return false if they refuse it. */
#ifndef SADDLE_FORMATS_TREE_NOTATION_AMBIGUITY_H
#define SADDLE_FORMATS_TREE_NOTATION_AMBIGUITY_H

#include "formats/tree/notation/node_head.h"

/* What is known of an open node, and of its children so far. */
typedef struct open_node {
    text_place place;
    head_look look;
    quoted_labels quoted;
    bool in_brackets, is_call, vague_chance;
    long indent, step; /* `step` is how much further its children are indented */
    uint32_t children, leaves;
    uint32_t valued;     /* inner children that look like leaves */
    bool has_plain_name; /* an inner child has a name, but no move or mover */
    head_look first_leaf;
    text_place suspect; /* of a child that may be a misindented leaf; else line 0 */
    text_place vague;   /* of one that only a word such as "mean" makes a chance node */
} open_node;

/* Zeroed but for `draft`, it is ready. free() releases the items of `open`. */
typedef struct ambiguity_check {
    tree_draft *draft;
    ARRAY(open_node) open;
    /* Nodes such as Out(0,4), whose leaves could be one leaf's payoffs. */
    text_place first_call;
    uint32_t call_width;
    bool calls_are_leaves;
    /* As in ['1', ['2', 3, 5], 4], where the quoted numbers could be names. */
    uint32_t quoted_firsts;
    bool quoted_irregularly;
} ambiguity_check;

/* For each node, once its head is applied. `indent` is 0 inside brackets. */
void saddle_ambiguity_open(ambiguity_check *check, const node_head *head, bool has_children,
                           long indent);
/* Closes the draft's open node, which has children. */
bool saddle_ambiguity_close(ambiguity_check *check);
/* Once all the nodes are read. */
bool saddle_ambiguity_finish(const ambiguity_check *check);

/* For a line of prose above the tree, before it is taken for a title. */
bool saddle_check_headline(saddle_scanner *in);

#endif
