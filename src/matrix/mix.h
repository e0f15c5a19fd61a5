/* Mixed strategies, their payoffs and their regret. */
#ifndef SADDLE_MATRIX_MIX_H
#define SADDLE_MATRIX_MIX_H

#include "matrix/matrix.h"

/* Whole weights with no common factor, which spares long answers a gcd for each probability. A
 * zeroed one may be released. */
typedef struct mix {
    slong count, support;
    fmpz *weights;
    fmpz total;
} mix;

/* Fill in the weights, and then normalise it. */
mix saddle_mix_new(slong count);
/* False if every weight is zero. */
bool saddle_mix_normalise(mix *strategy);
/* If every weight is zero, it takes the first strategy. */
void saddle_mix_normalise_or_first(mix *strategy);
mix saddle_mix_pure(slong count, slong chosen);
/* From weights, or from fractions, that are in proportion to the probabilities. */
mix saddle_mix_of(const fmpz *weights, slong count);
mix saddle_mix_of_fractions(const fmpq *shares, slong count);
mix saddle_mix_copy(const mix *strategy);
/* To fifteen places that sum to 1, so that what is printed is what was checked. */
void saddle_mix_round(mix *strategy);
void saddle_mix_release(mix *strategy);

static inline bool mix_uses(const mix *strategy, slong index) {
    return !fmpz_is_zero(strategy->weights + index);
}

static inline void mix_probability(const mix *strategy, slong index, fmpq *probability) {
    fmpq_set_fmpz_frac(probability, strategy->weights + index, &strategy->total);
}

#define FAILED_CHECK "an equilibrium failed its check; this is a fault in saddle"

/* A player's payoff in a profile, and the most that they gain by deviating. */
typedef struct player_regret {
    fmpq payoff, gain;
    slong best_response; /* the first */
} player_regret;

void saddle_regret_release(player_regret *regret);

/* Tries every one of the player's strategies against the others' mixes. `each` may be NULL, or gets
 * the payoff of each. */
player_regret saddle_regret_of(const saddle_matrix *matrix, const mix *const *profile, int player,
                               fmpq *each);

#endif
