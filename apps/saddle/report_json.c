#include "board.h"
#include "report.h"

static json_t *payoff(int value) {
    return json_sprintf("%d", value);
}

/* A figure appears once it is exact; until then there are only its bounds. */
static json_t *with_verdict(json_t *object, const report *solved, const saddle_verdict *verdict) {
    if (verdict->payoffs)
        return report_payoffs_json(object, solved, verdict);
    bool first_to_move = saddle_position_player(solved->position) == 0;
    saddle_bounds value = first_to_move
                              ? verdict->payoff
                              : (saddle_bounds){-verdict->payoff.upper, -verdict->payoff.lower};
    object = json_with(object, "proven", json_boolean(verdict->proven));
    object = json_with(object, "exact", json_boolean(value.lower == value.upper));
    if (value.lower == value.upper)
        object = json_with(object, "value", payoff(value.lower));
    if (verdict_outcome(verdict))
        object = json_with(object, "outcome", json_string(verdict_outcome(verdict)));
    if (verdict->score.lower == verdict->score.upper)
        object = json_with(object, "score", json_integer(verdict->score.lower));
    /* A longer win that happens to be known would read as an answer to --depth. */
    bool is_in_reach =
        !ASKED_FOR(solved->asked, DEPTH) || verdict->plies.upper <= solved->asked->depth;
    if (verdict->plies.upper >= 0 && verdict->plies.lower == verdict->plies.upper && is_in_reach)
        object = json_with(object, "plies", json_integer(verdict->plies.upper));
    object = json_with(object, "value_bounds",
                       json_pack("[oo]", payoff(value.lower), payoff(value.upper)));
    return json_with(object, "score_bounds",
                     json_pack("[ii]", verdict->score.lower, verdict->score.upper));
}

static json_t *moves_as_json(const report *solved) {
    json_t *moves = json_array();
    for (size_t i = 0; i < solved->solution->move_count; i++) {
        const saddle_verdict *verdict = solved->solution->moves[i];
        moves = json_appended(
            moves, with_verdict(json_pack("{ss}", "move", verdict->move_name), solved, verdict));
    }
    return moves;
}

json_t *report_json(json_t *object, const report *solved) {
    const saddle_solution *solution = solved->solution;

    object = board_json(object, solved->game, solved->position);
    object = with_verdict(object, solved, solution->verdict);
    object = json_with(object, "best_move", json_pack("s?", solution->verdict->move_name));
    object = json_with(object, "line", board_moves_json(solution->line, solution->line_length));
    if (ASKED_FOR(solved->asked, DEPTH))
        object = json_with(object, "depth", json_integer(solved->asked->depth));
    object = json_with(object, "endless", json_boolean(solution->endless));
    if (solution->verdict->payoffs)
        object = report_ties_json(object, solved);
    if (ASKED_FOR(solved->asked, ALL_MOVES))
        object = json_with(object, "moves", moves_as_json(solved));
    if (solution->jobs)
        object = json_with(object, "jobs",
                           json_pack("{sI sI}", "done", (json_int_t)solution->jobs->done, "left",
                                     (json_int_t)solution->jobs->left));
    if (solution->jobs && solved->asked->book_depth)
        object = json_with(object, "book",
                           json_pack("{si sI sI}", "depth", solved->asked->book_depth, "positions",
                                     (json_int_t)solution->jobs->positions, "proven",
                                     (json_int_t)solution->jobs->positions_done));
    object = json_with(object, "complete", json_boolean(solution->complete));
    object = json_with(object, "method", json_string(solution->method));
    object = json_with(object, "nodes", json_integer((json_int_t)solution->nodes));
    return json_with(object, "seconds", json_real(solution->seconds));
}
