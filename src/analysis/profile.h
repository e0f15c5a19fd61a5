/* A strategy profile that a user gave, tested against every deviation. */
#ifndef SADDLE_ANALYSIS_PROFILE_H
#define SADDLE_ANALYSIS_PROFILE_H

#include "exact/number_list.h"
#include "matrix/continuous/oracle.h"
#include "matrix/mix.h"

typedef struct tested_profile {
    saddle_profile_test public;
    const saddle_matrix *matrix;
    mix strategies[MATRIX_MAX_PLAYERS];
    player_regret regrets[MATRIX_MAX_PLAYERS];
    fmpq *alternatives[MATRIX_MAX_PLAYERS]; /* what each of the player's strategies would pay */
    size_t best_responses[MATRIX_MAX_PLAYERS];
    number_list numbers;

    /* For a continuous game. Once it is tested, `matrix` is `shown`: a table without payoffs, whose
     * strategies are the actions that were given and the best deviations. */
    mixture actions[SADDLE_MAX_PLAYERS];
    double deviations[SADDLE_MAX_PLAYERS];
    saddle_matrix *shown;
} tested_profile;

#endif
