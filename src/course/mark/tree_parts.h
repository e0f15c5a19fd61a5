/* The parts of a tree's answer that have files of their own. */
#ifndef SADDLE_COURSE_MARK_TREE_PARTS_H
#define SADDLE_COURSE_MARK_TREE_PARTS_H

#include "course/mark/tree_record.h"

/* Each takes a tree_marking. They are in cuts.c and lines.c. */
void saddle_mark_pruned(void *context, const json_t *given);
void saddle_mark_leaves_visited(void *context, const json_t *given);
void saddle_mark_line(void *context, const json_t *given);
void saddle_mark_strategy(void *context, const json_t *given);
void saddle_mark_tree_payoffs(void *context, const json_t *given);

/* Whether the node has these payoffs in some pure subgame-perfect equilibrium. */
bool saddle_may_be_worth(const tree_marking *tree, node_id node, const answer_word *words,
                         size_t count);

#endif
