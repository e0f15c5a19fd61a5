/* Turning computed floating-point payoffs into fractions, and knowing when that loses something. */
#ifndef SADDLE_MATRIX_ROUNDING_H
#define SADDLE_MATRIX_ROUNDING_H

#include "matrix/matrix.h"

enum { ROUNDING_DIGITS = 12 };

/* Sets `number` to a finite value, rounded to so many significant digits: 17 at most. */
void saddle_round_to_digits(fmpq *number, double value, int digits);

/* Whoever computes 1/3 or 0.1 * 3 means the simple fraction, so `number` becomes that. Failing one,
 * it is the value rounded, and the result is false. */
bool saddle_fraction_meant(fmpq *number, double value);

/* Whether some player's best response ties in the table with a strategy that it did not tie with in
 * `values`, which has a double for each payoff. */
bool saddle_rounding_made_tie(const saddle_matrix *matrix, const double *values);

#endif
