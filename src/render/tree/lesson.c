#include "render/tree/lesson.h"

#include "base/error.h"
#include "base/options.h"
#include "text/setting.h"
#include "tree/branch.h"
#include "tree/tree_solution.h"
#include <string.h>
#include <strings.h>

static saddle_status settle_algorithm(lesson *taught, saddle_error *error) {
    saddle_explain_options *options = &taught->options;
    bool duel = tree_is_strictly_competitive(taught->tree);
    bool about_cuts = options->strict_cuts || options->fail_hard || options->bounds;
    if (options->algorithm == SADDLE_ALGORITHM_AUTOMATIC)
        options->algorithm =
            duel ? SADDLE_ALGORITHM_ALPHA_BETA : SADDLE_ALGORITHM_BACKWARD_INDUCTION;
    if (options->algorithm > SADDLE_ALGORITHM_BACKWARD_INDUCTION)
        return SADDLE_REFUSE(error, "there is no such algorithm");
    if (!duel && !lesson_is_induction(taught))
        return SADDLE_REFUSE(error,
                             "minimax and alpha-beta need two players whose payoffs have a "
                             "constant sum; for this tree, use %s",
                             SETTING_TO("algorithm", "backward"));
    if (about_cuts && !lesson_has_windows(taught))
        return SADDLE_REFUSE(error, "%s, %s and %s apply only to alpha-beta",
                             SETTING("strict-cuts"), SETTING("fail-hard"), SETTING("bounds"));
    taught->width = lesson_is_induction(taught) ? taught->tree->player_count : 1;
    return SADDLE_OK;
}

static void measure_leaf(lesson *taught, const tree_walk *walk, const fmpq *value) {
    lesson_extent *extent = &taught->extent;
    bool first = extent->leaves++ == 0;
    extent->uniform &= first || walk->depth == extent->depth;
    extent->depth = walk->depth > extent->depth ? walk->depth : extent->depth;
    extent->has_estimates |= lesson_is_estimate(taught, walk->node, walk->depth);
    if (first || fmpq_cmp(value, taught->bounds) < 0)
        fmpq_set(taught->bounds, value);
    if (first || fmpq_cmp(value, taught->bounds + 1) > 0)
        fmpq_set(taught->bounds + 1, value);
}

static void measure_inner_node(lesson *taught, node_id node) {
    lesson_extent *extent = &taught->extent;
    uint32_t moves = saddle_tree_child_count(taught->tree, node);
    extent->uniform &= extent->inner_nodes++ == 0 || moves == extent->most_moves;
    extent->most_moves = moves > extent->most_moves ? moves : extent->most_moves;
    extent->moves += moves;
    extent->has_chance |= tree_mover(taught->tree, node) == MOVER_CHANCE;
}

static saddle_status measure(lesson *taught, saddle_error *error) {
    taught->extent.uniform = true;
    for (tree_walk walk = {0}; saddle_tree_walk(taught->tree, &walk);) {
        if (walk.leaving)
            continue;
        const fmpq *value = textbook_stop(&taught->search, walk.node, walk.depth);
        walk.skip_children = value != NULL;
        if (value)
            measure_leaf(taught, &walk, value);
        else if (walk.depth == taught->search.depth_limit)
            return SADDLE_REFUSE(error,
                                 "the depth limit falls on %s, which has no estimate; write one "
                                 "as in 'B ~4', or use %s to show less of a full search",
                                 saddle_title(&taught->titles, walk.node).text, SETTING("levels"));
        else if (walk.depth == LESSON_MAX_DEPTH)
            return SADDLE_REFUSE(error,
                                 "the tree is deeper than the limit of %d moves for explaining; "
                                 "%s takes any depth",
                                 LESSON_MAX_DEPTH, COMMAND("solve"));
        else
            measure_inner_node(taught, walk.node);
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

static saddle_status settle_bounds(lesson *taught, saddle_error *error) {
    const char *given = taught->options.bounds;
    saddle_status status = SADDLE_OK;
    if (given && strcasecmp(given, "none") == 0)
        return SADDLE_OK;
    if (given) {
        fmpq *wanted = _fmpq_vec_init(2);
        bool decimals = taught->tree->decimals;
        if (!read_bounds(given, wanted))
            status = SADDLE_REFUSE(error, "%s must be two numbers, as in -2,2, or none",
                                   SETTING("bounds"));
        else if (fmpq_cmp(wanted, taught->bounds) > 0 ||
                 fmpq_cmp(wanted + 1, taught->bounds + 1) < 0)
            status = SADDLE_REFUSE(error, "%s must hold every leaf, and they run from %s to %s",
                                   SETTING("bounds"),
                                   saddle_rational_show(taught->bounds, decimals).text,
                                   saddle_rational_show(taught->bounds + 1, decimals).text);
        _fmpq_vec_clear(taught->bounds, 2);
        taught->bounds = wanted;
    }
    if (taught->extent.has_chance && lesson_has_windows(taught)) {
        taught->search.lowest = taught->bounds;
        taught->search.highest = taught->bounds + 1;
    }
    return status;
}

static void note_reached(lesson *taught, node_id node, uint32_t level) {
    taught->marks[node] |= MARK_REACHED;
    taught->leaves_read += textbook_stop(&taught->search, node, level) != NULL;
}

static void note_decision(lesson *taught, const trace_event *event) {
    const textbook_search *search = &taught->search;
    int mover = tree_mover(taught->tree, event->node);
    const fmpq *const *option = event->options;
    bool tied = false;
    for (node_id child = textbook_first(search, event->node); child != NO_NODE;
         child = textbook_next(search, child), option++) {
        note_reached(taught, child, event->level + 1);
        if (mover != MOVER_CHANCE && child != event->child &&
            fmpq_equal(*option + mover, event->reply.number + mover)) {
            taught->marks[child] |= MARK_TIED;
            tied = true;
        }
    }
    taught->tied_nodes += tied;
    taught->chosen[event->node] = mover == MOVER_CHANCE ? 0 : event->child;
}

static void note_event(void *context, const trace_event *event) {
    lesson *taught = context;
    if (event->kind == TRACE_RETURN) {
        note_reached(taught, event->child, event->level + 1);
        if (event->chosen)
            taught->chosen[event->node] = event->child;
    } else if (event->kind == TRACE_CUT) {
        for (node_id child = event->child; child != NO_NODE;
             child = event->reason == CUT_IMPOSSIBLE ? NO_NODE
                                                     : textbook_next(&taught->search, child))
            taught->marks[child] |= MARK_CUT;
    } else if (event->kind == TRACE_DECIDE) {
        note_decision(taught, event);
    } else if (event->kind == TRACE_FINISH) {
        note_reached(taught, 0, 0);
        for (int i = 0; i < taught->width; i++)
            fmpq_set(taught->value + i, event->reply.number + i);
    }
}

static void mark_line(lesson *taught) {
    const saddle_tree *tree = taught->tree;
    taught->marks[0] |= MARK_ON_LINE;
    for (node_id node = 1; node < tree->count; node++) {
        node_id parent = tree_parent(tree, node);
        const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
        if (taught->marks[parent] & MARK_ON_LINE && taught->marks[node] & MARK_REACHED &&
            (probability ? !fmpq_is_zero(probability) : taught->chosen[parent] == node))
            taught->marks[node] |= MARK_ON_LINE;
    }
}

static saddle_status run_once(lesson *taught, saddle_error *error) {
    taught->chosen = calloc(taught->tree->count, sizeof *taught->chosen);
    taught->marks = calloc(taught->tree->count, sizeof *taught->marks);
    if (!taught->chosen || !taught->marks || !saddle_lesson_replay(taught, note_event, taught))
        return SADDLE_OUT_OF_MEMORY(error);
    mark_line(taught);
    return SADDLE_OK;
}

saddle_status saddle_lesson_prepare(lesson *taught, const saddle_tree *tree,
                                    const saddle_explain_options *options, saddle_error *error) {
    *taught = (lesson){
        .tree = tree, .bounds = _fmpq_vec_init(2), .value = _fmpq_vec_init(TREE_MAX_PLAYERS)};
    saddle_status status =
        saddle_options_read(&taught->options, sizeof taught->options, options, error);
    options = &taught->options;
    if (status == SADDLE_OK && (options->depth < 0 || options->levels < 0))
        status = SADDLE_REFUSE(error, "the depth and the levels must not be negative");
    if (status == SADDLE_OK)
        status = saddle_require_perfect_information(tree, error);
    if (status == SADDLE_OK)
        status = settle_algorithm(taught, error);
    if (status == SADDLE_OK && tree->has_inner_payoffs)
        status = saddle_tree_branch(tree, 0, &taught->flattened, error);
    if (status != SADDLE_OK)
        return status;

    taught->tree = taught->flattened ? taught->flattened : tree;
    taught->levels = options->levels > 0 ? (uint32_t)options->levels : LESSON_MAX_DEPTH;
    taught->search = (textbook_search){
        .tree = taught->tree,
        .depth_limit = options->limit_depth ? (uint32_t)options->depth : NO_DEPTH_LIMIT,
        .right_to_left = options->right_to_left,
        .strict_cuts = options->strict_cuts,
        .fail_hard = options->fail_hard,
    };
    if (!saddle_titles_init(&taught->titles, taught->tree))
        return SADDLE_OUT_OF_MEMORY(error);
    status = measure(taught, error);
    if (status == SADDLE_OK)
        status = settle_bounds(taught, error);
    return status == SADDLE_OK ? run_once(taught, error) : status;
}

void saddle_lesson_release(lesson *taught) {
    saddle_titles_release(&taught->titles);
    saddle_tree_free(taught->flattened);
    _fmpq_vec_clear(taught->bounds, 2);
    _fmpq_vec_clear(taught->value, TREE_MAX_PLAYERS);
    free(taught->chosen);
    free(taught->marks);
}

bool saddle_lesson_replay(const lesson *taught, trace_listener *listener, void *context) {
    textbook_search search = taught->search;
    search.listener = listener;
    search.context = context;
    if (lesson_is_induction(taught))
        return saddle_textbook_backward_induction(&search);
    (lesson_has_windows(taught) ? saddle_textbook_alpha_beta : saddle_textbook_minimax)(&search);
    return true;
}
