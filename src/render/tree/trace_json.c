/* A worked search as JSON: the result, the leaves read, the branches pruned, and every step. */
#include "exact/rational_json.h"
#include "render/tree/steps.h"
#include "render/tree/trace_formats.h"

typedef struct json_report {
    const search_trace *trace;
    json_writer *json;
} json_report;

static void write_value(json_writer *json, const char *key, const search_trace *trace,
                        const fmpq *value) {
    if (trace_is_induction(trace))
        saddle_json_rationals(json, key, value, (size_t)trace->width);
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
static void write_marked(json_writer *json, const char *key, const search_trace *trace, bool cuts) {
    uint32_t indices[TRACE_MAX_DEPTH + 1] = {0}; /* of the moves that lead to the current node */
    bool reversed = trace->search.right_to_left;
    saddle_json_array(json, key);
    for (tree_walk walk = {.reversed = reversed}; saddle_tree_walk(trace->tree, &walk);) {
        saddle_guard_poll(WORK_OF_AN_EVENT);
        if (walk.leaving) {
            indices[walk.depth] += reversed ? ~0U : 1;
            continue;
        }
        const fmpq *known = textbook_stop(&trace->search, walk.node, walk.depth);
        bool reached = trace->marks[walk.node] & MARK_REACHED;
        walk.skip_children = known || !reached;
        if (!walk.skip_children)
            indices[walk.depth + 1] =
                reversed ? saddle_tree_child_count(trace->tree, walk.node) - 1 : 0;
        if (cuts && !reached)
            write_path(json, indices, walk.depth);
        else if (!cuts && reached && known)
            write_value(json, NULL, trace, known);
    }
    saddle_json_end_array(json);
}

static void write_step(void *context, const trace_step *step) {
    static const char *const kinds[] = {"enter", "return", "cut", "decide", "finish"};
    const json_report *report = context;
    const trace_event *event = step->event;
    json_writer *json = report->json;
    saddle_json_object(json, NULL);
    saddle_json_string(json, "kind", kinds[event->kind]);
    saddle_json_node(json, &report->trace->titles, event->node);
    if (event->child != 0 && event->child != NO_NODE)
        saddle_json_integer(json, "child", event->child);
    if (event->window.alpha) {
        saddle_json_rational(json, "alpha", event->window.alpha);
        saddle_json_rational(json, "beta", event->window.beta);
    }
    if (event->reply.number) {
        write_value(json, "value", report->trace, event->reply.number);
        saddle_json_string(json, "bound",
                           is_exact(event->reply)  ? "exact"
                           : event->reply.at_least ? "lower"
                                                   : "upper");
    }
    saddle_json_string(json, "text", step->sentence.text);
    saddle_json_end_object(json);
}

static void write_result(json_writer *json, const search_trace *trace) {
    static const char *const names[] = {"", "minimax", "alphabeta", "backward"};
    const trace_extent *extent = &trace->extent;
    saddle_json_string(json, "algorithm", names[trace->options.algorithm]);
    saddle_json_bool(json, "estimated", extent->has_estimates);
    if (tree_is_strictly_competitive(trace->tree))
        saddle_json_rational(json, "value", trace->value);
    if (trace_is_induction(trace))
        write_value(json, "payoffs", trace, trace->value);
    saddle_json_array(json, "line");
    for (node_id node = trace->chosen[0]; node; node = trace->chosen[node])
        saddle_json_move(json, NULL, trace->tree, node);
    saddle_json_end_array(json);
    saddle_json_array(json, "path");
    for (node_id node = trace->chosen[0]; node; node = trace->chosen[node])
        saddle_json_integer(json, NULL, saddle_tree_child_index(trace->tree, node));
    saddle_json_end_array(json);
    saddle_json_integer(json, "nodes", (int64_t)(extent->leaves + extent->inner_nodes));
    saddle_json_integer(json, "leaves", (int64_t)extent->leaves);
    saddle_json_integer(json, "branching", extent->most_moves);
    saddle_json_integer(json, "depth", extent->depth);
}

void saddle_trace_json(const search_trace *trace, FILE *out) {
    json_writer *json = &(json_writer){.out = out};
    saddle_json_object(json, NULL);
    write_result(json, trace);
    write_marked(json, "leaves_visited", trace, false);
    write_marked(json, "pruned", trace, true);
    saddle_json_array(json, "steps");
    saddle_trace_narrate(trace, SIZE_MAX, write_step, &(json_report){trace, json});
    saddle_json_end_array(json);
    saddle_json_end_object(json);
    putc('\n', out);
}
