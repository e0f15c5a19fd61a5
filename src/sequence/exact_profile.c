#include "sequence/exact_profile.h"

void saddle_exact_profile_init(exact_profile *profile, int players) {
    *profile = (exact_profile){players, saddle_xcalloc(players, sizeof(behaviour_list)),
                               .payoffs = rationals_new(2 * (slong)players)};
    profile->gains = profile->payoffs + players;
}

void saddle_exact_profile_copy(exact_profile *copy, const exact_profile *profile) {
    saddle_exact_profile_init(copy, profile->players);
    for (int player = 0; player < profile->players; player++) {
        for (size_t set = 0; set < profile->behaviours[player].count; set++)
            array_xpush(copy->behaviours[player],
                        saddle_mix_copy(profile->behaviours[player].items + set));
        fmpq_set(copy->payoffs + player, profile->payoffs + player);
        fmpq_set(copy->gains + player, profile->gains + player);
    }
}

void saddle_exact_profile_clear(exact_profile *profile) {
    for (int player = 0; player < profile->players; player++) {
        behaviour_list *own = profile->behaviours + player;
        while (own->count > 0)
            saddle_mix_release(own->items + --own->count);
    }
}

void saddle_exact_profile_release(exact_profile *profile) {
    saddle_exact_profile_clear(profile);
    for (int player = 0; player < profile->players; player++)
        free(profile->behaviours[player].items);
    free(profile->behaviours);
    rationals_free(profile->payoffs, 2 * (slong)profile->players);
    *profile = (exact_profile){0};
}

bool saddle_exact_profile_take_plan(exact_profile *profile, const posed_game *game, int player,
                                    const fmpz *plan) {
    decision_list own = saddle_posed_sets(game, player);
    for (uint32_t sequence = 0; sequence < own.sequence_count; sequence++)
        if (fmpz_sgn(plan + sequence) < 0)
            return false;
    for (size_t i = 0; i < own.sets.count; i++) {
        const decision *set = own.sets.items + i;
        array_xpush(profile->behaviours[player],
                    saddle_mix_of(plan + set->first_sequence, set->action_count));
        saddle_mix_normalise_or_first(&array_last(profile->behaviours[player]));
    }
    return true;
}

static void find_plan(decision_list own, const mix *behaviour, fmpq *plan) {
    fmpq_one(plan);
    for (size_t i = 0; i < own.sets.count; i++) {
        const decision *set = own.sets.items + i;
        for (uint32_t action = 0;
             action < set->action_count && !fmpq_is_zero(plan + set->parent_sequence); action++) {
            fmpq *each = plan + set->first_sequence + action;
            mix_probability(behaviour + i, action, each);
            fmpq_mul(each, each, plan + set->parent_sequence);
        }
        saddle_guard_poll(set->action_count);
    }
}

fmpq *saddle_exact_plan(decision_list own, const mix *behaviour) {
    fmpq *plan = rationals_new(own.sequence_count);
    find_plan(own, behaviour, plan);
    return plan;
}

/* As whole numbers over one denominator, which multiplies `scale`. Sums over the leaves then need
 * no gcd of long numbers. */
static fmpz *whole_plan(decision_list own, const mix *behaviour, fmpz *scale) {
    fmpq *plan = saddle_exact_plan(own, behaviour);
    fmpz *whole = integers_new(own.sequence_count);
    LOCAL_INTEGER(denominator);
    _fmpq_vec_get_fmpz_vec_fmpz(whole, denominator, plan, own.sequence_count);
    fmpz_mul(scale, scale, denominator);
    rationals_free(plan, own.sequence_count);
    return whole;
}

static void sum_leaves(const posed_game *game, int player, fmpz *const *plans, bool with_reach,
                       const exact_prospects *found) {
    const sequence_form *form = posed_form(game);
    LOCAL_RATIONAL(reach);
    LOCAL_RATIONAL(payoff);
    for (size_t leaf = 0; leaf < form->chances.count; leaf++) {
        const uint32_t *sequences = form_sequences(form, leaf);
        saddle_guard_poll(8);
        fmpq_set(reach, game->chances + leaf);
        for (int other = 0; other < form->players; other++)
            if (other != player)
                fmpq_mul_fmpz(reach, reach, plans[other] + sequences[other]);
        if (fmpq_is_zero(reach))
            continue;
        saddle_posed_payoff(game, leaf, player, payoff);
        fmpq_addmul(found->worth + sequences[player], payoff, reach);
        if (with_reach)
            fmpq_add(found->reach + sequences[player], found->reach + sequences[player], reach);
    }
}

static void sum_sets(decision_list own, const mix *behaviour, exact_prospects *found) {
    fmpq *best = rationals_new(found->count);
    LOCAL_RATIONAL(share);
    for (slong sequence = 0; sequence < found->count; sequence++)
        fmpq_set(best + sequence, found->worth + sequence);
    for (size_t i = own.sets.count; i-- > 0;) {
        const decision *set = own.sets.items + i;
        const fmpq *least = best + set->first_sequence;
        const fmpq *greatest = least;
        for (uint32_t action = 0, at = set->first_sequence; action < set->action_count;
             action++, at++) {
            widen_range(best + at, &least, &greatest);
            if (!mix_uses(behaviour + i, action))
                continue;
            mix_probability(behaviour + i, action, share);
            fmpq_addmul(found->reach + set->parent_sequence, share, found->reach + at);
            fmpq_addmul(found->worth + set->parent_sequence, share, found->worth + at);
        }
        fmpq_add(best + set->parent_sequence, best + set->parent_sequence, greatest);
        saddle_guard_poll(set->action_count);
    }
    fmpq_swap(&found->best, best);
    rationals_free(best, found->count);
}

exact_prospects saddle_exact_prospects(const exact_profile *profile, const posed_game *game,
                                       int player, bool with_reach) {
    decision_list own = saddle_posed_sets(game, player);
    exact_prospects found = {own.sequence_count, rationals_new(3 * (slong)own.sequence_count),
                             .best = {0, 1}};
    found.worth = found.reach + found.count;
    found.plan = found.worth + found.count;
    LOCAL_INTEGER(scale);
    fmpz_one(scale);
    fmpz **plans = saddle_xcalloc(profile->players, sizeof *plans);
    for (int other = 0; other < profile->players; other++)
        if (other != player)
            plans[other] =
                whole_plan(saddle_posed_sets(game, other), profile->behaviours[other].items, scale);
    sum_leaves(game, player, plans, with_reach, &found);
    sum_sets(own, profile->behaviours[player].items, &found);
    for (slong i = 0; i < (with_reach ? found.count : 1); i++) {
        fmpq_div_fmpz(found.reach + i, found.reach + i, scale);
        fmpq_div_fmpz(found.worth + i, found.worth + i, scale);
    }
    fmpq_div_fmpz(&found.best, &found.best, scale);
    if (with_reach)
        find_plan(own, profile->behaviours[player].items, found.plan);
    for (int other = 0; other < profile->players; other++)
        integers_free(plans[other], saddle_posed_sets(game, other).sequence_count);
    free((void *)plans);
    return found;
}

void saddle_exact_prospects_release(exact_prospects *found) {
    rationals_free(found->reach, 3 * found->count);
    fmpq_clear(&found->best);
}

bool saddle_exact_profile_evaluate(exact_profile *profile, const posed_game *game) {
    bool is_equilibrium = true;
    for (int player = 0; player < profile->players; player++) {
        exact_prospects found = saddle_exact_prospects(profile, game, player, false);
        fmpq_set(profile->payoffs + player, found.worth);
        fmpq_sub(profile->gains + player, &found.best, found.worth);
        is_equilibrium &= fmpq_is_zero(profile->gains + player);
        saddle_exact_prospects_release(&found);
    }
    return is_equilibrium;
}
