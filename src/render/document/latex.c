/* A document for LaTeX, with its tables as tabulars and its graphs in TikZ. */
#include "render/document/document.h"
#include <math.h>

static void write_cell(const grid *table, const grid_cell *cell, const latex_writer *latex) {
    FILE *out = latex->out;
    fputs(cell->struck ? "\\struck{" : cell->boxed ? "\\fbox{" : "", out);
    for (size_t i = 0; i < cell->count; i++) {
        const grid_piece *piece = table->pieces.items + cell->first + i;
        bool under = piece->marks & (MARK_BEST | MARK_LEAST);
        bool over = piece->marks & MARK_GREATEST;
        fprintf(out, "%s%s%s", i ? ", " : "", over ? "\\overlined{" : "",
                under ? "\\underline{" : "");
        saddle_latex_group(latex, "", piece->text, over && under ? "}}" : over || under ? "}" : "");
    }
    fputs(cell->struck || cell->boxed ? "}" : "", out);
}

static void write_row(const grid *table, size_t row, const latex_writer *latex) {
    FILE *out = latex->out;
    size_t end = table->columns - table->has_margins;
    bool ruled = row > 0 && row < table->rows - table->has_margins;
    if (row == (table->rows - table->has_margins) / 2)
        saddle_latex_group(latex, "\\textit{", table->row_player.text, "}");
    for (size_t column = 0; column < table->columns; column++) {
        bool plain = !ruled && column < end;
        fputs(plain ? " & \\multicolumn{1}{c}{" : " & ", out);
        write_cell(table, grid_at(table, row, column), latex);
        fputs(plain ? "}" : "", out);
    }
    fputs(" \\\\", out);
    if (ruled || row == 0)
        fprintf(out, " \\cline{3-%zu}", end + 1);
    putc('\n', out);
}

enum { LINE_POINTS = 12, ROW_POINTS = 18 };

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

static void write_grid(const grid *table, const latex_writer *latex) {
    FILE *out = latex->out;
    /* A box that is too wide cannot be scaled afterwards, so the type is set smaller. */
    static const double small_type_widens = 1.3;
    double scale = LATEX_LARGEST_BOX / grid_width(table) / small_type_widens;
    if (scale * small_type_widens < 1)
        fprintf(out, "\\fontsize{%.2f}{%.2f}\\selectfont\\tabcolsep=0.6em\\fboxsep=0.2em\n",
                10 * scale, LINE_POINTS * scale);
    size_t payoffs = table->columns - 1 - table->has_margins;
    fputs("\\def\\arraystretch{1.4}", out);
    fprintf(out, "\\begin{tabular}{rr|*{%zu}{c|}%s}\n\\multicolumn{2}{c}{} & \\multicolumn{%zu}{c}",
            payoffs, table->has_margins ? "c" : "", payoffs);
    saddle_latex_group(latex, "{\\textit{", table->column_player.text, "}} \\\\\n");
    for (size_t row = 0; row < table->rows; row++)
        write_row(table, row, latex);
    fputs("\\end{tabular}", out);
}

static void write_plot(const plot *graph, const latex_writer *latex) {
    FILE *out = latex->out;
    static const char *const styles[] = {"thin", "line width=2.2pt, blue!60!black",
                                         "very thick, dashed, red!60!black"};
    static const double label_centimetres = 0.4;
    double height = fmax(5.5, (double)plot_label_count(graph) * label_centimetres);
    fprintf(out, "\\begin{tikzpicture}[x=8cm, y=%.1fcm]\n\\draw (0,0) rectangle (1,1);\n", height);
    saddle_latex_group(latex, "\\node[right, yshift=-9mm] at (0,0) {\\textit{",
                       graph->titles[0].text, "}};\n");
    saddle_latex_group(latex, "\\node[right, yshift=5mm] at (0,1) {\\textit{",
                       graph->titles[1].text, "}};\n");
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < graph->ticks[axis].count; i++) {
            const plot_tick *tick = graph->ticks[axis].items + i;
            fprintf(out, "\\draw (%.4f,%.4f) -- ++(%s) node[%s]", axis ? 0 : tick->at,
                    axis ? tick->at : 0, axis ? "-1mm,0mm" : "0mm,-1mm", axis ? "left" : "below");
            saddle_latex_group(latex, " {", tick->label.text, "};\n");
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
        saddle_latex_group(latex, " {", line->label.text, "};\n");
    }
    for (size_t i = 0; i < graph->dots.count; i++)
        fprintf(out, "\\draw[very thick, fill=white] (%.4f,%.4f) circle (3pt);\n",
                graph->dots.items[i].x, graph->dots.items[i].y);
    fputs("\\end{tikzpicture}", out);
    free(heights);
}

static void write_block(const block *part, const latex_writer *latex) {
    FILE *out = latex->out;
    if (part->table || part->graph) {
        fputs("\\fitted{", out);
        part->table ? write_grid(part->table, latex) : write_plot(part->graph, latex);
        fputs("}\n", out);
    } else if (part->kind == BLOCK_FIGURE) {
        fputs(part->text.items, out);
    } else if (part->lead) {
        saddle_latex_group(latex, "{\\leftskip=2em\\noindent\\hskip-1em\\relax ", part->lead,
                           *part->lead ? "\\quad " : "");
        saddle_latex_group(latex, "", part->text.items, "\\par}\n");
    } else if (part->kind == BLOCK_HEADING) {
        saddle_latex_group(latex, "\\par\\medbreak\\noindent\\textbf{", part->text.items,
                           "}\\par\\nobreak\\smallskip\n");
    } else {
        saddle_latex_group(latex, part->gap_before ? "\\smallskip\\noindent " : "\\noindent ",
                           part->text.items, "\\par\n");
    }
}

static void write_pages(const document *page, const latex_writer *latex) {
    for (size_t i = 0; i < page->blocks.count; i++) {
        const block *part = page->blocks.items + i;
        bool is_new_page = part->kind == BLOCK_NEW_PAGE;
        fputs(is_new_page ? "\\clearpage\n" : "", latex->out);
        if ((i == 0 || is_new_page) && *page->title.text)
            saddle_latex_group(latex, "\\noindent{\\large\\bfseries ", page->title.text,
                               "\\par}\\nobreak\\medskip\n");
        if (!is_new_page)
            write_block(part, latex);
    }
}

/* What share of a slide the block takes. */
static double slide_share(const block *part) {
    enum { SLIDE_WIDTH = 400, SLIDE_HEIGHT = 190 };
    const double tallest = 0.75;
    if (part->graph)
        return tallest;
    if (part->table)
        return fmin(tallest, ROW_POINTS * (double)(part->table->rows + 1) / SLIDE_HEIGHT);
    return ceil(saddle_latex_width(part->text.items, SIZE_MAX) / SLIDE_WIDTH) * LINE_POINTS /
           SLIDE_HEIGHT;
}

/* A frame for each heading, or for as much as fits, in which the blocks appear one by one. A
 * small table stands again at the top of each frame that has none, to point at. */
static void write_slides(const document *page, const latex_writer *latex) {
    const char *heading = page->title.text;
    const block *first_table = NULL;
    double used = 0;
    for (size_t i = 0; i < page->blocks.count; i++) {
        const block *part = page->blocks.items + i;
        bool is_heading = part->kind == BLOCK_HEADING;
        if (used > 0 && (is_heading || used + slide_share(part) > 1)) {
            fputs("\\end{frame}\n", latex->out);
            used = 0;
        }
        heading = is_heading ? part->text.items : heading;
        if (is_heading)
            continue;
        if (used > 0)
            fputs("\\pause\n", latex->out);
        else
            saddle_latex_group(latex, "\\begin{frame}[t]{", heading, "}\\small\n");
        bool is_picture_near =
            part->kind >= BLOCK_GRID || (i + 1 < page->blocks.count && part[1].kind >= BLOCK_GRID);
        if (used == 0 && first_table && slide_share(first_table) < 0.6 && !is_picture_near) {
            write_block(first_table, latex);
            used = slide_share(first_table);
        }
        first_table = first_table || !part->table ? first_table : part;
        write_block(part, latex);
        used += slide_share(part);
    }
    fputs(used > 0 ? "\\end{frame}\n" : "", latex->out);
}

void saddle_document_latex(const document *page, const latex_writer *latex) {
    double widest = page->widest_figure;
    for (size_t i = 0; i < page->blocks.count; i++)
        if (page->blocks.items[i].table)
            widest = fmax(widest, grid_width(page->blocks.items[i].table));
    saddle_latex_begin(latex, widest);
    fputs("\\def\\overlined#1{$\\overline{\\mbox{#1}}$}\n"
          "\\def\\struck#1{{\\color{black!50}\\sbox0{#1}\\rlap{\\rule[0.5ex]{\\wd0}{0.4pt}}#1}}\n"
          "\\fboxsep=2pt\n",
          latex->out);
    (latex->slides ? write_slides : write_pages)(page, latex);
    saddle_latex_end(latex);
}
