/* Ways to move a point towards an equilibrium. None is sure to reach one, so check the result. */
#ifndef SADDLE_MATRIX_CONTINUOUS_REFINE_H
#define SADDLE_MATRIX_CONTINUOUS_REFINE_H

#include "matrix/continuous/best_response.h"

enum { NOBODY_PINNED = -1 };

typedef enum newton_goal {
    FIRST_ORDER_CONDITIONS, /* cheap, and right where payoffs are smooth */
    BEST_RESPONSES /* each action is its own best response: also right at kinks and jumps */
} newton_goal;

/* Newton's method, which also finds equilibria that best responses lead away from. It leaves the
 * `pinned` player alone, and those with lists. Returns whether it came to rest (newton.c). */
bool saddle_newton(payoff_oracle *game, point *actions, newton_goal goal, int pinned);

/* Best-response dynamics: the players but `pinned` respond in turn, for so many rounds at most. */
void saddle_respond_in_turn(payoff_oracle *game, point *actions, int pinned, int rounds);

/* The same, but where a whole range of actions is best, a player takes its middle. In a game that
 * is only won or lost, the nearest best response would barely move. */
void saddle_respond_centrally(payoff_oracle *game, point *actions, int rounds);

/* The sum of the players' gains from deviating, each in their own unit. It may stop adding once it
 * is past `enough`. */
double saddle_total_regret(payoff_oracle *game, const point *actions, const double *units,
                           double enough);

/* Pattern search on the total regret, which needs no smoothness. Returns the regret. */
double saddle_descend(payoff_oracle *game, point *actions, const double *units);

/* A point in short numbers (snap.c). */
typedef struct snapped_point {
    point shown;
    /* At a jump, the point itself may fail where its neighbours pass. The sign then says on which
     * side of the shown action each player must be, and `played` is such a neighbour. */
    int sides[SADDLE_MAX_PLAYERS];
    bool is_limit;
    point played;
} snapped_point;

/* Moves each action of a point that passes the check by up to `radius` of its scale: to an end, a
 * short fraction or a tie. It does so only if the check still passes. */
snapped_point saddle_snap(payoff_oracle *game, const point *actions, double radius);

#endif
