/* The simplex method on an exact tableau. When the watch says stop, each function returns at once,
 * and its result means nothing. */
#ifndef SADDLE_LINEAR_EXACT_SIMPLEX_H
#define SADDLE_LINEAR_EXACT_SIMPLEX_H

#include "linear/exact/tableau.h"

/* The lexicographic minimum ratio test: the row that first stops the column's variable from rising.
 * Ties are broken as if the variables in `order`, which ends with an earlier basis, were perturbed
 * in turn. No sequence of pivots can then cycle, and each can be reversed. */
slong saddle_simplex_leaving(const tableau *table, slong column, const slong *order, slong length);

/* Lowers the row's variable, and returns whether it reached zero. It may leave the basis. */
bool saddle_simplex_lower(tableau *table, slong row);

typedef enum simplex_goal { UNTIL_FEASIBLE, UNTIL_POSITIVE, UNTIL_BEST } simplex_goal;

/* Raises the row's variable, and returns whether it reached the goal. No other variable turns
 * negative. */
bool saddle_simplex_raise(tableau *table, slong row, simplex_goal goal);

/* Whether the variable is positive anywhere. It must be in the tableau. */
bool saddle_simplex_can_rise(tableau *table, slong variable);

/* Keeps only the face on which the variable is zero, without the variable. False if it is empty. */
bool saddle_simplex_hold_at_zero(tableau *table, slong variable);

#endif
