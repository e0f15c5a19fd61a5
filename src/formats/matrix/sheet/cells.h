/* Text that is laid out in rows and columns, split into its cells. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_CELLS_H
#define SADDLE_FORMATS_MATRIX_SHEET_CELLS_H

#include "formats/matrix/sheet/payoff_cell.h"
#include "formats/text/scanner.h"
#include "matrix/matrix.h"

/* Empty rows, and empty cells at the end of a row, are left out. */
typedef struct sheet_row {
    size_t first;
    long count;
    long number;                        /* from 1, as a spreadsheet would show it */
    bool after_gap;                     /* an empty row comes before it */
    bool after_rule, after_double_rule; /* a line of - or of = does */
    int indent, first_end;              /* between spaces: where its first cell begins and ends */
    bool in_groups; /* between spaces: wider gaps group its cells in twos or in halves */
} sheet_row;

static inline bool starts_payoff(const char *text) {
    text = after_sign(text);
    return isdigit((unsigned char)*text) || text_starts_with_any(text, "(.");
}

typedef struct sheet {
    char separator; /* one of ",;\t| " */
    text_buffer texts;
    ARRAY(uint32_t) cells;
    ARRAY(sheet_row) rows;
    bool too_large;
    bool padded; /* a dash has spaces after it, as in a spreadsheet's accounting formats */
} sheet;

/* A heading in Markdown, or a comment. */
static inline bool is_remark(const char *line) {
    return *line == '#' && blank_at(line + strspn(line, "#"));
}

char saddle_sheet_separator(const char *text);
/* With `wide_gaps`, a single space does not end a cell. It stops early if `in` runs out of time. */
void saddle_sheet_split(sheet *grid, const char *text, char separator, bool wide_gaps,
                        saddle_scanner *in);
void saddle_sheet_release(sheet *grid);

static inline long sheet_width(const sheet *grid, long row) {
    return grid->rows.items[row].count;
}

static inline bool follows_gap(const sheet *grid, long row) {
    return grid->rows.items[row].after_gap;
}

/* Empty past the end of the row. */
static inline const char *sheet_cell(const sheet *grid, long row, long column) {
    const sheet_row *cells = grid->rows.items + row;
    return column < cells->count
               ? grid->texts.items + grid->cells.items[cells->first + (size_t)column]
               : "";
}

/* Whether a line sets this row apart from the rest, as in Markdown. */
static inline bool sheet_is_ruled(const sheet *grid, long row) {
    const sheet_row *rows = grid->rows.items + row;
    long left = (long)grid->rows.count - row;
    if (left < 2)
        return false;
    const sheet_row *other = left > 2 ? rows + 2 : rows;
    return (rows[1].after_rule && !other->after_rule) ||
           (rows[1].after_double_rule && !other->after_double_rule);
}

/* A view of some of its rows, which must not be released. */
static inline sheet sheet_rows(const sheet *grid, long first, long end) {
    sheet part = *grid;
    part.rows.items += first;
    part.rows.count = (size_t)(end - first);
    return part;
}

#endif
