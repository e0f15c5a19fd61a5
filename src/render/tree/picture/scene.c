#include "render/tree/picture/scene.h"

#include "base/error.h"
#include "render/tree/steps.h"
#include "text/setting.h"

/* Refuses a tree that is too large, and names the most levels that would do. */
static saddle_status check_size(const lesson *taught, saddle_error *error) {
    size_t nodes_at[SCENE_MAX_DEPTH + 2] = {0};
    size_t leaves_at[SCENE_MAX_DEPTH + 2] = {0};
    for (tree_walk walk = {0}; saddle_tree_walk(taught->tree, &walk);) {
        if (walk.leaving)
            continue;
        bool stops = textbook_stop(&taught->search, walk.node, walk.depth) != NULL;
        walk.skip_children = stops || walk.depth == taught->levels || walk.depth > SCENE_MAX_DEPTH;
        nodes_at[walk.depth]++;
        leaves_at[walk.depth] += stops;
    }
    size_t nodes = 0;
    size_t leaves = 0;
    for (uint32_t level = 0; level < SADDLE_LENGTH(nodes_at) && nodes_at[level]; level++) {
        nodes += nodes_at[level];
        if (leaves + nodes_at[level] > SCENE_MAX_WIDTH || nodes > SCENE_MAX_NODES ||
            level > SCENE_MAX_DEPTH) {
            saddle_error_set(error,
                             "a tree of %s, %s deep, is too large to read as a picture (the limits "
                             "are %d leaves, %s nodes and %d levels); ",
                             saddle_phrase_count(taught->extent.leaves, "leaf", "leaves").text,
                             saddle_phrase_count(taught->extent.depth, "move", "moves").text,
                             SCENE_MAX_WIDTH, saddle_phrase_number(SCENE_MAX_NODES).text,
                             SCENE_MAX_DEPTH);
            if (level > 1)
                saddle_error_append(error, "%s draws its top, and ",
                                    SETTING_TO("levels", saddle_phrase("%u", level - 1).text));
            saddle_error_append(error, "%s draws a branch", SETTING("moves"));
            return SADDLE_BAD_INPUT;
        }
        leaves += leaves_at[level];
    }
    return SADDLE_OK;
}

static node_shape shape_of(const lesson *taught, node_id node, uint32_t level) {
    int mover = tree_mover(taught->tree, node);
    if (textbook_stop(&taught->search, node, level))
        return lesson_is_estimate(taught, node, level) ? SHAPE_ESTIMATE : SHAPE_LEAF;
    if (mover == MOVER_CHANCE)
        return SHAPE_CHANCE;
    if (lesson_is_induction(taught))
        return SHAPE_PLAYER;
    return mover == MOVER_MAX ? SHAPE_MAX : SHAPE_MIN;
}

static edge_style edge_of(const lesson *taught, node_id node) {
    unsigned marks = taught->marks[node];
    if (taught->options.blank || node == 0)
        return EDGE_PLAIN;
    if (!(marks & MARK_REACHED))
        return marks & MARK_CUT ? EDGE_CUT : EDGE_SKIPPED;
    if (marks & MARK_ON_LINE)
        return EDGE_ON_LINE;
    if (lesson_is_induction(taught) && taught->chosen[tree_parent(taught->tree, node)] == node)
        return EDGE_CHOSEN;
    return marks & MARK_TIED ? EDGE_TIED : EDGE_PLAIN;
}

static phrase move_of(const lesson *taught, node_id node) {
    phrase move = phrase_label(tree_text(taught->tree, node, COLUMN_MOVE));
    const fmpq *probability = tree_numbers(taught->tree, node, COLUMN_PROBABILITY);
    if (!probability)
        return move;
    return saddle_phrase(*move.text ? "%s (%s)" : "%s%s", move.text,
                         lesson_number(taught, probability).text);
}

static scene_node describe(const lesson *taught, node_id node, uint32_t level, size_t parent) {
    const fmpq *known = textbook_stop(&taught->search, node, level);
    scene_node shown = {
        .node = node,
        .parent = parent,
        .level = level,
        .mover = known ? MOVER_NONE : tree_mover(taught->tree, node),
        .shape = shape_of(taught, node, level),
        .edge = edge_of(taught, node),
        .folded = !known && level == taught->levels,
        .move = move_of(taught, node),
        .name = saddle_title(&taught->titles, node),
        .board = tree_text(taught->tree, node, COLUMN_SKETCH),
    };
    if (known)
        shown.widest = shown.value = lesson_value(taught, known);
    return shown;
}

static void widen(scene_node *shown, const phrase *value) {
    if (columns_of(value->text) > columns_of(shown->widest.text))
        shown->widest = *value;
}

static void note_step(void *context, const lesson_step *step) {
    scene *picture = context;
    const trace_event *event = step->event;
    scene_node *here = picture->nodes.items + saddle_scene_find(picture, event->node);
    widen(here, &step->so_far);
    if (event->kind == TRACE_ENTER && event->window.alpha) {
        here->window =
            saddle_phrase("[%s, %s]", lesson_number(picture->taught, event->window.alpha).text,
                          lesson_number(picture->taught, event->window.beta).text);
        picture->has_windows = true;
    }
    if (step->valued != NO_NODE) {
        scene_node *valued = picture->nodes.items + saddle_scene_find(picture, step->valued);
        valued->value = step->value;
        widen(valued, &step->value);
        picture->has_bounds |= is_bound(step->value.text);
    }
}

saddle_status saddle_scene_build(scene *picture, const lesson *taught, saddle_error *error) {
    *picture = (scene){.taught = taught};
    saddle_status status = check_size(taught, error);
    if (status != SADDLE_OK)
        return status;
    size_t open = 0;
    for (tree_walk walk = {0}; saddle_tree_walk(taught->tree, &walk);) {
        if (walk.leaving && picture->nodes.count > 0) {
            picture->nodes.items[open].end = picture->nodes.count;
            open = picture->nodes.items[open].parent;
            continue;
        }
        if (!array_push(picture->nodes, describe(taught, walk.node, walk.depth, open)))
            return SADDLE_OUT_OF_MEMORY(error);
        open = picture->nodes.count - 1;
        const scene_node *shown = &array_last(picture->nodes);
        walk.skip_children = shown->folded || scene_is_end(shown);
        picture->depth = walk.depth > picture->depth ? walk.depth : picture->depth;
        picture->shapes |= 1U << shown->shape;
        picture->edges |= 1U << shown->edge;
        picture->has_folds |= shown->folded;
    }
    if (!taught->options.blank && !saddle_steps_tell(taught, SIZE_MAX, note_step, picture, NULL))
        return SADDLE_OUT_OF_MEMORY(error);
    return SADDLE_OK;
}

void saddle_scene_release(scene *picture) {
    free(picture->nodes.items);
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
