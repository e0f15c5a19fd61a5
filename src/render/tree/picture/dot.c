/* A tree for Graphviz to lay out. */
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"

enum { CAPTION_COLUMNS = 80 };

static const char *const shape_styles[] = {
    [SHAPE_MAX] = "shape=triangle",
    [SHAPE_MIN] = "shape=invtriangle, style=filled, fillcolor=gray85",
    [SHAPE_CHANCE] = "shape=ellipse",
    [SHAPE_PLAYER] = "shape=diamond",
    [SHAPE_LEAF] = "shape=box, margin=0.06",
    [SHAPE_ESTIMATE] = "shape=box, margin=0.06, style=dashed",
};
static const char *const edge_styles[] = {
    [EDGE_PLAIN] = "",
    [EDGE_ON_LINE] = ", penwidth=4, color=\"#0b4fa8\"",
    [EDGE_CHOSEN] = ", penwidth=2.5",
    [EDGE_TIED] = ", penwidth=2.5, style=dotted",
    [EDGE_CUT] = ", style=dashed, color=gray40, arrowhead=teetee",
    [EDGE_SKIPPED] = ", style=dashed, color=gray60",
};

/* Inside a quoted label, where Graphviz reads HTML entities too. */
static void write_lines(FILE *out, const char *text, int columns) {
    FOR_LINES (line, text, columns) {
        for (const char *at = line.start; at < line.start + line.length; at++)
            fprintf(out, "%s%c%s", strchr("\\\"", *at) ? "\\" : "", *at, *at == '&' ? "amp;" : "");
        fputs("\\n", out);
    }
}

static void write_node(const scene *picture, size_t at, FILE *out) {
    const scene_node *shown = picture->nodes.items + at;
    fprintf(out, "  n%zu [label=\"", at);
    write_lines(out, shown->board, LABEL_COLUMNS);
    write_lines(out, shown->name.text, LABEL_COLUMNS);
    if (shown->shape == SHAPE_PLAYER)
        write_lines(out, saddle_mover_title(picture->trace, shown->mover).text, LABEL_COLUMNS);
    bool asked = picture->trace->options.blank && !scene_is_leaf(shown);
    write_lines(out, asked ? "___" : shown->value.text, CAPTION_COLUMNS);
    fprintf(out, "%s\", %s%s];\n", shown->folded ? "…" : "", shape_styles[shown->shape],
            scene_is_skipped(shown) ? ", color=gray60, fontcolor=gray45" : "");
    if (at == 0)
        return;
    fprintf(out, "  n%zu -> n%zu [label=\"", shown->parent, at);
    write_lines(out, shown->move.text, LABEL_COLUMNS);
    fprintf(out, "%s\"%s];\n", shown->edge == EDGE_CUT ? "cut" : "", edge_styles[shown->edge]);
}

void saddle_scene_dot(const scene *picture, FILE *out) {
    const search_trace *trace = picture->trace;
    fputs("digraph tree {\n  graph [ordering=out, splines=line, fontname=Helvetica, label=\"\\n",
          out);
    if (trace->tree->title)
        write_lines(out, saddle_summary_title(trace).text, CAPTION_COLUMNS);
    write_lines(out, saddle_summary_method(trace).text, CAPTION_COLUMNS);
    write_lines(out, saddle_summary_result(trace).text, CAPTION_COLUMNS);
    fputs("\"];\n  node [fontname=Helvetica, margin=0, width=0.4, height=0.35];\n"
          "  edge [fontname=\"Helvetica-Oblique\", arrowhead=none];\n",
          out);
    for (size_t at = 0; at < picture->nodes.count; at++)
        write_node(picture, at, out);
    for (size_t at = 0; at < picture->nodes.count; at++)
        if (picture->nodes.items[at].next_in_set)
            fprintf(out, "  n%zu -> n%zu [style=dashed, color=\"#9a3b00\", constraint=false];\n",
                    at, picture->nodes.items[at].next_in_set);
    fputs("}\n", out);
}
