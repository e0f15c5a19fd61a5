/* A connected set of points that pass the check: one equilibrium, or a continuum of them. */
#ifndef SADDLE_MATRIX_CONTINUOUS_REGION_H
#define SADDLE_MATRIX_CONTINUOUS_REGION_H

#include "matrix/continuous/refine.h"

typedef struct region {
    ARRAY(point) trail; /* every point of it that was met */
    point low, high;    /* each action's extremes among those */
} region;

/* Adds a point that passes the check, and walks on from it as far as the check passes. */
void saddle_region_grow(payoff_oracle *game, region *found, const point *start);

void saddle_region_absorb(const payoff_oracle *game, region *found, const region *other);

/* If it is not, then it is one equilibrium, though very flat payoffs may give it some width. */
bool saddle_region_is_continuum(const payoff_oracle *game, const region *found);

/* Whether the point is within the extremes of each action. */
bool saddle_region_spans(const payoff_oracle *game, const region *found, const point *actions);

/* Whether a path of equilibria seems to lead from the point to the region. */
bool saddle_region_reaches(payoff_oracle *game, const region *found, const point *actions);

/* Whether it also passes the check itself. */
bool saddle_region_holds(payoff_oracle *game, const region *found, const point *actions);

/* A point at which that player's action is least (`side` is -1) or greatest (1), and as many other
 * actions as may be are extreme too. */
point saddle_region_corner(const payoff_oracle *game, const region *found, int player, int side);

/* A point about that share of the way along it. */
point saddle_region_inside(payoff_oracle *game, const region *found, double share);

/* Sorts its points into those that pass only by just avoiding a tie, and the rest. Free both
 * trails. */
void saddle_region_split(payoff_oracle *game, const region *found, region *limits,
                         region *attained);

#endif
