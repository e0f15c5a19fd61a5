/* A tree as a LaTeX document. The forest package lays it out, in a form that is easy to edit. One
 * that would overflow TeX's lengths is laid out here instead, and scaled to fit. */
#include "render/markup/latex.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"
#include <math.h>

static const char preamble[] =
    "\\usepackage{forest}\n"
    "\\newcommand\\maxnode{\\tikz[baseline=2pt]\\draw (0,0) -- (14pt,0) -- (7pt,12pt) -- cycle;}\n"
    "\\newcommand\\minnode{\\tikz[baseline=2pt]\\draw[fill=black!20] (7pt,0) -- (14pt,12pt) -- "
    "(0,12pt) -- cycle;}\n"
    "\\newcommand\\chancenode{\\tikz[baseline=-3pt]\\draw (0,0) circle (6pt);}\n"
    "\\newcommand\\playernode{\\tikz[baseline=-3pt]\\draw (-6pt,0) -- (0,6pt) -- (6pt,0) -- "
    "(0,-6pt) -- cycle;}\n"
    "% forest loses a TikZ node inside one of its own, so the frame is drawn beside the text.\n"
    "\\newsavebox\\payoff\n"
    "\\newcommand\\leaf[2][solid]{\\sbox\\payoff{\\strut\\ #2\\ }%\n"
    "  \\rlap{\\tikz[baseline=0pt]\\draw[#1] (0,-4pt) rectangle (\\wd\\payoff,10pt);}"
    "\\usebox\\payoff}\n"
    "\\newcommand\\answer{\\rule[-2pt]{2em}{0.4pt}}\n"
    "\\newcommand\\lines[2][c]{\\begin{tabular}[b]{@{}#1@{}}#2\\end{tabular}}\n"
    "% A name, a shape and a value, with the shape in the middle.\n"
    "\\newlength\\side\n"
    "\\newlength\\otherside\n"
    "\\newcommand\\inner[3]{\\settowidth\\side{#1}\\settowidth\\otherside{#3}%\n"
    "  \\ifdim\\otherside>\\side\\setlength\\side\\otherside\\fi\n"
    "  \\makebox[\\side][r]{#1}\\,#2\\,\\makebox[\\side][l]{#3}}\n"
    "\\forestset{\n"
    "  best/.style={edge={line width=2.2pt, blue!60!black}},\n"
    "  chosen/.style={edge={line width=1.3pt}},\n"
    "  tied/.style={edge={line width=1.3pt, dotted}},\n"
    "  skipped/.style={edge={dashed, black!55}, black!55},\n"
    "  cut/.style={skipped, edge label={node[pos=0.65, red!70!black] {\\Large$\\times$}}},\n"
    "}\n"
    "\\tikzset{\n"
    "  best/.style={line width=2.2pt, blue!60!black},\n"
    "  chosen/.style={line width=1.3pt},\n"
    "  tied/.style={chosen, dotted},\n"
    "  skipped/.style={dashed, black!55},\n"
    "  cut/.style={skipped},\n"
    "}\n"
    "\\begin{document}\n"
    "\\begin{sheet}%\n"
    "\\begin{tabular}{c}\n";

static const char *const shapes[] = {
    [SHAPE_MAX] = "\\maxnode",       [SHAPE_MIN] = "\\minnode", [SHAPE_CHANCE] = "\\chancenode",
    [SHAPE_PLAYER] = "\\playernode", [SHAPE_LEAF] = "\\leaf",   [SHAPE_ESTIMATE] = "\\leaf[dashed]",
};
static const char *const edge_styles[] = {
    [EDGE_PLAIN] = "",      [EDGE_ON_LINE] = ", best", [EDGE_CHOSEN] = ", chosen",
    [EDGE_TIED] = ", tied", [EDGE_CUT] = ", cut",      [EDGE_SKIPPED] = ", skipped",
};

/* Rows of a tabular, each in the given font. */
static void write_rows(FILE *out, const char *text, const char *font) {
    FOR_LINES (line, text, LABEL_COLUMNS) {
        fprintf(out, "{%s", font);
        saddle_escape_latex(out, line.start, line.length);
        fputs("}\\\\", out);
    }
}

static void write_inner_node(const scene *picture, const scene_node *shown, FILE *out) {
    if (shown->shape == SHAPE_PLAYER)
        write_rows(out, saddle_mover_title(picture->trace, shown->mover).text, "\\scshape ");
    fputs("\\inner{\\lines[r]{", out);
    write_rows(out, shown->name.text, "");
    fprintf(out, "}}{%s}{%s", shapes[shown->shape],
            is_bound(shown->value.text) ? "" : "\\bfseries ");
    saddle_escape_latex(out, shown->value.text, SIZE_MAX);
    fprintf(out, "%s}%s", picture->trace->options.blank ? "\\answer" : "",
            shown->folded ? "\\\\$\\cdots$" : "");
}

static void write_content(const scene *picture, const scene_node *shown, FILE *out) {
    fputs("{\\lines{", out);
    write_rows(out, shown->move.text, "\\itshape ");
    if (*shown->board) {
        fputs("\\renewcommand\\arraystretch{0.6}\\ttfamily\\lines{", out);
        write_rows(out, shown->board, "");
        fputs("}\\\\", out);
    }
    if (scene_is_leaf(shown)) {
        write_rows(out, shown->name.text, "");
        fputs(shapes[shown->shape], out);
        saddle_latex_group(out, "{", shown->value.text, "}");
    } else {
        write_inner_node(picture, shown, out);
    }
    fputs("}}", out);
}

static void write_node(const scene *picture, size_t at, FILE *out) {
    const scene_node *shown = picture->nodes.items + at;
    int indent = 2 * (int)shown->level;
    fprintf(out, "%*s[", indent, "");
    write_content(picture, shown, out);
    fprintf(out, "%s%s", edge_styles[shown->edge], shown->end > at + 1 ? "\n" : "");
    FOR_SCENE_CHILDREN (picture, at, child)
        write_node(picture, child, out);
    fprintf(out, "%*s]\n", shown->end > at + 1 ? indent : 0, "");
}

/* In points. */
typedef struct box {
    double width, height;
} box;

enum { ROW_POINTS = 12, SHAPE_POINTS = 20, SIBLING_GAP = 6, LEVEL_GAP = 36 };

static box stack_rows(box above, const char *text) {
    FOR_LINES (line, text, LABEL_COLUMNS) {
        above.width = fmax(above.width, saddle_latex_width(line.start, line.length));
        above.height += ROW_POINTS;
    }
    return above;
}

static box measure(const scene *picture, const scene_node *shown) {
    box whole = stack_rows(stack_rows((box){0}, shown->move.text), shown->board);
    if (shown->shape == SHAPE_PLAYER)
        whole = stack_rows(whole, saddle_mover_title(picture->trace, shown->mover).text);
    box name = stack_rows((box){0}, shown->name.text);
    double value = saddle_latex_width(shown->value.text, SIZE_MAX);
    double widest = scene_is_leaf(shown)
                        ? fmax(name.width, value + SHAPE_POINTS / 2.0)
                        : 2 * fmax(name.width, fmax(value, SHAPE_POINTS)) + SHAPE_POINTS;
    return (box){fmax(whole.width, widest),
                 whole.height + name.height + SHAPE_POINTS + (shown->folded ? ROW_POINTS : 0)};
}

typedef struct layout {
    double width;
    double tops[SCENE_MAX_DEPTH + 2]; /* of each level, and then the whole height */
} layout;

static void lay_out(scene *picture, layout *placed) {
    *placed = (layout){0};
    for (size_t at = 0; at < picture->nodes.count; at++) {
        scene_node *shown = picture->nodes.items + at;
        box size = measure(picture, shown);
        shown->left = shown->right = size.width / 2;
        placed->tops[shown->level + 1] = fmax(placed->tops[shown->level + 1], size.height);
    }
    placed->width = saddle_scene_lay_out(picture, SIBLING_GAP);
    /* Edges that fan out far need more height to be told apart. */
    double gap = fmax(LEVEL_GAP, placed->width / 20 / (picture->depth + 1));
    for (uint32_t level = 1; level <= picture->depth + 1; level++)
        placed->tops[level] += placed->tops[level - 1] + gap;
}

static void write_placed(const scene *picture, const layout *placed, FILE *out) {
    double scale =
        fmin(1, LATEX_LARGEST_SHEET / fmax(placed->width, placed->tops[picture->depth + 1]));
    fprintf(out,
            "\\begin{tikzpicture}[every node/.style={anchor=north, inner sep=1pt, scale=%.4f}]\n",
            scale);
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        fprintf(out, "\\node[%s] (n%zu) at (%.1fpt,%.1fpt) ",
                scene_is_skipped(shown) ? "black!55" : "", at, shown->x * scale,
                -placed->tops[shown->level] * scale);
        write_content(picture, shown, out);
        fputs(";\n", out);
        if (at > 0)
            fprintf(out, "\\draw[%s] (n%zu.south) -- (n%zu.north)%s;\n",
                    edge_styles[shown->edge] + strspn(edge_styles[shown->edge], ", "),
                    shown->parent, at,
                    shown->edge == EDGE_CUT
                        ? " node[pos=0.65, anchor=center, red!70!black] {\\Large$\\times$}"
                        : "");
    }
    fputs("\\end{tikzpicture}", out);
}

void saddle_scene_latex(scene *picture, FILE *out) {
    enum { FOREST_MOST_POINTS = 5000, FOREST_MOST_NODES = 400 };
    const search_trace *trace = picture->trace;
    layout placed;
    lay_out(picture, &placed);
    saddle_latex_begin(out);
    fputs(preamble, out);
    if (fmax(placed.width, placed.tops[picture->depth + 1]) > FOREST_MOST_POINTS ||
        picture->nodes.count > FOREST_MOST_NODES) {
        write_placed(picture, &placed, out);
    } else {
        fputs("\\begin{forest}\nfor tree={parent anchor=south, child anchor=north, inner sep=1pt, "
              "s sep=6pt, l sep=24pt}\n",
              out);
        write_node(picture, 0, out);
        fputs("\\end{forest}", out);
    }
    fputs("\\\\[8pt]\n\\parbox{11cm}{\\raggedright\\small ", out);
    if (trace->tree->title)
        saddle_latex_group(out, "\\textbf{", saddle_summary_title(trace).text, "}\\par\n");
    saddle_latex_group(out, "", saddle_summary_method(trace).text, "\\par\n");
    saddle_latex_group(out, "", saddle_summary_result(trace).text, "}\n");
    fputs("\\end{tabular}%\n\\end{sheet}\n\\end{document}\n", out);
}
