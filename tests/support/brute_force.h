/* Extreme equilibria from their definition, sharing no code with the solvers. */
#ifndef SADDLE_TESTS_BRUTE_FORCE_H
#define SADDLE_TESTS_BRUTE_FORCE_H

#include "support/tables.h"

/* The two strategies of each, as the solver's JSON has them. For a dozen strategies in all. */
json_t *brute_force_equilibria(const saddle_matrix *matrix);

#endif
