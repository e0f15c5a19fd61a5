/* A strategy profile that a user gave, tested against every deviation. */
#ifndef SADDLE_ANALYSIS_PROFILE_PROFILE_H
#define SADDLE_ANALYSIS_PROFILE_PROFILE_H

#include "exact/number_list.h"
#include "matrix/continuous/oracle.h"
#include "matrix/mix.h"

/* Of the decimals that were typed: sums of half a unit in the last place of each. */
typedef struct digit_rounding {
    double slack; /* of all of them */
    double plain; /* of the mixes that are long, or marked as rounded, or do not sum to 1 */
} digit_rounding;

typedef struct gain_allowance {
    fmpq by_rounding; /* the most that it could add to a gain */
    bool is_asked;    /* the tolerance is the user's own */
    fmpq tolerance;   /* the gain that counts as none */
} gain_allowance;

static inline gain_allowance gain_allowance_new(void) {
    return (gain_allowance){.by_rounding = {0, 1}, .tolerance = {0, 1}};
}

static inline void gain_allowance_release(gain_allowance *allowance) {
    fmpq_clear(&allowance->by_rounding);
    fmpq_clear(&allowance->tolerance);
}

/* `range` is that of the payoffs. The tolerance is what was asked for; else what plain rounding
 * explains. */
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
