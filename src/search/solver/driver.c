#include "search/solver/driver.h"

#include "search/solver/probes.h"

enum { FIRST_PATIENCE = 1 << 21 };

bool saddle_driver_init(solve_driver *driver, const saddle_game *game) {
    driver->game = game;
    driver->first_node_limit = FIRST_PATIENCE;
    driver->moves = malloc((size_t)game->shape.max_moves * sizeof *driver->moves);
    driver->states = malloc(2 * saddle_state_stride(game));
    return driver->moves && driver->states && array_reserve(driver->path, 1);
}

void saddle_driver_release(solve_driver *driver) {
    free(driver->moves);
    free(driver->states);
    free(driver->path.items);
}

/* `ply` is 0 for the position itself, and 1 for those after its moves. */
static proven_bounds nothing_found(const solve_driver *driver, int ply) {
    const saddle_game *game = driver->game;
    int depth = driver->scope.depth                 ? driver->scope.depth - ply
                : rules_prove_by_depth(game->rules) ? SADDLE_MAX_SCORE
                                                    : -1;
    return (proven_bounds){.score = widest_bounds(game, game->rules), .depth = depth};
}

static bool is_answered(const solve_driver *driver, const proven_bounds *found) {
    return saddle_probes_done(found->score, driver->scope.outcome_only) ||
           (found->depth >= 0 &&
            saddle_probes_done_within(driver->game, found->score, found->depth));
}

static int next_goal(const solve_driver *driver, const proven_bounds *found) {
    if (found->depth >= 0)
        return saddle_probe_next_within(driver->game, found->score, found->depth);
    int asked = driver->recall ? saddle_probes_typical_count(found->score) : found->asked;
    return saddle_probe_next(driver->game, found->score, asked, driver->scope.outcome_only);
}

static proof_halt ask(solve_driver *driver, const void *state, int goal, uint64_t nodes,
                      proven_bounds *found) {
    proof_answer answer;
    proof_halt halt = driver->prove(driver, state, goal, nodes, &answer);
    if (halt != PROOF_ANSWERED)
        return halt;
    if (answer.score >= goal) {
        found->score.lower = answer.score;
        found->move = answer.move;
    } else {
        found->score.upper = answer.score;
    }
    return halt;
}

static void publish(solve_driver *driver, const void *state, const proven_bounds *found) {
    saddle_verdict_set(&driver->result->verdict, driver->game, state, found->score,
                       is_answered(driver, found));
    saddle_solution_set_best_move(driver->result, driver->game, state, found->move);
}

/* While a hard question drags on, spends a few nodes on easier ones to either side of it, so that
 * there are bounds worth showing if the search is stopped. */
static proof_halt ask_easier(solve_driver *driver, const void *state, int hard, uint64_t nodes,
                             proven_bounds *found) {
    for (int upper = 0; upper <= 1; upper++) {
        proof_halt halt = PROOF_ANSWERED;
        while (halt == PROOF_ANSWERED && found->score.lower < hard && hard <= found->score.upper) {
            halt = ask(driver, state, saddle_probe_easier(found->score, hard, upper), nodes, found);
            publish(driver, state, found);
        }
        if (halt != PROOF_ANSWERED && halt != PROOF_OUT_OF_NODES)
            return halt;
    }
    return PROOF_ANSWERED;
}

static proof_halt find_score(solve_driver *driver, const void *state, proven_bounds *found) {
    enum { PATIENCE_GROWTH = 4, EASIER_SHARE = 64 };
    const saddle_game *game = driver->game;
    /* Any move secures the worst score there is. */
    if (!game_vet_count(game, game->rules->moves(game, state, driver->moves)))
        return PROOF_INTERRUPTED;
    *found = nothing_found(driver, 0);
    found->move = driver->moves[0];
    if (driver->recall)
        driver->recall(driver, state, found);
    publish(driver, state, found);

    /* Deadlines for a win already go from easy to hard. */
    uint64_t patience = game->rules->win_draw_loss ? 0 : driver->first_node_limit;
    proof_halt halt = PROOF_ANSWERED;
    while (halt == PROOF_ANSWERED && !is_answered(driver, found)) {
        int goal = next_goal(driver, found);
        halt = ask(driver, state, goal, patience, found);
        found->asked += halt == PROOF_ANSWERED;
        publish(driver, state, found);
        if (halt == PROOF_OUT_OF_NODES) {
            halt = ask_easier(driver, state, goal, 1 + patience / EASIER_SHARE, found);
            patience *= PATIENCE_GROWTH;
        }
    }
    return halt;
}

/* Follows best play from a position whose score is exact. At each step, the move that reaches that
 * score is one that earns it. */
static proof_halt follow_line(solve_driver *driver, const void *root, proven_bounds found) {
    const saddle_game *game = driver->game;
    const saddle_rules *rules = game->rules;
    const void *state = root;
    proof_answer best = {.score = found.score.lower, .move = found.move};
    for (size_t ply = 0;; ply++) {
        void *next = driver->states + ply % 2 * saddle_state_stride(game);
        rules->play(game, state, best.move, next);
        int next_player = rules->turn(game, next);
        if (next_player == SADDLE_GAME_OVER || is_drawn(driver->drawn, game, rules, next))
            return PROOF_ANSWERED;
        int score = score_after_move(rules, best.score, next_player != rules->turn(game, state));
        state = next;
        if (!array_push(driver->path, best.move))
            return PROOF_OUT_OF_MEMORY;
        proof_halt halt = driver->prove(driver, state, score, 0, &best);
        if (halt != PROOF_ANSWERED)
            return halt;
        if (!saddle_solution_extend_line(driver->result, game, state, best.move))
            return PROOF_OUT_OF_MEMORY;
    }
}

static proof_halt judge_move(solve_driver *driver, const void *state, int index) {
    const saddle_game *game = driver->game;
    const saddle_rules *rules = game->rules;
    void *next = driver->states;
    int player = rules->turn(game, state);
    rules->play(game, state, driver->moves[index], next);
    driver->path.count = 1;
    driver->path.items[0] = driver->moves[index];
    driver->needs_move = false;
    int next_player = rules->turn(game, next);
    proven_bounds found = nothing_found(driver, 1);
    if (next_player == SADDLE_GAME_OVER) {
        next_player = player;
        found.score.lower = found.score.upper = score_when_over(game, rules, next, next_player);
    } else if (is_drawn(driver->drawn, game, rules, next)) {
        found.score.lower = found.score.upper = 0;
    } else if (driver->recall) {
        driver->recall(driver, next, &found);
    }
    proof_halt halt = PROOF_ANSWERED;
    for (; halt == PROOF_ANSWERED && !is_answered(driver, &found); found.asked++)
        halt = ask(driver, next, next_goal(driver, &found), 0, &found);

    saddle_verdict_set(&driver->result->judged[index], game, state,
                       bounds_before_move(rules, found.score, next_player != player),
                       halt == PROOF_ANSWERED);
    return halt;
}

proof_halt saddle_driver_run(solve_driver *driver, const void *state, solve_scope scope,
                             solution_draft *result) {
    const saddle_game *game = driver->game;
    driver->scope = scope;
    driver->result = result;
    driver->path.count = 0;
    driver->needs_move = true;
    proven_bounds found = {0};
    proof_halt halt = find_score(driver, state, &found);
    if (scope.depth && saddle_probes_done_within(game, found.score, scope.depth)) {
        driver->result->verdict.move_name = NULL;
    } else if (halt == PROOF_ANSWERED && !scope.outcome_only) {
        if (!saddle_solution_extend_line(driver->result, game, state, found.move))
            return PROOF_OUT_OF_MEMORY;
        if (!scope.skip_line)
            halt = follow_line(driver, state, found);
    }
    if (!scope.all_moves || game_is_broken(game))
        return halt;
    int count = game->rules->moves(game, state, driver->moves);
    if (!saddle_solution_list_moves(driver->result, game, state, driver->moves, count))
        return PROOF_OUT_OF_MEMORY;
    for (int i = 0; i < count && halt == PROOF_ANSWERED; i++)
        halt = judge_move(driver, state, i);
    return halt;
}
