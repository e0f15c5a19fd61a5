#include "match/rating.h"

#include <math.h>

#define ELO_PER_LOG_ODDS (400 / log(10))
#define STANDARD_ERRORS 1.96 /* in a 95% interval */

static double expected_share(double elo) {
    return 1 / (1 + exp(-elo / ELO_PER_LOG_ODDS));
}

void saddle_tally_round(match_tally *tally, match_points round) {
    tally->rounds++;
    tally->sums.ahead += round.ahead;
    tally->sums.behind += round.behind;
    tally->squares.ahead += round.ahead * round.ahead;
    tally->squares.behind += round.behind * round.behind;
    tally->products += round.ahead * round.behind;
}

void saddle_tally_gain(match_tally *tally, double gain, int games) {
    double surprise = gain / games - tally->mean_gain;
    tally->games += games;
    tally->mean_gain += surprise * games / tally->games;
    tally->gain_spread += games * surprise * (gain / games - tally->mean_gain);
}

/* By Student's t, from the first two terms of its expansion, which are close from ten rounds on. */
static double gain_error(const match_tally *tally) {
    enum { FEWEST_ROUNDS = 10 };
    if (tally->rounds < FEWEST_ROUNDS)
        return NAN;
    double freedom = tally->rounds - 1;
    double t = STANDARD_ERRORS + (pow(STANDARD_ERRORS, 3) + STANDARD_ERRORS) / (4 * freedom);
    return t * sqrt(fmax(0, tally->gain_spread) / freedom / tally->games);
}

/* Of one round's share. An imagined round, half a point off the mean, keeps a few equal rounds from
 * looking sure. */
static double variance_of(const match_tally *tally, double mean) {
    double points = (tally->sums.ahead + tally->sums.behind) / tally->rounds;
    double squares = (1 - mean) * (1 - mean) * tally->squares.ahead +
                     mean * mean * tally->squares.behind - 2 * mean * (1 - mean) * tally->products;
    return (fmax(0, squares) / (points * points) + 0.25) / tally->rounds;
}

void saddle_rate(saddle_standing *standing, const match_tally *tally,
                 const saddle_match_options *options) {
    const double risk = 0.05;
    double games = standing->wins + standing->draws + standing->losses;
    standing->ratio_bound = log((1 - risk) / risk);
    standing->payoff_error = gain_error(tally);
    if (games == 0)
        return;
    double mean = tally->sums.ahead / (tally->sums.ahead + tally->sums.behind);
    double least = 0.5 / fmax(games, 2);
    double share = fmax(least, fmin(1 - least, mean));
    double variance = variance_of(tally, mean);
    standing->elo = ELO_PER_LOG_ODDS * log(share / (1 - share));
    standing->elo_error =
        STANDARD_ERRORS * sqrt(variance / tally->rounds) * ELO_PER_LOG_ODDS / (share * (1 - share));
    if (!options->sequential)
        return;

    /* The sequential probability ratio test (SPRT: Wald, 1945), taking the rounds' shares as
     * normal, as Van den Bergh does for Fishtest. */
    double lower = expected_share(options->lower_elo);
    double upper = expected_share(options->upper_elo);
    standing->ratio = tally->rounds * (upper - lower) * (2 * mean - lower - upper) / (2 * variance);
    if (fabs(standing->ratio) >= standing->ratio_bound)
        standing->decision = standing->ratio > 0 ? SADDLE_DECISION_UPPER : SADDLE_DECISION_LOWER;
}
