/* A best response over a whole interval, and the test of an equilibrium that rests on it. */
#ifndef SADDLE_MATRIX_CONTINUOUS_BEST_RESPONSE_H
#define SADDLE_MATRIX_CONTINUOUS_BEST_RESPONSE_H

#include "matrix/continuous/oracle.h"

/* A quick search steers the search for equilibria, and a thorough one judges what it finds. */
typedef enum search_effort { QUICK, THOROUGH } search_effort;

/* A thorough search tries at least so many evenly spaced actions. */
enum { THOROUGH_STEPS = 2400 };

typedef struct response {
    double action, payoff;
    double range; /* of the finite payoffs that were tried */
} response;

/* Of equally good actions, it gives the nearest to the player's own. */
response saddle_best_response(payoff_oracle *game, const strategy_profile *play, int player,
                              search_effort effort);

/* One player's regret (regret_check.c). */
typedef struct regret_check {
    double payoff;
    double deviation, gain; /* the best response, and what it would add */
    double tolerance;       /* the gain that rounding can explain */
} regret_check;

regret_check saddle_check_player(payoff_oracle *game, const strategy_profile *play, int player,
                                 search_effort effort);

static inline bool is_best_responding(const regret_check *player) {
    return isfinite(player->payoff) && player->gain <= player->tolerance;
}

/* How large a payoff may be that is really zero. */
double saddle_payoff_residue(payoff_oracle *game, const strategy_profile *play, int player);

/* Whether every player is best responding. It begins with `first`, and ends at one who is not. */
bool saddle_check_point(payoff_oracle *game, const point *actions, int first, search_effort effort);

#endif
