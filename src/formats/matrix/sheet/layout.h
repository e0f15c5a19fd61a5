/* Telling a sheet's title, header and labels from its payoffs. When in doubt, a cell is taken for a
 * payoff, so that a typo is reported and not passed over. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_LAYOUT_H
#define SADDLE_FORMATS_MATRIX_SHEET_LAYOUT_H

#include "formats/matrix/hints.h"
#include "formats/matrix/sheet/cells.h"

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
bool saddle_sheet_layout(const sheet *grid, table_hints hints, sheet_layout *layout);

#endif
