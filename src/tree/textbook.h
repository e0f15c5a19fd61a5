/* Minimax, alpha-beta and backward induction as textbooks give them, and the events that trace
 * them.
 *
 * They are written to be read, not to be fast. The searches need a tree with perfect information,
 * with an estimate wherever the depth limit falls. Minimax and alpha-beta also need two players
 * with a constant sum and no payoffs on inner nodes, and they recurse once for each move. */
#ifndef SADDLE_TREE_TEXTBOOK_H
#define SADDLE_TREE_TEXTBOOK_H

#include "tree/tree.h"

#define NO_DEPTH_LIMIT UINT32_MAX

/* A number, and what it says of a node's true value. Both flags together make it that value. */
typedef struct trace_value {
    const fmpq *number; /* in backward induction, one for each player */
    bool at_least, at_most;
} trace_value;

typedef struct trace_window {
    const fmpq *alpha, *beta;
    node_id alpha_from, beta_from; /* the nodes that set them */
} trace_window;

typedef enum trace_kind {
    TRACE_ENTER,  /* the search reaches the inner node `node` */
    TRACE_RETURN, /* `child` gives `node` the value `reply` */
    TRACE_CUT,    /* `node` skips `child`, and unless IMPOSSIBLE, all that come after it */
    TRACE_DECIDE, /* backward induction finds that `node` is worth `reply`, by choosing `child` */
    TRACE_FINISH, /* the root is worth `reply` */
} trace_kind;

typedef enum cut_reason {
    CUT_TOO_HIGH,  /* the node is worth at least beta */
    CUT_TOO_LOW,   /* it is worth at most alpha */
    CUT_IMPOSSIBLE /* the move has no probability */
} cut_reason;

/* Its numbers last only as long as the call that delivers it. */
typedef struct trace_event {
    trace_kind kind;
    node_id node, child;
    uint32_t level;      /* of `node`, below the root */
    trace_window window; /* at `node`, after the event; NULLs outside alpha-beta */
    trace_value reply;
    /* The mover's best so far; at a chance node, the weighted sum so far, or in a cut its bound. */
    trace_value so_far;
    const fmpq *before; /* RETURN: the mover's best until now */
    bool chosen;        /* RETURN: no earlier move returned as much for the mover */
    cut_reason reason;
    const fmpq *const *options; /* DECIDE: what each child is worth, in the order searched */
} trace_event;

typedef void trace_listener(void *context, const trace_event *event);

typedef struct textbook_search {
    const saddle_tree *tree;
    uint32_t depth_limit;
    bool right_to_left, strict_cuts, fail_hard;
    const fmpq *lowest, *highest; /* bounds on every leaf, or NULL */
    trace_listener *listener;
    void *context;
} textbook_search;

void saddle_textbook_minimax(const textbook_search *search);
void saddle_textbook_alpha_beta(const textbook_search *search);
void saddle_textbook_backward_induction(const textbook_search *search);

/* What the node is worth without searching: at the end of the game its payoffs, even at the depth
 * limit; at the limit its estimate; otherwise NULL. */
static inline const fmpq *textbook_stop(const textbook_search *search, node_id node,
                                        uint32_t level) {
    if (tree_is_leaf(search->tree, node))
        return tree_numbers(search->tree, node, COLUMN_PAYOFFS);
    return level == search->depth_limit ? tree_numbers(search->tree, node, COLUMN_ESTIMATE) : NULL;
}

static inline node_id textbook_first(const textbook_search *search, node_id node) {
    return saddle_tree_first_child(search->tree, node, search->right_to_left);
}

static inline node_id textbook_next(const textbook_search *search, node_id child) {
    return saddle_tree_next_sibling(search->tree, child, search->right_to_left);
}

static inline void emit_event(const textbook_search *search, trace_event event) {
    search->listener(search->context, &event);
}

static inline trace_value exactly(const fmpq *number) {
    return (trace_value){number, true, true};
}

static inline bool is_exact(trace_value value) {
    return value.at_least && value.at_most;
}

#endif
