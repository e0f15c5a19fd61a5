/* Comparing two players by a match.
 *
 * It is played in rounds. The games of a round share a random opening, and the first player takes
 * each seat in turn, with the second in all the others. A game ends, paying nothing, once a
 * position has come up three times with no move of chance between, or after 10,000 plies. With
 * hidden information or simultaneous moves, only the last holds, and there is no opening by
 * default. */
#ifndef SADDLE_MATCH_H
#define SADDLE_MATCH_H

#include <saddle/play.h>

typedef struct saddle_contestant {
    size_t size;
    bool random;                   /* plays any legal move, and needs no budget */
    const saddle_budget *budget;   /* for each move; a `clock` runs down over the game */
    const saddle_weights *weights; /* the game's own by default */
    /* With hidden information or simultaneous moves. By default one is worked out before the first
     * game, if that takes no more than ten seconds. */
    saddle_strategy *strategy;
} saddle_contestant;

typedef enum saddle_decision {
    SADDLE_DECISION_NONE = 0,
    SADDLE_DECISION_LOWER = 1,
    SADDLE_DECISION_UPPER = 2,
} saddle_decision;

/* All of it is for the first player. Where the payoffs have a constant sum, it wins a game by being
 * paid the most, alone or with others, and draws if all are paid alike. Otherwise see `by_seat`. */
typedef struct saddle_standing {
    int wins, draws, losses;
    int adjudicated; /* of the draws, those that would not end */
    double score;    /* the share of the points; a draw gives one over the number compared */
    double mean_payoff;
    /* The lead in Elo, by the odds of being paid more than a rival rather than less, and half the
     * width of its 95% interval, from the spread of the rounds. A clean sweep counts as if half a
     * game had gone the other way. */
    double elo, elo_error;
    /* The sequential test's log-likelihood ratio, which decides it on reaching plus or minus the
     * bound. Either mistake has a chance of 5%. */
    double ratio, ratio_bound;
    saddle_decision decision;
    int opening_plies;
    bool complete; /* all the games were played, or the test was decided */
    double seconds;
    /* Being paid more than the others means nothing: the game is for one, or its sum varies, or the
     * same seat always leads. Each round then has a further game, with the second player in every
     * seat, and the first wins by being paid more than the second was in the same seat. */
    bool by_seat;
    double second_mean_payoff; /* in those further games */
    /* Half the width of the 95% interval of `mean_payoff`; or `by_seat`, of its lead over
     * `second_mean_payoff`. NaN with fewer than ten rounds. */
    double payoff_error;
} saddle_standing;

typedef struct saddle_match_options {
    size_t size;
    const saddle_contestant *first, *second;
    int games; /* 100 by default; with a sequential test, the most to play */
    /* The plies of each opening. By default there are enough for variety. An opening is drawn again
     * if a short search sees it change who wins. */
    bool fix_opening_plies;
    int opening_plies;
    /* Tests a lead of `lower_elo` against one of `upper_elo`, and stops once that is decided. */
    bool sequential;
    double lower_elo, upper_elo;
    uint64_t seed;
    int threads;   /* games played at once; 1 by default */
    size_t memory; /* for all the players' tables; 256 MiB by default */
    /* Called about every 20 ms, by one of the threads at a time. Returning false stops the match.
     */
    bool (*on_progress)(void *context, const saddle_standing *so_far);
    /* Called one at a time with the last position of each game that counts, its number from 1, and
     * the first player's seat. */
    void (*on_game)(void *context, const saddle_position *end, int number, int seat);
    void *context;
} saddle_match_options;

/* Plays from the position. A match that is stopped still returns SADDLE_OK, with its games so far.
 */
SADDLE_API saddle_status saddle_match(const saddle_position *position,
                                      const saddle_match_options *options,
                                      saddle_standing **standing, saddle_error *error);
SADDLE_API void saddle_standing_free(saddle_standing *standing);

#endif
