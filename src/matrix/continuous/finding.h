/* The profiles of a continuous game that are listed, each with the result of a thorough check. */
#ifndef SADDLE_MATRIX_CONTINUOUS_FINDING_H
#define SADDLE_MATRIX_CONTINUOUS_FINDING_H

#include "matrix/continuous/region.h"

typedef enum finding_kind {
    FOUND_EQUILIBRIUM,
    /* No equilibrium, but gains from deviating shrink to nothing as play comes near it. */
    FOUND_LIMIT,
    /* No equilibrium, but the best that was found in a game that has shown none. */
    FOUND_NEAREST,
} finding_kind;

typedef struct finding {
    mixture strategies[SADDLE_MAX_PLAYERS]; /* as they were checked */
    bool is_mixed;
    snapped_point pure; /* unless it is mixed */
    regret_check checks[SADDLE_MAX_PLAYERS];
    double residues[SADDLE_MAX_PLAYERS]; /* a payoff up to this size is zero */
} finding;

/* One profile; or the ends of a continuum, and a point inside it. */
typedef struct finding_group {
    finding_kind kind;
    ARRAY(finding) members;
    point low, high; /* of a continuum */
} finding_group;

static inline bool is_continuum(const finding_group *group) {
    return group->members.count > 1;
}

/* It is 0 if only rounding, or a step beside a jump, sets it apart from that. */
static inline double finding_payoff(const finding *found, int player) {
    return fabs(found->checks[player].payoff) > found->residues[player]
               ? found->checks[player].payoff
               : 0;
}

/* The most that any one player gains by deviating. */
static inline double finding_regret(const finding *found) {
    double regret = 0;
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        regret = fmax(regret, found->checks[player].gain);
    return regret;
}

finding saddle_pure_finding(const payoff_oracle *game, snapped_point pure);
/* Fills in the checks, and returns whether it is an equilibrium. */
bool saddle_finding_judge(payoff_oracle *game, finding *found);
void saddle_finding_release(finding *found);
/* For sorting. */
int saddle_findings_by_actions(const void *a, const void *b);

/* A continuum may be partly equilibria and partly limits, so there are two groups; either may be
 * empty. With `one`, a continuum gets only a point inside it. Where payoffs are very flat, a small
 * range of points passes, and `error` is raised to its width. */
void saddle_describe_region(payoff_oracle *game, const region *found, bool one, double *error,
                            finding_group groups[2]);
void saddle_group_release(finding_group *group);

#endif
