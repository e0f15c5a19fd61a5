/* A behaviour strategy for each player, in floating point, and what true best responses say of it.
 */
#ifndef SADDLE_SEARCH_CFR_FLOAT_PROFILE_H
#define SADDLE_SEARCH_CFR_FLOAT_PROFILE_H

#include "search/cfr/sequence_form.h"

typedef struct gap_sample {
    uint64_t iterations;
    double seconds, gap;
} gap_sample;

/* A zeroed one may be released. */
typedef struct float_profile {
    int players;
    double **behaviour; /* for each sequence, the probability of its last action */
    double *payoffs, *gains;
    double slack; /* no rounding has moved any of those by more */
    uint64_t iterations;
    ARRAY(gap_sample) curve;
} float_profile;

/* Every action is equally likely. False if there is no memory. */
bool saddle_profile_init(float_profile *profile, const sequence_form *form);
void saddle_profile_release(void *profile);

/* What the players together could gain by deviating, at most. */
static inline double profile_gap(const float_profile *profile) {
    double gap = 0;
    for (int player = 0; player < profile->players; player++)
        gap += profile->gains[player] + profile->slack;
    return gap;
}

/* A bound on the rounding error of a payoff, as these sum it over the leaves. */
double saddle_form_slack(const sequence_form *form);

/* One player's prospects against the others' behaviour. */
typedef struct prospects {
    /* For each sequence: how likely chance and the others are to let it be played; and that times
     * what the player then expects. */
    double *reach, *worth;
    double *best; /* the same as `worth`, if the player responds best from there on */
} prospects;

/* These go over the leaves plainly, and are false if there is no memory. The others are taken to
 * play every action with at least the probability `tremble`. Release the prospects either way. */
bool saddle_profile_prospects(const float_profile *profile, const sequence_form *form, int player,
                              double tremble, prospects *found);
void saddle_prospects_release(prospects *found);
/* Finds the payoffs, the gains and the slack. */
bool saddle_profile_evaluate(float_profile *profile, const sequence_form *form);

#endif
