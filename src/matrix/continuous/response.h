/* A best response over a whole interval, and the test of an equilibrium that rests on it. */
#ifndef SADDLE_MATRIX_CONTINUOUS_RESPONSE_H
#define SADDLE_MATRIX_CONTINUOUS_RESPONSE_H

#include "matrix/continuous/probe.h"

/* A quick search steers the hunt for equilibria, and a thorough one judges what it finds. */
typedef enum diligence { QUICK, THOROUGH } diligence;

/* A thorough search tries at least so many evenly spaced actions. */
enum { THOROUGH_STEPS = 2400 };

typedef struct response {
    double action, payoff;
    double range; /* of the finite payoffs that were tried */
} response;

/* Of equally good actions, it gives the nearest to the player's own. */
response saddle_best_response(probe *game, const situation *play, int player, diligence care);

/* How one player fares (check.c). */
typedef struct standing {
    double payoff;
    double deviation, gain; /* the best response, and what it would add */
    double tolerance;       /* the gain that rounding can explain */
} standing;

standing saddle_check_player(probe *game, const situation *play, int player, diligence care);

static inline bool is_content(const standing *player) {
    return isfinite(player->payoff) && player->gain <= player->tolerance;
}

/* How large a payoff may be that is really zero. */
double saddle_payoff_residue(probe *game, const situation *play, int player);

/* Whether every player is content. It begins with `first`, and ends at one who is not. */
bool saddle_check_point(probe *game, const point *actions, int first, diligence care);

#endif
