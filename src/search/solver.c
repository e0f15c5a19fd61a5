#include "search/solver.h"

#include "base/error.h"
#include "base/options.h"
#include "search/goals.h"
#include <stdlib.h>
#include <string.h>

enum { FIRST_PATIENCE = 1 << 21, MOST_MOVES_JUDGED = 10000 };

static void update_effort(saddle_solver *solver) {
    solver->store.solution.seconds = saddle_timer_read(&solver->watch.timer);
    solver->store.solution.nodes =
        solver->searching ? solver->team->nodes - solver->nodes_before : solver->graph_nodes;
}

static bool report_progress(saddle_solver *solver) {
    return !solver->options.on_progress ||
           solver->options.on_progress(solver->options.context, &solver->store.solution);
}

static bool keep_going(void *context) {
    saddle_solver *solver = context;
    update_effort(solver);
    if (saddle_timer_expired(&solver->watch.timer) || game_is_broken(solver->game))
        return false;
    return !saddle_timer_take_report(&solver->watch.timer) || report_progress(solver);
}

static bool keep_graph_going(const saddle_watch *watch) {
    saddle_solver *solver = watch->context;
    solver->store.solution.seconds = watch->timer.elapsed;
    solver->store.solution.nodes = solver->graph.expanded;
    return report_progress(solver);
}

static saddle_status make_team(saddle_solver *solver, saddle_error *error) {
    if (solver->team)
        return SADDLE_OK;
    saddle_status status =
        saddle_team_new(solver->game, solver->graph.memory, solver->threads, &solver->team, error);
    if (solver->team) {
        solver->team->keep_going = keep_going;
        solver->team->context = solver;
    }
    return status;
}

saddle_status saddle_solver_new(const saddle_game *game, const saddle_solver_options *options,
                                saddle_solver **solver, saddle_error *error) {
    *solver = NULL;
    saddle_solver_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status == SADDLE_OK)
        status = saddle_threads_vet(chosen.threads, error);
    if (status != SADDLE_OK)
        return status;

    saddle_solver *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    made->threads = int_max(1, chosen.threads);
    made->needs_graph = !rules_are_plain(game->rules) || (game->rules->repeats && !game->vast);
    made->first_patience = FIRST_PATIENCE;
    made->moves = malloc((size_t)game->shape.max_moves * sizeof *made->moves);
    made->states = malloc(2 * saddle_state_stride(game));
    made->graph = (saddle_graph){.game = game,
                                 .memory = chosen.memory ? chosen.memory : SADDLE_DEFAULT_MEMORY,
                                 .watch = &made->watch};
    if (!made->moves || !made->states)
        status = SADDLE_OUT_OF_MEMORY(error);
    else if (!made->needs_graph)
        status = make_team(made, error);
    if (status != SADDLE_OK) {
        saddle_solver_free(made);
        return status;
    }
    *solver = made;
    return SADDLE_OK;
}

void saddle_solver_free(saddle_solver *solver) {
    if (!solver)
        return;
    saddle_solution_clear(&solver->store);
    saddle_team_free(solver->team);
    saddle_graph_release(&solver->graph);
    free(solver->moves);
    free(solver->states);
    free(solver);
}

/* What is proven of one unfinished position, and a move that secures the lower bound. */
typedef struct finding {
    saddle_bounds score;
    saddle_move move;
    int asked;
    int depth; /* the plies within which wins are sought; -1 for the whole game */
} finding;

/* `ply` is 0 for the position itself, and 1 for those after its moves. */
static finding nothing_found(const saddle_solver *solver, int ply) {
    const saddle_game *game = solver->game;
    int depth = solver->options.depth ? solver->options.depth - ply
                : game->vast          ? SADDLE_MAX_SCORE
                                      : -1;
    return (finding){.score = widest_bounds(game, game->rules), .depth = depth};
}

static bool is_answered(const saddle_solver *solver, const finding *found) {
    return saddle_goals_done(found->score, solver->options.outcome_only) ||
           (found->depth >= 0 &&
            saddle_goals_done_within(solver->game, found->score, found->depth));
}

static int next_goal(const saddle_solver *solver, const finding *found) {
    if (found->depth >= 0)
        return saddle_goals_next_within(solver->game, found->score, found->depth);
    return saddle_goals_next(solver->game, found->score, found->asked,
                             solver->options.outcome_only);
}

static team_halt ask(saddle_solver *solver, const void *state, int goal, uint64_t nodes,
                     finding *found) {
    team_answer answer;
    team_halt halt = saddle_team_prove(solver->team, state, goal, nodes, &answer);
    if (halt != TEAM_ANSWERED)
        return halt;
    if (answer.score >= goal) {
        found->score.lower = answer.score;
        found->move = answer.move;
    } else {
        found->score.upper = answer.score;
    }
    return halt;
}

static void publish(saddle_solver *solver, const void *state, const finding *found) {
    saddle_verdict_set(&solver->store.verdict, solver->game, state, found->score,
                       is_answered(solver, found));
    saddle_solution_set_best_move(&solver->store, solver->game, state, found->move);
}

/* While a hard question drags on, spends a few nodes on easier ones to either side of it, so that
 * there are bounds worth showing if the search is stopped. */
static team_halt ask_easier(saddle_solver *solver, const void *state, int hard, uint64_t nodes,
                            finding *found) {
    for (int upper = 0; upper <= 1; upper++) {
        team_halt halt = TEAM_ANSWERED;
        while (halt == TEAM_ANSWERED && found->score.lower < hard && hard <= found->score.upper) {
            halt = ask(solver, state, saddle_goals_easier(found->score, hard, upper), nodes, found);
            publish(solver, state, found);
        }
        if (halt != TEAM_ANSWERED && halt != TEAM_OUT_OF_NODES)
            return halt;
    }
    return TEAM_ANSWERED;
}

static team_halt find_score(saddle_solver *solver, const void *state, finding *found) {
    enum { PATIENCE_GROWTH = 4, EASIER_SHARE = 64 };
    const saddle_game *game = solver->game;
    /* Any move secures the worst score there is. */
    if (!game_vet_count(game, game->rules->moves(game, state, solver->moves)))
        return TEAM_INTERRUPTED;
    *found = nothing_found(solver, 0);
    found->move = solver->moves[0];
    publish(solver, state, found);

    /* Deadlines for a win already go from easy to hard. */
    uint64_t patience = game->rules->win_draw_loss ? 0 : solver->first_patience;
    team_halt halt = TEAM_ANSWERED;
    while (halt == TEAM_ANSWERED && !is_answered(solver, found)) {
        int goal = next_goal(solver, found);
        halt = ask(solver, state, goal, patience, found);
        found->asked += halt == TEAM_ANSWERED;
        publish(solver, state, found);
        if (halt == TEAM_OUT_OF_NODES) {
            halt = ask_easier(solver, state, goal, 1 + patience / EASIER_SHARE, found);
            patience *= PATIENCE_GROWTH;
        }
    }
    return halt;
}

/* Follows best play from a position whose score is exact. At each step, the move that reaches that
 * score is one that earns it. */
static team_halt follow_line(saddle_solver *solver, const void *root, finding found) {
    const saddle_game *game = solver->game;
    const saddle_rules *rules = game->rules;
    const void *state = root;
    team_answer best = {.score = found.score.lower, .move = found.move};
    for (size_t ply = 0;; ply++) {
        void *next = solver->states + ply % 2 * saddle_state_stride(game);
        rules->play(game, state, best.move, next);
        int next_player = rules->turn(game, next);
        if (next_player == SADDLE_GAME_OVER)
            return TEAM_ANSWERED;
        int score = score_after_move(rules, best.score, next_player != rules->turn(game, state));
        state = next;
        team_halt halt = saddle_team_prove(solver->team, state, score, 0, &best);
        if (halt != TEAM_ANSWERED)
            return halt;
        if (!saddle_solution_extend_line(&solver->store, game, state, best.move))
            return TEAM_OUT_OF_MEMORY;
    }
}

static team_halt judge_move(saddle_solver *solver, const saddle_position *position, int index) {
    const saddle_game *game = solver->game;
    const saddle_rules *rules = game->rules;
    void *next = solver->states;
    rules->play(game, position->state, solver->moves[index], next);
    int next_player = rules->turn(game, next);
    finding found = nothing_found(solver, 1);
    if (next_player == SADDLE_GAME_OVER) {
        next_player = position->player;
        found.score.lower = found.score.upper = score_when_over(game, rules, next, next_player);
    }
    team_halt halt = TEAM_ANSWERED;
    for (; halt == TEAM_ANSWERED && !is_answered(solver, &found); found.asked++)
        halt = ask(solver, next, next_goal(solver, &found), 0, &found);

    saddle_verdict_set(&solver->store.judged[index], game, position->state,
                       bounds_before_move(rules, found.score, next_player != position->player),
                       halt == TEAM_ANSWERED);
    return halt;
}

static team_halt solve_unfinished(saddle_solver *solver, const saddle_position *position) {
    const saddle_game *game = solver->game;
    const saddle_solve_options *options = &solver->options;
    finding found = {0};
    team_halt halt = find_score(solver, position->state, &found);
    if (options->depth && saddle_goals_done_within(game, found.score, options->depth)) {
        solver->store.verdict.move = NULL;
    } else if (halt == TEAM_ANSWERED && !options->outcome_only) {
        if (!saddle_solution_extend_line(&solver->store, game, position->state, found.move))
            return TEAM_OUT_OF_MEMORY;
        if (!options->skip_line)
            halt = follow_line(solver, position->state, found);
    }
    if (!options->all_moves || game_is_broken(game))
        return halt;
    int count = game->rules->moves(game, position->state, solver->moves);
    if (!saddle_solution_list_moves(&solver->store, game, position->state, solver->moves, count))
        return TEAM_OUT_OF_MEMORY;
    for (int i = 0; i < count && halt == TEAM_ANSWERED; i++)
        halt = judge_move(solver, position, i);
    return halt;
}

static team_halt solve_by_search(saddle_solver *solver, const saddle_position *position) {
    const saddle_game *game = solver->game;
    solver->nodes_before = solver->team->nodes;
    saddle_team_turn_to_new_position(solver->team);
    if (!saddle_position_is_over(position))
        return solve_unfinished(solver, position);
    int score = score_when_over(game, game->rules, position->state, position->player);
    saddle_verdict_set(&solver->store.verdict, game, position->state, (saddle_bounds){score, score},
                       true);
    return TEAM_ANSWERED;
}

/* A game that runs deeper than a search can follow is long, or repeats without having said so. Its
 * graph has no such limit. */
static saddle_status solve_somehow(saddle_solver *solver, const saddle_position *position,
                                   saddle_error *error) {
    const saddle_game *game = solver->game;
    solver->searching = !solver->needs_graph || solver->options.depth;
    if (solver->searching) {
        saddle_status status = make_team(solver, error);
        if (status != SADDLE_OK)
            return status;
        team_halt halt = solve_by_search(solver, position);
        solver->store.solution.complete = halt == TEAM_ANSWERED;
        if (halt != TEAM_TOO_DEEP)
            return halt == TEAM_OUT_OF_MEMORY ? SADDLE_OUT_OF_MEMORY(error) : SADDLE_OK;
        if (!game->rules->key || game->vast)
            return SADDLE_REFUSE(error, "a game runs past %d plies, the most that can be followed",
                                 SADDLE_MAX_DEPTH);
        saddle_team_free(solver->team);
        solver->team = NULL;
        solver->searching = false;
        solver->needs_graph = true;
        saddle_solution_clear(&solver->store);
    }
    saddle_verdict_set(&solver->store.verdict, game, position->state,
                       widest_bounds(game, game->rules), false);
    return saddle_solve_by_graph(solver, position, error);
}

saddle_status saddle_solve(saddle_solver *solver, const saddle_position *position,
                           const saddle_solve_options *options, const saddle_solution **solution,
                           saddle_error *error) {
    *solution = NULL;
    const saddle_game *game = solver->game;
    if (position->game != game)
        return SADDLE_REFUSE(error, "the position and the solver belong to different games");
    saddle_status status =
        saddle_options_read(&solver->options, sizeof solver->options, options, error);
    if (status != SADDLE_OK)
        return status;
    if (solver->options.depth < 0 || solver->options.depth >= SADDLE_MAX_DEPTH)
        return SADDLE_REFUSE(error, "the depth must be from 1 to %d", SADDLE_MAX_DEPTH - 1);
    if (solver->options.depth && !rules_are_timed(game->rules))
        return SADDLE_REFUSE(error,
                             "a depth asks for a forced win, which needs a game for two without "
                             "chance that is only won, drawn or lost; 'saddle best' takes any");
    if (solver->options.all_moves && !saddle_position_is_over(position) &&
        game->rules->moves(game, position->state, solver->moves) > MOST_MOVES_JUDGED)
        return SADDLE_REFUSE(error, "there are more than %d moves, too many to judge each one",
                             MOST_MOVES_JUDGED);
    solver->watch = (saddle_watch){.timer = saddle_timer_start(solver->options.seconds),
                                   .report = keep_graph_going,
                                   .context = solver};
    solver->graph_nodes = 0;
    saddle_solution_clear(&solver->store);
    status = solve_somehow(solver, position, error);
    if (game_is_broken(game))
        return saddle_game_status(game, error);
    if (status != SADDLE_OK)
        return status;
    update_effort(solver);
    *solution = &solver->store.solution;
    return SADDLE_OK;
}
