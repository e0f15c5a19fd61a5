/* The trace of one textbook search of one tree, ready to be shown.
 *
 * It stores no events. It runs the search once to learn how it ends, and replays it for each
 * listener, so the memory that it takes does not grow with its length. */
#ifndef SADDLE_RENDER_TREE_TRACE_H
#define SADDLE_RENDER_TREE_TRACE_H

#include "exact/xalloc.h"
#include "render/tree/titles.h"
#include "tree/textbook.h"
#include <saddle/explain.h>

enum { TRACE_MAX_DEPTH = 4096 };
enum { WORK_OF_AN_EVENT = 10 }; /* or of a step of a walk, for saddle_guard_poll */

/* What became of the move that leads to a node. */
enum {
    MARK_REACHED = 1,
    MARK_CUT = 2, /* skipped by its parent; the nodes below it are just not reached */
    MARK_TIED = 4,
    MARK_ON_LINE = 8, /* on the principal variation, through every move of chance */
};

/* The tree down to the depth limit. */
typedef struct trace_extent {
    size_t leaves, inner_nodes, moves;
    uint32_t depth, most_moves;
    bool uniform, has_chance, has_estimates;
} trace_extent;

/* For a picture that shows no search. The title stands where the tree has none. */
typedef struct still_words {
    const char *title, *key, *result;
} still_words;

typedef struct search_trace {
    saddle_explain_options options; /* with the algorithm chosen */
    const saddle_tree *tree;
    saddle_tree *flattened; /* a copy without payoffs on inner nodes, if one was needed */
    textbook_search search;
    node_titles titles;
    int width;       /* how many numbers a value has */
    uint32_t levels; /* that are shown */
    fmpq *bounds;    /* the least and the greatest leaf, or what the user gave */
    trace_extent extent;
    still_words still; /* zeroed if there is a search */

    /* How the search ended. */
    fmpq *value;
    node_id *chosen; /* at each node; 0 where there is no choice */
    uint8_t *marks;
    size_t leaves_read, tied_nodes;
} search_trace;

/* Release it whether or not this succeeds. */
saddle_status saddle_trace_prepare(search_trace *trace, const saddle_tree *tree,
                                   const saddle_explain_options *options, saddle_error *error);
/* The same for a picture of any tree, with no search. It takes the format and the levels. */
saddle_status saddle_trace_still(search_trace *trace, const saddle_tree *tree,
                                 const saddle_explain_options *options, still_words words,
                                 saddle_error *error);
void saddle_trace_release(search_trace *trace);

void saddle_trace_replay(const search_trace *trace, trace_listener *listener, void *context);

/* "Max", "Min", "chance", or in backward induction the player's name. */
phrase saddle_mover_title(const search_trace *trace, int mover);

static inline phrase trace_number(const search_trace *trace, const fmpq *number) {
    return saddle_phrase_vector(number, 1, trace->tree->decimals);
}

static inline phrase trace_payoffs(const search_trace *trace, const fmpq *value) {
    return saddle_phrase_vector(value, trace->width, trace->tree->decimals);
}

static inline bool trace_is_induction(const search_trace *trace) {
    return trace->options.algorithm == SADDLE_ALGORITHM_BACKWARD_INDUCTION;
}

static inline bool trace_has_windows(const search_trace *trace) {
    return trace->options.algorithm == SADDLE_ALGORITHM_ALPHA_BETA;
}

static inline bool trace_is_estimate(const search_trace *trace, node_id node, uint32_t level) {
    const fmpq *known = textbook_stop(&trace->search, node, level);
    return known && known == tree_numbers(trace->tree, node, COLUMN_ESTIMATE);
}

#endif
