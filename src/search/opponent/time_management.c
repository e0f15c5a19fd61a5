#include "search/opponent/time_management.h"

#include <math.h>

time_plan saddle_time_plan(const saddle_budget *budget, bool pacing) {
    enum { MOVES_EXPECTED = 20, FEWEST_IN_HAND = 10 };
    if (!(budget->clock > 0))
        return (time_plan){INFINITY, INFINITY};
    int moves =
        budget->moves_to_go > 0 ? int_min(budget->moves_to_go, MOVES_EXPECTED) + 1 : MOVES_EXPECTED;
    /* Living on the increment would run the clock down to where any delay loses the game. */
    double share = fmin(budget->clock / moves + 0.75 * budget->increment,
                        budget->clock / int_min(moves, FEWEST_IN_HAND));
    double affordable = budget->clock * fmin(0.8, 2.5 / int_min(moves, FEWEST_IN_HAND));
    if (!pacing)
        return (time_plan){INFINITY, fmin(share, affordable)};
    return (time_plan){fmin(0.65 * share, 0.6 * affordable), fmin(4 * share, affordable)};
}

/* A move gets half of the soft limit, and up to one more for each sign of doubt: its rivals took
 * many of the nodes to refute; it has only lately become the best move (ideas from Koivisto and
 * Ethereal). */
bool saddle_time_is_spent(const time_plan *plan, const play_root *root, double seconds) {
    double nodes = 1;
    for (int i = 0; i < root->count; i++)
        nodes += (double)root->moves[i].nodes;
    double rivals = 1 - (double)root->moves[0].nodes / nodes;
    return seconds >= plan->soft_limit * (0.5 + rivals + 1.0 / (1 + root->choice.stability));
}
