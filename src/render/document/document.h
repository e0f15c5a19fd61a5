/* Sentences, tables and graphs, to be written in any format. */
#ifndef SADDLE_RENDER_DOCUMENT_DOCUMENT_H
#define SADDLE_RENDER_DOCUMENT_DOCUMENT_H

#include "exact/xalloc.h"
#include "render/markup/latex.h"
#include "text/phrase.h"

/* Marks for a best response. In a zero-sum table one number stands for both players, and is marked
 * as the least in its row or the greatest in its column. */
enum { MARK_BEST = 1, MARK_LEAST = 2, MARK_GREATEST = 4 };

typedef struct grid_piece {
    char *text;
    unsigned marks;
} grid_piece;

/* A run of the grid's pieces, such as the payoffs of each player, with commas between them. */
typedef struct grid_cell {
    size_t first, count;
    bool is_label, boxed, struck;
} grid_cell;

/* The first row and column hold labels, and margins follow the payoffs. */
typedef struct grid {
    size_t columns, rows;
    bool has_margins;
    phrase row_player, column_player;
    ARRAY(grid_cell) cells;
    ARRAY(grid_piece) pieces;
} grid;

typedef enum stroke_style { STROKE_THIN, STROKE_BOLD, STROKE_DASHED } stroke_style;

/* In a graph, both coordinates run from 0 to 1. A label stands to the right of its line's end. */
typedef struct plot_point {
    double x, y;
} plot_point;

typedef struct plot_stroke {
    plot_point from, to;
    stroke_style style;
    phrase label;
} plot_stroke;

typedef struct plot_tick {
    double at;
    phrase label;
} plot_tick;

typedef struct plot {
    phrase titles[2]; /* of x and y */
    ARRAY(plot_tick) ticks[2];
    ARRAY(plot_stroke) strokes;
    ARRAY(plot_point) dots;
} plot;

typedef enum block_kind {
    BLOCK_HEADING,
    BLOCK_TEXT,
    BLOCK_ITEM, /* of a description list: `lead` is the term, and `text` its description */
    BLOCK_GRID,
    BLOCK_PLOT,
    BLOCK_FIGURE,   /* `text` is in the document's format already; not for SVG */
    BLOCK_NEW_PAGE, /* with the title again */
} block_kind;

typedef struct block {
    block_kind kind;
    bool gap_before;
    ARRAY(char) text;
    char *lead;
    grid *table;
    plot *graph;
} block;

/* A zeroed one is empty. Users' labels must pass through text/phrase.h. */
typedef struct document {
    phrase title;
    ARRAY(block) blocks;
    bool for_terminal; /* so a key speaks of signs such as * and #, and not of lines */
    bool wants_gap;
    double widest_figure; /* in points, for LaTeX */
} document;

void saddle_document_release(document *page);

/* Each of these begins a block; saddle_say begins a paragraph. */
void saddle_document_heading(document *page, const char *text);
void saddle_say(document *page, const char *format, ...) SADDLE_PRINTF(2);
void saddle_document_item(document *page, phrase lead);
grid *saddle_document_grid(document *page, size_t columns);
plot *saddle_document_plot(document *page);
void saddle_document_figure(document *page, const char *markup);
void saddle_document_new_page(document *page);

/* Appends to the last block. */
void saddle_add(document *page, const char *format, ...) SADDLE_PRINTF(2);

/* NULL for none. */
static inline void document_title(document *page, const char *title) {
    page->title = saddle_phrase_clipped(title ? title : "", 2 * PAGE_COLUMNS);
}

/* Leaves a blank line before the next block. */
static inline void document_gap(document *page) {
    page->wants_gap = true;
}

void saddle_grid_begin_cell(grid *table, grid_cell style);
void saddle_grid_add_piece(grid *table, const char *text, unsigned marks);

static inline const grid_cell *grid_at(const grid *table, size_t row, size_t column) {
    return table->cells.items + row * table->columns + column;
}

static inline size_t plot_label_count(const plot *graph) {
    size_t count = 0;
    for (size_t i = 0; i < graph->strokes.count; i++)
        count += *graph->strokes.items[i].label.text != '\0';
    return count;
}

/* A height for each stroke's label, with no two nearer than `gap`. The caller frees them. */
double *saddle_plot_label_heights(const plot *graph, double gap);

/* Each is in the file that is named for its format. */
void saddle_document_text(const document *page, FILE *out);
void saddle_document_svg(const document *page, FILE *out);
void saddle_document_html(const document *page, FILE *out);
void saddle_document_latex(const document *page, const latex_writer *latex);

/* Writes it in the options' format, which is one of those, and releases it. */
static inline void document_finish_with(document *page, const saddle_explain_options *options,
                                        FILE *out) {
    latex_writer latex = latex_writer_for(options, out);
    if (is_latex(options->format))
        saddle_document_latex(page, &latex);
    else
        (options->format == SADDLE_FORMAT_SVG    ? saddle_document_svg
         : options->format == SADDLE_FORMAT_HTML ? saddle_document_html
                                                 : saddle_document_text)(page, out);
    saddle_document_release(page);
}

static inline void document_finish(document *page, saddle_format format, FILE *out) {
    document_finish_with(page, &(saddle_explain_options){.format = format}, out);
}

/* A picture of the graph alone. */
void saddle_plot_svg(const plot *graph, FILE *out);

#endif
