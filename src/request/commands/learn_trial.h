/* The match that ends a run of learning: what was learned against what it started from. */
#ifndef SADDLE_REQUEST_COMMANDS_LEARN_TRIAL_H
#define SADDLE_REQUEST_COMMANDS_LEARN_TRIAL_H

#include "request/run.h"

typedef struct trial_plan {
    const saddle_weights *learned, *original;
    saddle_budget budget; /* for each move of either */
    int games;
    uint64_t seed;
    size_t memory;
    /* It is cut short after `seconds`, or if no game has ended by then, after `longest_seconds`. */
    double seconds, longest_seconds;
} trial_plan;

saddle_status saddle_run_trial(run *job, const trial_plan *plan, saddle_standing **standing);

#endif
