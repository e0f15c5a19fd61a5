#include "search/rating.h"

#include <math.h>

#define ELO_PER_LOG_ODDS (400 / M_LN10)

/* Against several equal rivals, the odds of winning are divided among them. */
static double expected_share(double elo, int seats) {
    return 1 / (1 + (seats - 1) * exp(-elo / ELO_PER_LOG_ODDS));
}

void saddle_rate(saddle_standing *standing, const match_tally *tally,
                 const saddle_match_options *options) {
    const double standard_errors = 1.96;
    const double risk = 0.05;
    double games = standing->wins + standing->draws + standing->losses;
    standing->ratio_bound = log((1 - risk) / risk);
    if (games == 0)
        return;
    standing->score = (standing->wins + (double)standing->draws / tally->seats) / games;
    standing->mean_payoff = tally->payoffs / games;
    double least = 0.5 / fmax(games, 2);
    double share = fmax(least, fmin(1 - least, standing->score));
    standing->elo = ELO_PER_LOG_ODDS * log((tally->seats - 1) * share / (1 - share));

    /* One imagined round, half a point off the mean, keeps a few equal rounds from looking sure. */
    double mean = tally->shares / tally->rounds;
    double variance = (fmax(0, tally->squares - mean * tally->shares) + 0.25) / tally->rounds;
    standing->elo_error =
        standard_errors * sqrt(variance / tally->rounds) * ELO_PER_LOG_ODDS / (share * (1 - share));
    if (!options->sequential)
        return;

    /* Wald's test, taking the rounds' shares as normal. */
    double lower = expected_share(options->lower_elo, tally->seats);
    double upper = expected_share(options->upper_elo, tally->seats);
    standing->ratio = tally->rounds * (upper - lower) * (2 * mean - lower - upper) / (2 * variance);
    if (fabs(standing->ratio) >= standing->ratio_bound)
        standing->decision = standing->ratio > 0 ? SADDLE_DECISION_UPPER : SADDLE_DECISION_LOWER;
}
