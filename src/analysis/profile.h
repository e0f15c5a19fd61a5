/* A strategy profile that a user gave, tested against every deviation. */
#ifndef SADDLE_ANALYSIS_PROFILE_H
#define SADDLE_ANALYSIS_PROFILE_H

#include "exact/number_list.h"
#include "matrix/mix.h"

typedef struct tested_profile {
    saddle_profile_test public;
    const saddle_matrix *matrix;
    mix strategies[MATRIX_MAX_PLAYERS];
    outlook outlooks[MATRIX_MAX_PLAYERS];
    fmpq *alternatives[MATRIX_MAX_PLAYERS]; /* what each of the player's strategies would pay */
    size_t best_responses[MATRIX_MAX_PLAYERS];
    number_list numbers;
} tested_profile;

#endif
