/* Repeated play of a table by learners, and the record of it. */
#ifndef SADDLE_LEARN_PAYOFFS_REPEATED_PLAY_H
#define SADDLE_LEARN_PAYOFFS_REPEATED_PLAY_H

#include "base/running_mean.h"
#include "matrix/matrix.h"
#include <saddle/learn.h>

/* The largest over the players. */
typedef struct curve_point {
    uint64_t rounds;
    double regret, gain;
} curve_point;

typedef struct repeated_play {
    saddle_practice public;
    const saddle_matrix *matrix;
    saddle_learning method;
    double noise;
    double *truth;          /* each player's payoff, cell by cell */
    running_mean *observed; /* the same for the rewards */
    double *strategies[MATRIX_MAX_PLAYERS];
    double regrets[MATRIX_MAX_PLAYERS], gains[MATRIX_MAX_PLAYERS];
    ARRAY(curve_point) curve;
} repeated_play;

#endif
