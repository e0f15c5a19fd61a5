#include "render/tree/picture/scene.h"

#include "base/error.h"
#include "render/tree/steps.h"
#include "text/setting.h"

bool saddle_scene_fits(const search_trace *trace, saddle_error *reason) {
    size_t nodes_at[SCENE_MAX_DEPTH + 2] = {0};
    size_t leaves_at[SCENE_MAX_DEPTH + 2] = {0};
    for (tree_walk walk = {0}; saddle_tree_walk(trace->tree, &walk);) {
        saddle_guard_poll(WORK_OF_AN_EVENT);
        if (walk.leaving)
            continue;
        bool stops = textbook_stop(&trace->search, walk.node, walk.depth) != NULL;
        walk.skip_children = stops || walk.depth == trace->levels || walk.depth > SCENE_MAX_DEPTH;
        nodes_at[walk.depth]++;
        leaves_at[walk.depth] += stops;
    }
    size_t nodes = 0;
    size_t leaves = 0;
    for (uint32_t level = 0; level < SADDLE_LENGTH(nodes_at) && nodes_at[level]; level++) {
        nodes += nodes_at[level];
        if (leaves + nodes_at[level] > SCENE_MAX_WIDTH || nodes > SCENE_MAX_NODES ||
            level > SCENE_MAX_DEPTH) {
            saddle_error_set(reason,
                             "a tree of %s, %s deep, is too large to read as a picture (the limits "
                             "are %d leaves, %s nodes and %d levels); ",
                             saddle_phrase_count(trace->extent.leaves, "leaf", "leaves").text,
                             saddle_phrase_count(trace->extent.depth, "move", "moves").text,
                             SCENE_MAX_WIDTH, saddle_phrase_number(SCENE_MAX_NODES).text,
                             SCENE_MAX_DEPTH);
            if (level > 1)
                saddle_error_append(reason, "%s draws its top, and ",
                                    SETTING_TO("levels", saddle_phrase("%u", level - 1).text));
            saddle_error_append(reason, "%s draws a branch", SETTING("moves"));
            return false;
        }
        leaves += leaves_at[level];
    }
    return true;
}

static node_shape shape_of(const search_trace *trace, node_id node, uint32_t level) {
    int mover = tree_mover(trace->tree, node);
    if (textbook_stop(&trace->search, node, level))
        return trace_is_estimate(trace, node, level) ? SHAPE_ESTIMATE : SHAPE_LEAF;
    if (mover == MOVER_CHANCE)
        return SHAPE_CHANCE;
    if (trace_is_induction(trace))
        return SHAPE_PLAYER;
    return mover == MOVER_MAX ? SHAPE_MAX : SHAPE_MIN;
}

static edge_style edge_of(const search_trace *trace, node_id node) {
    unsigned marks = trace->marks[node];
    if (trace->options.blank || trace->still.title || node == 0)
        return EDGE_PLAIN;
    if (!(marks & MARK_REACHED))
        return marks & MARK_CUT ? EDGE_CUT : EDGE_SKIPPED;
    if (marks & MARK_ON_LINE)
        return EDGE_ON_LINE;
    if (trace_is_induction(trace) && trace->chosen[tree_parent(trace->tree, node)] == node)
        return EDGE_CHOSEN;
    return marks & MARK_TIED ? EDGE_TIED : EDGE_PLAIN;
}

static phrase move_of(const search_trace *trace, node_id node) {
    phrase move = phrase_label(tree_text(trace->tree, node, COLUMN_MOVE));
    const fmpq *probability = tree_numbers(trace->tree, node, COLUMN_PROBABILITY);
    if (!probability)
        return move;
    return saddle_phrase(*move.text ? "%s (%s)" : "%s%s", move.text,
                         trace_number(trace, probability).text);
}

static scene_node describe(const search_trace *trace, node_id node, uint32_t level, size_t parent) {
    const fmpq *known = textbook_stop(&trace->search, node, level);
    scene_node shown = {
        .node = node,
        .parent = parent,
        .level = level,
        .mover = known ? MOVER_NONE : tree_mover(trace->tree, node),
        .shape = shape_of(trace, node, level),
        .edge = edge_of(trace, node),
        .folded = !known && level == trace->levels,
        .move = move_of(trace, node),
        .name = saddle_title(&trace->titles, node),
        .board = tree_text(trace->tree, node, COLUMN_SKETCH),
    };
    if (known)
        shown.widest = shown.value = trace_payoffs(trace, known);
    return shown;
}

static void widen(phrase *widest, const phrase *label) {
    if (columns_of(label->text) > columns_of(widest->text))
        *widest = *label;
}

phrase saddle_window_label(const search_trace *trace, const trace_window *window) {
    return saddle_phrase("[%s, %s]", trace_number(trace, window->alpha).text,
                         trace_number(trace, window->beta).text);
}

static void note_step(void *context, const trace_step *step) {
    scene *picture = context;
    const trace_event *event = step->event;
    scene_node *here = picture->nodes.items + saddle_scene_find(picture, event->node);
    widen(&here->widest, &step->so_far);
    if (event->window.alpha) {
        phrase window = saddle_window_label(picture->trace, &event->window);
        widen(&here->widest_window, &window);
        here->window = event->kind == TRACE_ENTER ? window : here->window;
        picture->has_windows = true;
    }
    if (step->valued != NO_NODE) {
        scene_node *valued = picture->nodes.items + saddle_scene_find(picture, step->valued);
        valued->value = step->value;
        widen(&valued->widest, &step->value);
        picture->has_bounds |= is_bound(step->value.text);
    }
}

scene saddle_scene_make(const search_trace *trace) {
    scene picture = {.trace = trace};
    size_t open = 0;
    for (tree_walk walk = {0}; saddle_tree_walk(trace->tree, &walk);) {
        if (walk.leaving && picture.nodes.count > 0) {
            picture.nodes.items[open].end = picture.nodes.count;
            open = picture.nodes.items[open].parent;
            continue;
        }
        array_xpush(picture.nodes, describe(trace, walk.node, walk.depth, open));
        open = picture.nodes.count - 1;
        const scene_node *shown = &array_last(picture.nodes);
        walk.skip_children = shown->folded || scene_is_leaf(shown);
        picture.depth = walk.depth > picture.depth ? walk.depth : picture.depth;
        picture.shapes |= 1U << shown->shape;
        picture.edges |= 1U << shown->edge;
        picture.has_folds |= shown->folded;
    }
    if (!trace->options.blank && !trace->still.title)
        picture.step_count = saddle_trace_narrate(trace, SIZE_MAX, note_step, &picture);
    return picture;
}

size_t saddle_scene_find(const scene *picture, node_id node) {
    size_t first = 0;
    for (size_t end = picture->nodes.count; first + 1 < end;) {
        size_t middle = (first + end) / 2;
        *(picture->nodes.items[middle].node <= node ? &first : &end) = middle;
    }
    return first;
}

int saddle_scene_level_mover(const scene *picture, uint32_t level) {
    int mover = MOVER_NONE;
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        if (shown->level != level || shown->mover == MOVER_NONE)
            continue;
        if (mover != MOVER_NONE && mover != shown->mover)
            return MOVER_NONE;
        mover = shown->mover;
    }
    return mover;
}
