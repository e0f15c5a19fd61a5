/* Lemke's algorithm (1965) for a linear complementarity problem: z >= 0 and w >= 0, where each z[i]
 * or its w[i] is zero.
 *
 * The problem is posed as a program with no objective, whose slacks are w. After a column for each
 * z comes one for the artificial variable, which is the same negative number in each row that it
 * covers. Any more hold the terms in e, e^2 and so on of the right-hand side, for an e too small to
 * matter but in ties. The path must be known not to end on a ray. */
#ifndef SADDLE_LINEAR_LEMKE_H
#define SADDLE_LINEAR_LEMKE_H

#include "linear/exact/program.h"

static inline slong lemke_powers(const linear_program *problem) {
    return problem->columns - problem->rows;
}

/* For each power of e from 0, gives a numerator for each z, and then their denominator. False if
 * the watch says stop. */
bool saddle_lemke(const linear_program *problem, saddle_watch *watch, fmpz *solution);

#endif
