/* Counterfactual regret minimisation over a sequence form. */
#ifndef SADDLE_SEARCH_CFR_CFR_H
#define SADDLE_SEARCH_CFR_CFR_H

#include "base/limits/watch.h"
#include "search/cfr/float_profile.h"

typedef struct cfr_solver cfr_solver;

/* The gap to come to: what the players together could gain by deviating. Once there has been so
 * much work, a rougher one will do. */
typedef struct cfr_goal {
    double gap, rough_gap;
    uint64_t patience;
} cfr_goal;

/* The most that a solver and its profile take, beside the form. */
size_t saddle_cfr_bytes(const sequence_form *form);

/* Both the form and the profile must outlive it. NULL if there is no memory. */
cfr_solver *saddle_cfr_new(const sequence_form *form, float_profile *profile, int threads);
void saddle_cfr_free(void *solver);

/* Iterates until it meets the goal, or the gap has stopped falling; or else until the watch says
 * stop, and then returns false. Either way the profile has the best behaviour that it has looked
 * at, which is yet to be evaluated. It may be run again, and its course does not depend on where it
 * was stopped. */
bool saddle_cfr_run(cfr_solver *solver, cfr_goal goal, saddle_watch *watch);

#endif
