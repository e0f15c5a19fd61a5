/* The keys are those of a table, whose strategies are the actions that were found. */
#include "formats/text/quoting.h"
#include "matrix/rounding.h"
#include "render/matrix/continuous_report.h"

typedef struct json_report {
    const continuous_solution *solved;
    const saddle_matrix *matrix;
    int players;
    ARRAY(double) actions[SADDLE_MAX_PLAYERS]; /* in order */
    FILE *out;
} json_report;

static int by_value(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static void gather_actions(json_report *at, int player) {
    const matrix_player *owner = at->matrix->players + player;
    for (slong i = 0; !owner->has_interval && i < owner->count; i++)
        room_push(at->actions[player], (double)i);
    for (size_t i = 0; i < at->solved->count + at->solved->other_count; i++) {
        const mixture *strategy = saddle_finding_at(at->solved, i, NULL)->strategies + player;
        for (size_t j = 0; j < strategy->count; j++)
            room_push(at->actions[player], strategy->items[j].action);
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
    if (at->matrix->players[player].has_interval)
        fprintf(at->out, "\"%s\"", saddle_shortest_decimal(action).text);
    else
        saddle_write_json_string(at->out, matrix_label(at->matrix, player, (slong)action));
}

static void write_range(const json_report *at, int player, double low, double high) {
    putc('[', at->out);
    write_action(at, player, low);
    fputs(", ", at->out);
    write_action(at, player, high);
    putc(']', at->out);
}

static void write_game(const json_report *at) {
    const saddle_matrix *matrix = at->matrix;
    fputs("{\"title\": ", at->out);
    saddle_write_json_string(at->out, matrix->title ? matrix->title : "");
    for (int player = 0; player < at->players; player++) {
        fputs(player ? ", " : ", \"players\": [", at->out);
        saddle_write_json_string(at->out, matrix_player_name(matrix, player));
    }
    for (int player = 0; player < at->players; player++) {
        fputs(player ? "], [" : "], \"labels\": [[", at->out);
        for (size_t i = 0; i < at->actions[player].count; i++) {
            fputs(i ? ", " : "", at->out);
            write_action(at, player, at->actions[player].items[i]);
        }
    }
    for (int player = 0; player < at->players; player++) {
        const matrix_player *owner = matrix->players + player;
        fputs(player ? ", " : "]], \"intervals\": [", at->out);
        if (owner->has_interval)
            write_range(at, player, owner->from, owner->to);
        else
            fputs("null", at->out);
    }
    fprintf(
        at->out,
        "], \"approximate\": true, \"note\": \"Found by a numerical search, and checked against "
        "best responses over the whole of each interval.%s%s\"",
        matrix->random ? " Random payoffs are averaged over one sample of draws." : "",
        at->solved->met_gap ? " Points with an infinite or undefined payoff are left out." : "");
}

static void write_strategy(const json_report *at, int player, const mixture *strategy) {
    for (size_t i = 0, next = 0; i < at->actions[player].count; i++) {
        double probability = 0;
        while (next < strategy->count &&
               strategy->items[next].action == at->actions[player].items[i])
            probability += strategy->items[next++].probability;
        fprintf(at->out, "%s\"%.15g\"", i ? ", " : "[", probability);
    }
    putc(']', at->out);
}

typedef enum column { STRATEGIES, PAYOFFS, GAINS, DEVIATIONS, ACTIONS, FRACTIONS, SIDES } column;

static void write_entry(const json_report *at, const finding *found, column key, int player) {
    const standing *fares = found->standings + player;
    phrase fraction = saddle_fraction_words(found->pure.shown.at[player]);
    if (key == STRATEGIES)
        write_strategy(at, player, found->strategies + player);
    else if (key == PAYOFFS)
        fprintf(at->out, "\"%.15g\"", finding_payoff(found, player));
    else if (key == GAINS)
        fprintf(at->out, "\"%.3g\"", fares->gain);
    else if (key == DEVIATIONS && !is_content(fares))
        write_action(at, player, fares->deviation);
    else if (key == ACTIONS)
        write_action(at, player, found->pure.played.at[player]);
    else if (key == FRACTIONS && at->matrix->players[player].has_interval && *fraction.text &&
             !at->matrix->random)
        fprintf(at->out, "\"%s\"", fraction.text);
    else if (key == SIDES)
        fprintf(at->out, "%d", found->pure.sides[player]);
    else
        fputs("null", at->out);
}

static void write_finding(const json_report *at, const finding *found, finding_kind kind) {
    static const char *const keys[] = {"strategies", "payoffs",   "gains", "best_deviations",
                                       "actions",    "fractions", "sides"};
    putc('{', at->out);
    for (column key = STRATEGIES; key <= SIDES; key++) {
        if ((key >= ACTIONS && found->is_mixed) || (key == SIDES && !found->pure.is_limit) ||
            (key == DEVIATIONS && kind != FOUND_NEAREST))
            continue;
        fprintf(at->out, "\"%s\": ", keys[key]);
        for (int player = 0; player < at->players; player++) {
            fputs(player ? ", " : "[", at->out);
            write_entry(at, found, key, player);
        }
        fputs("], ", at->out);
    }
    fprintf(at->out, "\"regret\": \"%.3g\"}", finding_regret(found));
}

static void write_findings(const json_report *at, const char *key, size_t first, size_t count) {
    fprintf(at->out, ", \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        size_t group = 0;
        const finding *found = saddle_finding_at(at->solved, first + i, &group);
        fputs(i ? ", " : "", at->out);
        write_finding(at, found, at->solved->groups.items[group].kind);
    }
    putc(']', at->out);
}

static void write_continuum(const json_report *at, const finding_group *group, size_t first) {
    bool attained = group->kind == FOUND_EQUILIBRIUM;
    fprintf(at->out, "{\"%s\": ", attained ? "equilibria" : "near_equilibria");
    for (size_t i = 0; i < group->members.count; i++)
        fprintf(at->out, "%s%zu", i ? ", " : "[", first + i - (attained ? 0 : at->solved->count));
    for (int player = 0; player < at->players; player++) {
        fputs(player ? ", " : "], \"ranges\": [", at->out);
        write_range(at, player, group->low.at[player], group->high.at[player]);
    }
    fputs("]}", at->out);
}

static void write_continua(const json_report *at) {
    fputs(", \"continua\": [", at->out);
    for (size_t i = 0, first = 0, written = 0; i < at->solved->groups.count; i++) {
        const finding_group *group = at->solved->groups.items + i;
        if (is_continuum(group)) {
            fputs(written++ ? ", " : "", at->out);
            write_continuum(at, group, first);
        }
        first += group->members.count;
    }
    putc(']', at->out);
}

static void write_pure(const json_report *at) {
    fputs(", \"pure_equilibria\": [", at->out);
    for (size_t i = 0; i < at->solved->count; i++) {
        const finding *found = saddle_finding_at(at->solved, i, NULL);
        for (int player = 0; player < at->players && !found->is_mixed; player++) {
            size_t index = 0;
            while (at->actions[player].items[index] < found->pure.played.at[player])
                index++;
            fprintf(at->out, "%s%zu%s",
                    player ? ", "
                    : i    ? ", ["
                           : "[",
                    index, player + 1 == at->players ? "]" : "");
        }
    }
    putc(']', at->out);
}

void saddle_continuous_json_members(const continuous_solution *solved, FILE *out) {
    json_report at = {.solved = solved,
                      .matrix = solved->matrix,
                      .players = solved->matrix->player_count,
                      .out = out};
    for (int player = 0; player < at.players; player++)
        gather_actions(&at, player);
    write_game(&at);
    fprintf(out,
            ", \"exact\": false, \"complete\": false, \"stopped\": %s, \"method\": \"refinement\"",
            solved->stopped ? "true" : "false");
    if (solved->count > 0)
        fprintf(out, ", \"tolerance\": \"%g\"", solved->tolerance);
    if (solved->count > 0 && solved->action_tolerance > 0)
        fprintf(out, ", \"action_tolerance\": \"%g\"", solved->action_tolerance);
    if (solved->count + solved->other_count > 0) {
        double gap = 0;
        for (int player = 0; player < at.players; player++)
            gap += saddle_finding_at(solved, 0, NULL)->standings[player].gain;
        fprintf(out, ", \"gap\": \"%.3g\"", gap);
    }
    double bounds[2];
    if (saddle_continuous_bounds(solved, bounds))
        fprintf(out, ", \"value\": \"%.15g\", \"value_bounds\": [\"%.15g\", \"%.15g\"]",
                finding_payoff(saddle_finding_at(solved, 0, NULL), ROW_PLAYER), bounds[0],
                bounds[1]);
    write_findings(&at, "equilibria", 0, solved->count);
    write_findings(&at, "near_equilibria", solved->count, solved->other_count);
    write_continua(&at);
    write_pure(&at);
    fputs(", \"components\": null, \"pareto_optimal\": null, \"best_responses\": null, "
          "\"dominance\": null",
          out);
    for (int player = 0; player < at.players; player++)
        free(at.actions[player].items);
}
