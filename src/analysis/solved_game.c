#include "analysis/solved_game.h"

#include "analysis/footprint.h"
#include "base/error.h"
#include "base/options.h"
#include "base/text.h"
#include "matrix/continuous/solution.h"
#include "text/setting.h"
#include <math.h>

static bool report(const saddle_watch *watch) {
    const solved_game *solved = watch->context;
    saddle_equilibria_progress progress = {.stage = watch->stage,
                                           .found = solved->continuous
                                                        ? solved->continuous->progress
                                                        : solved->table.list.equilibria.count,
                                           .seconds = watch->timer.elapsed};
    UNGUARDED;
    return solved->options.on_progress(solved->options.context, &progress);
}

static saddle_status solve_table(solved_game *solved, const saddle_matrix *matrix,
                                 saddle_watch *watch, saddle_error *error) {
    const saddle_equilibria_options *options = &solved->options;
    solved->player_count = saddle_matrix_player_count(matrix);
    matrix_request asked = {.one = options->wanted == SADDLE_WANTED_ONE,
                            .all = options->wanted == SADDLE_WANTED_ALL,
                            .approximate = options->approximate && solved->player_count == 2,
                            .survey = options->survey >= SADDLE_SURVEY_STRICT,
                            .survey_if_small =
                                options->survey == SADDLE_SURVEY_IF_SMALL && !solved->map.tree,
                            .weak = options->survey == SADDLE_SURVEY_WEAK};
    saddle_status status = saddle_matrix_solve(&solved->table, matrix, asked, watch, error);
    const cell_list *cells = &solved->table.pure.equilibria;
    size_t *pure = solved->pure =
        saddle_room_for((slong)cells->count * solved->player_count, sizeof *pure);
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

static saddle_status refuse_tree(const decision_map *map, saddle_error *error) {
    if (map->tree->player_count > 2)
        return SADDLE_REFUSE(
            error,
            "this tree has hidden information and %d players, and mixed equilibria "
            "are found only for two. For its pure ones, solve the table that %s gives",
            map->tree->player_count, COMMAND_WITH("convert", "format", "nfg"));
    return SADDLE_REFUSE(
        error,
        "the one player of this tree forgets what they knew or did, so a plan that "
        "leaves moves to chance may beat every fixed one, and no method here finds "
        "it. For the best fixed plan, solve the table that %s gives",
        COMMAND_WITH("convert", "format", "nfg"));
}

static saddle_status solve_tree(solved_game *solved, const saddle_tree *tree, saddle_watch *watch,
                                saddle_error *error) {
    saddle_decisions_find(&solved->map, tree);
    solved->player_count = tree->player_count;
    if (tree->player_count > 2 || (tree->player_count == 1 && !has_behaviour(solved)))
        return refuse_tree(&solved->map, error);
    bool by_sequences = tree_is_strictly_competitive(tree) && has_behaviour(solved);
    bool needs_table = solved->options.survey >= SADDLE_SURVEY_STRICT || !by_sequences;
    if (needs_table || solved->options.wanted == SADDLE_WANTED_ALL) {
        saddle_status status =
            saddle_reduced_table_make(&solved->reduced, &solved->map, watch, error);
        solved->public.exact = true;
        if (watch->stopped)
            return status;
        if (status == SADDLE_OK)
            return solve_table(solved, solved->reduced.matrix, watch, error);
        if (!by_sequences)
            saddle_error_append(error, "; the sequence form needs no table, but takes only two "
                                       "players with a constant sum and perfect recall");
        if (needs_table)
            return status;
        saddle_reduced_table_release(&solved->reduced);
    }
    saddle_status status = saddle_sequence_form_solve(&solved->sequence, &solved->map,
                                                      solved->options.approximate, watch, error);
    solved->public = (saddle_equilibria){.count = solved->sequence.found,
                                         .complete = solved->sequence.unique,
                                         .exact = solved->sequence.exact};
    return status;
}

static void forget_shown(solved_game *solved) {
    solved->numbers = (number_list){0};
    solved->shown_atoms = NULL;
}

static void release_shown(solved_game *solved) {
    saddle_numbers_release(&solved->numbers);
    free(solved->shown_atoms);
    forget_shown(solved);
}

static void release(solved_game *solved) {
    saddle_matrix_solution_release(&solved->table);
    if (solved->continuous)
        saddle_continuous_release(solved->continuous);
    free(solved->continuous);

    free(solved->pure);
    fmpq_clear(&solved->gap);
    saddle_decisions_release(&solved->map);
    saddle_reduced_table_release(&solved->reduced);
    saddle_sequence_solution_release(&solved->sequence);
    release_shown(solved);
    free(solved);
}

static saddle_status solve(const saddle_matrix *matrix, const saddle_tree *tree,
                           const saddle_equilibria_options *given, saddle_equilibria **equilibria,
                           saddle_error *error) {
    *equilibria = NULL;
    saddle_equilibria_options options;
    saddle_status status = saddle_options_read(&options, sizeof options, given, error);
    if (status != SADDLE_OK)
        return status;
    if (options.approximate && options.wanted == SADDLE_WANTED_ALL)
        return SADDLE_REFUSE(error,
                             "floating point finds one equilibrium; all need exact arithmetic");
    if (!(options.seconds >= 0))
        return SADDLE_REFUSE(error, "the time limit cannot be negative");
    GUARDED_MAKING(equilibria, options.memory, error);
    saddle_guard_hold_game(&guard, matrix, tree);
    solved_game *solved = calloc(1, sizeof *solved);
    if (!solved)
        return SADDLE_OUT_OF_MEMORY(error);
    solved->options = options;
    saddle_watch watch = {.timer = saddle_timer_start(options.seconds),
                          .report = options.on_progress ? report : NULL,
                          .context = solved,
                          .stage = "starting"};
    if (tree)
        status = solve_tree(solved, tree, &watch, error);
    else if (matrix && matrix->continuous)
        status = saddle_solve_continuous_game(solved, matrix, &watch, error);
    else if (matrix)
        status = solve_table(solved, matrix, &watch, error);
    else
        status = SADDLE_REFUSE(error, "there is no game to solve");
    if (status != SADDLE_OK) {
        release(solved);
        return status;
    }
    solved->public.stopped = watch.stopped;
    fmpq_init(&solved->gap);
    if (!solved->public.exact && !solved->public.continuous) {
        rationals_sum(&solved->gap, solved_gains(solved), 2);
        solved->public.gap = fmpq_get_d(&solved->gap);
    }
    /* An estimate or a rounding may have made a tie, or hidden one. */
    if (tree ? tree->has_unfinished_leaves : matrix->approximation != NULL)
        solved->public.exact = solved->public.complete = false;
    *equilibria = &solved->public;
    return SADDLE_OK;
}

saddle_status saddle_matrix_equilibria(const saddle_matrix *matrix,
                                       const saddle_equilibria_options *options,
                                       saddle_equilibria **equilibria, saddle_error *error) {
    return solve(matrix, NULL, options, equilibria, error);
}

saddle_status saddle_tree_equilibria(const saddle_tree *tree,
                                     const saddle_equilibria_options *options,
                                     saddle_equilibria **equilibria, saddle_error *error) {
    return solve(NULL, tree, options, equilibria, error);
}

void saddle_equilibria_free(saddle_equilibria *equilibria) {
    if (!equilibria)
        return;
    GUARDED_FREEING;
    release((solved_game *)equilibria);
}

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
    fmpq_t step;
    fmpq_init(step);
    fmpq_set_si(step, 10, 1);
    fmpq_pow_si(step, step, size == WORD_MIN ? 0 : lround((double)size * log10(2)) - DIGITS);
    for (fmpq *bound = bounds; bound < bounds + 2; bound++) {
        fmpq_div(bound, bound, step);
        (bound == bounds ? fmpz_fdiv_q : fmpz_cdiv_q)(&bound->num, &bound->num, &bound->den);
        fmpz_one(&bound->den);
        fmpq_mul(bound, bound, step);
    }
    fmpq_clear(step);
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

static void show_mix(solved_game *solved, const mix *strategy) {
    fmpq_t probability;
    fmpq_init(probability);
    for (slong i = 0; i < strategy->count; i++) {
        mix_probability(strategy, i, probability);
        saddle_numbers_add(&solved->numbers, probability, solved->public.exact);
    }
    fmpq_clear(probability);
}

static const saddle_equilibrium *show_equilibrium(solved_game *solved, size_t index) {
    for (int player = 0; player < solved->player_count; player++)
        saddle_numbers_add(&solved->numbers, solved_payoffs(solved, index) + player,
                           solved->public.exact);
    for (int player = 0; player < solved->player_count; player++) {
        size_t before = solved->numbers.numbers.count;
        for (size_t set = 0;
             has_behaviour(solved) && set < solved->map.players[player].decisions.count; set++) {
            mix behaviour = saddle_solved_behaviour(solved, index, player, set);
            show_mix(solved, &behaviour);
            saddle_mix_release(&behaviour);
        }
        if (!has_behaviour(solved))
            show_mix(solved, list_mix(&solved->table.list, index, player));
        solved->lengths[player] = solved->numbers.numbers.count - before;
    }
    solved->shown = (saddle_equilibrium){.player_count = solved->player_count,
                                         .payoffs = saddle_numbers_finish(&solved->numbers),
                                         .strategies = solved->strategies,
                                         .lengths = solved->lengths,
                                         .component = solved_component(solved, index)};
    const saddle_number *next = solved->shown.payoffs + solved->player_count;
    for (int player = 0; player < solved->player_count; next += solved->lengths[player++])
        solved->strategies[player] = next;
    return &solved->shown;
}

static const saddle_equilibrium *show(solved_game *solved, size_t index) {
    release_shown(solved);
    GUARDED_OR(0, forget_shown(solved); return NULL);
    return solved->continuous ? saddle_show_finding(solved, index)
                              : show_equilibrium(solved, index);
}

const saddle_equilibrium *saddle_equilibria_at(saddle_equilibria *equilibria, size_t index) {
    return index < equilibria->count ? show((solved_game *)equilibria, index) : NULL;
}

const saddle_equilibrium *saddle_equilibria_near_at(saddle_equilibria *equilibria, size_t index) {
    return index < equilibria->near_count
               ? show((solved_game *)equilibria, equilibria->count + index)
               : NULL;
}
