/* An opponent's use of a book: a proof from the store, or from a search that goes on from it. */
#include "base/error.h"
#include "search/opponent/opponent.h"
#include "search/solver/solver.h"

/* With a limit of depth or nodes alone, or in a game that is never solved, it only looks. */
static double seconds_for_proof(const saddle_opponent *opponent) {
    const double share = 0.7;
    double seconds = fmin(opponent->seconds, opponent->plan.aim);
    return isfinite(seconds) && !opponent->game->rules->intractable ? share * seconds : 0;
}

saddle_status saddle_consult_begin(saddle_opponent *opponent, const saddle_position *position,
                                   saddle_error *error) {
    const saddle_budget *budget = &opponent->budget;
    saddle_position_free(opponent->consulted);
    opponent->consulted = NULL;
    if (!opponent->solver || budget->level % SADDLE_MAX_LEVEL || budget->moves ||
        budget->lines > 1 || saddle_position_is_over(position) || game_needs_graph(opponent->game))
        return SADDLE_OK;
    opponent->shortest_try = 0;
    opponent->solver->tie_break_seed = opponent->seed | 1;
    return saddle_position_copy(position, &opponent->consulted, error);
}

static bool is_not_stopped(void *context, const saddle_solution *so_far) {
    (void)so_far;
    return !((const saddle_opponent *)context)->stopped;
}

static bool take_verdict(saddle_opponent *opponent, const saddle_verdict *verdict) {
    const void *state = opponent->consulted->state;
    saddle_move move = opponent->solver->result.best;
    saddle_name_list_clear(&opponent->line);
    if (!saddle_name_list_add(&opponent->line, opponent->game, state, move))
        return false;
    bool timed = opponent->game->rules->win_draw_loss;
    opponent->advice = (saddle_advice){
        .done = true,
        .move_name = opponent->line.list.items[0],
        .move = move,
        .score = verdict->score.lower,
        .estimated = !verdict->proven && !timed,
        .plies = verdict->plies.lower == verdict->plies.upper ? verdict->plies.upper : -1,
        .line = opponent->line.list.items,
        .line_length = 1,
        .method = "book",
        .nodes = opponent->nodes + opponent->book_nodes,
        .seconds = opponent->advice.seconds + saddle_timer_read(&opponent->slice),
        .lead = timed ? 0 : verdict->score.lower,
        .proven = verdict->proven,
    };
    return true;
}

saddle_status saddle_consult(saddle_opponent *opponent, saddle_error *error) {
    const double instant = 1e-9;
    double left = seconds_for_proof(opponent) - opponent->advice.seconds;
    double slice = fmax(opponent->slice.limit, opponent->shortest_try);
    saddle_solve_options options = {.size = sizeof options,
                                    .skip_line = true,
                                    .seconds = fmax(instant, fmin(left, slice)),
                                    .on_progress = is_not_stopped,
                                    .context = opponent};
    const saddle_solution *solution = NULL;
    saddle_status status =
        saddle_solve(opponent->solver, opponent->consulted, &options, &solution, error);
    if (status != SADDLE_OK)
        return status;
    const saddle_verdict *verdict = solution->verdict;
    bool is_last = solution->seconds >= left || opponent->stopped;
    opponent->book_nodes += solution->nodes;
    if (solution->nodes == 0)
        opponent->shortest_try = 2 * slice;
    /* A move that is known to win is still better than a guess. */
    if ((verdict->proven || (is_last && verdict->payoff.lower > 0)) &&
        !take_verdict(opponent, verdict))
        return SADDLE_OUT_OF_MEMORY(error);
    if (is_last || verdict->proven) {
        saddle_position_free(opponent->consulted);
        opponent->consulted = NULL;
    }
    return SADDLE_OK;
}
