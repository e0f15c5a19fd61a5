/* Solving a position through its graph, and reading the solution off it. */
#include "base/error.h"
#include "search/solver.h"
#include <string.h>

/* In a game that is only won, drawn or lost, a quick win shows long before the graph is whole. */
static graph_result solve_from(saddle_solver *solver, const void *root) {
    enum { FIRST_LOOK = 1 << 12, LOOK_GROWTH = 8 };
    saddle_graph *graph = &solver->graph;
    const saddle_rules *rules = solver->game->rules;
    bool look_early = rules_are_timed(rules) && !solver->options.all_moves;
    graph_result result = saddle_graph_begin(graph, root);
    for (size_t nodes = look_early ? FIRST_LOOK : SIZE_MAX; result == GRAPH_DONE;
         nodes *= LOOK_GROWTH) {
        result = saddle_graph_explore(graph, nodes);
        if (result != GRAPH_DONE && (result != GRAPH_FULL || !look_early))
            break;
        graph_result solved =
            rules_are_plain(rules) ? saddle_graph_retrograde(graph) : saddle_graph_iterate(graph);
        if (solved != GRAPH_DONE || graph_is_whole(graph) ||
            graph->plies[0] <= (uint32_t)graph->whole_layers)
            return solved;
    }
    return result;
}

/* Where a move leads. `next` gets the state. */
static graph_node follow(saddle_solver *solver, graph_node node, const void *state, int index,
                         void *next) {
    saddle_graph *graph = &solver->graph;
    solver->game->rules->play(solver->game, state, solver->inquiry.moves[index], next);
    if (graph->key_words)
        return saddle_graph_find(graph, next);
    return (uint32_t)index < graph_edge_count(graph, node)
               ? graph->edges.items[graph_first_edge(graph, node) + (uint32_t)index]
               : GRAPH_NOWHERE;
}

/* Of the moves that keep the value: for a mover who gains, the quickest, and else the slowest. A
 * draw that can be finished is not drawn out. Returns -1 if the rules have changed their mind. */
static int best_index(saddle_solver *solver, graph_node node, const void *state, void *next) {
    const saddle_graph *graph = &solver->graph;
    int mover = graph_turn(graph, node);
    int count = solver->game->rules->moves(solver->game, state, solver->inquiry.moves);
    bool loses = graph->scores ? (mover ? -1 : 1) * graph->scores[node] < 0
                               : graph_value(graph, node, mover).high < 0;
    int best = -1;
    uint32_t plies = 0;
    for (int i = 0; i < count; i++) {
        graph_node child = follow(solver, node, state, i, next);
        if (child == GRAPH_NOWHERE ||
            (graph->scores ? graph->scores[child] != graph->scores[node]
                           : !saddle_graph_same_values(graph, node, child)))
            continue;
        if (best < 0 || (loses ? graph->plies[child] > plies : graph->plies[child] < plies)) {
            best = i;
            plies = graph->plies[child];
        }
    }
    return best;
}

/* The line ends with the game, at a move of chance, or where it has come full circle. */
static bool follow_line(saddle_solver *solver, graph_node node, const void *state) {
    const saddle_game *game = solver->game;
    const saddle_graph *graph = &solver->graph;
    solution_draft *result = &solver->result;
    bool *seen = calloc(graph->count, sizeof *seen);
    bool kept = seen != NULL;
    for (size_t ply = 0; kept && graph_turn(graph, node) >= 0 && !seen[node]; ply++) {
        void *next = solver->inquiry.states + ply % 2 * saddle_state_stride(game);
        int index = best_index(solver, node, state, next);
        if (index < 0) {
            saddle_game_break(game, "hidden-randomness",
                              "the rules gave two answers about one position; 'saddle check' "
                              "may show where");
            break;
        }
        if (ply == 0)
            saddle_solution_set_best_move(result, game, state, solver->inquiry.moves[index]);
        if (solver->options.outcome_only)
            break;
        kept = saddle_solution_extend_line(result, game, state, solver->inquiry.moves[index]);
        if (solver->options.skip_line)
            break;
        seen[node] = true;
        node = follow(solver, node, state, index, next);
        state = next;
        result->solution.endless = seen[node];
    }
    free(seen);
    return kept;
}

/* `node` is the position itself, or so many `plies` after it; GRAPH_NOWHERE if nothing is known. */
static void judge_score(const saddle_solver *solver, const saddle_position *position,
                        graph_node node, int plies, saddle_verdict *verdict) {
    const saddle_game *game = solver->game;
    saddle_bounds bounds = widest_bounds(game, game->rules);
    if (node != GRAPH_NOWHERE) {
        int score = (position->player ? -1 : 1) * solver->graph.scores[node];
        if (game->rules->win_draw_loss && score != 0)
            score *= int_max(1, game->shape.score_limit - plies - (int)solver->graph.plies[node]);
        bounds = (saddle_bounds){score, score};
    }
    saddle_verdict_set(verdict, game, position->state, bounds, node != GRAPH_NOWHERE);
}

static void judge_payoffs(const saddle_solver *solver, graph_node node, saddle_amount *payoffs) {
    const saddle_graph *graph = &solver->graph;
    double limit = game_payoff_limit(solver->game, solver->game->rules);
    for (int player = 0; player < rules_players(solver->game->rules); player++) {
        if (node == GRAPH_NOWHERE) {
            payoffs[player] = (saddle_amount){.lower = -limit, .upper = limit};
            continue;
        }
        graph_interval value = graph_value(graph, node, player);
        graph_fraction exact = graph_exact(graph, node, player);
        if (value.low == value.high && value.low == (int)value.low)
            exact = (graph_fraction){(int)value.low, 1};
        payoffs[player] =
            (saddle_amount){value.low, value.high, exact.numerator, exact.denominator};
    }
}

/* Each verdict has a place for its payoffs: the position's first, and then each move's. */
static void judge(saddle_solver *solver, const saddle_position *position, graph_node node,
                  int place, saddle_verdict *verdict) {
    if (rules_are_plain(solver->game->rules)) {
        judge_score(solver, position, node, place > 0, verdict);
        return;
    }
    saddle_amount *payoffs =
        solver->result.amounts + (size_t)place * (size_t)rules_players(solver->game->rules);
    judge_payoffs(solver, node, payoffs);
    *verdict = (saddle_verdict){.move_name = verdict->move_name,
                                .proven = solver->graph.solved,
                                .plies.lower = -1,
                                .plies.upper = -1,
                                .payoffs = payoffs};
}

static void describe_endings(const saddle_graph *graph, saddle_solution *solution) {
    const int *endings = graph->endings.items;
    bool is_pair = rules_players(graph->game->rules) == 2;
    solution->constant_sum = is_pair;
    solution->always_won = graph->game->rules->win_draw_loss && !graph->may_not_end;
    for (size_t i = 0; i < graph->endings.count; i += graph_ending_size(graph)) {
        solution->constant_sum &=
            is_pair && (int64_t)endings[i + 1] + endings[i + 2] == (int64_t)endings[1] + endings[2];
        for (size_t player = 1; player < graph_ending_size(graph); player++)
            solution->always_won &= endings[i + player] != 0;
    }
}

static bool read_solution(saddle_solver *solver, const saddle_position *position, graph_node root) {
    const saddle_game *game = solver->game;
    solution_draft *result = &solver->result;
    int count = solver->options.all_moves && !saddle_position_is_over(position)
                    ? game->rules->moves(game, position->state, solver->inquiry.moves)
                    : 0;
    result->amounts =
        calloc((size_t)(count + 1) * (size_t)rules_players(game->rules), sizeof *result->amounts);
    if (!result->amounts ||
        (count > 0 &&
         !saddle_solution_list_moves(result, game, position->state, solver->inquiry.moves, count)))
        return false;
    judge(solver, position, root, 0, &result->verdict);
    for (int i = 0; i < count; i++)
        judge(solver, position,
              root == GRAPH_NOWHERE
                  ? root
                  : follow(solver, root, position->state, i, solver->inquiry.states),
              i + 1, &result->judged[i]);
    if (!solver->graph.solved)
        return true;
    if (graph_is_whole(&solver->graph))
        describe_endings(&solver->graph, &result->solution);
    return follow_line(solver, root, position->state);
}

saddle_status saddle_solve_by_graph(saddle_solver *solver, const saddle_position *position,
                                    saddle_error *error) {
    saddle_graph *graph = &solver->graph;
    saddle_solution *solution = &solver->result.solution;
    const saddle_game *game = solver->game;
    solution->method = rules_are_plain(game->rules)  ? "retrograde-analysis"
                       : game->rules->repeats        ? "value-iteration"
                       : rules_are_duel(game->rules) ? "expectiminimax"
                                                     : "backward-induction";
    graph_node root = graph->solved && graph_is_whole(graph)
                          ? saddle_graph_find(graph, position->state)
                          : GRAPH_NOWHERE;
    graph_result result = GRAPH_DONE;
    if (root == GRAPH_NOWHERE) {
        result = solve_from(solver, position->state);
        graph->solved = result == GRAPH_DONE;
        root = graph->solved || (result == GRAPH_STOPPED && graph->values) ? 0 : GRAPH_NOWHERE;
        solver->nodes_elsewhere += graph->expanded;
    }
    if (result == GRAPH_UNSOLVABLE)
        return SADDLE_REFUSE(
            error,
            "positions of %s can repeat, and it is not a zero-sum game for two, so "
            "it may have no best play to prove; 'saddle best' gives a good move",
            game->name);
    if (result == GRAPH_OUT_OF_MEMORY || !read_solution(solver, position, root))
        return SADDLE_OUT_OF_MEMORY(error);
    solution->complete = result == GRAPH_DONE;
    solution->memory_full = result == GRAPH_FULL;
    return SADDLE_OK;
}
