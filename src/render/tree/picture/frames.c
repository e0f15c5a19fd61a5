#include "render/tree/picture/frames.h"

#include "render/tree/steps.h"
#include "render/tree/summary.h"

typedef struct player {
    scene *picture;
    frame_listener *listener;
    void *context;
    scene_node *before;
    edge_style *final_edges;
} player;

bool saddle_looks_differ(const scene_node *one, const scene_node *other) {
    return one->edge != other->edge || one->stage != other->stage ||
           strcmp(one->value.text, other->value.text) != 0 ||
           strcmp(one->window.text, other->window.text) != 0;
}

static void deliver(player *film, scene_frame frame) {
    const scene *picture = film->picture;
    frame.before = film->before;
    saddle_guard_poll(picture->nodes.count);
    film->listener(film->context, &frame);
    for (size_t at = 0; at < picture->nodes.count; at++)
        if (saddle_looks_differ(film->before + at, picture->nodes.items + at))
            film->before[at] = picture->nodes.items[at];
}

/* The moves that a cut skips, or that a decision chooses among, take on their final look. Until the
 * end, a choice is not known to be on the best line. */
static void settle_children(player *film, size_t here, const trace_event *event) {
    scene *picture = film->picture;
    scene_node *nodes = picture->nodes.items;
    FOR_SCENE_CHILDREN (picture, here, child) {
        node_id node = nodes[child].node;
        bool later =
            picture->trace->search.right_to_left ? node < event->child : node > event->child;
        bool is_skipped = event->kind == TRACE_CUT &&
                          (node == event->child || (later && event->reason != CUT_IMPOSSIBLE));
        if (event->kind == TRACE_DECIDE) {
            edge_style edge = film->final_edges[child];
            nodes[child].edge = edge == EDGE_ON_LINE ? EDGE_CHOSEN : edge;
            nodes[child].stage = STAGE_SEEN;
        }
        for (size_t at = child; is_skipped && at < nodes[child].end; at++)
            nodes[at].edge = film->final_edges[at];
    }
}

static phrase status_of(const scene *picture, const trace_step *step) {
    const search_trace *trace = picture->trace;
    const trace_event *event = step->event;
    phrase status = saddle_phrase("Step %zu of %zu", step->number, picture->step_count);
    if (event->kind == TRACE_FINISH)
        return status;
    phrase name = saddle_title(&trace->titles, event->node);
    status = saddle_phrase("%s · at %s", status.text,
                           saddle_phrase_clipped(name.text, LABEL_COLUMNS).text);
    if (!event->window.alpha)
        return status;
    return saddle_phrase("%s · α = %s, β = %s", status.text,
                         trace_number(trace, event->window.alpha).text,
                         trace_number(trace, event->window.beta).text);
}

static void finish(player *film, const trace_step *step) {
    scene *picture = film->picture;
    for (size_t at = 0; at < picture->nodes.count; at++) {
        picture->nodes.items[at].edge = film->final_edges[at];
        picture->nodes.items[at].stage = STAGE_SEEN;
    }
    char caption[2 * sizeof(paragraph)];
    snprintf(caption, sizeof caption, "%s %s", saddle_summary_result(picture->trace).text,
             saddle_summary_cost(picture->trace).text);
    deliver(film, (scene_frame){step->number, status_of(picture, step), .caption = caption});
}

static void take_step(void *context, const trace_step *step) {
    player *film = context;
    scene *picture = film->picture;
    scene_node *nodes = picture->nodes.items;
    const trace_event *event = step->event;
    size_t here = saddle_scene_find(picture, event->node);
    size_t focus = step->valued == NO_NODE ? here : saddle_scene_find(picture, step->valued);
    if (*step->so_far.text)
        nodes[here].value = step->so_far;
    if (step->valued != NO_NODE)
        nodes[focus].value = step->value;
    if (event->kind == TRACE_FINISH) {
        finish(film, step);
        return;
    }
    if (event->window.alpha)
        nodes[here].window = saddle_window_label(picture->trace, &event->window);
    for (size_t at = 0; at < picture->nodes.count; at++)
        if (at < here && here < nodes[at].end)
            nodes[at].stage = STAGE_OPEN;
        else if (nodes[at].stage != STAGE_UNSEEN)
            nodes[at].stage = STAGE_SEEN;
    settle_children(film, here, event);
    nodes[focus].stage = STAGE_SOURCE;
    nodes[here].stage = STAGE_CURRENT;
    deliver(film, (scene_frame){step->number, status_of(picture, step), step->sentence.text,
                                .focus = focus});
}

void saddle_scene_play(scene *picture, frame_listener *listener, void *context) {
    slong count = (slong)picture->nodes.count;
    player film = {picture, listener, context, saddle_xcalloc(count, sizeof *film.before),
                   saddle_xcalloc(count, sizeof *film.final_edges)};
    for (slong at = 0; at < count; at++) {
        scene_node *shown = picture->nodes.items + at;
        film.before[at] = *shown;
        film.final_edges[at] = shown->edge;
        shown->edge = EDGE_PLAIN;
        shown->stage = STAGE_UNSEEN;
        shown->window = (phrase){""};
        if (!scene_is_leaf(shown))
            shown->value = (phrase){""};
    }
    picture->is_live = true;
    paragraph method = saddle_summary_method(picture->trace);
    deliver(&film, (scene_frame){.status = saddle_phrase("Step 0 of %zu", picture->step_count),
                                 .caption = method.text});
    saddle_trace_narrate(picture->trace, SIZE_MAX, take_step, &film);
    free(film.before);
    free(film.final_edges);
}
