/* A document for LaTeX, with its tables as tabulars and its graphs in TikZ. */
#include "render/markup/latex.h"
#include "render/document/document.h"
#include <math.h>

/* TeX reads a line at a time, into a buffer of fixed size, so long text is broken. */
static void write_wrapped(FILE *out, const char *before, const char *text, const char *after) {
    enum { LONGEST_LINE = 500 };
    fputs(before, out);
    while (*text) {
        size_t length = 0;
        while (text[length] && length < LONGEST_LINE)
            length += character_length(text + length);
        saddle_escape_latex(out, text, length);
        text += length;
        fputs(*text ? "%\n{}" : "", out);
    }
    fputs(after, out);
}

static void write_cell(const grid *table, const grid_cell *cell, FILE *out) {
    fputs(cell->struck ? "\\struck{" : cell->boxed ? "\\fbox{" : "", out);
    for (size_t i = 0; i < cell->count; i++) {
        const grid_piece *piece = table->pieces.items + cell->first + i;
        bool under = piece->marks & (MARK_BEST | MARK_LEAST);
        bool over = piece->marks & MARK_GREATEST;
        bool negative = !cell->is_label && *piece->text == '-';
        fprintf(out, "%s%s%s%s", i ? ", " : "", over ? "\\overlined{" : "",
                under ? "\\underline{" : "", negative ? "$-$" : "");
        write_wrapped(out, "", piece->text + negative,
                      over && under   ? "}}"
                      : over || under ? "}"
                                      : "");
    }
    fputs(cell->struck || cell->boxed ? "}" : "", out);
}

static void write_row(const grid *table, size_t row, FILE *out) {
    size_t end = table->columns - table->has_margins;
    bool ruled = row > 0 && row < table->rows - table->has_margins;
    if (row == (table->rows - table->has_margins) / 2)
        write_wrapped(out, "\\textit{", table->row_player.text, "}");
    for (size_t column = 0; column < table->columns; column++) {
        bool plain = !ruled && column < end;
        fputs(plain ? " & \\multicolumn{1}{c}{" : " & ", out);
        write_cell(table, grid_at(table, row, column), out);
        fputs(plain ? "}" : "", out);
    }
    fputs(" \\\\", out);
    if (ruled || row == 0)
        fprintf(out, " \\cline{3-%zu}", end + 1);
    putc('\n', out);
}

enum { LINE_POINTS = 12, ROW_POINTS = 18, PROSE_POINTS = 425 };

static double grid_width(const grid *table) {
    enum { PADDING = 18, COMMA = 7 };
    double width = saddle_latex_width(table->row_player.text, SIZE_MAX) + PADDING;
    for (size_t column = 0; column < table->columns; column++) {
        double widest = 0;
        for (size_t row = 0; row < table->rows; row++) {
            const grid_cell *cell = grid_at(table, row, column);
            double points = PADDING;
            for (size_t i = 0; i < cell->count; i++)
                points +=
                    COMMA + saddle_latex_width(table->pieces.items[cell->first + i].text, SIZE_MAX);
            widest = fmax(widest, points);
        }
        width += widest;
    }
    return width;
}

static void write_grid(const grid *table, FILE *out) {
    /* A box that is too wide cannot be scaled afterwards, so the type is set smaller. */
    static const double small_type_widens = 1.3;
    double scale = LATEX_LARGEST_SHEET / grid_width(table) / small_type_widens;
    if (scale * small_type_widens < 1)
        fprintf(out, "\\fontsize{%.2f}{%.2f}\\selectfont\\tabcolsep=0.6em\\fboxsep=0.2em\n",
                10 * scale, LINE_POINTS * scale);
    size_t payoffs = table->columns - 1 - table->has_margins;
    fprintf(out, "\\begin{tabular}{rr|*{%zu}{c|}%s}\n\\multicolumn{2}{c}{} & \\multicolumn{%zu}{c}",
            payoffs, table->has_margins ? "c" : "", payoffs);
    write_wrapped(out, "{\\textit{", table->column_player.text, "}} \\\\\n");
    for (size_t row = 0; row < table->rows; row++)
        write_row(table, row, out);
    fputs("\\end{tabular}", out);
}

static void write_plot(const plot *graph, FILE *out) {
    static const char *const styles[] = {"thin", "line width=2.2pt, blue!60!black",
                                         "very thick, dashed, red!60!black"};
    static const double label_centimetres = 0.4;
    double height = fmax(5.5, (double)plot_label_count(graph) * label_centimetres);
    fprintf(out, "\\begin{tikzpicture}[x=8cm, y=%.1fcm]\n\\draw (0,0) rectangle (1,1);\n", height);
    write_wrapped(out, "\\node[right, yshift=-9mm] at (0,0) {\\textit{", graph->titles[0].text,
                  "}};\n");
    write_wrapped(out, "\\node[right, yshift=5mm] at (0,1) {\\textit{", graph->titles[1].text,
                  "}};\n");
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < graph->ticks[axis].count; i++) {
            const plot_tick *tick = graph->ticks[axis].items + i;
            fprintf(out, "\\draw (%.4f,%.4f) -- ++(%s) node[%s]", axis ? 0 : tick->at,
                    axis ? tick->at : 0, axis ? "-1mm,0mm" : "0mm,-1mm", axis ? "left" : "below");
            write_wrapped(out, " {", tick->label.text, "};\n");
        }
    }
    double *heights = saddle_plot_label_heights(graph, label_centimetres / height);
    for (size_t i = 0; i < graph->strokes.count; i++) {
        const plot_stroke *line = graph->strokes.items + i;
        fprintf(out, "\\draw[%s] (%.4f,%.4f) -- (%.4f,%.4f);\n", styles[line->style], line->from.x,
                line->from.y, line->to.x, line->to.y);
        if (!*line->label.text)
            continue;
        fprintf(out, "\\draw[black!40] (%.4f,%.4f) -- (1.04,%.4f) node[right, black]", line->to.x,
                line->to.y, heights[i]);
        write_wrapped(out, " {", line->label.text, "};\n");
    }
    for (size_t i = 0; i < graph->dots.count; i++)
        fprintf(out, "\\draw[very thick, fill=white] (%.4f,%.4f) circle (3pt);\n",
                graph->dots.items[i].x, graph->dots.items[i].y);
    fputs("\\end{tikzpicture}", out);
    free(heights);
}

#define SHEET_BEGINS "\\begin{sheet}\\vbox{\n"
#define SHEET_ENDS "}\\end{sheet}\n"

static void write_block(const block *part, FILE *out) {
    if (part->table) {
        write_grid(part->table, out);
    } else if (part->graph) {
        write_plot(part->graph, out);
    } else if (part->lead) {
        write_wrapped(out, "\\prose{\\leftskip=1em ", part->lead, *part->lead ? "\\quad " : "");
        write_wrapped(out, "", part->text.items, "}");
    } else {
        write_wrapped(out, part->kind == BLOCK_HEADING ? "\\prose{\\bfseries " : "\\prose{",
                      part->text.items, "}");
    }
}

static double block_height(const block *part) {
    enum { GAP = 8, PLOT_POINTS = 240 };
    if (part->table)
        return GAP + ROW_POINTS * (double)(part->table->rows + 1);
    if (part->graph)
        return PLOT_POINTS + LINE_POINTS * (double)plot_label_count(part->graph);
    double width = part->text.items ? saddle_latex_width(part->text.items, SIZE_MAX) : 0;
    return GAP + LINE_POINTS * ceil(1.5 * width / PROSE_POINTS);
}

void saddle_document_latex(const document *page, FILE *out) {
    saddle_latex_begin(out);
    fputs("\\usepackage{tikz}\n"
          "\\newcommand\\prose[1]{\\parbox[t]{15cm}{\\raggedright\\strut #1\\strut}}\n"
          "\\newcommand\\overlined[1]{$\\overline{\\mbox{#1}}$}\n"
          "\\newcommand\\struck[1]{{\\color{black!50}\\sbox0{#1}\\rlap{\\rule[0.5ex]{\\wd0}{0.4pt}}"
          "#1}}\n"
          "\\renewcommand\\arraystretch{1.4}\n\\setlength\\fboxsep{2pt}\n"
          "\\begin{document}\n" SHEET_BEGINS,
          out);
    if (*page->title.text)
        write_wrapped(out, "\\hbox{\\prose{\\large\\bfseries ", page->title.text, "}}\n");
    double height = 0;
    for (size_t i = 0; i < page->blocks.count; i++) {
        double more = block_height(page->blocks.items + i);
        /* Best at a gap, which keeps a table with its heading. */
        if (height > 0 &&
            height + more > LATEX_LARGEST_SHEET * (page->blocks.items[i].gap_before ? 0.8 : 1)) {
            fputs(SHEET_ENDS SHEET_BEGINS, out);
            height = 0;
        }
        height += more;
        fputs(page->blocks.items[i].gap_before ? "\\vskip 8pt\n\\hbox{" : "\\hbox{", out);
        write_block(page->blocks.items + i, out);
        fputs("}\n", out);
    }
    fputs(SHEET_ENDS "\\end{document}\n", out);
}
