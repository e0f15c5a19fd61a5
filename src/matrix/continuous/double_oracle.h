/* Mixed strategies for a continuous game of two players. */
#ifndef SADDLE_MATRIX_CONTINUOUS_DOUBLE_ORACLE_H
#define SADDLE_MATRIX_CONTINUOUS_DOUBLE_ORACLE_H

#include "matrix/continuous/oracle.h"

/* Sets `mixed` to an equilibrium of the grid, or to something nearer to one of the game. The caller
 * frees both mixtures. False if there is nothing, as when the work is stopped. */
bool saddle_find_mixed(payoff_oracle *game, const double *units, mixture mixed[2]);

#endif
