/* One equilibrium at a time, in the public API's numbers. */
#include "analysis/solved_game.h"
#include "matrix/continuous/solution.h"
#include "matrix/rounding.h"

static void add_rounded(equilibrium_view *view, double value) {
    LOCAL_RATIONAL(number);
    saddle_round_to_digits(number, value, RATIONAL_INEXACT_DIGITS);
    saddle_numbers_add(&view->numbers, number, false);
}

/* Gives the strategy twice: over the table's grid, and as it is. The actions are in order, so their
 * nearest points of the grid are too. */
static void add_mixture(solved_game *solved, int player, const mixture *strategy, double *atoms) {
    equilibrium_view *view = &solved->view;
    const matrix_player *owner = solved->continuous->matrix->players + player;
    size_t next = 0;
    for (slong i = 0; i < owner->count; i++) {
        double probability = 0;
        while (next < strategy->count && nearest_strategy(owner, strategy->items[next].action) == i)
            probability += strategy->items[next++].probability;
        add_rounded(view, probability);
    }
    for (size_t i = 0; i < strategy->count; i++) {
        atoms[i] = strategy->items[i].action;
        atoms[strategy->count + i] = strategy->items[i].probability;
    }
    view->actions[player] = atoms;
    view->probabilities[player] = atoms + strategy->count;
    view->lengths[player] = (size_t)owner->count;
    view->action_counts[player] = strategy->count;
}

static void view_continuous(solved_game *solved, size_t index) {
    equilibrium_view *view = &solved->view;
    const finding *found = saddle_finding_at(solved->continuous, index, &view->public.component);
    int players = solved->player_count;
    size_t atom_count = 0;
    for (int player = 0; player < players; player++) {
        add_rounded(view, finding_payoff(found, player));
        atom_count += found->strategies[player].count;
    }
    double *atoms = view->atoms = saddle_xcalloc(2 * (slong)atom_count, sizeof *atoms);
    for (int player = 0; player < players; atoms += 2 * found->strategies[player++].count)
        add_mixture(solved, player, found->strategies + player, atoms);
    view->public.actions = view->actions;
    view->public.probabilities = view->probabilities;
    view->public.action_counts = view->action_counts;
    view->public.regret = finding_regret(found);
}

static void add_mix(equilibrium_view *view, const mix *strategy, size_t *length) {
    LOCAL_RATIONAL(probability);
    for (slong i = 0; i < strategy->count; i++) {
        mix_probability(strategy, i, probability);
        saddle_numbers_add(&view->numbers, probability, view->public.exact);
    }
    *length += (size_t)strategy->count;
}

static void add_beliefs(solved_game *solved, size_t index) {
    equilibrium_view *view = &solved->view;
    belief_system system = saddle_solved_beliefs(solved, index);
    for (int player = 0; system.map && player < solved->player_count; player++) {
        decision_list own = saddle_posed_sets(&solved->game, player);
        for (size_t set = 0; set < own.sets.count; set++) {
            const mix *belief = system.beliefs[player] + set;
            add_mix(view, belief, view->belief_counts + player);
            for (uint32_t i = 0; belief->count == 0 &&
                                 i < tree_set_of(system.map->tree, own.sets.items[set].node)->size;
                 i++, view->belief_counts[player]++)
                saddle_numbers_add(&view->numbers, &(fmpq){0, 1}, true);
        }
        view->public.beliefs = view->beliefs;
        view->public.belief_counts = view->belief_counts;
    }
    saddle_beliefs_release(&system);
}

static void view_finite(solved_game *solved, size_t index) {
    equilibrium_view *view = &solved->view;
    view->public.exact = solved_is_exact(solved, index);
    for (int player = 0; player < solved->player_count; player++)
        saddle_numbers_add(&view->numbers, solved_payoffs(solved, index) + player,
                           view->public.exact);
    for (int player = 0; player < solved->player_count; player++) {
        for (size_t set = 0;
             has_behaviour(solved) && set < saddle_posed_sets(&solved->game, player).sets.count;
             set++) {
            mix behaviour = saddle_solved_behaviour(solved, index, player, set);
            add_mix(view, &behaviour, view->lengths + player);
            saddle_mix_release(&behaviour);
        }
        if (!has_behaviour(solved))
            add_mix(view, solved_strategy(solved, index, player), view->lengths + player);
    }
    add_beliefs(solved, index);
    add_mix(view, &solved->table.lottery, &(size_t){0});
    view->public.component = solved_component(solved, index);
    view->public.regret = rational_to_double(saddle_solved_regret(solved, index));
    view->public.subgame_perfect = saddle_solved_is_perfect(solved, index);
}

/* The index counts the equilibria, and then a continuous game's near ones. */
static const saddle_equilibrium *view_at(solved_game *solved, size_t index) {
    view_release(&solved->view);
    GUARDED_OR(0, solved->view = (equilibrium_view){0}; return NULL);
    (solved->continuous ? view_continuous : view_finite)(solved, index);
    equilibrium_view *view = &solved->view;
    view->public.player_count = solved->player_count;
    view->public.payoffs = saddle_numbers_finish(&view->numbers);
    view->public.strategies = view->strategies;
    view->public.lengths = view->lengths;
    const saddle_number *next = view->public.payoffs + solved->player_count;
    for (int player = 0; player < solved->player_count; next += view->lengths[player++])
        view->strategies[player] = next;
    for (int player = 0; player < solved->player_count; next += view->belief_counts[player++])
        view->beliefs[player] = next;
    view->public.distribution = solved->table.lottery.count > 0 ? next : NULL;
    return &view->public;
}

const saddle_equilibrium *saddle_equilibria_at(saddle_equilibria *equilibria, size_t index) {
    return index < equilibria->count ? view_at((solved_game *)equilibria, index) : NULL;
}

const saddle_equilibrium *saddle_equilibria_near_at(saddle_equilibria *equilibria, size_t index) {
    return index < equilibria->near_count
               ? view_at((solved_game *)equilibria, equilibria->count + index)
               : NULL;
}
