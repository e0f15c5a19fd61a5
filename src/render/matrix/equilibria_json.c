#include "formats/matrix_formats.h"
#include "formats/text/quoting.h"
#include "render/matrix/continuous_report.h"
#include "render/matrix/equilibria_report.h"
#include "render/tree/titles.h"

static const char *truth(bool holds) {
    return holds ? "true" : "false";
}

static void write_amount(const solved_game *solved, const fmpq *number, FILE *out) {
    if (solved->public.exact)
        saddle_write_json_number(out, number);
    else
        fprintf(out, "\"%s\"", saddle_rational_round(number, RATIONAL_INEXACT_DIGITS).text);
}

static void write_payoffs(const solved_game *solved, size_t index, FILE *out) {
    for (int player = 0; player < solved->player_count; player++) {
        fputs(player ? ", " : "\"payoffs\": [", out);
        write_amount(solved, solved_payoffs(solved, index) + player, out);
    }
    putc(']', out);
}

void saddle_write_json_mix(FILE *out, const mix *strategy, bool exact) {
    fmpq_t share;
    fmpq_init(share);
    for (slong i = 0; i < strategy->count; i++) {
        fputs(i ? ", " : "[", out);
        mix_probability(strategy, i, share);
        if (!mix_uses(strategy, i))
            fputs("\"0\"", out);
        else if (exact)
            saddle_write_json_number(out, share);
        else
            fprintf(out, "\"%s\"", saddle_rational_round(share, RATIONAL_INEXACT_DIGITS).text);
    }
    putc(']', out);
    fmpq_clear(share);
}

static void write_behaviour(const solved_game *solved, size_t index, FILE *out) {
    for (int player = 0; player < solved->player_count; player++) {
        fputs(player ? "], [" : "\"behaviour\": [[", out);
        for (size_t set = 0; set < solved->map.players[player].decisions.count; set++) {
            mix behaviour = saddle_solved_behaviour(solved, index, player, set);
            fputs(set ? ", " : "", out);
            saddle_write_json_mix(out, &behaviour, solved->public.exact);
            saddle_mix_release(&behaviour);
        }
    }
    fputs("]], ", out);
}

static void write_equilibria(const solved_game *solved, FILE *out) {
    fputs(", \"equilibria\": [", out);
    for (size_t i = 0; i < solved->public.count; i++) {
        fputs(i ? ", {" : "{", out);
        for (int player = 0; solved->table.matrix && player < solved->player_count; player++) {
            fputs(player ? ", " : "\"strategies\": [", out);
            saddle_write_json_mix(out, list_mix(&solved->table.list, i, player),
                                  solved->public.exact);
            fputs(player + 1 == solved->player_count ? "], " : "", out);
        }
        if (has_behaviour(solved))
            write_behaviour(solved, i, out);
        write_payoffs(solved, i, out);
        putc('}', out);
    }
    fputs("], \"components\": ", out);
    if (!solved->public.complete) {
        fputs("null", out);
        return;
    }
    for (size_t i = 0; i < solved->public.count; i++)
        fprintf(out, "%s%zu",
                i == 0                                                           ? "[["
                : solved_component(solved, i) == solved_component(solved, i - 1) ? ", "
                                                                                 : "], [",
                i);
    fputs("]]", out);
}

static void write_cell(const saddle_matrix *matrix, slong cell, bool first, FILE *out) {
    for (int player = 0; player < matrix->player_count; player++)
        fprintf(out, "%s%ld",
                player  ? ", "
                : first ? "["
                        : ", [",
                matrix_strategy(matrix, cell, player));
    putc(']', out);
}

static void write_cells(const saddle_matrix *matrix, const char *key, const cell_list *cells,
                        FILE *out) {
    fprintf(out, ", \"%s\": %s", key, cells ? "[" : "null");
    for (size_t i = 0; cells && i < cells->count; i++)
        write_cell(matrix, cells->items[i], i == 0, out);
    fputs(cells ? "]" : "", out);
}

static void write_security(const matrix_solution *table, FILE *out) {
    static const char *const keys[2][2] = {{"maximin", "row_minima"}, {"minimax", "column_maxima"}};
    for (int player = 0; player < 2; player++) {
        fprintf(out, ", \"%s\": ", keys[player][0]);
        saddle_write_json_number(out, player ? table->pure.minimax : table->pure.maximin);
        fprintf(out, ", \"%s\": ", keys[player][1]);
        for (slong i = 0; i < table->matrix->players[player].count; i++) {
            fputs(i ? ", " : "[", out);
            saddle_write_json_number(out, table->pure.extremes[player][i]);
        }
        putc(']', out);
    }
}

static void write_best_responses(const matrix_solution *table, FILE *out) {
    fputs(", \"best_responses\": ", out);
    for (int player = 0; table->has_pareto && player < table->matrix->player_count; player++) {
        fputs(player ? "], [" : "[[", out);
        size_t written = 0;
        for (slong cell = 0; cell < table->matrix->cell_count; cell++)
            if (is_best_response(&table->pure, cell, player))
                write_cell(table->matrix, cell, written++ == 0, out);
    }
    fputs(table->has_pareto ? "]]" : "null", out);
}

static void write_dominance(const matrix_solution *table, FILE *out) {
    const dominance *found = &table->eliminated;
    if (!table->has_dominance) {
        fputs(", \"dominance\": null", out);
        return;
    }
    fprintf(out, ", \"dominance\": {\"weak\": %s, \"complete\": %s, \"steps\": [",
            truth(table->asked.weak), truth(found->finished));
    for (size_t i = 0; i < found->steps.count; i++) {
        const elimination *step = found->steps.items + i;
        fprintf(out, "%s{\"player\": %d, \"strategy\": %ld, \"strict\": %s, ", i ? ", " : "",
                step->player, step->strategy, truth(step->strict));
        if (step->rival >= 0) {
            fprintf(out, "\"by\": %ld", step->rival);
        } else {
            fputs("\"by_mix\": ", out);
            saddle_write_json_mix(out, &step->rivals, true);
        }
        putc('}', out);
    }
    for (int player = 0; player < table->matrix->player_count; player++) {
        fputs(player ? "], [" : "], \"remaining\": [[", out);
        for (slong i = 0, written = 0; i < table->matrix->players[player].count; i++)
            if (!found->removed_at[player][i])
                fprintf(out, "%s%ld", written++ ? ", " : "", i);
    }
    fputs("]]}", out);
}

static void write_sets(const decision_map *map, FILE *out) {
    const saddle_tree *tree = map->tree;
    for (int player = 0; player < tree->player_count; player++) {
        fputs(player ? "], [" : ", \"information_sets\": [[", out);
        for (size_t i = 0; i < map->players[player].decisions.count; i++) {
            node_id node = map->players[player].decisions.items[i].node;
            const information_set *set = tree_set_of(tree, node);
            fprintf(out, "%s{\"node\": %u, \"number\": %zu, \"name\": ", i ? ", " : "", node,
                    set && set->number ? set->number : i + 1);
            saddle_write_json_string(out, tree_label(tree, set ? set->name : 0));
            FOR_CHILDREN (tree, node, child) {
                fputs(child == node + 1 ? ", \"actions\": [" : ", ", out);
                saddle_write_json_string(out, action_name(tree, child));
            }
            fputs("]}", out);
        }
    }
    fputs("]]", out);
}

static void write_names(const solved_game *solved, FILE *out) {
    const saddle_matrix *matrix = solved->table.matrix;
    if (!matrix) {
        saddle_write_json_names(out, solved->map.tree);
        return;
    }
    saddle_matrix_json_names(matrix, out);
    if (!matrix->approximation && !matrix->reading)
        return;
    fputs(matrix->approximation ? ", \"approximate\": true, \"note\": " : ", \"note\": ", out);
    saddle_write_json_string(out, matrix->approximation ? matrix->approximation : matrix->reading);
}

static void write_value(const solved_game *solved, FILE *out) {
    if (solved->public.count > 0 && (!solved_in_floats(solved) || !solved->public.stopped)) {
        fputs(", \"value\": ", out);
        write_amount(solved, solved_payoffs(solved, 0), out);
    }
    fmpq *bounds = rationals_new(2);
    if ((solved_in_floats(solved) || solved->public.count == 0) &&
        saddle_solved_bounds(solved, bounds)) {
        for (int i = 0; i < 2; i++) {
            fputs(i ? "\", \"" : ", \"value_bounds\": [\"", out);
            fputs(saddle_rational_round(bounds + i, RATIONAL_INEXACT_DIGITS).text, out);
        }
        fputs("\"]", out);
    }
    rationals_free(bounds, 2);
}

void saddle_equilibria_json_members(const solved_game *solved, FILE *out) {
    static const char *const methods[] = {"best-responses", "linear-program", "lemke-howson",
                                          "enumeration"};
    const matrix_solution *table = &solved->table;
    if (solved->public.continuous) {
        saddle_continuous_json_members(solved->continuous, out);
        return;
    }
    putc('{', out);
    write_names(solved, out);
    fprintf(out, ", \"exact\": %s, \"complete\": %s, \"stopped\": %s, \"method\": \"%s\"",
            truth(solved->public.exact), truth(solved->public.complete),
            truth(solved->public.stopped),
            table->matrix          ? methods[table->method]
            : solved->public.count ? "sequence-form"
                                   : "none");
    if (solved_is_duel(solved))
        write_value(solved, out);
    if (solved_in_floats(solved) && solved->public.count > 0)
        fprintf(out, ", \"gap\": \"%s\"", saddle_rational_round(&solved->gap, 3).text);
    if (solved->map.tree)
        write_sets(&solved->map, out);
    write_equilibria(solved, out);
    if (!table->matrix)
        return;
    write_cells(table->matrix, "pure_equilibria", &table->pure.equilibria, out);
    if (matrix_is_duel(table->matrix))
        write_security(table, out);
    write_cells(table->matrix, "pareto_optimal", table->has_pareto ? &table->pareto : NULL, out);
    write_best_responses(table, out);
    write_dominance(table, out);
}
