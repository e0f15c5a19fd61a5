/* An exact simplex tableau, with fraction-free pivoting (Edmonds, 1967; Bareiss, 1968).
 *
 * Row i says: determinant * basic[i] + the sum of entry(i, j) * nonbasic[j] = entry(i, VALUE), with
 * j from 1 to `columns`. Every entry is a minor of the first tableau, so each division is exact.
 * Entries are 128-bit words whenever a bound shows that the next pivot fits, and FLINT's integers
 * otherwise. */
#ifndef SADDLE_LINEAR_EXACT_TABLEAU_H
#define SADDLE_LINEAR_EXACT_TABLEAU_H

#include "base/bits.h"
#include "base/limits/watch.h"
#include "exact/xalloc.h"

/* Variables are numbered from 0 by the caller, and cannot be negative. OBJECTIVE can. */
enum { VALUE = 0, NO_COLUMN = 0, NO_ROW = -1, OBJECTIVE = -1 };

/* A zeroed one may be released, or copied to. */
typedef struct tableau {
    slong rows, columns, stride;
    slong *basic, *nonbasic;
    bool is_big;
    int bits; /* no word has more */
    /* The determinant, which is positive, and then the rows. */
    saddle_int128 *words;
    fmpz *big;
    slong capacity, variable_capacity;
    saddle_watch *watch;
} tableau;

/* Makes room for the caller to fill in the variables and, through tableau_slot, the entries. Then
 * call saddle_tableau_shrink. */
void saddle_tableau_init(tableau *table, slong rows, slong columns, saddle_watch *watch);
/* Moves to words if the entries fit. */
void saddle_tableau_shrink(tableau *table);
void saddle_tableau_copy(tableau *to, const tableau *from);
void saddle_tableau_release(tableau *table);

static inline slong tableau_index(const tableau *table, slong row, slong column) {
    return 1 + row * table->stride + column;
}

static inline fmpz *tableau_slot(const tableau *table, slong row, slong column) {
    return table->big + tableau_index(table, row, column);
}

static inline int tableau_sign(const tableau *table, slong row, slong column) {
    slong at = tableau_index(table, row, column);
    return table->is_big ? fmpz_sgn(table->big + at)
                         : (table->words[at] > 0) - (table->words[at] < 0);
}

void saddle_tableau_get(const tableau *table, slong row, slong column, fmpz *entry);
void saddle_tableau_determinant(const tableau *table, fmpz *determinant);

slong saddle_tableau_row_of(const tableau *table, slong variable);
slong saddle_tableau_column_of(const tableau *table, slong variable);

/* Exchanges the two variables. Their entry must not be zero. */
void saddle_tableau_pivot(tableau *table, slong row, slong column);
/* The last row or column takes its place. A dropped column's variable stays at zero. */
void saddle_tableau_drop_row(tableau *table, slong row);
void saddle_tableau_drop_column(tableau *table, slong column);

/* The sign of entry(a, over) / entry(a, under) - entry(b, over) / entry(b, under), where both
 * divisors are positive. */
int saddle_tableau_compare_ratios(const tableau *table, slong a, slong b, slong over, slong under);
/* The column whose entry in the row is largest among those of that sign: Dantzig's rule. */
slong saddle_tableau_steepest(const tableau *table, slong row, int sign);
static inline bool tableau_has_positive(const tableau *table, slong row) {
    slong column = table->columns;
    while (column != NO_COLUMN && tableau_sign(table, row, column) <= 0)
        column--;
    return column != NO_COLUMN;
}

/* Roughly how far the row's variable is from zero, in steps along its edges. */
double saddle_tableau_distance(const tableau *table, slong row);

#endif
