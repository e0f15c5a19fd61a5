/* From a match's results to a lead in Elo, and the sequential probability ratio test of it. */
#ifndef SADDLE_MATCH_RATING_H
#define SADDLE_MATCH_RATING_H

#include <saddle/match.h>

/* How often the first player was paid more than a rival, and how often less. Their ratio is the
 * odds that Elo measures, however many play and whoever shares a win. */
typedef struct match_points {
    double ahead, behind;
} match_points;

/* The games of a round share an opening, so it is rounds that are independent. */
typedef struct match_tally {
    int rounds;
    match_points sums, squares; /* over the rounds */
    double products;
    double games, mean_gain, gain_spread; /* Welford's running sums, weighted by the games */
} match_tally;

void saddle_tally_round(match_tally *tally, match_points round);
/* What the first player gained in all the games of that round. */
void saddle_tally_gain(match_tally *tally, double gain, int games);

/* Fills in the standing's Elo, intervals and SPRT, given its wins, draws and losses. */
void saddle_rate(saddle_standing *standing, const match_tally *tally,
                 const saddle_match_options *options);

#endif
