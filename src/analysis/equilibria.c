/* Finds the equilibria of a table, a continuous game, a tree or rules, by the method that suits it.
 */
#include "analysis/memory_limits.h"
#include "analysis/solved_game.h"
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "formats/strategy/read.h"
#include "game/position.h"
#include "matrix/continuous/solution.h"
#include "matrix/rounding.h"
#include "search/hidden/wording.h"
#include "text/setting.h"
#include <math.h>

static bool report_progress(const saddle_watch *watch) {
    const solved_game *solved = watch->context;
    saddle_equilibria_progress progress = {.stage = watch->stage,
                                           .found = solved->continuous
                                                        ? solved->continuous->progress
                                                        : solved->table.list.equilibria.count,
                                           .seconds = watch->timer.elapsed};
    const float_profile *floats = &solved->sequence.floats.profile;
    if (floats->curve.count > 0 && strstr(watch->stage, "regret"))
        progress.gap = ldexp(array_last(floats->curve).gap, (int)solved->game.exponent);
    UNGUARDED;
    return solved->options.on_progress(solved->options.context, &progress);
}

static saddle_status solve_table(solved_game *solved, const saddle_matrix *matrix,
                                 saddle_watch *watch, saddle_error *error) {
    saddle_equilibria_options options = solved->options;
    if (solved->game.map.tree && options.survey == SADDLE_SURVEY_IF_SMALL)
        options.survey = SADDLE_SURVEY_NONE;
    solved->player_count = saddle_matrix_player_count(matrix);
    saddle_status status = saddle_matrix_solve(&solved->table, matrix, options, watch, error);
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

static saddle_status solve_continuous(solved_game *solved, const saddle_matrix *matrix,
                                      saddle_watch *watch, saddle_error *error) {
    continuous_solution *found = solved->continuous = saddle_xcalloc(1, sizeof *found);
    saddle_status status = saddle_continuous_solve(found, matrix, &solved->options, watch, error);
    int players = solved->player_count = matrix->player_count;
    size_t *pure = solved->pure = saddle_xcalloc((slong)found->count * players, sizeof *pure);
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

static saddle_status refuse_tree(const decision_map *map, saddle_error *error) {
    if (map->tree->player_count > 2)
        return SADDLE_REFUSE(
            error,
            "this tree has %d players, and one of them forgets what they knew or did, so no method "
            "here "
            "finds a mixed equilibrium. For its pure ones, solve the table that %s gives",
            map->tree->player_count, COMMAND_WITH("convert", "format", "nfg"));
    return SADDLE_REFUSE(error,
                         "the one player of this tree forgets what they knew or did, so a plan "
                         "that leaves moves to chance may beat every fixed one, and no method here "
                         "finds it. For the best fixed plan, solve the table that %s gives",
                         COMMAND_WITH("convert", "format", "nfg"));
}

static saddle_status test_strategy(solved_game *solved, saddle_watch *watch, saddle_error *error) {
    given_strategy given = saddle_given_new(&solved->game);
    saddle_status status = saddle_read_strategy(solved->options.strategy, &given, error);
    if (status == SADDLE_OK && !saddle_given_is_whole(&given))
        status =
            saddle_sequence_solve(&solved->sequence, &solved->game, &solved->options, watch, error);
    for (int player = 0; player < solved->player_count; player++)
        solved->is_left_out[player] =
            !given.probabilities[player] && saddle_posed_sets(&solved->game, player).sets.count > 0;
    if (status == SADDLE_OK)
        saddle_given_test(&given, &solved->sequence, &solved->game);
    saddle_given_release(&given);
    return status;
}

static saddle_status solve_by_sequences(solved_game *solved, saddle_watch *watch,
                                        saddle_error *error) {
    const sequence_solution *found = &solved->sequence;
    saddle_status status = solved->options.strategy
                               ? test_strategy(solved, watch, error)
                               : saddle_sequence_solve(&solved->sequence, &solved->game,
                                                       &solved->options, watch, error);
    solved->public =
        (saddle_equilibria){.count = 1, .complete = found->unique, .exact = found->exact};
    watch->stopped = !found->exact && (watch->stopped || found->falls_short);
    return status;
}

/* The sequence form (Koller, Megiddo and von Stengel, 1994) is linear in the size of the tree, but
 * needs perfect recall, and for an exact answer a constant sum. The reduced normal form may be
 * exponential. */
static saddle_status solve_tree(solved_game *solved, const saddle_tree *tree, saddle_watch *watch,
                                saddle_error *error) {
    const saddle_equilibria_options *options = &solved->options;
    saddle_decisions_find(&solved->game.map, tree);
    solved->player_count = tree->player_count;
    bool recalls = has_behaviour(solved);
    if (!recalls && tree->player_count != 2)
        return refuse_tree(&solved->game.map, error);
    if (!recalls && (options->by_regret || options->strategy))
        return SADDLE_REFUSE(
            error, "%s needs perfect recall, but in this tree %.*s forgets what they knew or did",
            SETTING(options->strategy ? "strategy" : "gap"),
            SADDLE_QUOTED(tree_player(tree, solved->game.map.forgetful)));
    bool needs_table = options->survey >= SADDLE_SURVEY_STRICT || !recalls;
    bool prefers_table =
        !options->by_regret && !options->strategy && tree->player_count <= 2 &&
        (options->wanted == SADDLE_WANTED_ALL || !tree_is_strictly_competitive(tree));
    if (needs_table || prefers_table) {
        saddle_status status =
            saddle_reduced_table_make(&solved->reduced, &solved->game.map, watch, error);
        solved->public.exact = true;
        if (watch->stopped)
            return status;
        if (status == SADDLE_OK)
            return solve_table(solved, solved->reduced.matrix, watch, error);
        if (needs_table)
            return status;
        saddle_reduced_table_release(&solved->reduced);
    }
    return solve_by_sequences(solved, watch, error);
}

static saddle_status solve_rules(solved_game *solved, const saddle_position *position,
                                 saddle_watch *watch, saddle_error *error) {
    unrolled_game *rules = solved->game.rules = &solved->rules;
    size_t memory = solved->options.memory =
        solved->options.memory ? solved->options.memory : DEFAULT_UNROLLING_MEMORY;
    solved->player_count = rules_players(position->game->rules);
    saddle_status status = saddle_require_subgame(position, error);
    if (status == SADDLE_OK && game_has_perfect_information(position->game))
        status = SADDLE_REFUSE(
            error,
            "%s has neither hidden information nor simultaneous moves, so it is solved by a search",
            position->game->name);
    if (status == SADDLE_OK) {
        UNGUARDED;
        unroll_result result = saddle_unroll_begin(rules, position->game, position->state, memory);
        status = saddle_unroll_status(
            rules, result == UNROLL_DONE ? saddle_unroll(rules, watch) : result, error);
    }
    solved->unrolling_seconds = saddle_timer_read(&watch->timer);
    return status == SADDLE_OK ? solve_by_sequences(solved, watch, error) : status;
}

/* What the core has allocated. */
static void release_unguarded(void *context) {
    solved_game *solved = context;
    saddle_float_solver_release(&solved->sequence.floats);
    saddle_form_release(&solved->game.tree_form);
    saddle_unrolled_release(&solved->rules);
}

static void release(solved_game *solved) {
    saddle_matrix_solution_release(&solved->table);
    if (solved->continuous)
        saddle_continuous_release(solved->continuous);
    free(solved->continuous);
    free(solved->pure);
    fmpq_clear(&solved->gap);
    saddle_reduced_table_release(&solved->reduced);
    saddle_sequence_solution_release(&solved->sequence);
    saddle_posed_release(&solved->game);
    saddle_unrolled_release(&solved->rules);
    view_release(&solved->view);
    free(solved);
}

static void sum_up(solved_game *solved) {
    saddle_equilibria *found = &solved->public;
    if (solved->sequence.method || (!found->exact && !found->continuous)) {
        rationals_sum(&solved->gap, solved_gains(solved),
                      solved->sequence.method ? solved->player_count : 2);
        found->gap = fmpq_get_d(&solved->gap);
    }
    fmpq *bounds = rationals_new(2);
    bool is_bounded = !found->continuous && solved_is_strictly_competitive(solved) &&
                      saddle_solved_bounds(solved, BOUND_DIGITS, bounds);
    for (int i = 0; i < 2; i++)
        found->value_bounds[i] = is_bounded ? rational_to_double(bounds + i) : NAN;
    rationals_free(bounds, 2);
}

static saddle_status check_options(const saddle_equilibria_options *options, bool is_table,
                                   saddle_error *error) {
    if (options->approximate && options->wanted == SADDLE_WANTED_ALL)
        return SADDLE_REFUSE(error,
                             "floating point finds one equilibrium; all need exact arithmetic");
    if (!(options->seconds >= 0 && options->gap >= 0))
        return SADDLE_REFUSE(error, "the time limit and the gap cannot be negative");
    if (options->exact && (options->approximate || options->by_regret))
        return SADDLE_REFUSE(error, "an answer cannot be both exact and approximate");
    if (is_table && options->strategy)
        return SADDLE_REFUSE(error, "a table's strategies are tested as a profile");
    return saddle_threads_check(options->threads, error);
}

/* One of the first three is the game. */
static saddle_status solve(const saddle_matrix *matrix, const saddle_tree *tree,
                           const saddle_position *position, const saddle_equilibria_options *given,
                           saddle_equilibria **equilibria, saddle_error *error) {
    *equilibria = NULL;
    saddle_equilibria_options options;
    saddle_status status = saddle_options_read(&options, sizeof options, given, error);
    options.by_regret |= options.gap > 0;
    if (status == SADDLE_OK)
        status = check_options(&options, matrix != NULL, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_MAKING(equilibria, options.memory, error);
    saddle_guard_hold_game(&guard, matrix, tree);
    solved_game *solved = saddle_xcalloc(1, sizeof *solved);
    ON_UNWIND(release_unguarded, solved);
    solved->options = options;
    fmpq_init(&solved->gap);
    saddle_watch watch = {.timer = saddle_timer_start(options.seconds),
                          .report = options.on_progress ? report_progress : NULL,
                          .context = solved,
                          .stage = "starting",
                          .threads = options.threads};
    if (position)
        status = solve_rules(solved, position, &watch, error);
    else if (tree)
        status = solve_tree(solved, tree, &watch, error);
    else if (matrix && matrix->continuous)
        status = solve_continuous(solved, matrix, &watch, error);
    else if (matrix)
        status = solve_table(solved, matrix, &watch, error);
    else
        status = SADDLE_REFUSE(error, "there is no game to solve");
    if (status != SADDLE_OK) {
        release(solved);
        return status;
    }
    solved->public.stopped = watch.stopped;
    solved->seconds = saddle_timer_read(&watch.timer);
    sum_up(solved);
    /* An estimate or a rounding may have made a tie, or hidden one. */
    if (tree ? tree->has_unfinished_leaves : matrix && matrix->approximation)
        solved->public.exact = solved->public.complete = false;
    *equilibria = &solved->public;
    return SADDLE_OK;
}

saddle_status saddle_matrix_equilibria(const saddle_matrix *matrix,
                                       const saddle_equilibria_options *options,
                                       saddle_equilibria **equilibria, saddle_error *error) {
    return solve(matrix, NULL, NULL, options, equilibria, error);
}

saddle_status saddle_tree_equilibria(const saddle_tree *tree,
                                     const saddle_equilibria_options *options,
                                     saddle_equilibria **equilibria, saddle_error *error) {
    return solve(NULL, tree, NULL, options, equilibria, error);
}

saddle_status saddle_game_equilibria(const saddle_position *position,
                                     const saddle_equilibria_options *options,
                                     saddle_equilibria **equilibria, saddle_error *error) {
    IN_C_LOCALE;
    return solve(NULL, NULL, position, options, equilibria, error);
}

void saddle_equilibria_free(saddle_equilibria *equilibria) {
    if (!equilibria)
        return;
    GUARDED_FREEING;
    release((solved_game *)equilibria);
}
