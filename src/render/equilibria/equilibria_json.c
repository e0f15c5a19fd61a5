#include "render/equilibria/equilibria_json.h"

#include "formats/matrix/json_writer.h"
#include "render/continuous/continuous_json.h"
#include "render/equilibria/concept_report.h"
#include "render/matrix/json_parts.h"
#include "render/tree/titles.h"

/* Opens an array if it is `known`, and otherwise writes null. */
static bool open_if(json_writer *json, const char *key, bool known) {
    (known ? saddle_json_array : saddle_json_null)(json, key);
    return known;
}

/* Rules may have millions of information sets, each with a long name. */
static bool lists_sets(const solved_game *solved) {
    enum { MOST_SETS = 100 * 1000 };
    return !solved->game.rules || solved->options.wanted == SADDLE_WANTED_ALL ||
           saddle_form_set_count(&solved->rules.form) <= MOST_SETS;
}

static void write_behaviour(json_writer *json, const solved_game *solved, size_t index) {
    if (!open_if(json, "behaviour", lists_sets(solved)))
        return;
    for (int player = 0; player < solved->player_count; player++) {
        saddle_json_array(json, NULL);
        for (size_t set = 0; set < saddle_posed_sets(&solved->game, player).sets.count; set++) {
            mix behaviour = saddle_solved_behaviour(solved, index, player, set);
            saddle_json_mix(json, NULL, &behaviour, solved_is_exact(solved, index));
            saddle_mix_release(&behaviour);
        }
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
}

static void write_credibility(json_writer *json, const solved_game *solved, size_t index) {
    const tree_equilibrium *found = solved_of_tree(solved, index);
    saddle_truth is_perfect = saddle_solved_is_perfect(solved, index);
    saddle_json_bool_or_null(json, "subgame_perfect", is_perfect != SADDLE_TRUTH_UNKNOWN,
                             is_perfect == SADDLE_TRUTH_YES);
    if (is_perfect == SADDLE_TRUTH_NO) {
        saddle_json_object(json, "threat");
        saddle_json_integer(json, "subgame", found->threat.subgame);
        saddle_json_integer(json, "player", found->threat.player);
        saddle_json_integer(json, "information_set", found->threat.set);
        saddle_json_integer(json, "action", found->threat.action);
        saddle_json_integer(json, "better", found->threat.better);
        saddle_json_end_object(json);
    }
    belief_system system = saddle_solved_beliefs(solved, index);
    if (!open_if(json, "beliefs", system.map != NULL))
        return;
    for (int player = 0; player < solved->player_count; player++) {
        saddle_json_array(json, NULL);
        for (size_t set = 0; set < saddle_posed_sets(&solved->game, player).sets.count; set++) {
            if (system.beliefs[player][set].count > 0)
                saddle_json_mix(json, NULL, system.beliefs[player] + set,
                                solved_is_exact(solved, index));
            else
                saddle_json_null(json, NULL);
        }
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
    saddle_beliefs_release(&system);
}

static void write_strategies(json_writer *json, const solved_game *solved, size_t index) {
    if (solved->table.lottery.count > 0)
        saddle_json_distribution(json, solved);
    if (!solved_strategy(solved, index, 0))
        return;
    saddle_json_array(json, "strategies");
    for (int player = 0; player < solved->player_count; player++)
        saddle_json_mix(json, NULL, solved_strategy(solved, index, player),
                        solved_is_exact(solved, index));
    saddle_json_end_array(json);
}

static void write_equilibrium(json_writer *json, const solved_game *solved, size_t index) {
    bool exact = solved_is_exact(solved, index);
    saddle_json_object(json, NULL);
    write_strategies(json, solved, index);
    if (has_behaviour(solved))
        write_behaviour(json, solved, index);
    saddle_json_amounts(json, "payoffs", solved_payoffs(solved, index),
                        (size_t)solved->player_count, exact);
    if (solved->is_inexact || solved->player_count > 2) {
        saddle_json_bool(json, "exact", exact);
        saddle_json_string(json, "regret", saddle_solved_regret_text(solved, index).text);
    }
    if (solved->of_tree.count > 0 && !solved->method && !solved->of_tree.items[index].is_extreme)
        saddle_json_bool(json, "extreme", false);
    if (solved->game.map.tree)
        write_credibility(json, solved, index);
    saddle_json_end_object(json);
}

/* A table's equilibria are in the order of their components, but a tree's are not. */
static void write_components(json_writer *json, const solved_game *solved) {
    if (!open_if(json, "components", solved->public.complete))
        return;
    size_t count = solved->public.count;
    bool *is_written = saddle_xcalloc((slong)count, sizeof *is_written);
    for (size_t first = 0; first < count; first++) {
        if (is_written[first])
            continue;
        saddle_json_array(json, NULL);
        saddle_guard_poll(solved->of_tree.count);
        for (size_t i = first; i < count; i++) {
            if (solved_component(solved, i) == solved_component(solved, first)) {
                saddle_json_integer(json, NULL, (int64_t)i);
                is_written[i] = true;
            } else if (solved->of_tree.count == 0) {
                break;
            }
        }
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
    free(is_written);
}

static void write_cells(json_writer *json, const char *key, const saddle_matrix *matrix,
                        const cell_list *cells) {
    if (!open_if(json, key, cells != NULL))
        return;
    for (size_t i = 0; i < cells->count; i++)
        saddle_json_cell(json, NULL, matrix, cells->items[i]);
    saddle_json_end_array(json);
}

static void write_security(json_writer *json, const matrix_solution *table) {
    static const char *const keys[2][2] = {{"maximin", "row_minima"}, {"minimax", "column_maxima"}};
    for (int player = 0; player < 2; player++) {
        saddle_json_rational(json, keys[player][0],
                             player ? table->pure.minimax : table->pure.maximin);
        saddle_json_array(json, keys[player][1]);
        for (slong i = 0; i < table->matrix->players[player].count; i++)
            saddle_json_rational(json, NULL, table->pure.extremes[player][i]);
        saddle_json_end_array(json);
    }
}

static void write_best_responses(json_writer *json, const matrix_solution *table) {
    if (!open_if(json, "best_responses", table->has_pareto))
        return;
    for (int player = 0; player < table->matrix->player_count; player++) {
        saddle_json_array(json, NULL);
        for (slong cell = 0; cell < table->matrix->cell_count; cell++)
            if (is_best_response(&table->pure, cell, player))
                saddle_json_cell(json, NULL, table->matrix, cell);
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
}

static void write_elimination(json_writer *json, const elimination *step) {
    saddle_json_object(json, NULL);
    saddle_json_integer(json, "player", step->player);
    saddle_json_integer(json, "strategy", step->strategy);
    saddle_json_bool(json, "strict", step->strict);
    if (step->dominator >= 0)
        saddle_json_integer(json, "by", step->dominator);
    else
        saddle_json_mix(json, "by_mix", &step->mixed_dominator, true);
    saddle_json_end_object(json);
}

static void write_dominance(json_writer *json, const matrix_solution *table) {
    const dominance *found = &table->eliminated;
    (table->has_dominance ? saddle_json_object : saddle_json_null)(json, "dominance");
    if (!table->has_dominance)
        return;
    saddle_json_bool(json, "weak", table->options.survey == SADDLE_SURVEY_WEAK);
    saddle_json_bool(json, "complete", found->finished);
    saddle_json_array(json, "steps");
    for (size_t i = 0; i < found->steps.count; i++)
        write_elimination(json, found->steps.items + i);
    saddle_json_end_array(json);
    saddle_json_array(json, "remaining");
    for (int player = 0; player < table->matrix->player_count; player++) {
        saddle_json_array(json, NULL);
        for (slong i = 0; i < table->matrix->players[player].count; i++)
            if (!found->removed_at[player][i])
                saddle_json_integer(json, NULL, i);
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
    saddle_json_end_object(json);
}

static void write_set(json_writer *json, const posed_game *game, const node_id *next_in_set,
                      int player, size_t index) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    const decision *choice = saddle_posed_sets(game, player).sets.items + index;
    const saddle_tree *tree = game->map.tree;
    const information_set *set = tree ? tree_set_of(tree, choice->node) : NULL;
    saddle_json_object(json, NULL);
    if (tree) {
        saddle_json_integer(json, "node", choice->node);
        saddle_json_array(json, "nodes");
        for (node_id node = choice->node; node != NO_NODE; node = next_in_set[node])
            saddle_json_integer(json, NULL, node);
        saddle_json_end_array(json);
    }
    fprintf(saddle_json_value(json, "number"), "%zu", set && set->number ? set->number : index + 1);
    saddle_json_string(json, "name", saddle_posed_set_name(game, player, index));
    saddle_json_array(json, "actions");
    for (uint32_t action = 0; action < choice->action_count; action++)
        saddle_json_string(json, NULL, saddle_posed_action_name(game, player, index, action));
    saddle_json_end_array(json);
    saddle_json_end_object(json);
}

static void write_sets(json_writer *json, const solved_game *solved) {
    if (!open_if(json, "information_sets", lists_sets(solved)))
        return;
    node_id *next_in_set =
        solved->game.map.tree ? saddle_tree_link_sets(solved->game.map.tree) : NULL;
    for (int player = 0; player < solved->player_count; player++) {
        saddle_json_array(json, NULL);
        for (size_t i = 0; i < saddle_posed_sets(&solved->game, player).sets.count; i++)
            write_set(json, &solved->game, next_in_set, player, i);
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
    free(next_in_set);
}

static void write_rules(json_writer *json, const solved_game *solved) {
    const unrolled_game *rules = &solved->rules;
    saddle_json_string(json, "game", rules->graph.game->name);
    saddle_json_array(json, "players");
    for (int player = 0; player < solved->player_count; player++)
        saddle_json_string(json, NULL, saddle_posed_player_name(&solved->game, player));
    saddle_json_end_array(json);
    if (saddle_game_note(rules->graph.game))
        saddle_json_string(json, "note", saddle_game_note(rules->graph.game));
    saddle_json_integer(json, "positions", (int64_t)rules->graph.nodes.count);
    saddle_json_integer_or_null(json, "nodes", !rules->by_stages, (int64_t)rules->node_count);
    saddle_json_integer(json, "information_set_count",
                        (int64_t)saddle_form_set_count(&rules->form));
    saddle_json_real(json, "unrolling_seconds", solved->unrolling_seconds);
    saddle_json_real(json, "seconds", solved->seconds);
}

static void write_curve(json_writer *json, const solved_game *solved) {
    const float_profile *profile = &solved->sequence.floats.profile;
    LOCAL_RATIONAL(gap);
    saddle_json_integer(json, "iterations", (int64_t)profile->iterations);
    saddle_json_array(json, "curve");
    for (size_t i = 0; i < profile->curve.count; i++) {
        saddle_true_amount(&solved->game, profile->curve.items[i].gap, gap);
        saddle_json_object(json, NULL);
        saddle_json_integer(json, "iterations", (int64_t)profile->curve.items[i].iterations);
        saddle_json_string(json, "gap", saddle_rational_round(gap, 3).text);
        saddle_json_real(json, "seconds", profile->curve.items[i].seconds);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
}

/* Of a profile that was found alone. */
static void write_gains(json_writer *json, const solved_game *solved) {
    size_t players = (size_t)solved->player_count;
    saddle_json_amounts(json, "payoffs", solved_payoffs(solved, 0), players, solved->public.exact);
    saddle_json_amounts(json, "gains", solved_gains(solved, 0), players, !solved->is_inexact);
    if (solved->public.exact)
        saddle_json_rational(json, "gap", &solved->gap);
    if (solved->sequence.method == BY_REGRET)
        write_curve(json, solved);
    if (solved->method != BY_GIVEN_STRATEGY)
        return;
    saddle_json_bool(json, "is_equilibrium",
                     fmpq_cmp(saddle_solved_regret(solved, 0), &solved->allowance.tolerance) <= 0);
    saddle_json_amount(json, "tolerance", &solved->allowance.tolerance, false);
    if (solved->game.map.tree)
        write_credibility(json, solved, 0);
}

static void write_names(json_writer *json, const solved_game *solved) {
    const saddle_matrix *matrix = solved->table.matrix;
    if (solved->game.rules)
        write_rules(json, solved);
    else if (!matrix)
        saddle_json_tree_names(json, solved->game.map.tree);
    if (!matrix)
        return;
    saddle_json_matrix_names(json, matrix);
    if (matrix->approximation)
        saddle_json_bool(json, "approximate", true);
    if (matrix->approximation || matrix->reading)
        saddle_json_string(json, "note",
                           matrix->approximation ? matrix->approximation : matrix->reading);
}

static void write_value(json_writer *json, const solved_game *solved) {
    if (solved->public.count > 0 && (!solved->is_inexact || !solved->public.stopped) &&
        solved->sequence.method != BY_GIVEN_STRATEGY)
        saddle_json_amount(json, "value", solved_payoffs(solved, 0), solved->public.exact);
    fmpq *bounds = rationals_new(2);
    if (solved->method && solved->public.exact) {
        fmpq_sub(bounds, solved_payoffs(solved, 0), solved_gains(solved, 0) + 1);
        fmpq_add(bounds + 1, solved_payoffs(solved, 0), solved_gains(solved, 0));
        saddle_json_rationals(json, "value_bounds", bounds, 2);
    } else if ((solved->is_inexact || solved->public.count == 0) &&
               saddle_solved_bounds(solved, BOUND_DIGITS, bounds)) {
        saddle_json_amounts(json, "value_bounds", bounds, 2, false);
    }
    rationals_free(bounds, 2);
}

void saddle_json_equilibria(json_writer *json, const solved_game *solved) {
    static const char *const methods[] = {"best-responses", "linear-program", "lemke-howson",
                                          "enumeration", "logit"};
    static const char *const by_sequences[] = {"none",        "backward-induction", "sequence-form",
                                               "stage-games", "sequence-form",      "logit",
                                               "cfr",         "branch-and-bound",   "strategy"};
    const matrix_solution *table = &solved->table;
    if (solved->public.continuous) {
        saddle_json_continuous(json, solved);
        return;
    }
    write_names(json, solved);
    saddle_json_search(json, &solved->public,
                       table->matrix && !solved->method ? methods[table->method]
                                                        : by_sequences[solved->method]);
    if (solved_has_value(solved))
        write_value(json, solved);
    else if (solved->method && solved->method != BY_GIVEN_STRATEGY && solved->player_count == 1)
        saddle_json_amount(json, "value", solved_payoffs(solved, 0), solved->public.exact);
    if (solved->is_inexact && solved->public.count > 0)
        saddle_json_string(json, "gap", saddle_solved_gap(solved).text);
    if (solved->method)
        write_gains(json, solved);
    if (solved->method == BY_GIVEN_STRATEGY)
        return;
    if (solved->options.solution_concept >= SADDLE_CONCEPT_CORRELATED && solved->public.count > 0) {
        saddle_json_amounts(json, "payoffs", solved_payoffs(solved, 0),
                            (size_t)solved->player_count, solved->public.exact);
        write_strategies(json, solved, 0);
    }
    if (solved_logit_path(solved))
        saddle_json_logit_path(json, solved);
    if (solved->game.map.tree || solved->game.rules)
        write_sets(json, solved);
    saddle_json_array(json, "equilibria");
    for (size_t i = 0; i < solved->public.count; i++)
        write_equilibrium(json, solved, i);
    saddle_json_end_array(json);
    write_components(json, solved);
    if (!table->matrix)
        return;
    write_cells(json, "pure_equilibria", table->matrix, &table->pure.equilibria);
    if (matrix_is_strictly_competitive(table->matrix))
        write_security(json, table);
    write_cells(json, "pareto_optimal", table->matrix, table->has_pareto ? &table->pareto : NULL);
    write_best_responses(json, table);
    write_dominance(json, table);
}
