#include "report.h"

static json_t *payoff(int value) {
    return json_sprintf("%d", value);
}

/* A figure appears once it is exact; until then there are only its bounds. */
static json_t *with_verdict(json_t *object, const report *solved, const saddle_verdict *verdict) {
    bool first_to_move = saddle_position_player(solved->position) == 0;
    int value_min = first_to_move ? verdict->payoff_min : -verdict->payoff_max;
    int value_max = first_to_move ? verdict->payoff_max : -verdict->payoff_min;
    object = json_with(object, "proven", json_boolean(verdict->proven));
    object = json_with(object, "exact", json_boolean(value_min == value_max));
    if (value_min == value_max)
        object = json_with(object, "value", payoff(value_min));
    if (verdict_outcome(verdict))
        object = json_with(object, "outcome", json_string(verdict_outcome(verdict)));
    if (verdict->score_min == verdict->score_max)
        object = json_with(object, "score", json_integer(verdict->score_min));
    if (verdict->plies_max >= 0 && verdict->plies_min == verdict->plies_max)
        object = json_with(object, "plies", json_integer(verdict->plies_max));
    object =
        json_with(object, "value_bounds", json_pack("[oo]", payoff(value_min), payoff(value_max)));
    return json_with(object, "score_bounds",
                     json_pack("[ii]", verdict->score_min, verdict->score_max));
}

static json_t *moves_as_json(const report *solved) {
    json_t *moves = json_array();
    for (size_t i = 0; i < solved->solution->move_count; i++) {
        const saddle_verdict *verdict = solved->solution->moves[i];
        moves = json_appended(
            moves, with_verdict(json_pack("{ss}", "move", verdict->move), solved, verdict));
    }
    return moves;
}

/* A line in Nim can be a million moves long, but repeats a few names: they share their strings. */
static json_t *line_as_json(const saddle_solution *solution) {
    json_t *line = json_array();
    json_t *names = json_object();
    for (size_t i = 0; i < solution->line_length; i++) {
        const char *name = solution->line[i];
        if (!json_object_get(names, name))
            names = json_with(names, name, json_string(name));
        line = json_appended(line, json_incref(json_object_get(names, name)));
    }
    json_decref(names);
    return line;
}

json_t *report_json(json_t *object, const report *solved) {
    const saddle_solution *solution = solved->solution;

    object = json_with(object, "game", json_string(saddle_game_name(solved->game)));
    object = json_with(object, "to_move", json_integer(saddle_position_player(solved->position)));
    object =
        json_with(object, "game_over", json_boolean(saddle_position_is_over(solved->position)));
    object = with_verdict(object, solved, solution->verdict);
    object = json_with(object, "best_move", json_pack("s?", solution->verdict->move));
    object = json_with(object, "line", line_as_json(solution));
    if (ASKED_FOR(solved->asked, ALL_MOVES))
        object = json_with(object, "moves", moves_as_json(solved));
    object = json_with(object, "complete", json_boolean(solution->complete));
    object = json_with(object, "nodes", json_integer((json_int_t)solution->nodes));
    return json_with(object, "seconds", json_real(solution->seconds));
}
