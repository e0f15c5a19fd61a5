#include "render/matrix/equilibria_json.h"

#include "formats/matrix/json_writer.h"
#include "render/matrix/continuous_json.h"
#include "render/matrix/json_parts.h"
#include "render/tree/titles.h"

/* Opens an array if it is `known`, and otherwise writes null. */
static bool open_if(json_writer *json, const char *key, bool known) {
    (known ? saddle_json_array : saddle_json_null)(json, key);
    return known;
}

static void write_behaviour(json_writer *json, const solved_game *solved, size_t index) {
    saddle_json_array(json, "behaviour");
    for (int player = 0; player < solved->player_count; player++) {
        saddle_json_array(json, NULL);
        for (size_t set = 0; set < solved->map.players[player].decisions.count; set++) {
            mix behaviour = saddle_solved_behaviour(solved, index, player, set);
            saddle_json_mix(json, NULL, &behaviour, solved->public.exact);
            saddle_mix_release(&behaviour);
        }
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
}

static void write_equilibrium(json_writer *json, const solved_game *solved, size_t index) {
    bool exact = solved->public.exact;
    saddle_json_object(json, NULL);
    if (solved->table.matrix) {
        saddle_json_array(json, "strategies");
        for (int player = 0; player < solved->player_count; player++)
            saddle_json_mix(json, NULL, list_mix(&solved->table.list, index, player), exact);
        saddle_json_end_array(json);
    }
    if (has_behaviour(solved))
        write_behaviour(json, solved, index);
    saddle_json_amounts(json, "payoffs", solved_payoffs(solved, index),
                        (size_t)solved->player_count, exact);
    saddle_json_end_object(json);
}

static void write_components(json_writer *json, const solved_game *solved) {
    if (!open_if(json, "components", solved->public.complete))
        return;
    for (size_t i = 0; i < solved->public.count;) {
        size_t component = solved_component(solved, i);
        saddle_json_array(json, NULL);
        for (; i < solved->public.count && solved_component(solved, i) == component; i++)
            saddle_json_integer(json, NULL, (int64_t)i);
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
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

static void write_set(json_writer *json, const saddle_tree *tree, node_id node, size_t index) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    const information_set *set = tree_set_of(tree, node);
    saddle_json_object(json, NULL);
    saddle_json_integer(json, "node", node);
    fprintf(saddle_json_value(json, "number"), "%zu", set && set->number ? set->number : index + 1);
    saddle_json_string(json, "name", tree_label(tree, set ? set->name : 0));
    saddle_json_array(json, "actions");
    FOR_CHILDREN (tree, node, child)
        saddle_json_string(json, NULL, action_name(tree, child));
    saddle_json_end_array(json);
    saddle_json_end_object(json);
}

static void write_sets(json_writer *json, const decision_map *map) {
    saddle_json_array(json, "information_sets");
    for (int player = 0; player < map->tree->player_count; player++) {
        saddle_json_array(json, NULL);
        for (size_t i = 0; i < map->players[player].decisions.count; i++)
            write_set(json, map->tree, map->players[player].decisions.items[i].node, i);
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
}

static void write_names(json_writer *json, const solved_game *solved) {
    const saddle_matrix *matrix = solved->table.matrix;
    if (!matrix) {
        saddle_json_tree_names(json, solved->map.tree);
        return;
    }
    saddle_json_matrix_names(json, matrix);
    if (matrix->approximation)
        saddle_json_bool(json, "approximate", true);
    if (matrix->approximation || matrix->reading)
        saddle_json_string(json, "note",
                           matrix->approximation ? matrix->approximation : matrix->reading);
}

static void write_value(json_writer *json, const solved_game *solved) {
    if (solved->public.count > 0 && (!solved_in_floats(solved) || !solved->public.stopped))
        saddle_json_amount(json, "value", solved_payoffs(solved, 0), solved->public.exact);
    fmpq *bounds = rationals_new(2);
    if ((solved_in_floats(solved) || solved->public.count == 0) &&
        saddle_solved_bounds(solved, bounds))
        saddle_json_amounts(json, "value_bounds", bounds, 2, false);
    rationals_free(bounds, 2);
}

void saddle_json_equilibria(json_writer *json, const solved_game *solved) {
    static const char *const methods[] = {"best-responses", "linear-program", "lemke-howson",
                                          "enumeration"};
    const matrix_solution *table = &solved->table;
    if (solved->public.continuous) {
        saddle_json_continuous(json, solved);
        return;
    }
    write_names(json, solved);
    saddle_json_search(json, &solved->public,
                       table->matrix          ? methods[table->method]
                       : solved->public.count ? "sequence-form"
                                              : "none");
    if (solved_is_strictly_competitive(solved))
        write_value(json, solved);
    if (solved_in_floats(solved) && solved->public.count > 0)
        saddle_json_string(json, "gap", saddle_rational_round(&solved->gap, 3).text);
    if (solved->map.tree)
        write_sets(json, &solved->map);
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
