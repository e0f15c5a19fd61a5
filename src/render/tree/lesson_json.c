/* A worked search as JSON: the result, the leaves read, the branches pruned, and every step. */
#include "exact/rational_json.h"
#include "render/tree/lesson_formats.h"
#include "render/tree/steps.h"

typedef struct json_report {
    const lesson *taught;
    json_writer *json;
} json_report;

static void write_value(json_writer *json, const char *key, const lesson *taught,
                        const fmpq *value) {
    if (lesson_is_induction(taught))
        saddle_json_rationals(json, key, value, (size_t)taught->width);
    else
        saddle_json_rational(json, key, value);
}

static void write_path(json_writer *json, const uint32_t *indices, uint32_t length) {
    saddle_json_array(json, NULL);
    for (uint32_t level = 1; level <= length; level++)
        saddle_json_integer(json, NULL, indices[level]);
    saddle_json_end_array(json);
}

/* Lists the paths to the pruned branches, or else the values of the leaves read. A walk in the
 * search's order meets them as the search did. */
static void write_marked(json_writer *json, const char *key, const lesson *taught, bool cuts) {
    uint32_t indices[LESSON_MAX_DEPTH + 1] = {0}; /* of the moves that lead to the current node */
    bool reversed = taught->search.right_to_left;
    saddle_json_array(json, key);
    for (tree_walk walk = {.reversed = reversed}; saddle_tree_walk(taught->tree, &walk);) {
        if (walk.leaving) {
            indices[walk.depth] += reversed ? ~0U : 1;
            continue;
        }
        const fmpq *known = textbook_stop(&taught->search, walk.node, walk.depth);
        bool reached = taught->marks[walk.node] & MARK_REACHED;
        walk.skip_children = known || !reached;
        if (!walk.skip_children)
            indices[walk.depth + 1] =
                reversed ? saddle_tree_child_count(taught->tree, walk.node) - 1 : 0;
        if (cuts && !reached)
            write_path(json, indices, walk.depth);
        else if (!cuts && reached && known)
            write_value(json, NULL, taught, known);
    }
    saddle_json_end_array(json);
}

static void write_step(void *context, const lesson_step *step) {
    static const char *const kinds[] = {"enter", "return", "cut", "decide", "finish"};
    const json_report *report = context;
    const trace_event *event = step->event;
    json_writer *json = report->json;
    saddle_json_object(json, NULL);
    saddle_json_string(json, "kind", kinds[event->kind]);
    saddle_json_node(json, &report->taught->titles, event->node);
    if (event->child != 0 && event->child != NO_NODE)
        saddle_json_integer(json, "child", event->child);
    if (event->window.alpha) {
        saddle_json_rational(json, "alpha", event->window.alpha);
        saddle_json_rational(json, "beta", event->window.beta);
    }
    if (event->reply.number) {
        write_value(json, "value", report->taught, event->reply.number);
        saddle_json_string(json, "bound",
                           is_exact(event->reply)  ? "exact"
                           : event->reply.at_least ? "lower"
                                                   : "upper");
    }
    saddle_json_string(json, "text", step->sentence.text);
    saddle_json_end_object(json);
}

static void write_result(json_writer *json, const lesson *taught) {
    static const char *const names[] = {"", "minimax", "alphabeta", "backward"};
    const lesson_extent *extent = &taught->extent;
    saddle_json_string(json, "algorithm", names[taught->options.algorithm]);
    saddle_json_bool(json, "estimated", extent->has_estimates);
    if (tree_is_strictly_competitive(taught->tree))
        saddle_json_rational(json, "value", taught->value);
    if (lesson_is_induction(taught))
        write_value(json, "payoffs", taught, taught->value);
    saddle_json_array(json, "line");
    for (node_id node = taught->chosen[0]; node; node = taught->chosen[node])
        saddle_json_move(json, NULL, taught->tree, node);
    saddle_json_end_array(json);
    saddle_json_array(json, "path");
    for (node_id node = taught->chosen[0]; node; node = taught->chosen[node])
        saddle_json_integer(json, NULL, saddle_tree_child_index(taught->tree, node));
    saddle_json_end_array(json);
    saddle_json_integer(json, "nodes", (int64_t)(extent->leaves + extent->inner_nodes));
    saddle_json_integer(json, "leaves", (int64_t)extent->leaves);
    saddle_json_integer(json, "branching", extent->most_moves);
    saddle_json_integer(json, "depth", extent->depth);
}

bool saddle_lesson_json(const lesson *taught, FILE *out) {
    json_writer *json = &(json_writer){.out = out};
    saddle_json_object(json, NULL);
    write_result(json, taught);
    write_marked(json, "leaves_visited", taught, false);
    write_marked(json, "pruned", taught, true);
    saddle_json_array(json, "steps");
    bool told = saddle_steps_tell(taught, SIZE_MAX, write_step, &(json_report){taught, json}, NULL);
    saddle_json_end_array(json);
    saddle_json_end_object(json);
    putc('\n', out);
    return told;
}
