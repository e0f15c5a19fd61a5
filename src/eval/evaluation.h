/* From a position's features to an estimate of its payoffs. */
#ifndef SADDLE_EVAL_EVALUATION_H
#define SADDLE_EVAL_EVALUATION_H

#include "game/game.h"
#include <math.h>
#include <saddle/evaluate.h>
#include <string.h>

struct saddle_weights {
    const saddle_game *game;
    struct network *network; /* NULL, or it is used in place of the features, which weigh nothing */
    saddle_feature features[];
};

/* One thread's use of a network. Kernels link against nothing, so they call it through these. Both
 * take an unfinished game, with its turn. */
typedef struct saddle_evaluator {
    /* Fills in each player's sum, which means what a sum of features does. */
    void (*measure)(struct saddle_evaluator *own, const void *state, int turn, double *sums);
    /* How promising each move is: the logarithm of its odds, in units of 1/EVALUATOR_UNIT. */
    void (*rank)(struct saddle_evaluator *own, const void *state, int turn,
                 const saddle_move *moves, int count, int *merits);
    double spread; /* between a bad payoff and a good one, over the game's denominator */
} saddle_evaluator;

enum { EVALUATOR_UNIT = 1 << 14 };

/* Where rules say what a move gains, that and the search's history order moves better. */
SADDLE_INLINE bool rules_take_network_order(const saddle_rules *rules) {
    return !rules->gain || !rules_are_selective(rules);
}

/* Gives NULL unless there are weights, and they are a network. False if there is no memory. */
bool saddle_evaluator_for(const saddle_weights *weights, saddle_evaluator **evaluator);
void saddle_evaluator_free(saddle_evaluator *evaluator);

/* Refuses weights that belong to another game. They may be NULL. */
saddle_status saddle_weights_check(const saddle_game *game, const saddle_weights *weights,
                                   saddle_error *error);
/* The features with these weights, or if those are NULL with the game's own. */
saddle_status saddle_weights_choose(const saddle_game *game, const saddle_weights *weights,
                                    const saddle_feature **features, saddle_error *error);

/* The same for weights that are known to be the game's, but NULL if none of them weighs anything.
 */
const saddle_feature *saddle_weights_features(const saddle_game *game,
                                              const saddle_weights *weights);

#define SADDLE_SHORT_OF_A_WIN 0.999

/* Sums the features of an unfinished game. `amounts` is NULL, or zeroed and to be filled in. */
SADDLE_INLINE saddle_measure evaluation_measure(const saddle_game *game, const saddle_rules *rules,
                                                const saddle_feature *features, const void *state,
                                                double *amounts) {
    saddle_measure measure = {.features = features};
    measure.amounts = amounts;
    if (rules->features)
        rules->features(game, state, &measure);
    return measure;
}

/* By the network if there is one, and else by the features, if there are any. */
SADDLE_INLINE saddle_measure evaluation_of(const saddle_game *game, const saddle_rules *rules,
                                           const saddle_feature *features,
                                           saddle_evaluator *evaluator, const void *state,
                                           int turn) {
    if (!evaluator && features)
        return evaluation_measure(game, rules, features, state, NULL);
    double sums[SADDLE_MAX_PLAYERS] = {0};
    if (evaluator)
        evaluator->measure(evaluator, state, turn, sums);
    saddle_measure measure = {0};
    memcpy(measure.sums, sums, sizeof sums);
    return measure;
}

/* The player's sum: in a zero-sum game, less the opponent's. */
SADDLE_INLINE double evaluation_total(const saddle_rules *rules, const double *sums, int player) {
    return rules_are_zero_sum(rules) ? sums[player] - sums[!player] : sums[player];
}

/* In a game that is only won, drawn or lost, it lies strictly between -1 and 1. */
SADDLE_INLINE double evaluation_estimate(const saddle_rules *rules, const double *sums,
                                         int player) {
    if (!rules->win_draw_loss)
        return evaluation_total(rules, sums, player);
    double against = rules_players(rules) == 1 ? exp(-sums[player]) : 0;
    for (int other = 0; other < rules_players(rules); other++)
        against += other == player ? 0 : exp(sums[other] - sums[player]);
    return SADDLE_SHORT_OF_A_WIN * (2 / (1 + against) - 1);
}

#endif
