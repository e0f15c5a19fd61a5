/* Two concepts that are linear programs over the incentives to obey: the correlated equilibrium
 * (Aumann, 1974), and commitment by a leader (Conitzer and Sandholm, 2006). */
#ifndef SADDLE_MATRIX_INCENTIVES_H
#define SADDLE_MATRIX_INCENTIVES_H

#include "matrix/equilibrium_list.h"

/* Given `lottery`, it makes that the lottery over cells with the greatest total payoff, among those
 * that nobody gains by disobeying, and lists its margins. Otherwise the first of two players
 * announces a mix, and the second takes the best response that suits the first most. It lists
 * nothing if the watch says stop. */
saddle_status saddle_solve_by_incentives(equilibrium_list *list, mix *lottery, saddle_watch *watch,
                                         saddle_error *error);

#endif
