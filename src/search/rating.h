/* From a match's results to a lead in Elo, and the sequential test of it. */
#ifndef SADDLE_SEARCH_RATING_H
#define SADDLE_SEARCH_RATING_H

#include <saddle/match.h>

/* The games of a round share an opening, so it is rounds that are independent. */
typedef struct match_tally {
    int seats;
    int rounds;
    double shares, squares; /* the sums of each round's share of the points, and of its square */
    double payoffs;
} match_tally;

/* Fills in the standing's figures from its wins, draws and losses and from the tally. */
void saddle_rate(saddle_standing *standing, const match_tally *tally,
                 const saddle_match_options *options);

#endif
