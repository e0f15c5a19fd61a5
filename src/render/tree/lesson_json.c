#include "formats/text/quoting.h"
#include "render/tree/lesson_formats.h"
#include "render/tree/steps.h"

typedef struct json_list {
    const lesson *taught;
    FILE *out;
    size_t count;
    uint32_t indices[LESSON_MAX_DEPTH + 1]; /* of the moves to the node in hand */
} json_list;

static void next_item(json_list *list) {
    fputs(list->count++ ? ", " : "", list->out);
}

static void write_value(const json_list *list, const fmpq *value) {
    if (lesson_is_induction(list->taught))
        saddle_write_json_numbers(list->out, value, (size_t)list->taught->width);
    else
        saddle_write_json_number(list->out, value);
}

static void write_path(const json_list *list, uint32_t length) {
    putc('[', list->out);
    for (uint32_t level = 1; level <= length; level++)
        fprintf(list->out, "%s%u", level > 1 ? ", " : "", list->indices[level]);
    putc(']', list->out);
}

/* A walk in the order of the search meets the leaves read, and the cuts, in the order they came. */
static void write_marked(json_list *list, bool cuts) {
    const lesson *taught = list->taught;
    bool reversed = taught->search.right_to_left;
    list->count = 0;
    for (tree_walk walk = {.reversed = reversed}; saddle_tree_walk(taught->tree, &walk);) {
        if (walk.leaving) {
            list->indices[walk.depth] += reversed ? ~0U : 1;
            continue;
        }
        const fmpq *known = textbook_stop(&taught->search, walk.node, walk.depth);
        bool reached = taught->marks[walk.node] & MARK_REACHED;
        walk.skip_children = known || !reached;
        if (!walk.skip_children)
            list->indices[walk.depth + 1] =
                reversed ? saddle_tree_child_count(taught->tree, walk.node) - 1 : 0;
        if (cuts ? reached : !reached || !known)
            continue;
        next_item(list);
        if (cuts)
            write_path(list, walk.depth);
        else
            write_value(list, known);
    }
}

static void write_step(void *context, const lesson_step *step) {
    static const char *const kinds[] = {"enter", "return", "cut", "decide", "finish"};
    json_list *list = context;
    const trace_event *event = step->event;
    FILE *out = list->out;
    next_item(list);
    fprintf(out, "{\"kind\": \"%s\", \"node\": %u, \"name\": ", kinds[event->kind], event->node);
    saddle_write_json_title(out, &list->taught->titles, event->node);
    if (event->child != 0 && event->child != NO_NODE)
        fprintf(out, ", \"child\": %u", event->child);
    if (event->window.alpha) {
        fputs(", \"alpha\": ", out);
        saddle_write_json_number(out, event->window.alpha);
        fputs(", \"beta\": ", out);
        saddle_write_json_number(out, event->window.beta);
    }
    if (event->reply.number) {
        fputs(", \"value\": ", out);
        write_value(list, event->reply.number);
        fprintf(out, ", \"bound\": \"%s\"",
                is_exact(event->reply)  ? "exact"
                : event->reply.at_least ? "lower"
                                        : "upper");
    }
    fputs(", \"text\": ", out);
    saddle_write_json_string(out, step->sentence.text);
    putc('}', out);
}

static void write_result(const json_list *list) {
    static const char *const names[] = {"", "minimax", "alphabeta", "backward"};
    const lesson *taught = list->taught;
    FILE *out = list->out;
    fprintf(out, "{\"algorithm\": \"%s\", \"estimated\": %s", names[taught->options.algorithm],
            taught->extent.has_estimates ? "true" : "false");
    if (tree_is_duel(taught->tree)) {
        fputs(", \"value\": ", out);
        saddle_write_json_number(out, taught->value);
    }
    if (lesson_is_induction(taught)) {
        fputs(", \"payoffs\": ", out);
        write_value(list, taught->value);
    }
    fputs(", \"line\": [", out);
    for (node_id node = 0; taught->chosen[node]; node = taught->chosen[node]) {
        fputs(node ? ", " : "", out);
        saddle_write_json_move(out, taught->tree, taught->chosen[node]);
    }
    fputs("], \"path\": [", out);
    for (node_id node = 0; taught->chosen[node]; node = taught->chosen[node])
        fprintf(out, "%s%u", node ? ", " : "",
                saddle_tree_child_index(taught->tree, taught->chosen[node]));
    const lesson_extent *extent = &taught->extent;
    fprintf(out, "], \"nodes\": %zu, \"leaves\": %zu, \"branching\": %u, \"depth\": %u",
            extent->leaves + extent->inner_nodes, extent->leaves, extent->most_moves,
            extent->depth);
}

bool saddle_lesson_json(const lesson *taught, FILE *out) {
    json_list list = {.taught = taught, .out = out};
    write_result(&list);
    fputs(", \"leaves_visited\": [", out);
    write_marked(&list, false);
    fputs("], \"pruned\": [", out);
    write_marked(&list, true);
    fputs("], \"steps\": [", out);
    list.count = 0;
    bool told = saddle_steps_tell(taught, SIZE_MAX, write_step, &list, NULL);
    fputs("]}\n", out);
    return told;
}
