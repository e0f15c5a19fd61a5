#include "base/random.h"
#include "matrix/continuous/solution.h"
#include "matrix/continuous/starts.h"

/* The corners, and then by turns a point of the grid and one off it. */
static point choose_point(const payoff_oracle *game, int tried, uint64_t *seed) {
    bool is_corner = tried < 1 << game->players;
    if (!is_corner && tried % 2)
        return saddle_scattered_point(game, seed);
    point actions = {0};
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        actions.at[player] =
            matrix_action(owner, is_corner ? (tried >> player & 1) * (owner->count - 1)
                                           : random_below(seed, (int)owner->count));
    }
    return actions;
}

payoff_sums saddle_survey_sums(payoff_oracle *game) {
    enum { MOST_POINTS = 20000, FEWEST_POINTS = 500, CALLS = 100 * 1000 };
    int points =
        FLINT_MIN(MOST_POINTS, FEWEST_POINTS + (int)(CALLS / game->matrix->evaluation_cost));

    payoff_sums sums = {0};
    /* A constant sum lies between these, whatever rounding did. */
    double at_least = -INFINITY;
    double at_most = INFINITY;
    uint64_t seed = 0;
    for (int tried = 0; tried < points && oracle_is_live(game); tried++) {
        point actions = choose_point(game, tried, &seed);
        double payoffs[SADDLE_MAX_PLAYERS];
        saddle_oracle_payoffs(game, &actions, payoffs);
        double sum = 0;
        double noise = 0;
        for (int player = 0; player < game->players; player++) {
            sum += payoffs[player];
            noise += 1e-12 * fabs(payoffs[player]);
        }
        if (!isfinite(sum))
            continue;
        sums.positive |= sum > noise;
        sums.negative |= sum < -noise;
        at_least = fmax(at_least, sum - noise);
        at_most = fmin(at_most, sum + noise);
        if (sums.positive && sums.negative)
            break;
    }
    sums.constant = at_least <= at_most;
    return sums;
}
