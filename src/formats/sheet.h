/* Text that is laid out in rows and columns, cut into its cells. */
#ifndef SADDLE_FORMATS_SHEET_H
#define SADDLE_FORMATS_SHEET_H

#include "formats/payoff_cell.h"
#include "formats/scanner.h"
#include "matrix/matrix.h"
#include <ctype.h>
#include <stdint.h>

/* Empty rows, and empty cells at the end of a row, are left out. */
typedef struct sheet_row {
    size_t first;
    long count;
    long number; /* from 1, as a spreadsheet would show it */
    bool after_gap;
    int indent, first_end; /* between spaces: where its first cell begins and ends */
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
} sheet;

char saddle_sheet_separator(const char *text);
/* With `wide_gaps`, a single space does not end a cell. */
void saddle_sheet_cut(sheet *cut, const char *text, char separator, bool wide_gaps);
void saddle_sheet_release(sheet *cut);

/* Empty past the end of the row. */
static inline const char *sheet_cell(const sheet *cut, long row, long column) {
    const sheet_row *cells = cut->rows.items + row;
    return column < cells->count
               ? cut->texts.items + cut->cells.items[cells->first + (size_t)column]
               : "";
}

/* Where the parts of a table are. -1 stands for a part that it lacks. */
typedef struct sheet_layout {
    long first_row, end_row, first_column, end_column; /* of the payoffs */
    long header_row, header_shift; /* a column's label is so many cells to the left of it */
    long margin_rows;              /* that follow the last row of payoffs */
    long margin_columns;           /* that follow the payoffs in every row */
    long label_column, name_column;
} sheet_layout;

/* False if no row has a number. */
bool saddle_sheet_layout(const sheet *cut, sheet_layout *layout);

/* "total", "minimum" or the like, if the player's last strategy is so labelled and is just that of
 * the others; else NULL. */
const char *saddle_summary_in(const saddle_matrix *matrix, int player);
/* A sentence on a reading that could have gone another way, or NULL. */
const char *saddle_sheet_doubt(const sheet *cut, const sheet_layout *layout,
                               const comma_survey *commas, saddle_comma comma);

#endif
