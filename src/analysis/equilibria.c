/* Finds the equilibria of a table, a continuous game or a tree, by the method that suits it. */
#include "analysis/memory_limits.h"
#include "analysis/solved_game.h"
#include "base/error.h"
#include "base/options.h"
#include "matrix/continuous/solution.h"
#include "matrix/rounding.h"
#include "text/setting.h"
#include <math.h>

static bool report_progress(const saddle_watch *watch) {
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
    saddle_equilibria_options options = solved->options;
    if (solved->map.tree && options.survey == SADDLE_SURVEY_IF_SMALL)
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
            "this tree has hidden information and %d players, and mixed equilibria are found only "
            "for two. For its pure ones, solve the table that %s gives",
            map->tree->player_count, COMMAND_WITH("convert", "format", "nfg"));
    return SADDLE_REFUSE(error,
                         "the one player of this tree forgets what they knew or did, so a plan "
                         "that leaves moves to chance may beat every fixed one, and no method here "
                         "finds it. For the best fixed plan, solve the table that %s gives",
                         COMMAND_WITH("convert", "format", "nfg"));
}

/* The sequence form (Koller, Megiddo and von Stengel, 1994) is linear in the size of the tree, but
 * needs a constant sum and perfect recall. The reduced normal form may be exponential. */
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
    view_release(&solved->view);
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
    solved_game *solved = saddle_xcalloc(1, sizeof *solved);
    solved->options = options;
    saddle_watch watch = {.timer = saddle_timer_start(options.seconds),
                          .report = options.on_progress ? report_progress : NULL,
                          .context = solved,
                          .stage = "starting"};
    if (tree)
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
