#include "render/tree/trace.h"

#include "base/error.h"
#include "text/setting.h"
#include "tree/branch.h"
#include "tree/tree_solution.h"
#include <string.h>
#include <strings.h>

static saddle_status choose_algorithm(search_trace *trace, saddle_error *error) {
    saddle_explain_options *options = &trace->options;
    bool competitive = tree_is_strictly_competitive(trace->tree);
    bool about_cuts = options->strict_cuts || options->fail_hard || options->bounds;
    if (options->algorithm == SADDLE_ALGORITHM_AUTOMATIC)
        options->algorithm =
            competitive ? SADDLE_ALGORITHM_ALPHA_BETA : SADDLE_ALGORITHM_BACKWARD_INDUCTION;
    if (options->algorithm > SADDLE_ALGORITHM_BACKWARD_INDUCTION)
        return SADDLE_REFUSE(error, "there is no such algorithm");
    if (!competitive && !trace_is_induction(trace))
        return SADDLE_REFUSE(error,
                             "minimax and alpha-beta need two players whose payoffs have a "
                             "constant sum; for this tree, use %s",
                             SETTING_TO("algorithm", "backward"));
    if (about_cuts && !trace_has_windows(trace))
        return SADDLE_REFUSE(error, "%s, %s and %s apply only to alpha-beta",
                             SETTING("strict-cuts"), SETTING("fail-hard"), SETTING("bounds"));
    trace->width = trace_is_induction(trace) ? trace->tree->player_count : 1;
    return SADDLE_OK;
}

static void measure_leaf(search_trace *trace, const tree_walk *walk, const fmpq *value) {
    trace_extent *extent = &trace->extent;
    bool first = extent->leaves++ == 0;
    extent->uniform &= first || walk->depth == extent->depth;
    extent->depth = walk->depth > extent->depth ? walk->depth : extent->depth;
    extent->has_estimates |= trace_is_estimate(trace, walk->node, walk->depth);
    if (first || fmpq_cmp(value, trace->bounds) < 0)
        fmpq_set(trace->bounds, value);
    if (first || fmpq_cmp(value, trace->bounds + 1) > 0)
        fmpq_set(trace->bounds + 1, value);
}

static void measure_inner_node(search_trace *trace, node_id node) {
    trace_extent *extent = &trace->extent;
    uint32_t moves = saddle_tree_child_count(trace->tree, node);
    extent->uniform &= extent->inner_nodes++ == 0 || moves == extent->most_moves;
    extent->most_moves = moves > extent->most_moves ? moves : extent->most_moves;
    extent->moves += moves;
    extent->has_chance |= tree_mover(trace->tree, node) == MOVER_CHANCE;
}

static saddle_status measure(search_trace *trace, saddle_error *error) {
    trace->extent.uniform = true;
    for (tree_walk walk = {0}; saddle_tree_walk(trace->tree, &walk);) {
        saddle_guard_poll(WORK_OF_AN_EVENT);
        if (walk.leaving)
            continue;
        const fmpq *value = textbook_stop(&trace->search, walk.node, walk.depth);
        walk.skip_children = value != NULL;
        if (value)
            measure_leaf(trace, &walk, value);
        else if (walk.depth == trace->search.depth_limit)
            return SADDLE_REFUSE(error,
                                 "the depth limit falls on %s, which has no estimate; write one as "
                                 "in 'B ~4', or use %s to show less of a full search",
                                 saddle_title(&trace->titles, walk.node).text, SETTING("levels"));
        else if (walk.depth == TRACE_MAX_DEPTH)
            return SADDLE_REFUSE(
                error,
                "the tree is deeper than the limit of %d moves for explaining; %s takes any depth",
                TRACE_MAX_DEPTH, COMMAND("solve"));
        else
            measure_inner_node(trace, walk.node);
    }
    return SADDLE_OK;
}

static bool read_bounds(const char *text, fmpq *bounds) {
    for (int i = 0; i < 2; i++) {
        text += strspn(text, i ? " ," : " [");
        rational_reading reading = saddle_rational_read(text, '.', bounds + i);
        if (reading.length == 0 || reading.fault)
            return false;
        text += reading.length;
    }
    return text[strspn(text, " ]")] == '\0';
}

/* Alpha-beta prunes at chance nodes only with bounds on the leaves: Ballard's Star1. */
static saddle_status choose_bounds(search_trace *trace, saddle_error *error) {
    const char *given = trace->options.bounds;
    saddle_status status = SADDLE_OK;
    if (given && strcasecmp(given, "none") == 0)
        return SADDLE_OK;
    if (given) {
        fmpq *wanted = rationals_new(2);
        bool decimals = trace->tree->decimals;
        if (!read_bounds(given, wanted))
            status = SADDLE_REFUSE(error, "%s must be two numbers, as in -2,2, or none",
                                   SETTING("bounds"));
        else if (fmpq_cmp(wanted, trace->bounds) > 0 || fmpq_cmp(wanted + 1, trace->bounds + 1) < 0)
            status =
                SADDLE_REFUSE(error, "%s must hold every leaf, and they run from %s to %s",
                              SETTING("bounds"), saddle_rational_show(trace->bounds, decimals).text,
                              saddle_rational_show(trace->bounds + 1, decimals).text);
        rationals_free(trace->bounds, 2);
        trace->bounds = wanted;
    }
    if (trace->extent.has_chance && trace_has_windows(trace)) {
        trace->search.lowest = trace->bounds;
        trace->search.highest = trace->bounds + 1;
    }
    return status;
}

static void note_reached(search_trace *trace, node_id node, uint32_t level) {
    trace->marks[node] |= MARK_REACHED;
    trace->leaves_read += textbook_stop(&trace->search, node, level) != NULL;
}

static void note_decision(search_trace *trace, const trace_event *event) {
    const textbook_search *search = &trace->search;
    int mover = tree_mover(trace->tree, event->node);
    const fmpq *const *option = event->options;
    bool tied = false;
    for (node_id child = textbook_first(search, event->node); child != NO_NODE;
         child = textbook_next(search, child), option++) {
        saddle_guard_poll(WORK_OF_AN_EVENT);
        note_reached(trace, child, event->level + 1);
        if (mover != MOVER_CHANCE && child != event->child &&
            fmpq_equal(*option + mover, event->reply.number + mover)) {
            trace->marks[child] |= MARK_TIED;
            tied = true;
        }
    }
    trace->tied_nodes += tied;
    trace->chosen[event->node] = mover == MOVER_CHANCE ? 0 : event->child;
}

static void note_event(void *context, const trace_event *event) {
    saddle_guard_poll(WORK_OF_AN_EVENT);
    search_trace *trace = context;
    if (event->kind == TRACE_RETURN) {
        note_reached(trace, event->child, event->level + 1);
        if (event->chosen)
            trace->chosen[event->node] = event->child;
    } else if (event->kind == TRACE_CUT) {
        for (node_id child = event->child; child != NO_NODE;
             child = event->reason == CUT_IMPOSSIBLE ? NO_NODE
                                                     : textbook_next(&trace->search, child))
            trace->marks[child] |= MARK_CUT;
    } else if (event->kind == TRACE_DECIDE) {
        note_decision(trace, event);
    } else if (event->kind == TRACE_FINISH) {
        note_reached(trace, 0, 0);
        for (int i = 0; i < trace->width; i++)
            fmpq_set(trace->value + i, event->reply.number + i);
    }
}

static void mark_line(search_trace *trace) {
    const saddle_tree *tree = trace->tree;
    trace->marks[0] |= MARK_ON_LINE;
    for (node_id node = 1; node < tree->count; node++) {
        saddle_guard_poll(1);
        node_id parent = tree_parent(tree, node);
        const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
        if (trace->marks[parent] & MARK_ON_LINE && trace->marks[node] & MARK_REACHED &&
            (probability ? !fmpq_is_zero(probability) : trace->chosen[parent] == node))
            trace->marks[node] |= MARK_ON_LINE;
    }
}

static saddle_status begin(search_trace *trace, const saddle_tree *tree,
                           const saddle_explain_options *options, saddle_error *error) {
    *trace = (search_trace){.options = *options,
                            .tree = tree,
                            .bounds = rationals_new(2),
                            .value = rationals_new(TREE_MAX_PLAYERS)};
    return options->depth < 0 || options->levels < 0
               ? SADDLE_REFUSE(error, "the depth and the levels must not be negative")
               : SADDLE_OK;
}

static saddle_status set_up(search_trace *trace, saddle_error *error) {
    const saddle_tree *tree = trace->tree;
    const saddle_explain_options *options = &trace->options;
    saddle_status status =
        tree->has_inner_payoffs ? saddle_tree_branch(tree, 0, &trace->flattened, error) : SADDLE_OK;
    if (status != SADDLE_OK)
        return status;
    trace->tree = trace->flattened ? trace->flattened : tree;
    trace->levels = options->levels > 0 ? (uint32_t)options->levels : TRACE_MAX_DEPTH;
    trace->search = (textbook_search){
        .tree = trace->tree,
        .depth_limit = options->limit_depth ? (uint32_t)options->depth : NO_DEPTH_LIMIT,
        .right_to_left = options->right_to_left,
        .strict_cuts = options->strict_cuts,
        .fail_hard = options->fail_hard,
    };
    trace->titles = saddle_titles_make(trace->tree);
    trace->chosen = saddle_xcalloc(trace->tree->count, sizeof *trace->chosen);
    trace->marks = saddle_xcalloc(trace->tree->count, sizeof *trace->marks);
    return measure(trace, error);
}

saddle_status saddle_trace_still(search_trace *trace, const saddle_tree *tree,
                                 const saddle_explain_options *options, still_words words,
                                 saddle_error *error) {
    saddle_status status = begin(trace, tree, options, error);
    trace->options.algorithm = SADDLE_ALGORITHM_BACKWARD_INDUCTION;
    trace->width = saddle_tree_is_max_min(tree) ? 1 : tree->player_count;
    trace->still = words;
    return status == SADDLE_OK ? set_up(trace, error) : status;
}

saddle_status saddle_trace_prepare(search_trace *trace, const saddle_tree *tree,
                                   const saddle_explain_options *options, saddle_error *error) {
    saddle_status status = begin(trace, tree, options, error);
    if (status == SADDLE_OK)
        status = saddle_require_perfect_information(tree, error);
    if (status == SADDLE_OK)
        status = choose_algorithm(trace, error);
    if (status == SADDLE_OK)
        status = set_up(trace, error);
    if (status == SADDLE_OK)
        status = choose_bounds(trace, error);
    if (status != SADDLE_OK)
        return status;
    saddle_trace_replay(trace, note_event, trace);
    mark_line(trace);
    return SADDLE_OK;
}

void saddle_trace_release(search_trace *trace) {
    saddle_titles_release(&trace->titles);
    saddle_tree_free(trace->flattened);
    rationals_free(trace->bounds, 2);
    rationals_free(trace->value, TREE_MAX_PLAYERS);
    free(trace->chosen);
    free(trace->marks);
}

void saddle_trace_replay(const search_trace *trace, trace_listener *listener, void *context) {
    textbook_search search = trace->search;
    search.listener = listener;
    search.context = context;
    if (trace_is_induction(trace))
        saddle_textbook_backward_induction(&search);
    else if (trace_has_windows(trace))
        saddle_textbook_alpha_beta(&search);
    else
        saddle_textbook_minimax(&search);
}

phrase saddle_mover_title(const search_trace *trace, int mover) {
    if (mover != MOVER_CHANCE && trace_is_induction(trace))
        return saddle_player_title(trace->tree, mover);
    return saddle_phrase("%s", mover == MOVER_CHANCE ? "chance"
                               : mover == MOVER_MAX  ? "Max"
                                                     : "Min");
}
