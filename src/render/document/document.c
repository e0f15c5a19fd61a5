#include "render/document/document.h"

#include <math.h>
#include <stdarg.h>

static void release_block(block *part) {
    free(part->text.items);
    free(part->lead);
    if (part->table) {
        for (size_t i = 0; i < part->table->pieces.count; i++)
            free(part->table->pieces.items[i].text);
        free(part->table->pieces.items);
        free(part->table->cells.items);
        free(part->table);
    }
    if (part->graph) {
        free(part->graph->ticks[0].items);
        free(part->graph->ticks[1].items);
        free(part->graph->strokes.items);
        free(part->graph->dots.items);
        free(part->graph);
    }
}

void saddle_document_release(document *page) {
    for (size_t i = 0; i < page->blocks.count; i++)
        release_block(page->blocks.items + i);
    free(page->blocks.items);
}

static block *begin(document *page, block_kind kind) {
    bool large = kind >= BLOCK_GRID;
    array_xpush(
        page->blocks,
        (block){.kind = kind, .gap_before = page->wants_gap || large || kind == BLOCK_HEADING});
    page->wants_gap = large;
    saddle_add(page, "%s", "");
    return &array_last(page->blocks);
}

static void __attribute__((format(printf, 2, 0)))
add(document *page, const char *format, va_list arguments) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    block *last = &array_last(page->blocks);
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    xalloc_check(array_reserve(last->text, length + 1));
    vsnprintf(last->text.items + last->text.count, length + 1, format, again);
    last->text.count += length;
    va_end(again);
}

void saddle_add(document *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(page, format, arguments);
    va_end(arguments);
}

void saddle_say(document *page, const char *format, ...) {
    begin(page, BLOCK_TEXT);
    va_list arguments;
    va_start(arguments, format);
    add(page, format, arguments);
    va_end(arguments);
}

void saddle_document_heading(document *page, const char *text) {
    begin(page, BLOCK_HEADING);
    saddle_add(page, "%s", text);
}

void saddle_document_item(document *page, phrase lead) {
    block *item = begin(page, BLOCK_ITEM);
    item->lead = xstrdup(lead.text);
}

grid *saddle_document_grid(document *page, size_t columns) {
    block *part = begin(page, BLOCK_GRID);
    part->table = saddle_xcalloc(1, sizeof(grid));
    part->table->columns = columns;
    return part->table;
}

plot *saddle_document_plot(document *page) {
    block *part = begin(page, BLOCK_PLOT);
    return part->graph = saddle_xcalloc(1, sizeof(plot));
}

void saddle_document_figure(document *page, const char *markup) {
    begin(page, BLOCK_FIGURE);
    saddle_add(page, "%s", markup);
}

void saddle_document_new_page(document *page) {
    begin(page, BLOCK_NEW_PAGE);
}

void saddle_grid_begin_cell(grid *table, grid_cell style) {
    style.first = table->pieces.count;
    array_xpush(table->cells, style);
    table->rows = table->cells.count / table->columns;
}

void saddle_grid_add_piece(grid *table, const char *text, unsigned marks) {
    array_xpush(table->pieces, (grid_piece){.marks = marks});
    array_last(table->pieces).text = xstrdup(text);
    array_last(table->cells).count++;
}

double *saddle_plot_label_heights(const plot *graph, double gap) {
    const plot_stroke *strokes = graph->strokes.items;
    double *heights = saddle_xcalloc((slong)graph->strokes.count, sizeof *heights);
    size_t *order = saddle_xcalloc((slong)graph->strokes.count, sizeof *order);
    size_t count = 0;
    for (size_t i = 0; i < graph->strokes.count; i++) {
        if (!*strokes[i].label.text)
            continue;
        size_t at = count++;
        for (; at > 0 && strokes[order[at - 1]].to.y >= strokes[i].to.y; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
    /* Each is pushed up past the one below it, but leaves room for those above. */
    double floor = 0;
    for (size_t at = 0; at < count; at++) {
        floor = fmax(floor, strokes[order[at]].to.y);
        heights[order[at]] = fmin(floor, 1 - (double)(count - 1 - at) * gap);
        floor += gap;
    }
    free(order);
    return heights;
}
