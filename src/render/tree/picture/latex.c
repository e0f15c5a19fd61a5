/* A tree in TikZ: one picture, a picture for each step, or one frame of Beamer overlays. */
#include "render/markup/latex.h"
#include "render/tree/picture/geometry.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"
#include <math.h>

/* So that SVG_FONT comes to 10 points. */
#define POINTS_PER_PIXEL (10.0 / SVG_FONT)

static const char styles[] =
    "  line join=round, every node/.style={inner sep=0pt, font=\\normalsize, scale=%.4f},\n"
    "  small/.style={font=\\footnotesize, text=black!75}, faint/.style={black!55},\n"
    "  best/.style={line width=2.4pt, blue!60!black}, open/.style={line width=1.6pt, orange},\n"
    "  chosen/.style={line width=1.5pt}, tied/.style={chosen, dotted},\n"
    "  skipped/.style={dashed, faint}, cross/.style={line width=1.5pt, red!70!black}]\n";

typedef struct tikz_tree {
    tree_geometry geometry;
    latex_writer latex;
    double scale; /* below 1 if TeX could not measure it */
} tikz_tree;

static double latex_width(const char *text, size_t length, double font) {
    return saddle_latex_width(text, length) * font / 10;
}

static tikz_tree tikz_tree_of(scene *picture, FILE *out) {
    tikz_tree tree = {.latex = latex_writer_for(&picture->trace->options, out)};
    /* A formula cannot be broken. */
    tree.geometry =
        (tree_geometry){.picture = picture,
                        .text_width = latex_width,
                        .label_columns = tree.latex.math ? PAGE_COLUMNS : LABEL_COLUMNS};
    saddle_geometry_place(&tree.geometry, 0);
    /* TikZ reads each coordinate as a length before it scales it. */
    tree.scale = fmin(1, LATEX_LARGEST_BOX / fmax(tree.geometry.width, tree.geometry.bottom));
    return tree;
}

static phrase point(const tikz_tree *tree, double x, double y) {
    return saddle_phrase("(%.5g,%.5g)", round(x) * tree->scale, round(y) * tree->scale);
}

#define AT(x, y) point(tree, x, y).text

static void put_lines(const tikz_tree *tree, const char *text, const char *style, const char *font,
                      double x, double baseline) {
    int columns = tree->geometry.label_columns;
    double y = baseline - saddle_svg_measure(text, columns, SVG_FONT).height;
    FOR_LINES (line, text, columns) {
        y += SVG_LINE;
        fprintf(tree->latex.out, "\\node[anchor=base%s] at %s {%s", style, AT(x, y), font);
        saddle_escape_latex(&tree->latex, line.start, line.length);
        fputs("};\n", tree->latex.out);
    }
}

static void draw_edge(const tikz_tree *tree, const scene_node *shown, const node_geometry *at) {
    static const char *const edges[] = {
        [EDGE_PLAIN] = "",    [EDGE_ON_LINE] = "best", [EDGE_CHOSEN] = "chosen",
        [EDGE_TIED] = "tied", [EDGE_CUT] = "skipped",  [EDGE_SKIPPED] = "skipped",
    };
    FILE *out = tree->latex.out;
    fprintf(out, "\\draw[%s] %s -- %s -- %s;\n", scene_is_open(shown) ? "open" : edges[shown->edge],
            AT(at->from_x, at->from_y), AT(at->x, at->bend_y), AT(at->x, at->end_y));
    if (shown->edge == EDGE_CUT)
        fprintf(out, "\\draw[cross] %s -- +%s +%s -- +%s;\n", AT(at->cross_x - 6, at->cross_y - 6),
                AT(12, 12), AT(12, 0), AT(0, 12));
}

static void draw_shape(const tikz_tree *tree, const scene_node *shown, const node_geometry *at) {
    FILE *out = tree->latex.out;
    double x = at->x;
    double y = at->y;
    double tip = shown->shape == SHAPE_MAX ? -RADIUS : RADIUS;
    fprintf(out, "\\draw[fill=%s%s] ",
            shown->stage == STAGE_CURRENT  ? "yellow"
            : shown->stage == STAGE_SOURCE ? "yellow!30"
            : shown->shape == SHAPE_MIN    ? "black!20"
                                           : "white",
            shown->shape == SHAPE_ESTIMATE ? ", dashed" : "");
    if (shown->shape == SHAPE_MAX || shown->shape == SHAPE_MIN)
        fprintf(out, "%s -- %s -- %s -- cycle;\n", AT(x, y + tip), AT(x + RADIUS + 1, y - tip),
                AT(x - RADIUS - 1, y - tip));
    else if (shown->shape == SHAPE_CHANCE)
        fprintf(out, "%s circle (%.4g);\n", AT(x, y), RADIUS * tree->scale);
    else if (shown->shape == SHAPE_PLAYER)
        fprintf(out, "%s -- %s -- %s -- %s -- cycle;\n", AT(x, y - RADIUS), AT(x + RADIUS, y),
                AT(x, y + RADIUS), AT(x - RADIUS, y));
    else
        fprintf(out, "%s rectangle %s;\n", AT(x - at->half_width, y - RADIUS),
                AT(x + at->half_width, y + RADIUS));
}

static void draw_board(const tikz_tree *tree, const char *board, const node_geometry *at) {
    double left = at->x - at->board.width / 2;
    double x = left;
    double y = at->board_bottom - at->board.height;
    if (*board)
        fprintf(
            tree->latex.out,
            "\\draw[very thin, faint, shift={%s}, step=%.4fpt] (0,0) rectangle %s (0,0) grid %s;\n",
            AT(x, y), SQUARE * tree->scale * POINTS_PER_PIXEL,
            AT(at->board.width, at->board.height), AT(at->board.width, at->board.height));
    for (; *board; board++) {
        if (*board == 'X' || *board == 'O')
            fprintf(tree->latex.out, "\\node at %s {\\sffamily %c};\n",
                    AT(x + SQUARE / 2.0, y + SQUARE / 2.0), *board == 'X' ? 'x' : 'o');
        x = *board == '\n' ? left : x + SQUARE;
        y += *board == '\n' ? SQUARE : 0;
    }
}

static void draw_inner_labels(const tikz_tree *tree, const scene_node *shown,
                              const node_geometry *at) {
    const scene *picture = tree->geometry.picture;
    double beside = at->x + RADIUS + PADDING;
    put_lines(tree, shown->name.text, " east", "", at->x - RADIUS - PADDING, at->y + 3);
    if (shown->shape == SHAPE_PLAYER)
        put_lines(tree, saddle_phrase("%d", shown->mover + 1).text, ", small", "", at->x,
                  at->y + 4);
    if (picture->trace->options.blank)
        fprintf(tree->latex.out, "\\draw[dotted] %s rectangle +%s;\n", AT(beside, at->y - 11),
                AT(at->slot_width, 22));
    tikz_tree unbroken = *tree;
    unbroken.geometry.label_columns = (int)sizeof(phrase);
    put_lines(&unbroken, shown->value.text, " west",
              is_bound(shown->value.text) ? "" : "\\bfseries ", beside,
              at->y + (picture->has_windows ? -3 : 4));
    put_lines(&unbroken, shown->window.text, " west, small", "", beside, at->y + 10);
    if (shown->folded)
        put_lines(tree, "…", "", "", at->x, at->y + 2 * RADIUS - 4);
}

static void draw_node(const tikz_tree *tree, const scene_node *shown) {
    node_geometry at = saddle_geometry_of(&tree->geometry, shown);
    bool is_faint = scene_is_skipped(shown) || shown->stage == STAGE_UNSEEN;
    fputs(is_faint ? "\\begin{scope}[faint]\n" : "", tree->latex.out);
    if (shown->level > 0)
        draw_edge(tree, shown, &at);
    draw_shape(tree, shown, &at);
    if (scene_is_leaf(shown)) {
        fprintf(tree->latex.out, "\\node[anchor=base] at %s ", AT(at.x, at.y + 4));
        saddle_latex_group(&tree->latex, "{", shown->value.text, "};\n");
        put_lines(tree, shown->name.text, "", "", at.x, at.y - RADIUS - PADDING);
    } else {
        draw_inner_labels(tree, shown, &at);
    }
    draw_board(tree, shown->board, &at);
    put_lines(tree, shown->move.text, "", "\\itshape ", at.x, at.move_bottom - PADDING);
    fputs(is_faint ? "\\end{scope}\n" : "", tree->latex.out);
}

static void begin_picture(const tikz_tree *tree) {
    const tree_geometry *geometry = &tree->geometry;
    FILE *out = tree->latex.out;
    fprintf(out, "\\fitted{\\begin{tikzpicture}[x=%.4fpt, y=-%.4fpt,\n", POINTS_PER_PIXEL,
            POINTS_PER_PIXEL);
    fprintf(out, styles, tree->scale);
    fprintf(out, "\\useasboundingbox %s rectangle %s;\n", AT(0, -2),
            AT(geometry->width, geometry->bottom + 2));
    for (uint32_t level = 0; level <= geometry->picture->depth; level++)
        put_lines(tree, saddle_level_label(geometry->picture, level).text, " west, small", "", 0,
                  geometry->centres[level] + 3);
}

#define END_PICTURE "\\end{tikzpicture}}\n"

static void draw_picture(const tikz_tree *tree) {
    const scene *picture = tree->geometry.picture;
    begin_picture(tree);
    for (size_t at = 0; at < picture->nodes.count; at++) {
        if (!picture->nodes.items[at].next_in_set)
            continue;
        set_link link = saddle_geometry_link(&tree->geometry, picture->nodes.items + at);
        fprintf(tree->latex.out, "\\draw[dashed, red!60!black] %s .. controls %s and %s .. %s;\n",
                AT(link.from_x, link.from_y), AT(link.from_x, link.from_y + link.sag),
                AT(link.to_x, link.to_y + link.sag), AT(link.to_x, link.to_y));
    }
    for (size_t at = picture->nodes.count; at-- > 0;)
        draw_node(tree, picture->nodes.items + at);
    fputs(END_PICTURE, tree->latex.out);
}

static void write_caption(const tikz_tree *tree, const scene_frame *frame) {
    saddle_latex_group(&tree->latex, "\\textbf{", frame->status.text, "}\\par\n");
    saddle_latex_group(&tree->latex, "", frame->caption, "\\par");
}

static void draw_frame(void *context, const scene_frame *frame) {
    const tikz_tree *tree = context;
    int wanted = tree->geometry.picture->trace->options.step;
    if (wanted == SADDLE_EVERY_STEP ? frame->number == 0 : frame->number != (size_t)wanted)
        return;
    fputs("\\noindent\\begin{minipage}{\\linewidth}\n", tree->latex.out);
    draw_picture(tree);
    write_caption(tree, frame);
    fputs("\n\\end{minipage}\\par\\bigskip\n", tree->latex.out);
}

/* Each look of a node is drawn once, for the slides that it lasts. */
typedef struct overlays {
    const tikz_tree *tree;
    size_t *since; /* for each node, the first slide of its present look */
} overlays;

static void draw_looks(void *context, const scene_frame *frame) {
    const overlays *slides = context;
    const scene *picture = slides->tree->geometry.picture;
    FILE *out = slides->tree->latex.out;
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        if (frame->number > 0 && saddle_looks_differ(shown, frame->before + at)) {
            fprintf(out, "\\only<%zu-%zu>{", slides->since[at] + 1, frame->number);
            draw_node(slides->tree, frame->before + at);
            fputs("}\n", out);
            slides->since[at] = frame->number;
        }
        if (frame->number == picture->step_count) {
            fprintf(out, "\\only<%zu->{", slides->since[at] + 1);
            draw_node(slides->tree, shown);
            fputs("}\n", out);
        }
    }
}

static void write_slide_caption(void *context, const scene_frame *frame) {
    const tikz_tree *tree = context;
    fprintf(tree->latex.out, "\\only<%zu>{", frame->number + 1);
    write_caption(tree, frame);
    fputs("}%\n", tree->latex.out);
}

static void write_slides(tikz_tree *tree) {
    scene *picture = tree->geometry.picture;
    FILE *out = tree->latex.out;
    saddle_latex_group(&tree->latex, "\\begin{frame}[t]{",
                       saddle_summary_title(picture->trace).text, "}\n");
    overlays slides = {tree, saddle_xcalloc((slong)picture->nodes.count, sizeof *slides.since)};
    begin_picture(tree);
    saddle_scene_play(picture, draw_looks, &slides);
    free(slides.since);
    fputs(END_PICTURE "\\footnotesize\n", out);
    saddle_scene_play(picture, write_slide_caption, tree);
    fputs("\\end{frame}\n", out);
}

static void write_summary(const tikz_tree *tree) {
    const scene *picture = tree->geometry.picture;
    const latex_writer *latex = &tree->latex;
    saddle_latex_group(latex, "\\noindent ", saddle_summary_method(picture->trace).text, "\n");
    for (int player = 0;
         picture->shapes & 1U << SHAPE_PLAYER && player < picture->trace->tree->player_count;
         player++) {
        fprintf(latex->out, "%d is ", player + 1);
        saddle_latex_group(latex, "", saddle_mover_title(picture->trace, player).text, ".\n");
    }
    if (picture->has_windows)
        fputs("Beside each node is $[\\alpha, \\beta]$ on entry.\n", latex->out);
    saddle_latex_group(latex, "\\par\\noindent ", saddle_summary_result(picture->trace).text,
                       "\\par\n");
}

double saddle_scene_tikz(scene *picture, FILE *out) {
    tikz_tree tree = tikz_tree_of(picture, out);
    draw_picture(&tree);
    return tree.geometry.width * POINTS_PER_PIXEL;
}

void saddle_scene_latex(scene *picture, FILE *out) {
    const search_trace *trace = picture->trace;
    tikz_tree tree = tikz_tree_of(picture, out);
    saddle_latex_begin(&tree.latex, tree.geometry.width * POINTS_PER_PIXEL);
    if (trace->tree->title && !tree.latex.slides && !tree.latex.fragment)
        saddle_latex_group(&tree.latex, "\\section*{", saddle_summary_title(trace).text, "}\n");
    if (tree.latex.slides) {
        write_slides(&tree);
    } else if (trace->options.step) {
        saddle_scene_play(picture, draw_frame, &tree);
    } else {
        draw_picture(&tree);
        write_summary(&tree);
    }
    saddle_latex_end(&tree.latex);
}
