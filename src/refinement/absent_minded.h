/* The best behaviour strategy of a lone player who forgets. If play can meet one set twice, as the
 * absent-minded driver does (Piccione and Rubinstein, 1997), it may beat every fixed plan. */
#ifndef SADDLE_REFINEMENT_ABSENT_MINDED_H
#define SADDLE_REFINEMENT_ABSENT_MINDED_H

#include "sequence/solution.h"

/* Its gain is a proven bound on what any other could add, and 0 if it is exact. */
saddle_status saddle_best_behaviour(sequence_solution *solved, const decision_map *map,
                                    saddle_watch *watch, saddle_error *error);

/* Puts a given behaviour, with a probability for each sequence, in the place of that best one, and
 * finds its payoff and its gain. `range` gets that of the tree's payoffs. */
void saddle_test_lone_behaviour(sequence_solution *solved, const decision_map *map,
                                const fmpq *probabilities, fmpq *range);

#endif
