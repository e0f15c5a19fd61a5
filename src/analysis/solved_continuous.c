/* The public face of what was found in a continuous game. */
#include "analysis/solved_game.h"
#include "matrix/continuous/solution.h"
#include "matrix/rounding.h"

saddle_status saddle_solve_continuous_game(solved_game *solved, const saddle_matrix *matrix,
                                           saddle_watch *watch, saddle_error *error) {
    const saddle_equilibria_options *options = &solved->options;
    continuous_solution *found = solved->continuous = saddle_room_for(1, sizeof *found);
    saddle_status status = saddle_continuous_solve(
        found, matrix, options->wanted == SADDLE_WANTED_ONE || options->approximate,
        options->wanted == SADDLE_WANTED_ALL, watch, error);
    int players = solved->player_count = matrix->player_count;
    size_t *pure = solved->pure = saddle_room_for((slong)found->count * players, sizeof *pure);
    solved->public = (saddle_equilibria){.count = found->count,
                                         .pure = solved->pure,
                                         .continuous = true,
                                         .tolerance = found->tolerance,
                                         .action_tolerance = found->action_tolerance,
                                         .near_count = found->other_count};
    for (size_t i = 0; i < found->count; i++) {
        const finding *each = saddle_finding_at(found, i, NULL);
        double gap = 0;
        for (int player = 0; player < players; player++) {
            gap += each->checks[player].gain;
            if (!each->is_mixed)
                *pure++ = (size_t)nearest_strategy(matrix->players + player,
                                                   each->pure.played.at[player]);
        }
        solved->public.pure_count += !each->is_mixed;
        solved->public.gap = fmax(solved->public.gap, gap);
    }
    return status;
}

static void show_number(solved_game *solved, double value) {
    fmpq_t number;
    fmpq_init(number);
    saddle_round_to_digits(number, value, RATIONAL_INEXACT_DIGITS);
    saddle_numbers_add(&solved->numbers, number, false);
    fmpq_clear(number);
}

/* The actions are in order, so their nearest points of the grid are too. */
static void show_strategy(solved_game *solved, int player, const mixture *strategy, double *atoms) {
    const matrix_player *owner = solved->continuous->matrix->players + player;
    size_t next = 0;
    for (slong i = 0; i < owner->count; i++) {
        double probability = 0;
        while (next < strategy->count && nearest_strategy(owner, strategy->items[next].action) == i)
            probability += strategy->items[next++].probability;
        show_number(solved, probability);
    }
    for (size_t i = 0; i < strategy->count; i++) {
        atoms[i] = strategy->items[i].action;
        atoms[strategy->count + i] = strategy->items[i].probability;
    }
    solved->actions[player] = atoms;
    solved->probabilities[player] = atoms + strategy->count;
    solved->lengths[player] = (size_t)owner->count;
    solved->action_counts[player] = strategy->count;
}

const saddle_equilibrium *saddle_show_finding(solved_game *solved, size_t index) {
    size_t group = 0;
    const finding *found = saddle_finding_at(solved->continuous, index, &group);
    int players = solved->player_count;
    size_t atom_count = 0;
    for (int player = 0; player < players; player++) {
        show_number(solved, finding_payoff(found, player));
        atom_count += found->strategies[player].count;
    }
    double *atoms = solved->shown_atoms = saddle_room_for(2 * (slong)atom_count, sizeof *atoms);
    for (int player = 0; player < players; atoms += 2 * found->strategies[player++].count)
        show_strategy(solved, player, found->strategies + player, atoms);
    solved->shown = (saddle_equilibrium){.player_count = players,
                                         .payoffs = saddle_numbers_finish(&solved->numbers),
                                         .strategies = solved->strategies,
                                         .lengths = solved->lengths,
                                         .component = group,
                                         .actions = solved->actions,
                                         .probabilities = solved->probabilities,
                                         .action_counts = solved->action_counts,
                                         .regret = finding_regret(found)};
    const saddle_number *numbers = solved->shown.payoffs + players;
    for (int player = 0; player < players; numbers += solved->lengths[player++])
        solved->strategies[player] = numbers;
    return &solved->shown;
}
