/* One textbook search of one tree, ready to be shown.
 *
 * A lesson keeps no events. It runs the search once to learn how it ends, and again for each
 * listener, so even a long trace takes no memory. */
#ifndef SADDLE_RENDER_TREE_LESSON_H
#define SADDLE_RENDER_TREE_LESSON_H

#include "render/tree/titles.h"
#include "tree/textbook.h"
#include <saddle/explain.h>

enum { LESSON_MAX_DEPTH = 4096 };

/* What became of the move that leads to a node. */
enum {
    MARK_REACHED = 1,
    MARK_CUT = 2, /* skipped by its parent; the nodes below it are just not reached */
    MARK_TIED = 4,
    MARK_ON_LINE = 8, /* best play can lead here */
};

/* The tree down to the depth limit. */
typedef struct lesson_extent {
    size_t leaves, inner_nodes, moves;
    uint32_t depth, most_moves;
    bool uniform, has_chance, has_estimates;
} lesson_extent;

typedef struct lesson {
    saddle_explain_options options; /* with the algorithm settled */
    const saddle_tree *tree;
    saddle_tree *flattened; /* a copy without payoffs on inner nodes, if one was needed */
    textbook_search search;
    node_titles titles;
    int width;       /* how many numbers a value has */
    uint32_t levels; /* that are shown */
    fmpq *bounds;
    lesson_extent extent;

    fmpq *value;
    node_id *chosen; /* at each node; 0 where there is no choice */
    uint8_t *marks;
    size_t leaves_read, tied_nodes;
} lesson;

/* Release it whether or not this succeeds. */
saddle_status saddle_lesson_prepare(lesson *taught, const saddle_tree *tree,
                                    const saddle_explain_options *options, saddle_error *error);
void saddle_lesson_release(lesson *taught);

/* False if memory ran out. */
bool saddle_lesson_replay(const lesson *taught, trace_listener *listener, void *context);

static inline bool lesson_is_induction(const lesson *taught) {
    return taught->options.algorithm == SADDLE_ALGORITHM_BACKWARD_INDUCTION;
}

static inline bool lesson_has_windows(const lesson *taught) {
    return taught->options.algorithm == SADDLE_ALGORITHM_ALPHA_BETA;
}

static inline bool lesson_is_estimate(const lesson *taught, node_id node, uint32_t level) {
    const fmpq *known = textbook_stop(&taught->search, node, level);
    return known && known == tree_numbers(taught->tree, node, COLUMN_ESTIMATE);
}

#endif
