#include "analysis/extensive_form.h"

#include "analysis/profile/behaviour.h"
#include "base/error.h"
#include "formats/strategy/read.h"
#include "game/position.h"
#include "refinement/absent_minded.h"
#include "search/hidden/wording.h"
#include "text/setting.h"

/* As a share of the payoffs' range, in an equilibrium that is rounded. */
static const double NEGLIGIBLE_GAIN = 1e-12;

static void share_of_range(const posed_game *game, double share, fmpq *amount) {
    saddle_true_amount(game, share * (posed_form(game)->greatest - posed_form(game)->least),
                       amount);
}

static saddle_status test_strategy(solved_game *solved, saddle_watch *watch, saddle_error *error) {
    const saddle_equilibria_options *options = &solved->options;
    given_strategy given = saddle_given_new(&solved->game);
    digit_rounding rounding = {0};
    saddle_status status = options->profile
                               ? saddle_behaviour_read(options->profile, &given, &rounding, error)
                               : saddle_read_strategy(options->strategy, &given, error);
    if (options->strategy && !options->profile)
        rounding = (digit_rounding){given.slack, given.slack};
    if (status == SADDLE_OK && !saddle_given_is_whole(&given))
        status = saddle_sequence_solve(&solved->sequence, &solved->game, options, watch, error);
    for (int player = 0; player < solved->player_count; player++)
        solved->is_left_out[player] =
            !given.probabilities[player] && saddle_posed_sets(&solved->game, player).sets.count > 0;
    if (status == SADDLE_OK) {
        saddle_given_test(&given, &solved->sequence, &solved->game);
        LOCAL_RATIONAL(range);
        share_of_range(&solved->game, 1, range);
        saddle_allow_for_rounding(&solved->allowance, &rounding, range, options->tolerance);
    }
    saddle_given_release(&given);
    return status;
}

static saddle_status solve_by_sequences(solved_game *solved, saddle_watch *watch,
                                        saddle_error *error) {
    const sequence_solution *found = &solved->sequence;
    saddle_status status = solved->options.strategy || solved->options.profile
                               ? test_strategy(solved, watch, error)
                               : saddle_sequence_solve(&solved->sequence, &solved->game,
                                                       &solved->options, watch, error);
    solved->method = found->method;
    solved->public =
        (saddle_equilibria){.count = 1, .complete = found->unique, .exact = found->exact};
    watch->stopped = !found->exact && (watch->stopped || found->falls_short);
    return status;
}

static perfecter perfecter_for(const solved_game *solved, saddle_watch *watch,
                               const fmpq *tolerance) {
    return (perfecter){
        &solved->game, &solved->subgames, &solved->options, watch, tolerance, BY_INDUCTION, false};
}

static void find_gains(solved_game *solved, tree_equilibrium *found) {
    saddle_pose_form(&solved->game);
    saddle_pose_exact_leaves(&solved->game);
    saddle_exact_profile_evaluate(&found->profile, &solved->game);
}

static void keep_alone(solved_game *solved, tree_equilibrium found) {
    if (solved->reduced.matrix)
        saddle_add_strategies(&found, &solved->reduced, &solved->game.map);
    array_xpush(solved->of_tree, found);
    solved->public.count = 1;
    solved->public.exact = found.is_exact;
}

/* Solving the whole tree at once leaves play arbitrary in the subgames that it avoids. Unless that
 * very profile was asked for, they are solved too. */
static saddle_status solve_whole(solved_game *solved, saddle_watch *watch, saddle_error *error) {
    enum { MOST_ROUNDED_LEAVES = 600 * 1000 };
    const saddle_equilibria_options *options = &solved->options;
    const sequence_solution *whole = &solved->sequence;
    saddle_status status = solve_by_sequences(solved, watch, error);
    bool mends =
        whole->method != BY_GIVEN_STRATEGY && options->solution_concept != SADDLE_CONCEPT_LOGIT;
    bool has_proper = solved->subgames.has_proper;
    if (status != SADDLE_OK ||
        (whole->is_in_floats &&
         (!mends || !has_proper || options->by_regret || watch->stopped ||
          (solved->game.map.tree->leaf_count > MOST_ROUNDED_LEAVES && !options->solution_concept))))
        return status;
    tree_equilibrium found = {.is_exact = whole->exact, .is_perfect = true};
    saddle_exact_profile_copy(&found.profile, &whole->profile);
    for (int player = 0; player < solved->player_count && whole->is_in_floats; player++)
        for (size_t set = 0; set < saddle_posed_sets(&solved->game, player).sets.count; set++)
            array_xpush(found.profile.behaviours[player],
                        saddle_sequence_behaviour(whole, &solved->game, player, set));
    found.trembles = solved->sequence.limit.profile;
    solved->sequence.limit.profile = (trembling_profile){0};
    LOCAL_RATIONAL(tolerance);
    fmpq_set(tolerance, &solved->allowance.tolerance);
    if (!whole->exact)
        share_of_range(&solved->game, whole->is_in_floats ? 1e-3 : NEGLIGIBLE_GAIN, tolerance);
    perfecter job = perfecter_for(solved, watch, tolerance);
    if (has_proper || whole->method == BY_GIVEN_STRATEGY)
        status = saddle_perfect(&job, &found, mends ? MEND_BY_SOLVING : MEND_NOTHING, error);
    if (status == SADDLE_OK && mends && has_proper)
        find_gains(solved, &found);
    found.is_unsettled = job.falls_short || (!mends && whole->method != BY_GIVEN_STRATEGY &&
                                             !sequence_is_equilibrium(whole, &solved->game));
    keep_alone(solved, found);
    return status;
}

static saddle_status solve_by_subgames(solved_game *solved, saddle_watch *watch,
                                       saddle_error *error) {
    tree_equilibrium found = {0};
    perfecter job = perfecter_for(solved, watch, NULL);
    saddle_status status = saddle_perfect(&job, &found, SOLVE_EVERY_PART, error);
    if (status == SADDLE_OK)
        find_gains(solved, &found);
    for (int player = 0; player < solved->player_count && found.is_exact && status == SADDLE_OK;
         player++)
        if (!fmpq_is_zero(found.profile.gains + player))
            status = SADDLE_FAIL(error, FAILED_CHECK);
    found.is_unsettled = job.falls_short;
    solved->method = job.method;
    keep_alone(solved, found);
    return status;
}

/* Only equilibria that stand alone show that there are no more subgame-perfect ones among them. */
static void keep_perfect_ones(solved_game *solved) {
    tree_equilibrium_list *found = &solved->of_tree;
    bool is_settled = saddle_solved_component_count(solved) == found->count;
    for (; found->count > 0 && !array_last(*found).is_perfect; is_settled = false)
        tree_equilibrium_release(found->items + --found->count);
    solved->public.complete &= is_settled || !solved->subgames.has_proper;
}

static saddle_status list_by_table(solved_game *solved, saddle_watch *watch, saddle_error *error) {
    LOCAL_RATIONAL(tolerance);
    saddle_pose_form(&solved->game);
    saddle_pose_exact_leaves(&solved->game);
    share_of_range(&solved->game, NEGLIGIBLE_GAIN, tolerance);
    perfecter job = perfecter_for(solved, watch, tolerance);
    saddle_status status = saddle_list_tree_equilibria(&solved->of_tree, &job, &solved->reduced,
                                                       &solved->table.list, error);
    solved->public.count = solved->of_tree.count;
    if (solved->options.solution_concept == SADDLE_CONCEPT_SUBGAME_PERFECT)
        keep_perfect_ones(solved);
    solved->public.count = solved->of_tree.count;
    solved->public.exact = true;
    for (size_t i = 0; i < solved->of_tree.count; i++)
        solved->public.exact &= solved->of_tree.items[i].is_exact;
    return status;
}

static saddle_status solve_for_one(solved_game *solved, saddle_watch *watch, saddle_error *error) {
    const char *profile = solved->options.profile;
    given_strategy given = saddle_given_new(&solved->game);
    digit_rounding rounding = {0};
    saddle_status status =
        profile ? saddle_behaviour_read(profile, &given, &rounding, error) : SADDLE_OK;
    if (status == SADDLE_OK)
        status = saddle_best_behaviour(&solved->sequence, &solved->game.map, watch, error);
    if (status == SADDLE_OK && profile) {
        LOCAL_RATIONAL(range);
        saddle_test_lone_behaviour(&solved->sequence, &solved->game.map, *given.probabilities,
                                   range);
        saddle_allow_for_rounding(&solved->allowance, &rounding, range, solved->options.tolerance);
    }
    saddle_given_release(&given);
    solved->method = solved->sequence.method;
    solved->public = (saddle_equilibria){.count = 1, .exact = solved->sequence.exact};
    return status;
}

static saddle_status solve_without_recall(solved_game *solved, saddle_watch *watch,
                                          saddle_error *error) {
    const saddle_equilibria_options *options = &solved->options;
    const decision_map *map = &solved->game.map;
    saddle_concept wanted = options->solution_concept;
    bool is_alone = solved->player_count == 1;
    const char *needy =
        options->strategy               ? "strategy"
        : options->profile && !is_alone ? "profile"
        : options->by_regret            ? "gap"
        : wanted == SADDLE_CONCEPT_SEQUENTIAL || (wanted == SADDLE_CONCEPT_LOGIT && is_alone) ||
                (wanted == SADDLE_CONCEPT_SUBGAME_PERFECT && solved->subgames.has_proper)
            ? "concept"
            : NULL;
    if (needy)
        return SADDLE_REFUSE(error,
                             "this use of %s needs perfect recall, but in this tree %.*s forgets "
                             "what they knew or did",
                             SETTING(needy), SADDLE_QUOTED(tree_player(map->tree, map->forgetful)));
    if (is_alone)
        return solve_for_one(solved, watch, error);
    saddle_status status = saddle_reduced_table_make(&solved->reduced, map, watch, error);
    return status == SADDLE_OK && solved->reduced.matrix
               ? saddle_solve_table(solved, solved->reduced.matrix, true, watch, error)
               : status;
}

/* The sequence form is linear in the size of the tree, but gives one equilibrium. The reduced table
 * gives them all, but may be exponential. A small one is made in any case, for its names. */
saddle_status saddle_solve_tree(solved_game *solved, const saddle_tree *tree, saddle_watch *watch,
                                saddle_error *error) {
    enum { MOST_CELLS_FOR_NAMES = 10 * 1000 };
    const saddle_equilibria_options *options = &solved->options;
    saddle_decisions_find(&solved->game.map, tree);
    saddle_subgames_find(&solved->subgames, &solved->game.map);
    solved->player_count = tree->player_count;
    solved->public.exact = true;
    if (!posed_has_perfect_recall(&solved->game))
        return solve_without_recall(solved, watch, error);
    if (options->by_regret || options->strategy || options->profile)
        return solve_whole(solved, watch, error);
    bool is_competitive = tree_is_strictly_competitive(tree);
    bool needs_table = options->survey >= SADDLE_SURVEY_STRICT;
    bool wants_all = options->wanted == SADDLE_WANTED_ALL;
    bool lists =
        options->solution_concept < SADDLE_CONCEPT_SEQUENTIAL &&
        (wants_all || (options->wanted == SADDLE_WANTED_AUTOMATIC && !options->approximate &&
                       (tree->player_count <= 2 ? needs_table || !is_competitive
                                                : is_listed_unasked(&solved->game.map))));
    if (needs_table || wants_all ||
        (!is_competitive && saddle_reduced_cell_count(&solved->game.map) <=
                                (lists ? MOST_CELLS_LISTED_UNASKED : MOST_CELLS_FOR_NAMES))) {
        saddle_status status =
            saddle_reduced_table_make(&solved->reduced, &solved->game.map, watch, error);
        if (watch->stopped || (status != SADDLE_OK && needs_table))
            return status;
        if (status != SADDLE_OK)
            saddle_reduced_table_release(&solved->reduced);
        else if ((status = saddle_solve_table(solved, solved->reduced.matrix, lists, watch,
                                              error)) != SADDLE_OK ||
                 lists)
            return status == SADDLE_OK ? list_by_table(solved, watch, error) : status;
    }
    bool is_whole = options->solution_concept == SADDLE_CONCEPT_LOGIT ||
                    (is_competitive && options->solution_concept != SADDLE_CONCEPT_SEQUENTIAL);
    return (is_whole ? solve_whole : solve_by_subgames)(solved, watch, error);
}

saddle_status saddle_solve_rules(solved_game *solved, const saddle_position *position,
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
    if (status == SADDLE_OK &&
        (solved->options.solution_concept == SADDLE_CONCEPT_SUBGAME_PERFECT ||
         (solved->options.solution_concept > SADDLE_CONCEPT_NASH && rules->by_stages)))
        return SADDLE_REFUSE(error, "that %s needs the game as a tree, which %s gives",
                             SETTING("concept"), COMMAND("convert"));
    return status == SADDLE_OK ? solve_by_sequences(solved, watch, error) : status;
}
