/* The record of a tree's search, which an answer is held against, and the names of its nodes. */
#ifndef SADDLE_COURSE_MARK_TREE_RECORD_H
#define SADDLE_COURSE_MARK_TREE_RECORD_H

#include "course/mark/marking.h"
#include "render/tree/steps.h"

/* What the search did at a node. A step is 0 if there was none. */
typedef struct node_record {
    size_t reached_at, valued_at, cut_at;
    uint32_t level;
    bool at_least, at_most; /* of what it returned */
} node_record;

typedef struct tree_marking {
    marking *marks;
    search_trace trace;
    node_record *records;
    fmpq *returned; /* by the search, at each node */
    fmpq *worth;    /* each node's true payoffs */
} tree_marking;

/* Fills in the rest, once the trace is prepared. */
void saddle_record_search(tree_marking *tree);

static inline const fmpq *worth_of(const tree_marking *tree, node_id node) {
    return tree->worth + (size_t)node * (size_t)tree->trace.tree->player_count;
}

/* Whether the search takes its value without looking further. */
static inline bool is_stop(const tree_marking *tree, node_id node) {
    return textbook_stop(&tree->trace.search, node, tree->records[node].level) != NULL;
}

/* NO_NODE if the search has no such child there. */
static inline node_id child_by_index(const tree_marking *tree, node_id parent, int64_t index) {
    const saddle_tree *nodes = tree->trace.tree;
    bool is_there =
        index >= 0 && !is_stop(tree, parent) && index < saddle_tree_child_count(nodes, parent);
    return is_there ? tree_child_at(nodes, parent, (uint32_t)index) : NO_NODE;
}

/* The step whose cut left the node unreached. */
static inline size_t step_of_cut(const tree_marking *tree, node_id node) {
    while (node > 0 && !(tree->trace.marks[node] & MARK_CUT))
        node = tree_parent(tree->trace.tree, node);
    return tree->records[node].cut_at;
}

/* "B", or "the leaf 6 under E" */
phrase saddle_node_words(const tree_marking *tree, node_id node);
paragraph saddle_step_sentence(const tree_marking *tree, size_t step);

/* The one node that has this name, that a move of this name leads to, or failing those, that is a
 * leaf of this value: among the children of `parent`, or with NO_NODE anywhere. Else NO_NODE. */
node_id saddle_find_node(const tree_marking *tree, node_id parent, const char *word, bool by_value);
/* The same, but a number is first taken for an index if `by_index`. */
node_id saddle_find_child(const tree_marking *tree, node_id parent, const char *word,
                          bool by_index);

#endif
