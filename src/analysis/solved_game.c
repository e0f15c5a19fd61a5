#include "analysis/solved_game.h"

#include <math.h>

mix saddle_solved_behaviour(const solved_game *solved, size_t index, int player, size_t set) {
    if (solved->table.matrix)
        return saddle_reduced_behaviour(&solved->reduced, &solved->map, player,
                                        list_mix(&solved->table.list, index, player), set);
    const mix *kept = solved->sequence.behaviours[player].items + set;
    return saddle_mix_of(kept->weights, kept->count);
}

/* To about ten digits of the larger. */
static void round_outwards(fmpq bounds[2]) {
    enum { DIGITS = 10 };
    slong size = WORD_MIN;
    for (const fmpq *bound = bounds; bound < bounds + 2; bound++)
        if (!fmpq_is_zero(bound))
            size = FLINT_MAX(size, (slong)fmpz_bits(&bound->num) - (slong)fmpz_bits(&bound->den));
    LOCAL_RATIONAL(step);
    fmpq_set_si(step, 10, 1);
    fmpq_pow_si(step, step, size == WORD_MIN ? 0 : lround((double)size * log10(2)) - DIGITS);
    for (fmpq *bound = bounds; bound < bounds + 2; bound++) {
        fmpq_div(bound, bound, step);
        (bound == bounds ? fmpz_fdiv_q : fmpz_cdiv_q)(&bound->num, &bound->num, &bound->den);
        fmpz_one(&bound->den);
        fmpq_mul(bound, bound, step);
    }
}

bool saddle_solved_bounds(const solved_game *solved, fmpq bounds[2]) {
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
    round_outwards(bounds);
    return true;
}
