/* A small zero-sum table in floating point, by the simplex method. It only proposes: its caller
 * finds out what the strategies guarantee. */
#ifndef SADDLE_SEARCH_STAGES_STAGE_TABLE_H
#define SADDLE_SEARCH_STAGES_STAGE_TABLE_H

#include "base/array.h"
#include <stdint.h>

/* A zeroed one is ready. */
typedef struct stage_table {
    size_t rows, columns;
    ARRAY(double) entries; /* with one more row and column, which are the solver's */
    ARRAY(size_t) labels;
} stage_table;

/* False if there is no memory. */
bool saddle_stage_table_resize(stage_table *table, size_t rows, size_t columns);
void saddle_stage_table_release(stage_table *table);

/* What the row player wins. */
static inline double *stage_entry(const stage_table *table, size_t row, size_t column) {
    return table->entries.items + row * (table->columns + 1) + column;
}

/* Gives the value and each player's probabilities, and spoils the entries. Adds to `work`. */
double saddle_stage_table_solve(stage_table *table, double *by_row, double *by_column,
                                uint64_t *work);

#endif
