/* How much of a player's clock a move gets. */
#ifndef SADDLE_SEARCH_OPPONENT_TIME_MANAGEMENT_H
#define SADDLE_SEARCH_OPPONENT_TIME_MANAGEMENT_H

#include "search/play/iterative_deepening.h"

/* Seconds; both are INFINITY where there is no clock. */
typedef struct time_plan {
    double soft_limit; /* no iteration is begun after about this long */
    double hard_limit; /* the search is cut off */
} time_plan;

/* Without `pacing`, every move takes an even share. */
time_plan saddle_time_plan(const saddle_budget *budget, bool pacing);

/* Whether to play the move, now that an iteration is complete. */
bool saddle_time_is_spent(const time_plan *plan, const play_root *root, double seconds);

#endif
