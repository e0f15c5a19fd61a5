#include "render/continuous/continuous_json.h"

#include "formats/matrix/json_writer.h"
#include "matrix/rounding.h"
#include "render/continuous/continuous_report.h"
#include "render/matrix/json_parts.h"

enum { VALUE_DIGITS = 15, TOLERANCE_DIGITS = 6, GAIN_DIGITS = 3 };

typedef struct json_report {
    const continuous_solution *solved;
    const saddle_matrix *matrix;
    int players;
    ARRAY(double) actions[SADDLE_MAX_PLAYERS]; /* in order */
    json_writer *json;
} json_report;

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static void gather_actions(json_report *at, int player) {
    const matrix_player *owner = at->matrix->players + player;
    for (slong i = 0; !owner->has_interval && i < owner->count; i++)
        array_xpush(at->actions[player], (double)i);
    for (size_t i = 0; i < at->solved->count + at->solved->other_count; i++) {
        const mixture *strategy = saddle_finding_at(at->solved, i, NULL)->strategies + player;
        for (size_t j = 0; j < strategy->count; j++)
            array_xpush(at->actions[player], strategy->items[j].action);
    }
    double *actions = at->actions[player].items;
    if (!actions)
        return;
    qsort(actions, at->actions[player].count, sizeof *actions, by_value);
    size_t kept = 0;
    for (size_t i = 0; i < at->actions[player].count; i++)
        if (kept == 0 || actions[i] > actions[kept - 1])
            actions[kept++] = actions[i];
    at->actions[player].count = kept;
}

static void write_action(const json_report *at, int player, double action) {
    saddle_json_string(at->json, NULL,
                       at->matrix->players[player].has_interval
                           ? saddle_shortest_decimal(action).text
                           : matrix_label(at->matrix, player, (slong)action));
}

static void write_actions(const json_report *at, int player, const double *actions, size_t count) {
    saddle_json_array(at->json, NULL);
    for (size_t i = 0; i < count; i++)
        write_action(at, player, actions[i]);
    saddle_json_end_array(at->json);
}

static void write_game(const json_report *at) {
    const saddle_matrix *matrix = at->matrix;
    json_writer *json = at->json;
    saddle_json_matrix_heading(json, matrix);
    saddle_json_array(json, "labels");
    for (int player = 0; player < at->players; player++)
        write_actions(at, player, at->actions[player].items, at->actions[player].count);
    saddle_json_end_array(json);
    saddle_json_array(json, "intervals");
    for (int player = 0; player < at->players; player++) {
        const matrix_player *owner = matrix->players + player;
        if (owner->has_interval)
            write_actions(at, player, (double[]){owner->from, owner->to}, 2);
        else
            saddle_json_null(json, NULL);
    }
    saddle_json_end_array(json);
    saddle_json_bool(json, "approximate", true);
    phrase note = saddle_phrase(
        "Found by a numerical search, and checked against best responses over the whole of each "
        "interval.%s%s",
        matrix->random ? " Random payoffs are averaged over one sample of draws." : "",
        at->solved->met_gap ? " Points with an infinite or undefined payoff are left out." : "");
    saddle_json_string(json, "note", note.text);
}

/* Each of these writes one player's item of an array. */
typedef void item_writer(const json_report *at, const finding *found, int player);

static void write_strategy(const json_report *at, const finding *found, int player) {
    const mixture *strategy = found->strategies + player;
    saddle_json_array(at->json, NULL);
    for (size_t i = 0, next = 0; i < at->actions[player].count; i++) {
        double probability = 0;
        while (next < strategy->count &&
               strategy->items[next].action == at->actions[player].items[i])
            probability += strategy->items[next++].probability;
        saddle_json_decimal(at->json, NULL, probability, VALUE_DIGITS);
    }
    saddle_json_end_array(at->json);
}

static void write_payoff(const json_report *at, const finding *found, int player) {
    saddle_json_decimal(at->json, NULL, finding_payoff(found, player), VALUE_DIGITS);
}

static void write_gain(const json_report *at, const finding *found, int player) {
    saddle_json_decimal(at->json, NULL, found->checks[player].gain, GAIN_DIGITS);
}

static void write_deviation(const json_report *at, const finding *found, int player) {
    if (is_best_responding(found->checks + player))
        saddle_json_null(at->json, NULL);
    else
        write_action(at, player, found->checks[player].deviation);
}

static void write_played(const json_report *at, const finding *found, int player) {
    write_action(at, player, found->pure.played.at[player]);
}

static void write_fraction(const json_report *at, const finding *found, int player) {
    phrase fraction = saddle_fraction_words(found->pure.shown.at[player]);
    bool known = at->matrix->players[player].has_interval && *fraction.text && !at->matrix->random;
    saddle_json_string(at->json, NULL, known ? fraction.text : NULL);
}

static void write_side(const json_report *at, const finding *found, int player) {
    saddle_json_integer(at->json, NULL, found->pure.sides[player]);
}

static void write_index(const json_report *at, const finding *found, int player) {
    size_t index = 0;
    while (index < at->actions[player].count &&
           at->actions[player].items[index] < found->pure.played.at[player])
        index++;
    saddle_json_integer(at->json, NULL, (int64_t)index);
}

static void write_each(const json_report *at, const char *key, const finding *found,
                       item_writer *write) {
    saddle_json_array(at->json, key);
    for (int player = 0; player < at->players; player++)
        write(at, found, player);
    saddle_json_end_array(at->json);
}

static void write_findings(const json_report *at, const char *key, size_t first, size_t count) {
    saddle_json_array(at->json, key);
    for (size_t i = first; i < first + count; i++) {
        size_t group = 0;
        const finding *found = saddle_finding_at(at->solved, i, &group);
        saddle_json_object(at->json, NULL);
        write_each(at, "strategies", found, write_strategy);
        write_each(at, "payoffs", found, write_payoff);
        write_each(at, "gains", found, write_gain);
        if (at->solved->groups.items[group].kind == FOUND_NEAREST)
            write_each(at, "best_deviations", found, write_deviation);
        if (!found->is_mixed) {
            write_each(at, "actions", found, write_played);
            write_each(at, "fractions", found, write_fraction);
            if (found->pure.is_limit)
                write_each(at, "sides", found, write_side);
        }
        saddle_json_decimal(at->json, "regret", finding_regret(found), GAIN_DIGITS);
        saddle_json_end_object(at->json);
    }
    saddle_json_end_array(at->json);
}

static void write_continuum(const json_report *at, const finding_group *group, size_t first) {
    bool attained = group->kind == FOUND_EQUILIBRIUM;
    first -= attained ? 0 : at->solved->count;
    saddle_json_object(at->json, NULL);
    saddle_json_array(at->json, attained ? "equilibria" : "near_equilibria");
    for (size_t i = 0; i < group->members.count; i++)
        saddle_json_integer(at->json, NULL, (int64_t)(first + i));
    saddle_json_end_array(at->json);
    saddle_json_array(at->json, "ranges");
    for (int player = 0; player < at->players; player++)
        write_actions(at, player, (double[]){group->low.at[player], group->high.at[player]}, 2);
    saddle_json_end_array(at->json);
    saddle_json_end_object(at->json);
}

static void write_continua(const json_report *at) {
    saddle_json_array(at->json, "continua");
    for (size_t i = 0, first = 0; i < at->solved->groups.count; i++) {
        const finding_group *group = at->solved->groups.items + i;
        if (is_continuum(group))
            write_continuum(at, group, first);
        first += group->members.count;
    }
    saddle_json_end_array(at->json);
}

static void write_accuracy(json_writer *json, const continuous_solution *solved) {
    if (solved->count > 0)
        saddle_json_decimal(json, "tolerance", solved->tolerance, TOLERANCE_DIGITS);
    if (solved->count > 0 && solved->action_tolerance > 0)
        saddle_json_decimal(json, "action_tolerance", solved->action_tolerance, TOLERANCE_DIGITS);
    if (solved->count + solved->other_count == 0)
        return;
    const finding *first = saddle_finding_at(solved, 0, NULL);
    double gap = 0;
    for (int player = 0; player < solved->matrix->player_count; player++)
        gap += first->checks[player].gain;
    saddle_json_decimal(json, "gap", gap, GAIN_DIGITS);
    double bounds[2];
    if (!saddle_continuous_bounds(solved, bounds))
        return;
    saddle_json_decimal(json, "value", finding_payoff(first, ROW_PLAYER), VALUE_DIGITS);
    saddle_json_array(json, "value_bounds");
    for (int i = 0; i < 2; i++)
        saddle_json_decimal(json, NULL, bounds[i], VALUE_DIGITS);
    saddle_json_end_array(json);
}

void saddle_json_continuous(json_writer *json, const solved_game *game) {
    static const char *const not_sought[] = {"components", "pareto_optimal", "best_responses",
                                             "dominance"};
    const continuous_solution *solved = game->continuous;
    json_report at = {
        .solved = solved, .matrix = solved->matrix, .players = game->player_count, .json = json};
    for (int player = 0; player < at.players; player++)
        gather_actions(&at, player);
    write_game(&at);
    saddle_json_search(json, &(saddle_equilibria){.stopped = solved->stopped}, "refinement");
    write_accuracy(json, solved);
    write_findings(&at, "equilibria", 0, solved->count);
    write_findings(&at, "near_equilibria", solved->count, solved->other_count);
    write_continua(&at);
    saddle_json_array(json, "pure_equilibria");
    for (size_t i = 0; i < solved->count; i++) {
        const finding *found = saddle_finding_at(solved, i, NULL);
        if (!found->is_mixed)
            write_each(&at, NULL, found, write_index);
    }
    saddle_json_end_array(json);
    for (size_t i = 0; i < SADDLE_LENGTH(not_sought); i++)
        saddle_json_null(json, not_sought[i]);
    for (int player = 0; player < at.players; player++)
        free(at.actions[player].items);
}
