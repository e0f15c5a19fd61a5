/* Sampling a continuous game: for the search's starting points, and for the sum of its payoffs. */
#ifndef SADDLE_MATRIX_CONTINUOUS_STARTS_H
#define SADDLE_MATRIX_CONTINUOUS_STARTS_H

#include "matrix/continuous/oracle.h"

typedef ARRAY(point) point_list;

typedef struct grid_survey {
    double units[SADDLE_MAX_PLAYERS]; /* each player's typical gain from deviating */
    point_list equilibria;            /* of the grid, spread out if there are too many */
    point_list local_minima;          /* of the regret, which are not equilibria */
} grid_survey;

/* Takes `most` equilibria at most, and a quarter as many local minima. Free both lists. */
grid_survey saddle_survey_grid(const payoff_oracle *game, size_t most);

/* A random point. Every other one is spread over orders of magnitude, since in a wide interval all
 * that matters may lie between two points of the grid. */
point saddle_scattered_point(const payoff_oracle *game, uint64_t *seed);

/* Symmetric profiles, evenly spaced and over orders of magnitude. */
point_list saddle_diagonal_points(const payoff_oracle *game);

/* What the payoffs add up to, at points on the grid, off it, and over orders of magnitude. */
typedef struct payoff_sums {
    bool constant, positive, negative;
} payoff_sums;

payoff_sums saddle_survey_sums(payoff_oracle *game);

#endif
