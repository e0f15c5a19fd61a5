#include "matrix/mix.h"

#include "linear/dense/whole_product.h"

mix saddle_mix_new(slong count) {
    return (mix){.count = count, .weights = integers_new(count)};
}

bool saddle_mix_normalise(mix *strategy) {
    _fmpz_vec_content(&strategy->total, strategy->weights, strategy->count);
    if (fmpz_cmp_ui(&strategy->total, 1) > 0)
        _fmpz_vec_scalar_divexact_fmpz(strategy->weights, strategy->weights, strategy->count,
                                       &strategy->total);
    _fmpz_vec_sum(&strategy->total, strategy->weights, strategy->count);
    strategy->support = 0;
    for (slong i = 0; i < strategy->count; i++)
        strategy->support += mix_uses(strategy, i);
    return strategy->support > 0;
}

void saddle_mix_normalise_or_first(mix *strategy) {
    if (!saddle_mix_normalise(strategy)) {
        fmpz_one(strategy->weights);
        saddle_mix_normalise(strategy);
    }
}

mix saddle_mix_pure(slong count, slong chosen) {
    mix strategy = {.count = count, .support = 1, .weights = integers_new(count), .total = 1};
    fmpz_one(strategy.weights + chosen);
    return strategy;
}

mix saddle_mix_of(const fmpz *weights, slong count) {
    mix strategy = saddle_mix_new(count);
    _fmpz_vec_set(strategy.weights, weights, count);
    saddle_mix_normalise(&strategy);
    return strategy;
}

mix saddle_mix_of_fractions(const fmpq *shares, slong count) {
    mix strategy = saddle_mix_new(count);
    _fmpq_vec_get_fmpz_vec_fmpz(strategy.weights, &strategy.total, shares, count);
    saddle_mix_normalise(&strategy);
    return strategy;
}

mix saddle_mix_copy(const mix *strategy) {
    mix copy = saddle_mix_new(strategy->count);
    _fmpz_vec_set(copy.weights, strategy->weights, strategy->count);
    fmpz_set(&copy.total, &strategy->total);
    copy.support = strategy->support;
    return copy;
}

void saddle_mix_round(mix *strategy) {
    const slong whole = 1000000000000000;
    slong left = whole;
    fmpz *likeliest = strategy->weights;
    for (fmpz *weight = likeliest; weight < strategy->weights + strategy->count; weight++) {
        fmpz_mul_si(weight, weight, 2 * whole);
        fmpz_fdiv_q(weight, weight, &strategy->total);
        fmpz_cdiv_q_2exp(weight, weight, 1);
        left -= fmpz_get_si(weight);
        likeliest = fmpz_cmp(weight, likeliest) > 0 ? weight : likeliest;
    }
    fmpz_add_si(likeliest, likeliest, left);
    saddle_mix_normalise(strategy);
}

void saddle_mix_release(mix *strategy) {
    integers_free(strategy->weights, strategy->count);
    fmpz_clear(&strategy->total);
    *strategy = (mix){0};
}

void saddle_regret_release(player_regret *regret) {
    fmpq_clear(&regret->payoff);
    fmpq_clear(&regret->gain);
}

/* The pure profiles in the others' supports, each as a cell of the player's first strategy. */
typedef struct others_play {
    slong count;
    slong *cells;
    fmpz *weights;
    fmpz total;
} others_play;

static others_play list_others_play(const saddle_matrix *matrix, const mix *const *profile,
                                    int player) {
    slong most = 1;
    for (int other = 0; other < matrix->player_count; other++)
        most *= other == player ? 1 : profile[other]->support;
    others_play play = {.count = 1,
                        .cells = saddle_xcalloc(most, sizeof(slong)),
                        .weights = integers_new(most),
                        .total = 1};
    fmpz_one(play.weights);
    for (int other = 0; other < matrix->player_count; other++) {
        if (other == player)
            continue;
        /* From the back, so that the list so far is overwritten last. */
        const mix *strategy = profile[other];
        slong to = play.count * strategy->support;
        for (slong chosen = strategy->count - 1; chosen >= 0; chosen--) {
            for (slong from = play.count - 1; from >= 0 && mix_uses(strategy, chosen); from--) {
                play.cells[--to] = play.cells[from] + chosen * matrix->players[other].stride;
                fmpz_mul(play.weights + to, play.weights + from, strategy->weights + chosen);
            }
        }
        play.count *= strategy->support;
        fmpz_mul(&play.total, &play.total, &strategy->total);
    }
    return play;
}

/* Adds weight * payoff to a sum that is not kept in lowest terms. */
static void add_weighted(fmpq *sum, const fmpz *weight, const fmpq *payoff, fmpz *scratch) {
    if (fmpz_equal(fmpq_denref(sum), fmpq_denref(payoff))) {
        fmpz_addmul(fmpq_numref(sum), weight, fmpq_numref(payoff));
        return;
    }
    if (!fmpz_divisible(fmpq_denref(sum), fmpq_denref(payoff))) {
        fmpz_gcd(scratch, fmpq_denref(sum), fmpq_denref(payoff));
        fmpz_divexact(scratch, fmpq_denref(payoff), scratch);
        fmpz_mul(fmpq_numref(sum), fmpq_numref(sum), scratch);
        fmpz_mul(fmpq_denref(sum), fmpq_denref(sum), scratch);
    }
    fmpz_divexact(scratch, fmpq_denref(sum), fmpq_denref(payoff));
    fmpz_mul(scratch, scratch, fmpq_numref(payoff));
    fmpz_addmul(fmpq_numref(sum), weight, scratch);
}

typedef struct payoff_lines {
    const saddle_matrix *matrix;
    int player;
    const slong *cells;
} payoff_lines;

static const fmpq *payoff_against(const payoff_lines *lines, slong own, slong place) {
    return matrix_cell(lines->matrix,
                       own * lines->matrix->players[lines->player].stride + lines->cells[place]) +
           lines->player;
}

static const fmpz *whole_payoff(const void *lines, slong own, slong place) {
    const fmpq *payoff = payoff_against(lines, own, place);
    return payoff->den == 1 ? &payoff->num : NULL;
}

/* Each strategy's payoffs, weighed by the others' play. */
static void sum_payoffs(const saddle_matrix *matrix, int player, const others_play *play,
                        fmpq *sums) {
    slong count = matrix->players[player].count;
    payoff_lines lines = {matrix, player, play->cells};
    fmpz *wholes = integers_new(count + 1);
    bool is_summed = saddle_whole_product(&(whole_matrix){count, play->count, whole_payoff, &lines},
                                          play->weights, wholes);
    for (slong i = 0; i < count; i++) {
        fmpq_zero(sums + i);
        fmpz_swap(&sums[i].num, wholes + i);
        saddle_guard_poll(4 * (uint64_t)play->count);
        for (slong k = 0; k < play->count && !is_summed; k++)
            add_weighted(sums + i, play->weights + k, payoff_against(&lines, i, k), wholes + count);
        if (!fmpz_is_one(fmpq_denref(sums + i)))
            fmpq_canonicalise(sums + i);
    }
    integers_free(wholes, count + 1);
}

player_regret saddle_regret_of(const saddle_matrix *matrix, const mix *const *profile, int player,
                               fmpq *each) {
    const mix *own = profile[player];
    others_play play = list_others_play(matrix, profile, player);
    /* These are all still to be divided by the total weight of the others' play. */
    fmpq *sums = each ? each : rationals_new(own->count);
    LOCAL_RATIONAL(scratch);
    player_regret regret = {.payoff = {0, 1}, .gain = {0, 1}};
    sum_payoffs(matrix, player, &play, sums);
    for (slong i = 0; i < own->count; i++)
        if (payoff_compare(sums + i, sums + regret.best_response) > 0)
            regret.best_response = i;
    const fmpq *best = sums + regret.best_response;
    fmpq *gain = &regret.gain;
    for (slong i = 0; i < own->count; i++) {
        if (mix_uses(own, i) && !fmpq_equal(sums + i, best)) {
            fmpq_sub(scratch, best, sums + i);
            fmpq_mul_fmpz(scratch, scratch, own->weights + i);
            fmpq_add(gain, gain, scratch);
        }
    }
    fmpq_div_fmpz(gain, gain, &own->total);
    fmpq_sub(scratch, best, gain);
    fmpq_div_fmpz(&regret.payoff, scratch, &play.total);
    fmpq_div_fmpz(gain, gain, &play.total);
    for (slong i = 0; each && i < own->count; i++)
        fmpq_div_fmpz(each + i, each + i, &play.total);

    rationals_free(each ? NULL : sums, own->count);
    free(play.cells);
    integers_free(play.weights, play.count);
    fmpz_clear(&play.total);
    return regret;
}
