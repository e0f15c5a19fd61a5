/* Text that is laid out in rows and columns, cut into its cells. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_CELLS_H
#define SADDLE_FORMATS_MATRIX_SHEET_CELLS_H

#include "formats/matrix/sheet/payoff_cell.h"
#include "formats/matrix_formats.h"
#include <ctype.h>
#include <stdint.h>

/* Empty rows, and empty cells at the end of a row, are left out. */
typedef struct sheet_row {
    size_t first;
    long count;
    long number; /* from 1, as a spreadsheet would show it */
    bool after_gap, after_rule, after_double_rule;
    int indent, first_end; /* between spaces: where its first cell begins and ends */
    bool in_groups;        /* between spaces: wider gaps part its cells into twos, or into halves */
} sheet_row;

static inline bool starts_payoff(const char *text) {
    text += text_starts(text, "−") ? 3 : text_starts_with_any(text, "+-");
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

char saddle_sheet_separator(const char *text);
/* With `wide_gaps`, a single space does not end a cell. It stops early if `in` runs out of time. */
void saddle_sheet_cut(sheet *cut, const char *text, char separator, bool wide_gaps,
                      saddle_scanner *in);
void saddle_sheet_release(sheet *cut);

/* Empty past the end of the row. */
static inline const char *sheet_cell(const sheet *cut, long row, long column) {
    const sheet_row *cells = cut->rows.items + row;
    return column < cells->count
               ? cut->texts.items + cut->cells.items[cells->first + (size_t)column]
               : "";
}

/* Whether a line sets this row apart from the rest, as in Markdown. */
static inline bool sheet_is_ruled(const sheet *cut, long row) {
    const sheet_row *rows = cut->rows.items + row;
    long left = (long)cut->rows.count - row;
    if (left < 2)
        return false;
    const sheet_row *other = left > 2 ? rows + 2 : rows;
    return (rows[1].after_rule && !other->after_rule) ||
           (rows[1].after_double_rule && !other->after_double_rule);
}

/* Some of its rows, for as long as it lasts. Do not release them. */
static inline sheet sheet_rows(const sheet *cut, long first, long end) {
    sheet part = *cut;
    part.rows.items += first;
    part.rows.count = (size_t)(end - first);
    return part;
}

/* Where the parts of a table are. -1 stands for a part that it lacks. */
typedef struct sheet_layout {
    long first_row, end_row, first_column, end_column; /* of the payoffs */
    long header_row, header_shift; /* a column's label is so many cells to the left of it */
    long margin_columns;           /* that follow the payoffs in every row */
    bool has_bare_index; /* the labels only count the rows, and the next column may be labels too */
    bool has_margins;    /* rows or columns that are passed over */
    long label_column, name_column;
} sheet_layout;

/* False if no row has a number. */
bool saddle_sheet_layout(const sheet *cut, table_hints hints, sheet_layout *layout);

/* What the readers of one sheet share. */
typedef struct sheet_job {
    saddle_scanner *in; /* for its name and its time limit */
    table_hints hints;
    saddle_error *error;
} sheet_job;

/* Reads one table from all the rows. */
saddle_status saddle_sheet_table(sheet_job job, const sheet *cut, saddle_matrix **matrix);
/* Reads one table, or one for each player. */
saddle_status saddle_sheet_blocks(sheet_job job, const sheet *cut, saddle_matrix **matrix);

#endif
