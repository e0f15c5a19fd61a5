/* From a position's features to an estimate of its payoffs. */
#ifndef SADDLE_EVAL_EVALUATION_H
#define SADDLE_EVAL_EVALUATION_H

#include "game/game.h"
#include <math.h>
#include <saddle/evaluate.h>

struct saddle_weights {
    const saddle_game *game;
    saddle_feature features[];
};

/* The features with these weights, or if those are NULL with the game's own. */
saddle_status saddle_weights_choose(const saddle_game *game, const saddle_weights *weights,
                                    const saddle_feature **features, saddle_error *error);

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
