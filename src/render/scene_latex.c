/* A tree as a LaTeX document, for the forest package to lay out. */
#include "render/escape.h"
#include "render/lesson_formats.h"
#include "render/steps.h"
#include "render/summary.h"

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
    "\\begin{document}\n"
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
    while (*text) {
        const char *line = text;
        size_t length = saddle_take_line(&text, LABEL_COLUMNS);
        fprintf(out, "{%s", font);
        saddle_escape_latex(out, line, length);
        fputs("}\\\\", out);
    }
}

static void write_inner_node(const scene *picture, const scene_node *shown, FILE *out) {
    if (shown->shape == SHAPE_PLAYER)
        write_rows(out, saddle_mover_title(picture->taught, shown->mover).text, "\\scshape ");
    fputs("\\inner{\\lines[r]{", out);
    write_rows(out, shown->name.text, "");
    fprintf(out, "}}{%s}{%s", shapes[shown->shape],
            is_bound(shown->value.text) ? "" : "\\bfseries ");
    saddle_escape_latex(out, shown->value.text, WHOLE_TEXT);
    fprintf(out, "%s}%s", picture->taught->options.blank ? "\\answer" : "",
            shown->folded ? "\\\\$\\cdots$" : "");
}

static void write_node(const scene *picture, size_t at, FILE *out) {
    const scene_node *shown = picture->nodes.items + at;
    int indent = 2 * (int)shown->level;
    fprintf(out, "%*s[{\\lines{", indent, "");
    write_rows(out, shown->move.text, "\\itshape ");
    if (*shown->board) {
        fputs("\\renewcommand\\arraystretch{0.6}\\ttfamily\\lines{", out);
        write_rows(out, shown->board, "");
        fputs("}\\\\", out);
    }
    if (scene_is_end(shown)) {
        write_rows(out, shown->name.text, "");
        fprintf(out, "%s{", shapes[shown->shape]);
        saddle_escape_latex(out, shown->value.text, WHOLE_TEXT);
        putc('}', out);
    } else {
        write_inner_node(picture, shown, out);
    }
    fprintf(out, "}}%s%s", edge_styles[shown->edge], shown->end > at + 1 ? "\n" : "");
    FOR_SCENE_CHILDREN (picture, at, child)
        write_node(picture, child, out);
    fprintf(out, "%*s]\n", shown->end > at + 1 ? indent : 0, "");
}

void saddle_scene_latex(const scene *picture, FILE *out) {
    const lesson *taught = picture->taught;
    saddle_latex_begin(out);
    fputs(preamble, out);
    fputs("\\begin{forest}\nfor tree={parent anchor=south, child anchor=north, inner sep=1pt, "
          "s sep=6pt, l sep=24pt}\n",
          out);
    write_node(picture, 0, out);
    fputs("\\end{forest}\\\\[8pt]\n\\parbox{11cm}{\\raggedright\\small ", out);
    if (taught->tree->title) {
        fputs("\\textbf{", out);
        saddle_escape_latex(out, saddle_summary_title(taught).text, WHOLE_TEXT);
        fputs("}\\par\n", out);
    }
    saddle_escape_latex(out, saddle_summary_method(taught).text, WHOLE_TEXT);
    fputs("\\par\n", out);
    saddle_escape_latex(out, saddle_summary_result(taught).text, WHOLE_TEXT);
    fputs("}\n\\end{tabular}\n\\end{document}\n", out);
}
