/* The simplex method in floating point of any precision, for a program whose numbers are too far
 * apart for doubles. A pivot costs a small share of an exact one, whose numbers grow with the
 * basis. */
#ifndef SADDLE_LINEAR_FLOATS_LONG_SIMPLEX_H
#define SADDLE_LINEAR_FLOATS_LONG_SIMPLEX_H

#include "linear/exact/program.h"

/* Moves any basis to one that is optimal to about half of so many bits. False if it gave up. */
bool saddle_long_simplex(const linear_program *program, slong bits, program_basis *basis,
                         saddle_watch *watch);

#endif
