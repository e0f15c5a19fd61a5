/* A document as one SVG picture. It is laid out twice: first with no stream, to measure it. */
#include "render/markup/svg.h"
#include "render/document/document.h"
#include <math.h>

enum { TEXT_COLUMNS = 84, LINE = 18, ROW = 30, PADDING = 14, COMMA = 9, BASELINE = 19 };
enum { PLOT_WIDTH = 360, PLOT_HEIGHT = 260, PLOT_TOP = 28, PLOT_BOTTOM = 44, LABEL_GAP = 14 };

typedef struct pen {
    FILE *out;
    double y, width;
} pen;

static double width_of(const char *text) {
    return saddle_svg_width(text, SIZE_MAX, SVG_FONT);
}

static void put_text(pen *at, const char *text, const char *class, double x, double y) {
    if (at->out && *text)
        saddle_svg_text(at->out, text, class, x, y);
}

static void put_line(const pen *at, const char *class, plot_point from, plot_point to) {
    if (at->out)
        fprintf(at->out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n", class, from.x, from.y,
                to.x, to.y);
}

static void put_box(const pen *at, const char *class, plot_point corner, double width,
                    double height) {
    if (at->out)
        fprintf(at->out,
                "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
                class, corner.x, corner.y, width, height);
}

static void put_paragraph(pen *at, const char *text, const char *class, double x, double font) {
    FOR_LINES (line, text, TEXT_COLUMNS) {
        at->y += LINE;
        if (at->out && line.length > 0)
            saddle_svg_line(at->out, line.start, line.length, class, x, at->y - 4);
        at->width = fmax(at->width, x + saddle_svg_width(line.start, line.length, font));
    }
}

static double cell_width(const grid *table, const grid_cell *cell) {
    double width = 0;
    for (size_t i = 0; i < cell->count; i++)
        width += width_of(table->pieces.items[cell->first + i].text) + (i ? COMMA : 0);
    return width;
}

static void put_cell(pen *at, const grid *table, const grid_cell *cell, plot_point corner,
                     double room) {
    double x = corner.x + (room - cell_width(table, cell)) / 2;
    double base = corner.y + BASELINE;
    if (cell->boxed)
        put_box(at, "boxed", (plot_point){corner.x + 3, corner.y + 3}, room - 6, ROW - 6);
    if (cell->struck && cell->count > 0)
        put_line(at, "strike", (plot_point){x - 3, base - 4},
                 (plot_point){x + cell_width(table, cell) + 3, base - 4});
    for (size_t i = 0; i < cell->count; i++) {
        const grid_piece *piece = table->pieces.items + cell->first + i;
        double width = width_of(piece->text);
        put_text(at, i ? "," : "", cell->struck ? "struck" : "plain", x - COMMA, base);
        put_text(at, piece->text,
                 cell->struck   ? "centred struck"
                 : piece->marks ? "centred value"
                                : "centred",
                 x + width / 2, base);
        if (piece->marks & (MARK_BEST | MARK_LEAST))
            put_line(at, "mark", (plot_point){x, base + 3}, (plot_point){x + width, base + 3});
        if (piece->marks & MARK_GREATEST)
            put_line(at, "mark", (plot_point){x, base - 13}, (plot_point){x + width, base - 13});
        x += width + COMMA;
    }
}

static void put_grid(pen *at, const grid *table) {
    double *edges = saddle_xcalloc((slong)table->columns + 1, sizeof *edges);
    edges[0] = SVG_MARGIN + width_of(table->row_player.text);
    for (size_t column = 0; column < table->columns; column++) {
        double widest = PADDING;
        for (size_t row = 0; row < table->rows; row++)
            widest = fmax(widest, cell_width(table, grid_at(table, row, column)));
        edges[column + 1] = edges[column] + widest + 2 * PADDING;
    }
    size_t rows = table->rows - table->has_margins;
    size_t columns = table->columns - table->has_margins;
    double middle = (edges[1] + edges[columns]) / 2;
    at->y += LINE;
    put_text(at, table->column_player.text, "centred chooser", middle, at->y - 2);
    put_text(at, table->row_player.text, "chooser", SVG_MARGIN,
             at->y + (double)rows * ROW / 2 + BASELINE);
    for (size_t row = 0; row < table->rows; row++, at->y += ROW) {
        for (size_t column = 0; column < table->columns; column++) {
            plot_point corner = {edges[column], at->y};
            double room = edges[column + 1] - edges[column];
            if (row > 0 && column > 0 && row < rows && column < columns)
                put_box(at, "cell", corner, room, ROW);
            put_cell(at, table, grid_at(table, row, column), corner, room);
        }
    }
    at->width = fmax(at->width,
                     fmax(edges[table->columns], middle + width_of(table->column_player.text) / 2));
    free(edges);
}

typedef struct frame {
    double left, bottom, height;
} frame;

static plot_point placed(frame in, plot_point point) {
    return (plot_point){in.left + point.x * PLOT_WIDTH, in.bottom - point.y * in.height};
}

static void put_axes(pen *at, const plot *graph, frame in) {
    put_text(at, graph->titles[1].text, "chooser", SVG_MARGIN, at->y + LINE - 4);
    put_box(at, "cell", placed(in, (plot_point){0, 1}), PLOT_WIDTH, in.height);
    for (size_t i = 0; i < graph->ticks[0].count; i++) {
        plot_point foot = placed(in, (plot_point){graph->ticks[0].items[i].at, 0});
        put_line(at, "ink", foot, (plot_point){foot.x, foot.y + 5});
        put_text(at, graph->ticks[0].items[i].label.text, "centred", foot.x, foot.y + LINE);
    }
    for (size_t i = 0; i < graph->ticks[1].count; i++) {
        plot_point foot = placed(in, (plot_point){0, graph->ticks[1].items[i].at});
        put_line(at, "ink", foot, (plot_point){foot.x - 5, foot.y});
        put_text(at, graph->ticks[1].items[i].label.text, "name", foot.x - 8, foot.y + 4);
    }
    put_text(at, graph->titles[0].text, "chooser", in.left, in.bottom + 2 * LINE);
    for (int axis = 0; axis < 2; axis++)
        at->width = fmax(at->width, in.left + width_of(graph->titles[axis].text));
}

static void put_plot(pen *at, const plot *graph) {
    static const char *const classes[] = {"ink", "envelope", "reply"};
    frame in = {.height = fmax(PLOT_HEIGHT, (double)plot_label_count(graph) * LABEL_GAP)};
    for (size_t i = 0; i < graph->ticks[1].count; i++)
        in.left =
            fmax(in.left, SVG_MARGIN + PADDING + width_of(graph->ticks[1].items[i].label.text));
    in.bottom = at->y + PLOT_TOP + in.height;
    put_axes(at, graph, in);
    double *heights = saddle_plot_label_heights(graph, LABEL_GAP / in.height);
    for (size_t i = 0; i < graph->strokes.count; i++) {
        const plot_stroke *line = graph->strokes.items + i;
        plot_point label = placed(in, (plot_point){1, heights[i]});
        put_line(at, classes[line->style], placed(in, line->from), placed(in, line->to));
        if (*line->label.text)
            put_line(at, "grid", placed(in, line->to),
                     (plot_point){label.x + PADDING - 2, label.y});
        put_text(at, line->label.text, "plain", label.x + PADDING, label.y + 4);
        at->width = fmax(at->width, label.x + PADDING + width_of(line->label.text));
    }
    for (size_t i = 0; at->out && i < graph->dots.count; i++) {
        plot_point dot = placed(in, graph->dots.items[i]);
        fprintf(at->out, "<circle class=\"dot\" cx=\"%.1f\" cy=\"%.1f\" r=\"5.5\"/>\n", dot.x,
                dot.y);
    }
    free(heights);
    at->y = in.bottom + PLOT_BOTTOM;
}

static void put_document(pen *at, const document *page) {
    enum { GAP = 10, INDENT = 12 };
    put_paragraph(at, page->title.text, "title", SVG_MARGIN, 1.1 * SVG_TITLE_FONT);
    at->y += GAP / 2.0;
    double lead = 0;
    for (size_t i = 0; i < page->blocks.count; i++) {
        const block *part = page->blocks.items + i;
        at->y += part->gap_before ? GAP : 0;
        if (part->lead && (i == 0 || !part[-1].lead)) {
            lead = 0;
            for (size_t j = i; j < page->blocks.count && page->blocks.items[j].lead; j++)
                lead = fmax(lead, width_of(page->blocks.items[j].lead));
        }
        if (part->lead)
            put_text(at, part->lead, "plain", SVG_MARGIN + INDENT, at->y + LINE - 4);
        if (part->table)
            put_grid(at, part->table);
        else if (part->graph)
            put_plot(at, part->graph);
        else
            put_paragraph(at, part->text.items, part->kind == BLOCK_HEADING ? "value" : "plain",
                          SVG_MARGIN + (part->lead ? INDENT + lead + (lead > 0) * COMMA : 0),
                          SVG_FONT);
    }
}

void saddle_document_svg(const document *page, FILE *out) {
    pen measure = {.y = SVG_MARGIN};
    put_document(&measure, page);
    saddle_svg_begin(out, measure.width + SVG_MARGIN, measure.y + SVG_MARGIN, page->title.text);
    put_document(&(pen){.out = out, .y = SVG_MARGIN}, page);
    fputs("</svg>\n", out);
}

void saddle_plot_svg(const plot *graph, FILE *out) {
    pen measure = {0};
    put_plot(&measure, graph);
    saddle_svg_begin(out, measure.width + SVG_MARGIN, measure.y, graph->titles[1].text);
    put_plot(&(pen){.out = out}, graph);
    fputs("</svg>\n", out);
}
