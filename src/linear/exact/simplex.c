#include "linear/exact/simplex.h"

static bool blocks(const tableau *table, slong row, slong column) {
    return tableau_sign(table, row, column) > 0 && table->basic[row] != OBJECTIVE &&
           tableau_sign(table, row, VALUE) >= 0;
}

static bool wins_tie(const tableau *table, slong row, slong rival, slong column, const slong *order,
                     slong length) {
    for (slong i = 0; i < length; i++) {
        if (order[i] == table->basic[row] || order[i] == table->basic[rival])
            return order[i] == table->basic[rival];
        slong perturbed = saddle_tableau_column_of(table, order[i]);
        int sign = perturbed == NO_COLUMN
                       ? 0
                       : saddle_tableau_compare_ratios(table, row, rival, perturbed, column);
        if (sign != 0)
            return sign < 0;
    }
    return false;
}

/* Without an order, a tie goes to the favourite, and else to the lowest variable as in Bland's
 * rule. */
static slong ratio_test(const tableau *table, slong column, const slong *order, slong length,
                        slong favourite) {
    slong best = NO_ROW;
    for (slong row = 0; row < table->rows; row++) {
        if (!blocks(table, row, column))
            continue;
        int sign =
            best == NO_ROW ? -1 : saddle_tableau_compare_ratios(table, row, best, VALUE, column);
        if (sign == 0 && order)
            sign = wins_tie(table, row, best, column, order, length) ? -1 : 1;
        if (sign == 0 && best != favourite)
            sign = row == favourite || table->basic[row] < table->basic[best] ? -1 : 1;
        if (sign < 0)
            best = row;
    }
    return best;
}

slong saddle_simplex_leaving(const tableau *table, slong column, const slong *order, slong length) {
    return ratio_test(table, column, order, length, NO_ROW);
}

/* Dantzig's rule is usually quickest, but only Bland's rule is sure to leave a degenerate
 * vertex. `stalls` counts the pivots since the last one that moved. */
static slong entering(const tableau *table, slong row, int sign, slong stalls) {
    if (stalls <= table->rows + table->columns)
        return saddle_tableau_steepest(table, row, sign);
    slong best = NO_COLUMN;
    for (slong column = 1; column <= table->columns; column++)
        if (tableau_sign(table, row, column) == sign &&
            (best == NO_COLUMN || table->nonbasic[column] < table->nonbasic[best]))
            best = column;
    return best;
}

static void step(tableau *table, slong row, slong column, slong *stalls) {
    *stalls = tableau_sign(table, row, VALUE) == 0 ? *stalls + 1 : 0;
    saddle_tableau_pivot(table, row, column);
}

bool saddle_simplex_lower(tableau *table, slong row) {
    slong variable = table->basic[row];
    slong stalls = 0;
    while (table->basic[row] == variable && tableau_sign(table, row, VALUE) > 0) {
        slong column = entering(table, row, 1, stalls);
        if (column == NO_COLUMN || !watch_allows(table->watch))
            return false;
        step(table, ratio_test(table, column, NULL, 0, row), column, &stalls);
    }
    return true;
}

bool saddle_simplex_raise(tableau *table, slong row, simplex_goal goal) {
    slong stalls = 0;
    while (watch_allows(table->watch)) {
        if (goal != UNTIL_BEST && tableau_sign(table, row, VALUE) >= (goal == UNTIL_POSITIVE))
            return true;
        slong column = entering(table, row, -1, stalls);
        if (column == NO_COLUMN)
            return goal == UNTIL_BEST;
        slong leaving = ratio_test(table, column, NULL, 0, NO_ROW);
        if (leaving == NO_ROW && goal != UNTIL_FEASIBLE)
            return goal == UNTIL_POSITIVE;
        step(table, leaving == NO_ROW ? row : leaving, column, &stalls);
    }
    return false;
}

bool saddle_simplex_can_rise(tableau *table, slong variable) {
    slong column = saddle_tableau_column_of(table, variable);
    if (column == NO_COLUMN)
        return saddle_simplex_raise(table, saddle_tableau_row_of(table, variable), UNTIL_POSITIVE);
    slong row = ratio_test(table, column, NULL, 0, NO_ROW);
    if (row == NO_ROW || tableau_sign(table, row, VALUE) > 0)
        return true;
    saddle_tableau_pivot(table, row, column);
    return saddle_simplex_raise(table, row, UNTIL_POSITIVE);
}

bool saddle_simplex_hold_at_zero(tableau *table, slong variable) {
    slong row = saddle_tableau_row_of(table, variable);
    if (row != NO_ROW && !saddle_simplex_lower(table, row))
        return false;
    if (row != NO_ROW && table->basic[row] == variable) {
        /* At zero, any pivot leaves the vertex where it is. */
        slong column = table->columns;
        while (column != NO_COLUMN && tableau_sign(table, row, column) == 0)
            column--;
        if (column == NO_COLUMN)
            saddle_tableau_drop_row(table, row);
        else
            saddle_tableau_pivot(table, row, column);
    }
    slong column = saddle_tableau_column_of(table, variable);
    if (column != NO_COLUMN)
        saddle_tableau_drop_column(table, column);
    return true;
}
