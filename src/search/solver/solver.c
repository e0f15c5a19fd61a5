#include "search/solver/solver.h"

#include "base/error.h"
#include "base/options.h"
#include "eval/network/shipped.h"
#include "game/information/view.h"
#include "search/graph/explore.h"
#include "search/solver/graph_solver.h"
#include "text/setting.h"
#include <stdlib.h>

enum { MOST_MOVES_JUDGED = 10000 };

static void update_effort(saddle_solver *solver) {
    solver->result.solution.seconds = saddle_timer_read(&solver->watch.timer);
    solver->result.solution.nodes = solver->nodes_elsewhere;
    if (solver->searching)
        solver->result.solution.nodes += solver->pool->nodes - solver->nodes_before;
}

static bool report_progress(saddle_solver *solver) {
    return !solver->options.on_progress ||
           solver->options.on_progress(solver->options.context, &solver->result.solution);
}

bool saddle_solver_keep_going(void *context) {
    saddle_solver *solver = context;
    update_effort(solver);
    if (saddle_timer_expired(&solver->watch.timer) || game_is_broken(solver->game))
        return false;
    return !saddle_timer_take_report(&solver->watch.timer) || report_progress(solver);
}

static bool keep_graph_going(const saddle_watch *watch) {
    saddle_solver *solver = watch->context;
    solver->result.solution.seconds = watch->timer.elapsed;
    solver->result.solution.nodes = solver->graph.expanded;
    return report_progress(solver);
}

saddle_status saddle_solver_make_pool(saddle_solver *solver, saddle_error *error) {
    if (solver->pool)
        return SADDLE_OK;
    saddle_status status = saddle_proof_pool_new(
        solver->game, solver->weights, solver->graph.memory, solver->threads, &solver->pool, error);
    if (solver->pool)
        solver->pool->control =
            (proof_control){.keep_going = saddle_solver_keep_going, .context = solver};
    return status;
}

static proof_halt probe_by_pool(solve_driver *driver, const void *state, int goal, uint64_t nodes,
                                proof_answer *answer) {
    const saddle_solver *solver = driver->context;
    return saddle_proof_pool_probe(solver->pool, state, goal, nodes, answer);
}

static proof_halt guess_by_pool(solve_driver *driver, const void *state, uint64_t nodes,
                                int *score) {
    const saddle_solver *solver = driver->context;
    return saddle_proof_pool_guess(solver->pool, state, nodes, score);
}

saddle_status saddle_solver_new(const saddle_game *game, const saddle_solver_options *options,
                                saddle_solver **solver, saddle_error *error) {
    *solver = NULL;
    saddle_solver_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status == SADDLE_OK)
        status = saddle_threads_check(chosen.threads, error);
    if (status == SADDLE_OK)
        status = saddle_require_open_game(game, "a proof", error);
    if (status == SADDLE_OK)
        status = saddle_weights_check(game, chosen.weights, error);
    if (status == SADDLE_OK && game->network.guides_proofs)
        status = saddle_weights_or_shipped(game, &chosen.weights, error);
    if (status != SADDLE_OK)
        return status;
    if (chosen.store && chosen.store->game != game)
        return SADDLE_REFUSE(error, "the store and the solver belong to different games");

    saddle_solver *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    made->weights = chosen.weights;
    made->threads = int_max(1, chosen.threads);
    made->needs_graph = game_needs_graph(game);
    made->store = chosen.store;
    made->driver =
        (solve_driver){.probe = probe_by_pool,
                       .guess = saddle_weights_are_network(made->weights) ? guess_by_pool : NULL,
                       .context = made};
    made->graph = (saddle_graph){.game = game,
                                 .memory = chosen.memory ? chosen.memory : SADDLE_DEFAULT_MEMORY,
                                 .watch = &made->watch};
    if (!saddle_driver_init(&made->driver, game))
        status = SADDLE_OUT_OF_MEMORY(error);
    else if (!made->needs_graph)
        status = saddle_solver_make_pool(made, error);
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
    saddle_solution_clear(&solver->result);
    saddle_proof_pool_free(solver->pool);
    saddle_graph_release(&solver->graph);
    saddle_driver_release(&solver->driver);
    free(solver);
}

static saddle_status search(saddle_solver *solver, const saddle_position *position,
                            bool stop_at_repeats, proof_halt *halt, saddle_error *error) {
    saddle_status status = saddle_solver_make_pool(solver, error);
    if (status != SADDLE_OK)
        return status;
    solver->searching = true;
    solver->nodes_before = solver->pool->nodes;
    solver->pool->stops_at_repeats = stop_at_repeats && !solver->store;
    solver->driver.leaves_long_games = solver->pool->stops_at_repeats;
    solver->pool->drawn = solver->driver.drawn;
    if (saddle_position_is_over(position)) {
        const saddle_game *game = solver->game;
        int score = position_is_drawn_by_repetition(position)
                        ? 0
                        : score_when_over(game, game->rules, position->state, position->player);
        saddle_verdict_set(&solver->result.verdict, game, position->state,
                           (saddle_bounds){score, score}, true);
        *halt = PROOF_ANSWERED;
    } else if (solver->store && solver->driver.drawn.count == 0) {
        return solver->store->solve(solver->store, solver, position, error);
    } else {
        saddle_proof_pool_new_root(solver->pool);
        *halt = saddle_driver_run(&solver->driver, position->state, scope_of(&solver->options),
                                  &solver->result);
    }
    solver->result.solution.complete = *halt == PROOF_ANSWERED;
    solver->result.solution.memory_full = *halt == PROOF_STACK_FULL;
    return SADDLE_OK;
}

static void drop_pool(saddle_solver *solver) {
    solver->searching = false;
    saddle_proof_pool_free(solver->pool);
    solver->pool = NULL;
}

/* The search and the graph never hold their memory together. */
static saddle_status solve_by_graph(saddle_solver *solver, const saddle_position *position,
                                    saddle_error *error) {
    const saddle_game *game = solver->game;
    drop_pool(solver);
    saddle_solution_clear(&solver->result);
    saddle_verdict_set(&solver->result.verdict, game, position->state,
                       widest_bounds(game, game->rules), false);
    graph_reader reader = {&solver->graph, &solver->options, &solver->result, solver->driver.moves,
                           .states = solver->driver.states};
    return saddle_solve_by_graph(&reader, position, &solver->nodes_elsewhere, error);
}

/* What a search proves holds whether or not positions repeat, but it cannot prove endless play. */
static saddle_status choose_method_and_solve(saddle_solver *solver, const saddle_position *position,
                                             saddle_error *error) {
    const saddle_game *game = solver->game;
    bool may_list =
        game->rules->key && !rules_prove_by_depth(game->rules) && !solver->options.depth;
    proof_halt halt = PROOF_ANSWERED;
    saddle_status status = SADDLE_OK;

    /* Step 1. Search, unless the game is known to need its graph. */
    if (!solver->needs_graph || solver->options.depth ||
        position_is_drawn_by_repetition(position)) {
        saddle_graph_release(&solver->graph);
        status = search(solver, position, may_list, &halt, error);
        bool is_stuck = halt == PROOF_TOO_DEEP || halt == PROOF_REPEATS || halt == PROOF_STACK_FULL;
        if (status != SADDLE_OK || !is_stuck || !may_list)
            return status != SADDLE_OK || halt == PROOF_STACK_FULL
                       ? status
                       : saddle_proof_halt_status(halt, error);
        solver->needs_graph = true;
    }

    /* Step 2. Solve the graph, also if the search met a repetition or a line too long to follow. */
    status = solve_by_graph(solver, position, error);
    if (status != SADDLE_OK || !solver->result.solution.memory_full || game_needs_graph(game))
        return status;

    /* Step 3. If the graph is too large, a search that ignores repetition may yet find a win. */
    solver->needs_graph = false;
    saddle_graph_release(&solver->graph);
    saddle_solution_clear(&solver->result);
    status = search(solver, position, false, &halt, error);
    solver->result.solution.memory_full |= halt == PROOF_TOO_DEEP || halt == PROOF_REPEATS;
    return halt == PROOF_OUT_OF_MEMORY ? SADDLE_OUT_OF_MEMORY(error) : status;
}

/* The graph-history interaction: proofs that rest on the game's past hold for no other game, so
 * they get a table or a graph of their own, and no store. A position seen only once is harmless,
 * since a quickest win passes it only once. */
static saddle_status solve_with_past(saddle_solver *solver, const saddle_position *position,
                                     saddle_error *error) {
    drawn_positions *drawn = &solver->driver.drawn;
    drawn->hashes = malloc(position->past.count * sizeof *drawn->hashes);
    if (!drawn->hashes)
        return SADDLE_OUT_OF_MEMORY(error);
    drawn->count = saddle_position_seen_twice(position, drawn->hashes);
    saddle_graph_release(&solver->graph);
    solver->graph.drawn = *drawn;
    drop_pool(solver);
    saddle_status status = choose_method_and_solve(solver, position, error);
    update_effort(solver);
    solver->nodes_elsewhere = solver->result.solution.nodes;
    drop_pool(solver);
    free(drawn->hashes);
    saddle_graph_release(&solver->graph);
    solver->graph.drawn = *drawn = (drawn_positions){0};
    return status;
}

saddle_status saddle_solve_options_read(saddle_solve_options *options,
                                        const saddle_solve_options *given,
                                        const saddle_position *position, bool with_store,
                                        saddle_move *moves, saddle_error *error) {
    const saddle_game *game = position->game;
    saddle_status status = saddle_options_read(options, sizeof *options, given, error);
    if (status != SADDLE_OK)
        return status;
    if (options->depth < 0 || options->depth >= SADDLE_MAX_DEPTH)
        return SADDLE_REFUSE(error, "the depth must be from 1 to %d", SADDLE_MAX_DEPTH - 1);
    if (options->depth && !rules_score_distance(game->rules))
        return SADDLE_REFUSE(error,
                             "a depth asks for a forced win, which needs a game for two without "
                             "chance that is only won, drawn or lost; %s takes any",
                             COMMAND("best"));
    if (options->book_depth < 0 || (options->book_depth && !with_store))
        return SADDLE_REFUSE(error, "a book needs a depth from 1 up, and a store to keep it in");
    if (options->book_depth && saddle_position_seen_twice(position, NULL))
        return SADDLE_REFUSE(error, "a book cannot follow moves that repeat a position; give the "
                                    "board without them");
    if (with_store && game_needs_graph(game) && !options->depth)
        return SADDLE_REFUSE(error,
                             "%s repeats positions, so it is solved as one graph, which cannot be "
                             "split into jobs; only a search to a depth can",
                             game->name);
    if (options->all_moves && !saddle_position_is_over(position) &&
        game->rules->moves(game, position->state, moves) > MOST_MOVES_JUDGED)
        return SADDLE_REFUSE(error, "there are more than %d moves, too many to judge each one",
                             MOST_MOVES_JUDGED);
    return SADDLE_OK;
}

saddle_status saddle_solve(saddle_solver *solver, const saddle_position *position,
                           const saddle_solve_options *options, const saddle_solution **solution,
                           saddle_error *error) {
    *solution = NULL;
    const saddle_game *game = solver->game;
    if (position->game != game)
        return SADDLE_REFUSE(error, "the position and the solver belong to different games");
    saddle_status status = saddle_solve_options_read(
        &solver->options, options, position, solver->store != NULL, solver->driver.moves, error);
    if (status != SADDLE_OK)
        return status;
    solver->watch = (saddle_watch){.timer = saddle_timer_start(solver->options.seconds),
                                   .report = keep_graph_going,
                                   .context = solver};
    solver->nodes_elsewhere = 0;
    solver->searching = false;
    saddle_solution_clear(&solver->result);
    status = saddle_position_seen_twice(position, NULL)
                 ? solve_with_past(solver, position, error)
                 : choose_method_and_solve(solver, position, error);
    if (game_is_broken(game))
        return saddle_game_status(game, error);
    if (status != SADDLE_OK)
        return status;
    update_effort(solver);
    *solution = &solver->result.solution;
    return SADDLE_OK;
}
