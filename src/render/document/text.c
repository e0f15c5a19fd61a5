/* A document for a terminal. */
#include "render/document/document.h"
#include <math.h>
#include <string.h>

static const char *signs_of(unsigned marks) {
    static const char *const signs[] = {"", "*", "_", "", "^", "", "_^"};
    return signs[marks];
}

/* Returns its width, and with no stream only measures. `hanging` gets the width of the marks after
 * the last digit, which is where a column lines up. */
static int print_cell(const grid *table, const grid_cell *cell, FILE *out, int *hanging) {
    int columns = 0;
    *hanging = 0;
    for (size_t i = 0; i < cell->count; i++) {
        const grid_piece *piece = table->pieces.items + cell->first + i;
        const char *before = i ? ", " : cell->boxed ? "[" : "";
        const char *text = cell->struck && !cell->is_label ? "." : piece->text;
        phrase after = saddle_phrase("%s%s", cell->struck ? "" : signs_of(piece->marks),
                                     cell->boxed && i + 1 == cell->count ? "]" : "");
        if (out)
            fprintf(out, "%s%s%s", before, text, after.text);
        *hanging = (int)strlen(after.text);
        columns += (int)strlen(before) + columns_of(text) + *hanging;
        if (cell->struck)
            break;
    }
    return columns;
}

static void print_grid(const grid *table, FILE *out) {
    int *widths = saddle_xcalloc(2 * (slong)table->columns, sizeof *widths);
    int *hangings = widths + table->columns;
    int hanging = 0;
    for (size_t at = 0; at < table->cells.count; at++) {
        int width = print_cell(table, table->cells.items + at, NULL, &hanging) - hanging;
        widths[at % table->columns] = FLINT_MAX(widths[at % table->columns], width);
        hangings[at % table->columns] = FLINT_MAX(hangings[at % table->columns], hanging);
    }
    for (size_t row = 0; row < table->rows; row++) {
        int spaces_due = 2;
        for (size_t column = 0; column < table->columns; column++) {
            const grid_cell *cell = grid_at(table, row, column);
            int used = print_cell(table, cell, NULL, &hanging);
            int before = column ? widths[column] - used + hanging : 0;
            spaces_due += before;
            if (used > 0)
                fprintf(out, "%*s", spaces_due, "");
            print_cell(table, cell, out, &hanging);
            spaces_due =
                (used ? 0 : spaces_due) + widths[column] + hangings[column] - before - used + 2;
        }
        putc('\n', out);
    }
    free(widths);
}

enum { PLOT_COLUMNS = 57, FEWEST_PLOT_ROWS = 15, MOST_PLOT_ROWS = 40, TICK_COLUMNS = 10 };

typedef struct canvas {
    int rows;
    const char *marks[MOST_PLOT_ROWS][PLOT_COLUMNS];
} canvas;

static int row_at(const canvas *sheet, double y) {
    return (int)lround((1 - fmin(1, fmax(0, y))) * (sheet->rows - 1));
}

static int column_at(double x) {
    return (int)lround(fmin(1, fmax(0, x)) * (PLOT_COLUMNS - 1));
}

static void draw(canvas *sheet, const plot *graph, stroke_style style, const char *mark) {
    for (size_t i = 0; i < graph->strokes.count; i++) {
        const plot_stroke *line = graph->strokes.items + i;
        int steps = FLINT_MAX(abs(column_at(line->to.x) - column_at(line->from.x)),
                              abs(row_at(sheet, line->to.y) - row_at(sheet, line->from.y)));
        for (int step = 0; step <= steps && line->style == style; step++) {
            double share = steps ? (double)step / steps : 0;
            sheet->marks[row_at(sheet, line->from.y + share * (line->to.y - line->from.y))]
                        [column_at(line->from.x + share * (line->to.x - line->from.x))] = mark;
        }
    }
}

static void print_plot_row(const canvas *sheet, const plot *graph, const double *heights, int row,
                           FILE *out) {
    const char *tick = "";
    for (size_t i = 0; i < graph->ticks[1].count && !*tick; i++)
        if (row_at(sheet, graph->ticks[1].items[i].at) == row)
            tick = graph->ticks[1].items[i].label.text;
    saddle_print_padded(out, saddle_phrase_clipped(tick, TICK_COLUMNS).text, -TICK_COLUMNS);
    fputs(*tick ? " ┤" : " │", out);
    for (int column = 0; column < PLOT_COLUMNS; column++)
        fputs(sheet->marks[row][column] ? sheet->marks[row][column] : " ", out);
    fputs("│", out);
    for (size_t i = 0; i < graph->strokes.count; i++)
        if (*graph->strokes.items[i].label.text && row_at(sheet, heights[i]) == row)
            fprintf(out, " %s", graph->strokes.items[i].label.text);
    putc('\n', out);
}

static void print_plot(const plot *graph, FILE *out) {
    canvas sheet = {.rows = FLINT_MIN(MOST_PLOT_ROWS,
                                      FLINT_MAX(FEWEST_PLOT_ROWS, (int)plot_label_count(graph)))};
    draw(&sheet, graph, STROKE_THIN, "·");
    draw(&sheet, graph, STROKE_DASHED, "+");
    draw(&sheet, graph, STROKE_BOLD, "#");
    for (size_t i = 0; i < graph->dots.count; i++)
        sheet.marks[row_at(&sheet, graph->dots.items[i].y)][column_at(graph->dots.items[i].x)] =
            "O";
    double *heights = saddle_plot_label_heights(graph, 1.0 / (sheet.rows - 1));
    fprintf(out, "  %s\n", graph->titles[1].text);
    for (int row = 0; row < sheet.rows; row++)
        print_plot_row(&sheet, graph, heights, row, out);
    free(heights);
    fprintf(out, "%*s└", TICK_COLUMNS + 1, "");
    for (int column = 0; column < PLOT_COLUMNS; column++)
        fputs("─", out);
    fputs("┘\n", out);
    for (int column = 0, used = 0; column < PLOT_COLUMNS; column++) {
        for (size_t i = 0; i < graph->ticks[0].count; i++) {
            const plot_tick *tick = graph->ticks[0].items + i;
            int start = TICK_COLUMNS + 2 + column - columns_of(tick->label.text) / 2;
            if (column_at(tick->at) == column && start > used) {
                fprintf(out, "%*s%s", start - used, "", tick->label.text);
                used = start + columns_of(tick->label.text);
            }
        }
    }
    fprintf(out, "\n%*s%s\n", TICK_COLUMNS + 2, "", graph->titles[0].text);
}

/* Past this, an item's text goes under its lead. */
enum { WIDEST_LEAD = 72, INDENT_UNDER_LEAD = 6 };

/* The widest lead in the run of items that begins here. */
static int lead_columns(const document *page, size_t at) {
    int columns = 0;
    size_t first = at;
    for (; at < page->blocks.count && page->blocks.items[at].lead; at++) {
        if (at > first && page->blocks.items[at].gap_before)
            break;
        columns = FLINT_MAX(columns, columns_of(page->blocks.items[at].lead));
    }
    return columns;
}

/* Returns how far to indent the later lines of what follows it. */
static int print_lead(const char *lead, int columns, FILE *out) {
    fputs("  ", out);
    if (columns > WIDEST_LEAD) {
        saddle_print_wrapped(out, lead, 2);
        saddle_print_padded(out, "", INDENT_UNDER_LEAD);
        return INDENT_UNDER_LEAD;
    }
    saddle_print_padded(out, lead, columns ? columns + 2 : 0);
    return columns ? columns + 4 : 2;
}

void saddle_document_text(const document *page, FILE *out) {
    if (*page->title.text)
        fprintf(out, "%s\n", page->title.text);
    int lead = 0;
    for (size_t i = 0; i < page->blocks.count; i++) {
        const block *part = page->blocks.items + i;
        saddle_guard_poll(WORK_OF_A_PHRASE + part->text.count);
        fputs(part->gap_before && (i > 0 || *page->title.text) ? "\n" : "", out);
        int indent = 0;
        if (part->lead) {
            lead = i == 0 || part->gap_before || !part[-1].lead ? lead_columns(page, i) : lead;
            indent = print_lead(part->lead, lead, out);
        }
        if (part->table)
            print_grid(part->table, out);
        else if (part->graph)
            print_plot(part->graph, out);
        else if (part->kind == BLOCK_FIGURE)
            fputs(part->text.items, out);
        else if (part->kind == BLOCK_NEW_PAGE)
            fprintf(out, "\n%s\n", page->title.text);
        else
            saddle_print_wrapped(out, part->text.items, indent);
    }
}
