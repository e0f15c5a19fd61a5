/* Reading the cells of a sheet as payoffs. `in` gives the name and the limits, and takes the
 * failure, after which there may be a table to be freed. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_TABLE_H
#define SADDLE_FORMATS_MATRIX_SHEET_TABLE_H

#include "formats/matrix/sheet/layout.h"

/* Counts the work of reading them against the time limit. */
static inline bool spend_on_cells(saddle_scanner *in, long count) {
    enum { CELL_WORK = 20 };
    return saddle_scan_spend(in, CELL_WORK * (uint64_t)count);
}

/* Reads one table from all the rows. */
bool saddle_sheet_table(saddle_scanner *in, table_hints hints, const sheet *grid,
                        saddle_matrix **matrix);
/* Reads one table, or one for each player. */
bool saddle_sheet_blocks(saddle_scanner *in, table_hints hints, const sheet *grid,
                         saddle_matrix **matrix);

#endif
