/* How much of a player's clock a move gets. */
#ifndef SADDLE_SEARCH_OPPONENT_TIME_MANAGEMENT_H
#define SADDLE_SEARCH_OPPONENT_TIME_MANAGEMENT_H

#include "search/play/iterative_deepening.h"

/* Seconds; both are INFINITY where there is no clock. */
typedef struct clock_plan {
    double aim;  /* no depth is begun after about this long */
    double most; /* the search is cut off */
} clock_plan;

/* Without `pacing`, every move takes an even share. */
clock_plan saddle_clock_plan(const saddle_budget *budget, bool pacing);

/* Whether to play the move, now that a depth is complete. */
bool saddle_clock_is_spent(const clock_plan *plan, const saddle_deepening *root, double seconds);

#endif
