/* Positions with their results, as sparse rows for a linear model.
 *
 * In a game that is only won, drawn or lost, a row is one player's features less another's, and its
 * target is the share of the point between the two. That is the Bradley-Terry model, and serves
 * any number of players, since the odds of winning go as e to each one's sum. In a zero-sum game
 * for a margin it is the same difference, with the margin; and in any other game each player has a
 * row, with their payoff.
 */
#ifndef SADDLE_LEARN_WEIGHTS_SAMPLES_H
#define SADDLE_LEARN_WEIGHTS_SAMPLES_H

#include "base/array.h"
#include "game/game.h"

typedef struct sample_row {
    uint32_t length;
    float target;
} sample_row;

/* A zeroed one is empty. Each row's entries follow the last's, in the order of the features. */
typedef struct sample_set {
    ARRAY(sample_row) rows;
    ARRAY(uint16_t) features;
    ARRAY(float) amounts;
    uint64_t positions;
} sample_set;

/* Room for measuring one position: SADDLE_MAX_PLAYERS zeros for each feature, and left so. */
double *saddle_samples_scratch(const saddle_game *game);

/* Adds an unfinished position. A feature that is not finite is refused, and nothing is added. */
saddle_status saddle_samples_add(sample_set *set, const saddle_game *game, const void *state,
                                 const double *payoffs, double *scratch, saddle_error *error);
void saddle_samples_release(sample_set *set);

static inline size_t samples_bytes(const sample_set *set) {
    return set->rows.count * sizeof(sample_row) +
           set->features.count * (sizeof(uint16_t) + sizeof(float));
}

#endif
