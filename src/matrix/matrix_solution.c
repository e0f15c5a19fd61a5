#include "matrix/matrix_solution.h"

#include "base/error.h"
#include "exact/stoppable.h"
#include "matrix/bimatrix/polytope.h"
#include "matrix/incentives.h"
#include "matrix/multiplayer/supports.h"

/* Limits on the work that is done by default. A million units of work take a few milliseconds. */
enum {
    LISTING_BUDGET = 400 * 1000 * 1000,
    OPTIMA_BUDGET = 30 * 1000 * 1000,
    PRUNING_BUDGET = 50 * 1000 * 1000,
    SURVEY_BUDGET = 200 * 1000 * 1000,
    MOST_LISTED = 10 * 1000,
    MOST_PURE_LISTED = 100,
    MOST_PURE_PROBABILITIES = 200 * 1000,
    MOST_SIDE_ENUMERATED = 40,
    MOST_CELLS_FOR_OPTIMA = 100 * 1000,
    MOST_CELLS_FOR_DOMINANCE = 10 * 1000,
    MOST_CELLS_FOR_PARETO = 250 * 1000,
};

/* What is refused even when asked for, as it would not fit in memory. */
enum { MOST_EQUILIBRIA = 5 * 1000 * 1000, MOST_TABLEAU_ENTRIES = 30 * 1000 * 1000 };

static void list_pair(matrix_solution *solved, mix found[2]) {
    const size_t members[2] = {saddle_list_strategy(&solved->list, ROW_PLAYER, found[0]),
                               saddle_list_strategy(&solved->list, COLUMN_PLAYER, found[1])};
    saddle_list_add(&solved->list, members, solved->exact);
}

static void list_pure(matrix_solution *solved, size_t most) {
    const cell_list *cells = &solved->pure.equilibria;
    for (size_t i = 0; i < cells->count && i < most; i++)
        saddle_list_add_cell(&solved->list, cells->items[i]);
}

/* Gives what the player can be sure of, and returns whether that is tiny beside the gap between
 * maximin and minimax, as it is where some rows are a billion times the rest. */
static bool find_security(const matrix_solution *solved, int player, fmpq *level) {
    enum { TINY_BITS = 14 };
    LOCAL_RATIONAL(gap);
    LOCAL_RATIONAL(size);
    fmpq_sub(level, &solved->matrix->payoff_sum, solved->pure.minimax);
    if (player == ROW_PLAYER)
        fmpq_set(level, solved->pure.maximin);
    fmpq_sub(gap, solved->pure.minimax, solved->pure.maximin);
    fmpq_abs(size, level);
    fmpq_mul_2exp(size, size, TINY_BITS);
    return !fmpq_is_zero(size) && fmpq_cmp(size, gap) < 0;
}

/* The linear program of a zero-sum game (Dantzig, 1951). The other player's weights maximise their
 * sum, where no strategy of this one earns more than 1. The shift makes the value positive, and of
 * the size of that gap, unless that would swamp the small payoffs. */
static void pose_zero_sum(const matrix_solution *solved, int player, saddle_watch *watch,
                          linear_program *program) {
    const saddle_matrix *matrix = solved->matrix;
    slong rows = matrix->players[player].count;
    slong columns = matrix->players[!player].count;
    saddle_program_init(program, rows, columns);
    fmpq *row = rationals_new(columns + 2);
    fmpq *shift = row + columns + 1;
    saddle_positive_shift(shift, solved->pure.maximin, solved->pure.minimax);
    if (player == COLUMN_PLAYER) {
        fmpq_add(shift, shift, solved->pure.maximin);
        fmpq_add(shift, shift, solved->pure.minimax);
        fmpq_sub(shift, shift, &matrix->payoff_sum);
    }
    if (find_security(solved, player, row)) {
        fmpq_abs(shift, row);
        fmpq_sub(shift, shift, row);
    }
    fmpq_one(row + columns);
    for (slong i = 0; i < rows && !watch->stopped; i++) {
        for (slong j = 0; j < columns && keeps_going(watch, (size_t)(i * columns + j)); j++)
            payoff_add(row + j, matrix_cell(matrix, matrix_meeting(matrix, player, i, j)) + player,
                       shift);
        saddle_program_set_row(program, i, row);
    }
    for (slong j = 0; j < columns; j++)
        fmpq_one(row + j);
    saddle_program_set_row(program, rows, row);
    rationals_free(row, columns + 2);
}

static void solve_zero_sum(matrix_solution *solved, saddle_watch *watch) {
    linear_program program;
    program_solution solution;
    watch->stage = "solving a linear program";
    solved->method = BY_LINEAR_PROGRAM;
    /* A row is scaled by all its denominators, so the rows should be the short lines. */
    int player =
        solved->matrix->players[COLUMN_PLAYER].count > solved->matrix->players[ROW_PLAYER].count;
    LOCAL_RATIONAL(level);
    player = find_security(solved, !player, level) ? !player : player;
    pose_zero_sum(solved, player, watch, &program);
    if (watch->stopped) {
        solved->exact = false;
        saddle_program_release(&program);
        return;
    }
    saddle_program_solve(&program, solved->exact ? METHOD_NONE : METHOD_FLOATS, watch, &solution);
    mix found[2];
    found[player] = saddle_mix_of(solution.dual, program.rows);
    found[!player] = saddle_mix_of(solution.primal, program.columns);
    solved->exact &= is_exact_solution(&solution);
    solved->complete = solved->exact && solution.unique;
    saddle_program_solution_release(&program, &solution);
    saddle_program_release(&program);
    if (found[0].support > 0 && found[1].support > 0) {
        list_pair(solved, found);
    } else {
        saddle_mix_release(found);
        saddle_mix_release(found + 1);
    }
}

/* A saddle point at which any deviation loses is the only equilibrium. */
static bool has_strict_saddle_point(const matrix_solution *solved) {
    const saddle_matrix *matrix = solved->matrix;
    slong cell = solved->pure.equilibria.items[0];
    slong responses = 0;
    for (int player = 0; player < 2; player++)
        for (slong i = 0; i < matrix->players[player].count; i++)
            responses += is_best_response(
                &solved->pure,
                matrix_meeting(matrix, player, i, matrix_strategy(matrix, cell, !player)), player);
    return responses == 2;
}

static bool wants_all(const matrix_solution *solved) {
    return solved->options.wanted == SADDLE_WANTED_ALL;
}

static bool wants_more(const matrix_solution *solved, const saddle_watch *watch) {
    return !solved->complete && solved->exact && solved->options.wanted != SADDLE_WANTED_ONE &&
           !watch->stopped;
}

static void list_all(matrix_solution *solved, const polytope_pair *pair, saddle_watch *watch) {
    bool competitive = matrix_is_strictly_competitive(solved->matrix);
    search_limits limits = {watch, wants_all(solved) ? MOST_EQUILIBRIA : MOST_LISTED,
                            wants_all(solved) && !solved->options.memory ? watch->threads : 1};
    watch->stage = "listing all equilibria";
    watch_set_budget(watch, wants_all(solved) ? 0 : competitive ? OPTIMA_BUDGET : LISTING_BUDGET);
    solved->complete = competitive ? saddle_list_all_optima(&solved->list, pair, limits)
                                   : saddle_list_all_equilibria(&solved->list, pair, limits);
    solved->too_large = wants_all(solved) && !solved->complete && !watch->stopped;
    watch_set_budget(watch, 0);
}

static void find_optima(matrix_solution *solved, saddle_watch *watch) {
    if (solved->list.equilibria.count > 0)
        solved->complete = solved->exact && has_strict_saddle_point(solved);
    else
        solve_zero_sum(solved, watch);
    if (!wants_more(solved, watch) || solved->list.equilibria.count == 0 ||
        (!wants_all(solved) && solved->matrix->cell_count > MOST_CELLS_FOR_OPTIMA))
        return;
    polytope_pair pair;
    saddle_polytopes_init(&pair, solved->matrix, NULL, watch);
    if (!watch->stopped)
        list_all(solved, &pair, watch);
    saddle_polytopes_release(&pair);
}

/* A strictly dominated strategy is in no equilibrium. Mixed dominators are worth trying only where
 * they may bring the listing within reach. */
static void eliminate_dominated(matrix_solution *solved, saddle_watch *watch) {
    enum { MOST_SIDE_LISTED_AT_ONCE = 12 };
    const saddle_matrix *matrix = solved->matrix;
    uint64_t patience = wants_all(solved) ? 25 : 1;
    bool mixing =
        wants_more(solved, watch) &&
        matrix->cell_count <= MOST_CELLS_FOR_DOMINANCE * (slong)patience &&
        FLINT_MIN(matrix->players[0].count, matrix->players[1].count) > MOST_SIDE_LISTED_AT_ONCE;
    watch->stage = "removing dominated strategies";
    watch_set_budget(watch, (mixing ? SURVEY_BUDGET : PRUNING_BUDGET) * patience);
    saddle_dominance_find(&solved->eliminated, matrix, mixing ? STRICT_BY_ANY : STRICT_BY_PURE,
                          watch);
    watch_set_budget(watch, 0);
}

static void find_equilibria(matrix_solution *solved, saddle_watch *watch) {
    if (solved->list.equilibria.count > 0 && !wants_more(solved, watch))
        return;
    eliminate_dominated(solved, watch);
    polytope_pair pair;
    saddle_polytopes_init(&pair, solved->matrix, &solved->eliminated, watch);

    mix found[2] = {0};
    watch->stage = "following a Lemke-Howson path";
    if (solved->list.equilibria.count == 0 && !watch->stopped &&
        saddle_lemke_howson(&pair, solved->exact ? METHOD_NONE : METHOD_FLOATS, watch, found)) {
        solved->method = BY_LEMKE_HOWSON;
        list_pair(solved, found);
    }
    slong shorter = FLINT_MIN(pair.counts[0], pair.counts[1]);
    solved->too_large = shorter * pair.counts[0] * pair.counts[1] > MOST_TABLEAU_ENTRIES;
    if (wants_more(solved, watch) && !solved->too_large &&
        (wants_all(solved) || shorter <= MOST_SIDE_ENUMERATED))
        list_all(solved, &pair, watch);
    if (solved->complete)
        solved->method = BY_ENUMERATION;
    saddle_polytopes_release(&pair);
}

static void follow_logit_path(matrix_solution *solved, const agent_form *agents,
                              saddle_watch *watch) {
    solved->method = BY_LOGIT_PATH;
    saddle_logit_limit(&solved->limit, agents,
                       solved->options.solution_concept == SADDLE_CONCEPT_LOGIT, watch);
    saddle_list_agents(&solved->list, agents, &solved->limit.profile,
                       solved->limit.refined == REFINED_EXACTLY);
}

/* For three or more players, and for the logit path. */
static saddle_status solve_as_agents(matrix_solution *solved, saddle_watch *watch,
                                     saddle_error *error) {
    enum { MOST_FREEDOM_UNASKED = 7 };
    const saddle_matrix *matrix = solved->matrix;
    equilibrium_list *list = &solved->list;
    bool wants_path = solved->options.solution_concept == SADDLE_CONCEPT_LOGIT;
    slong freedom = saddle_table_freedom(matrix);
    bool enumerates = !wants_path && !solved->options.approximate && wants_more(solved, watch) &&
                      (wants_all(solved) || freedom <= MOST_FREEDOM_UNASKED);
    if (list->equilibria.count > 0 && !enumerates)
        return SADDLE_OK;
    if (freedom + matrix->player_count > LOGIT_MOST_ACTIONS)
        return list->equilibria.count > 0
                   ? SADDLE_OK
                   : SADDLE_REFUSE(
                         error, "the logit path is followed for 3,000 strategies in all at most");
    agent_form *agents = saddle_table_agents(matrix, wants_path);
    if (list->equilibria.count == 0)
        follow_logit_path(solved, agents, watch);
    if (enumerates) {
        watch_set_budget(watch, wants_all(solved) ? 0 : LISTING_BUDGET);
        supports_result result = saddle_enumerate_supports(list, agents, watch);
        watch_set_budget(watch, 0);
        solved->complete = result == SUPPORTS_COMPLETE &&
                           (solved->method != BY_LOGIT_PATH || solved->limit.refined);
        solved->too_large = result == SUPPORTS_TOO_MANY;
        solved->is_degenerate = result == SUPPORTS_DEGENERATE;
        solved->method = result >= SUPPORTS_DEGENERATE ? BY_ENUMERATION : solved->method;
    }
    for (size_t i = 0; i < list->equilibria.count; i++)
        solved->exact &= list->equilibria.items[i].is_exact;
    agents->release(agents);
    return SADDLE_OK;
}

static saddle_status find_nash(matrix_solution *solved, saddle_watch *watch, saddle_error *error) {
    const saddle_matrix *matrix = solved->matrix;
    bool one = solved->options.wanted == SADDLE_WANTED_ONE || solved->options.approximate;
    if (matrix->player_count == 2) {
        slong labels = matrix->players[0].count + matrix->players[1].count;
        slong most = FLINT_MIN(MOST_PURE_LISTED, 1 + MOST_PURE_PROBABILITIES / labels);
        list_pure(solved, one ? 1 : (size_t)most);
        (matrix->constant_sum ? find_optima : find_equilibria)(solved, watch);
        return SADDLE_OK;
    }
    list_pure(solved, one ? 1 : wants_all(solved) ? MOST_EQUILIBRIA : MOST_LISTED);
    if (matrix->player_count > 2)
        return solve_as_agents(solved, watch, error);
    solved->complete = solved->list.equilibria.count == solved->pure.equilibria.count;
    return SADDLE_OK;
}

static void survey(matrix_solution *solved, saddle_watch *watch) {
    const saddle_matrix *matrix = solved->matrix;
    bool any_size = solved->options.survey >= SADDLE_SURVEY_STRICT;
    watch->stage = "finding Pareto-optimal cells";
    watch_set_budget(watch, any_size ? 0 : SURVEY_BUDGET);
    if (any_size || matrix->cell_count <= MOST_CELLS_FOR_PARETO)
        solved->has_pareto = saddle_pareto_cells(matrix, watch, &solved->pareto);
    watch->stage = "removing dominated strategies";
    watch_set_budget(watch, any_size ? 0 : SURVEY_BUDGET);
    solved->has_dominance = any_size || matrix->cell_count <= MOST_CELLS_FOR_DOMINANCE;
    dominance_kind kind =
        solved->options.survey == SADDLE_SURVEY_WEAK ? WEAK_BY_ANY : STRICT_BY_ANY;
    if (solved->has_dominance &&
        (solved->eliminated.kind != kind || (any_size && !solved->eliminated.finished))) {
        saddle_dominance_release(&solved->eliminated);
        saddle_dominance_find(&solved->eliminated, matrix, kind, watch);
    }
    watch_set_budget(watch, 0);
}

static void begin(matrix_solution *solved, const saddle_matrix *matrix,
                  saddle_equilibria_options options) {
    *solved = (matrix_solution){
        .matrix = matrix, .options = options, .list = {.matrix = matrix}, .exact = true};
    saddle_pure_analyse(&solved->pure, matrix);
}

void saddle_matrix_survey(matrix_solution *solved, const saddle_matrix *matrix,
                          saddle_equilibria_options options, saddle_watch *watch) {
    begin(solved, matrix, options);
    if (options.survey != SADDLE_SURVEY_NONE)
        survey(solved, watch);
}

saddle_status saddle_matrix_solve(matrix_solution *solved, const saddle_matrix *matrix,
                                  saddle_equilibria_options options, saddle_watch *watch,
                                  saddle_error *error) {
    begin(solved, matrix, options);
    saddle_status status = SADDLE_OK;
    if (options.solution_concept == SADDLE_CONCEPT_LOGIT) {
        status = solve_as_agents(solved, watch, error);
    } else if (options.solution_concept >= SADDLE_CONCEPT_CORRELATED) {
        solved->method = BY_LINEAR_PROGRAM;
        status = saddle_solve_by_incentives(
            &solved->list,
            options.solution_concept == SADDLE_CONCEPT_CORRELATED ? &solved->lottery : NULL, watch,
            error);
    } else {
        solved->exact = !options.approximate || matrix->player_count != 2;
        status = find_nash(solved, watch, error);
    }
    if (status != SADDLE_OK)
        return status;
    saddle_list_arrange(&solved->list);
    if (options.survey != SADDLE_SURVEY_NONE)
        survey(solved, watch);
    if (solved->list.faulty)
        return SADDLE_FAIL(error, FAILED_CHECK);
    return SADDLE_OK;
}

void saddle_matrix_solution_release(matrix_solution *solved) {
    saddle_pure_release(&solved->pure);
    saddle_list_release(&solved->list);
    saddle_logit_limit_release(&solved->limit);
    saddle_mix_release(&solved->lottery);
    free(solved->pareto.items);
    saddle_dominance_release(&solved->eliminated);
}
