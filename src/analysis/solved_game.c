#include "analysis/solved_game.h"

#include <math.h>

mix saddle_solved_behaviour(const solved_game *solved, size_t index, int player, size_t set) {
    if (solved->table.matrix)
        return saddle_reduced_behaviour(&solved->reduced, &solved->game.map, player,
                                        list_mix(&solved->table.list, index, player), set);
    return saddle_sequence_behaviour(&solved->sequence, &solved->game, player, set);
}

/* To about so many digits of the larger. */
static void round_outwards(fmpq bounds[2], int digits) {
    slong size = WORD_MIN;
    for (const fmpq *bound = bounds; bound < bounds + 2; bound++)
        if (!fmpq_is_zero(bound))
            size = FLINT_MAX(size, (slong)fmpz_bits(&bound->num) - (slong)fmpz_bits(&bound->den));
    LOCAL_RATIONAL(step);
    fmpq_set_si(step, 10, 1);
    fmpq_pow_si(step, step, size == WORD_MIN ? 0 : lround((double)size * log10(2)) - digits);
    for (fmpq *bound = bounds; bound < bounds + 2; bound++) {
        fmpq_div(bound, bound, step);
        (bound == bounds ? fmpz_fdiv_q : fmpz_cdiv_q)(&bound->num, &bound->num, &bound->den);
        fmpz_one(&bound->den);
        fmpq_mul(bound, bound, step);
    }
}

bool saddle_solved_bounds(const solved_game *solved, int digits, fmpq bounds[2]) {
    const pure_analysis *pure = &solved->table.pure;
    if (solved->public.count == 0 && !pure->maximin)
        return false;
    if (solved->public.count > 0) {
        fmpq_sub(bounds, solved_payoffs(solved, 0), solved_gains(solved) + 1);
        fmpq_add(bounds + 1, solved_payoffs(solved, 0), solved_gains(solved));
    }
    if (pure->maximin && (solved->public.count == 0 || fmpq_cmp(pure->maximin, bounds) > 0))
        fmpq_set(bounds, pure->maximin);
    if (pure->maximin && (solved->public.count == 0 || fmpq_cmp(pure->minimax, bounds + 1) < 0))
        fmpq_set(bounds + 1, pure->minimax);
    round_outwards(bounds, digits);
    return true;
}

rational_text saddle_solved_gap(const solved_game *solved) {
    enum { DIGITS = 3 };
    if (!solved->sequence.method)
        return saddle_rational_round(&solved->gap, DIGITS);
    fmpq *bounds = rationals_new(2);
    if (solved_is_strictly_competitive(solved) &&
        saddle_solved_bounds(solved, BOUND_DIGITS, bounds))
        fmpq_sub(bounds + 1, bounds + 1, bounds);
    else
        fmpq_set(bounds + 1, &solved->gap);
    fmpq_zero(bounds);
    round_outwards(bounds, DIGITS);
    rational_text text = saddle_rational_round(bounds + 1, RATIONAL_INEXACT_DIGITS);
    rationals_free(bounds, 2);
    return text;
}
