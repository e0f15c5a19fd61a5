/* All that is found out about a game in which some player chooses from an interval. */
#ifndef SADDLE_MATRIX_CONTINUOUS_SOLUTION_H
#define SADDLE_MATRIX_CONTINUOUS_SOLUTION_H

#include "matrix/continuous/finding.h"
#include "matrix/continuous/starts.h"
#include <saddle/equilibria.h>

typedef struct continuous_solution {
    const saddle_matrix *matrix;
    ARRAY(finding_group) groups; /* in the order of their kinds */
    size_t progress;             /* how many points have passed the check so far */
    size_t count, other_count;   /* of equilibria, and of the other findings */
    /* Of the equilibria: a bound on any gain that was found, and on the error in a pure action. */
    double tolerance, action_tolerance;
    bool wanted_one, wanted_all, sought_mixed;
    bool gave_up, stopped; /* for its own limit on work; for the caller's */
    payoff_sums sums;
    bool met_gap; /* a payoff that is not finite */
    point gap;
} continuous_solution;

/* Release it either way. It fails if the payoff function does. */
saddle_status saddle_continuous_solve(continuous_solution *solved, const saddle_matrix *matrix,
                                      const saddle_equilibria_options *options, saddle_watch *watch,
                                      saddle_error *error);
void saddle_continuous_release(continuous_solution *solved);

/* Equilibria come first. `group` may be NULL. */
const finding *saddle_finding_at(const continuous_solution *solved, size_t index, size_t *group);

/* Bounds on a constant-sum game's value, as far as the search for best responses shows. False if it
 * is no such game, or nothing was found. */
bool saddle_continuous_bounds(const continuous_solution *solved, double bounds[2]);

/* The strategy of the table that is nearest to an action. */
static inline slong nearest_strategy(const matrix_player *owner, double action) {
    return lround(owner->has_interval ? (action - owner->from) / (owner->to - owner->from) *
                                            (double)(owner->count - 1)
                                      : action);
}

#endif
