#include "analysis/solved_game.h"

#include <math.h>

saddle_status saddle_solve_table(solved_game *solved, const saddle_matrix *matrix, bool lists,
                                 saddle_watch *watch, saddle_error *error) {
    saddle_equilibria_options options = solved->options;
    if (solved->game.map.tree && options.survey == SADDLE_SURVEY_IF_SMALL)
        options.survey = SADDLE_SURVEY_NONE;
    solved->player_count = saddle_matrix_player_count(matrix);
    saddle_status status = SADDLE_OK;
    if (lists)
        status = saddle_matrix_solve(&solved->table, matrix, options, watch, error);
    else
        saddle_matrix_survey(&solved->table, matrix, options, watch);
    const cell_list *cells = &solved->table.pure.equilibria;
    size_t *pure = solved->pure =
        saddle_xcalloc((slong)cells->count * solved->player_count, sizeof *pure);
    for (size_t i = 0; i < cells->count; i++)
        for (int player = 0; player < solved->player_count; player++)
            *pure++ = (size_t)matrix_strategy(matrix, cells->items[i], player);
    solved->public = (saddle_equilibria){.count = solved->table.list.equilibria.count,
                                         .complete = solved->table.complete,
                                         .exact = solved->table.exact,
                                         .pure = solved->pure,
                                         .pure_count = cells->count};
    return status;
}

size_t saddle_solved_component_count(const solved_game *solved) {
    size_t most = 0;
    for (size_t i = 0; i < solved->public.count; i++)
        most = FLINT_MAX(most, solved_component(solved, i));
    bool *is_seen = saddle_xcalloc((slong)most + 1, sizeof *is_seen);
    size_t count = 0;
    for (size_t i = 0; i < solved->public.count; i++) {
        count += !is_seen[solved_component(solved, i)];
        is_seen[solved_component(solved, i)] = true;
    }
    free(is_seen);
    return count;
}

/* With no subgame but the whole, it is just to be an equilibrium. */
saddle_truth saddle_solved_is_perfect(const solved_game *solved, size_t index) {
    const tree_equilibrium *found = solved_of_tree(solved, index);
    if (found)
        return found->is_unsettled ? SADDLE_TRUTH_UNKNOWN
               : found->is_perfect ? SADDLE_TRUTH_YES
                                   : SADDLE_TRUTH_NO;
    bool is_equilibrium = solved->method != BY_GIVEN_STRATEGY && !solved->public.stopped &&
                          (solved->method != BY_REGRET || solved_is_strictly_competitive(solved));
    return solved->game.map.tree && !solved->subgames.has_proper && is_equilibrium
               ? SADDLE_TRUTH_YES
               : SADDLE_TRUTH_UNKNOWN;
}

belief_system saddle_solved_beliefs(const solved_game *solved, size_t index) {
    enum { MOST_NODES_UNASKED = 20 * 1000 };
    const tree_equilibrium *found = solved_of_tree(solved, index);
    bool is_asked = solved->options.wanted == SADDLE_WANTED_ALL || solved->options.solution_concept;
    return found && (is_asked || solved->game.map.tree->count <= MOST_NODES_UNASKED)
               ? saddle_beliefs_of(&solved->game, found)
               : (belief_system){0};
}

const fmpq *saddle_solved_regret(const solved_game *solved, size_t index) {
    const fmpq *least = solved_gains(solved, index);
    const fmpq *greatest = least;
    for (int player = 1; player < solved->player_count; player++)
        widen_range(solved_gains(solved, index) + player, &least, &greatest);
    return greatest;
}

mix saddle_solved_behaviour(const solved_game *solved, size_t index, int player, size_t set) {
    if (solved->of_tree.count > 0)
        return saddle_mix_copy(solved->of_tree.items[index].profile.behaviours[player].items + set);
    if (!solved->method)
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
        fmpq_sub(bounds, solved_payoffs(solved, 0), solved_gains(solved, 0) + 1);
        fmpq_add(bounds + 1, solved_payoffs(solved, 0), solved_gains(solved, 0));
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
    if (!solved->method)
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

rational_text saddle_solved_regret_text(const solved_game *solved, size_t index) {
    fmpq *bounds = rationals_new(2);
    fmpq_set(bounds + 1, saddle_solved_regret(solved, index));
    round_outwards(bounds, 2);
    rational_text text = saddle_rational_round(bounds + 1, RATIONAL_INEXACT_DIGITS);
    rationals_free(bounds, 2);
    return text;
}
