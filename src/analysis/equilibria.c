/* Finds the equilibria of a table, a continuous game, a tree or rules, by the method that suits it.
 */
#include "analysis/extensive_form.h"
#include "analysis/memory_limits.h"
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "matrix/continuous/solution.h"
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

/* What the core allocated, which is not in the guard's records. */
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
    gain_allowance_release(&solved->allowance);
    for (size_t i = 0; i < solved->of_tree.count; i++)
        tree_equilibrium_release(solved->of_tree.items + i);
    free(solved->of_tree.items);
    saddle_subgames_release(&solved->subgames);
    saddle_reduced_table_release(&solved->reduced);
    saddle_sequence_solution_release(&solved->sequence);
    saddle_posed_release(&solved->game);
    saddle_unrolled_release(&solved->rules);
    view_release(&solved->view);
    free(solved);
}

static void sum_up(solved_game *solved) {
    saddle_equilibria *found = &solved->public;
    LOCAL_RATIONAL(gap);
    solved->is_inexact = !found->exact;
    for (size_t i = 0; i < found->count && !found->continuous && (solved->method || !found->exact);
         i++) {
        rationals_sum(gap, solved_gains(solved, i), solved->player_count);
        if (fmpq_cmp(gap, &solved->gap) > 0)
            fmpq_swap(gap, &solved->gap);
        found->gap = fmpq_get_d(&solved->gap);
    }
    fmpq *bounds = rationals_new(2);
    bool is_bounded = !found->continuous && solved_has_value(solved) &&
                      saddle_solved_bounds(solved, BOUND_DIGITS, bounds);
    for (int i = 0; i < 2; i++)
        found->value_bounds[i] = is_bounded ? rational_to_double(bounds + i) : NAN;
    rationals_free(bounds, 2);
}

static saddle_status check_options(const saddle_equilibria_options *options,
                                   const saddle_matrix *matrix, bool is_tree, saddle_error *error) {
    if (options->approximate && options->wanted == SADDLE_WANTED_ALL)
        return SADDLE_REFUSE(error,
                             "floating point finds one equilibrium; all need exact arithmetic");
    if (!(options->seconds >= 0 && options->gap >= 0 && options->tolerance >= 0))
        return SADDLE_REFUSE(error, "the time limit, the gap and the tolerance cannot be negative");
    if (isinf(options->tolerance))
        return SADDLE_REFUSE(error, "the tolerance must be a number from 0 up");
    if (options->exact && (options->approximate || options->by_regret))
        return SADDLE_REFUSE(error, "an answer cannot be both exact and approximate");
    saddle_concept wanted = options->solution_concept;
    if (wanted > SADDLE_CONCEPT_COMMITMENT ||
        (matrix && matrix->continuous && wanted > SADDLE_CONCEPT_NASH))
        return SADDLE_REFUSE(error, "that %s is not sought in this game", SETTING("concept"));
    if (wanted >= SADDLE_CONCEPT_CORRELATED && !matrix)
        return SADDLE_REFUSE(error, "that %s is for tables; %s gives this game's table",
                             SETTING("concept"), COMMAND_WITH("convert", "format", "nfg"));
    if (wanted > (matrix ? SADDLE_CONCEPT_SEQUENTIAL : SADDLE_CONCEPT_SUBGAME_PERFECT) &&
        options->wanted == SADDLE_WANTED_ALL)
        return SADDLE_REFUSE(error, "that %s gives one equilibrium, and not %s", SETTING("concept"),
                             SETTING("all"));
    if (wanted > SADDLE_CONCEPT_NASH &&
        (options->by_regret || options->strategy || options->profile))
        return SADDLE_REFUSE(error,
                             "that %s does not go with minimising regret, or testing a strategy",
                             SETTING("concept"));
    if (options->profile && !is_tree)
        return SADDLE_REFUSE(error, "behaviour strategies are tested in a tree");
    if (matrix && options->strategy)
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
        status = check_options(&options, matrix, tree != NULL, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_MAKING(equilibria, options.memory, error);
    saddle_guard_hold_game(&guard, matrix, tree);
    solved_game *solved = saddle_xcalloc(1, sizeof *solved);
    ON_UNWIND(release_unguarded, solved);
    solved->options = options;
    fmpq_init(&solved->gap);
    solved->allowance = gain_allowance_new();
    saddle_watch watch = {.timer = saddle_timer_start(options.seconds),
                          .report = options.on_progress ? report_progress : NULL,
                          .context = solved,
                          .stage = "starting",
                          .threads = options.threads};
    if (position)
        status = saddle_solve_rules(solved, position, &watch, error);
    else if (tree)
        status = saddle_solve_tree(solved, tree, &watch, error);
    else if (matrix && matrix->continuous)
        status = solve_continuous(solved, matrix, &watch, error);
    else if (matrix)
        status = saddle_solve_table(solved, matrix, true, &watch, error);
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
