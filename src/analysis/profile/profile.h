/* A strategy profile that a user gave, tested against every deviation. */
#ifndef SADDLE_ANALYSIS_PROFILE_PROFILE_H
#define SADDLE_ANALYSIS_PROFILE_PROFILE_H

#include "exact/number_list.h"
#include "matrix/continuous/oracle.h"
#include "matrix/mix.h"

/* Of the numbers that were typed. */
typedef struct digit_rounding {
    double slack;  /* the sum of half a unit in the last place of each decimal */
    bool is_plain; /* one is long, or marked as rounded, or they do not sum to 1 */
} digit_rounding;

typedef struct gain_allowance {
    fmpq by_rounding; /* the most that it could add to a gain */
    fmpq tolerance;   /* the gain that counts as none */
} gain_allowance;

static inline gain_allowance gain_allowance_new(void) {
    return (gain_allowance){{0, 1}, {0, 1}};
}

static inline void gain_allowance_release(gain_allowance *allowance) {
    fmpq_clear(&allowance->by_rounding);
    fmpq_clear(&allowance->tolerance);
}

/* `range` is that of the payoffs. The tolerance is what was asked for; else what rounding explains,
 * if it is plain; else 0. */
void saddle_allow_for_rounding(gain_allowance *allowance, const digit_rounding *rounding,
                               const fmpq *range, double asked);

typedef struct tested_profile {
    saddle_profile_test public;
    const saddle_matrix *matrix;
    mix strategies[MATRIX_MAX_PLAYERS];
    player_regret regrets[MATRIX_MAX_PLAYERS];
    fmpq *alternatives[MATRIX_MAX_PLAYERS]; /* what each of the player's strategies would pay */
    size_t best_responses[MATRIX_MAX_PLAYERS];
    number_list numbers;
    digit_rounding rounding;
    gain_allowance allowance;

    /* For a continuous game. Once it is tested, `matrix` is `shown`: a table without payoffs, whose
     * strategies are the actions that were given and the best deviations. */
    mixture actions[SADDLE_MAX_PLAYERS];
    double deviations[SADDLE_MAX_PLAYERS];
    double payoff_range; /* around the actions of a mixed profile */
    saddle_matrix *shown;
} tested_profile;

#endif
