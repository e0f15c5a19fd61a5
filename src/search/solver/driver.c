#include "search/solver/driver.h"

#include "search/solver/probes.h"

enum { FIRST_NODE_LIMIT = 1 << 21 };

bool saddle_driver_init(solve_driver *driver, const saddle_game *game) {
    driver->game = game;
    driver->first_node_limit = FIRST_NODE_LIMIT;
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
static proven_bounds nothing_known(const solve_driver *driver, int ply) {
    const saddle_game *game = driver->game;
    int depth = driver->scope.depth                 ? driver->scope.depth - ply
                : rules_prove_by_depth(game->rules) ? SADDLE_MAX_SCORE
                                                    : -1;
    return (proven_bounds){.score = widest_bounds(game, game->rules), .depth = depth};
}

static bool is_answered(const solve_driver *driver, const proven_bounds *known) {
    return saddle_probes_done(known->score, driver->scope.outcome_only) ||
           (known->depth >= 0 &&
            saddle_probes_done_within(driver->game, known->score, known->depth));
}

static int next_goal(const solve_driver *driver, const proven_bounds *known) {
    if (known->depth >= 0)
        return saddle_probe_next_within(driver->game, known->score, known->depth);
    int probes = driver->recall ? saddle_probes_typical_count(known->score) : known->probes;
    return saddle_probe_next(driver->game, known->score, probes, known->guess,
                             driver->scope.outcome_only);
}

static proof_halt run_probe(solve_driver *driver, const void *state, int goal, uint64_t nodes,
                            proven_bounds *known) {
    SADDLE_ASSERT(known->score.lower < goal && goal <= known->score.upper);
    proof_answer answer;
    proof_halt halt = driver->probe(driver, state, goal, nodes, &answer);
    if (halt != PROOF_ANSWERED)
        return halt;
    if (answer.score >= goal) {
        known->score.lower = answer.score;
        known->move = answer.move;
    } else {
        known->score.upper = answer.score;
    }
    return halt;
}

static void publish(solve_driver *driver, const void *state, const proven_bounds *known) {
    saddle_verdict_set(&driver->result->verdict, driver->game, state, known->score,
                       is_answered(driver, known));
    saddle_solution_set_best_move(driver->result, driver->game, state, known->move);
}

/* While a hard probe drags on, spends a few nodes on easier ones to either side of it, so that
 * there are bounds worth showing if the search is stopped. */
static proof_halt probe_easier_goals(solve_driver *driver, const void *state, int hard,
                                     uint64_t nodes, proven_bounds *known) {
    for (int upper = 0; upper <= 1; upper++) {
        proof_halt halt = PROOF_ANSWERED;
        while (halt == PROOF_ANSWERED && known->score.lower < hard && hard <= known->score.upper) {
            halt = run_probe(driver, state, saddle_probe_easier(known->score, hard, upper), nodes,
                             known);
            publish(driver, state, known);
        }
        if (halt != PROOF_ANSWERED && halt != PROOF_OUT_OF_NODES)
            return halt;
    }
    return PROOF_ANSWERED;
}

/* Probes that are far from the score are wasted, so a harder problem gets a better guess. */
static proof_halt guess_score(solve_driver *driver, const void *state, uint64_t nodes,
                              proven_bounds *known) {
    if (!driver->guess || driver->game->rules->win_draw_loss || driver->scope.outcome_only)
        return PROOF_ANSWERED;
    known->probes = 0;
    return driver->guess(driver, state, nodes, &known->guess);
}

/* Each deadline searches the positions again. Where every win within so many plies could be ruled
 * out, they are few, and it is quicker to list them once. */
static bool is_long(const saddle_game *game, saddle_bounds known) {
    enum { LONG_PLIES = 100 };
    return game->rules->win_draw_loss && !game->rules->bounds &&
           int_max(known.upper, -known.lower) < game->shape.score_limit - LONG_PLIES;
}

/* Each probe moves one bound, until they meet: the MTD framework of Plaat, Schaeffer, Pijls and de
 * Bruin (1996). Only answered probes count, so the bounds are proven whenever it stops. */
static proof_halt find_score(solve_driver *driver, const void *state, proven_bounds *known) {
    enum { LIMIT_GROWTH = 4, EASIER_SHARE = 64, GUIDED_SHARE = 256, GUESS_SHARE = 32 };
    const saddle_game *game = driver->game;
    /* Any move secures the worst score there is. */
    if (!game_check_count(game, game->rules->moves(game, state, driver->moves)))
        return PROOF_INTERRUPTED;
    *known = nothing_known(driver, 0);
    known->move = driver->moves[0];
    if (driver->recall)
        driver->recall(driver, state, known);
    publish(driver, state, known);

    /* Deadlines for a win already go from easy to hard. A guide looks up sooner, as only then does
     * it learn how large the subtrees near the root are. */
    uint64_t node_limit = game->rules->win_draw_loss ? 0 : driver->first_node_limit;
    node_limit = driver->guess ? (node_limit + GUIDED_SHARE - 1) / GUIDED_SHARE : node_limit;
    proof_halt halt = guess_score(driver, state, 0, known);
    while (halt == PROOF_ANSWERED && !is_answered(driver, known)) {
        if (driver->leaves_long_games && is_long(game, known->score))
            return PROOF_TOO_DEEP;
        int goal = next_goal(driver, known);
        halt = run_probe(driver, state, goal, node_limit, known);
        known->probes += halt == PROOF_ANSWERED;
        publish(driver, state, known);
        if (halt == PROOF_OUT_OF_NODES) {
            halt =
                node_limit < driver->first_node_limit
                    ? PROOF_ANSWERED
                    : probe_easier_goals(driver, state, goal, 1 + node_limit / EASIER_SHARE, known);
            node_limit *= LIMIT_GROWTH;
            if (halt == PROOF_ANSWERED)
                halt = guess_score(driver, state, node_limit / GUESS_SHARE, known);
        }
    }
    return halt;
}

/* The table keeps no moves, so each position on the line is probed at its exact score. The move
 * that fails high there is a best one. */
static proof_halt find_principal_variation(solve_driver *driver, const void *root,
                                           proven_bounds known) {
    const saddle_game *game = driver->game;
    const saddle_rules *rules = game->rules;
    const void *state = root;
    proof_answer best = {.score = known.score.lower, .move = known.move};
    for (size_t ply = 0;; ply++) {
        void *next = driver->states + ply % 2 * saddle_state_stride(game);
        rules->play(game, state, best.move, next);
        int next_player = rules->turn(game, next);
        if (next_player == SADDLE_GAME_OVER || game_is_drawn(driver->drawn, game, rules, next))
            return PROOF_ANSWERED;
        int score = score_after_move(rules, best.score, next_player != rules->turn(game, state));
        state = next;
        if (!array_push(driver->path, best.move))
            return PROOF_OUT_OF_MEMORY;
        proof_halt halt = driver->probe(driver, state, score, 0, &best);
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
    proven_bounds known = nothing_known(driver, 1);
    if (next_player == SADDLE_GAME_OVER) {
        next_player = player;
        known.score.lower = known.score.upper = score_when_over(game, rules, next, next_player);
    } else if (game_is_drawn(driver->drawn, game, rules, next)) {
        known.score.lower = known.score.upper = 0;
    } else if (driver->recall) {
        driver->recall(driver, next, &known);
    }
    proof_halt halt = PROOF_ANSWERED;
    for (; halt == PROOF_ANSWERED && !is_answered(driver, &known); known.probes++)
        halt = run_probe(driver, next, next_goal(driver, &known), 0, &known);

    saddle_verdict_set(&driver->result->judged[index], game, state,
                       bounds_before_move(rules, known.score, next_player != player),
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

    /* Step 1. Narrow the bounds on the score. */
    proven_bounds known = {0};
    proof_halt halt = find_score(driver, state, &known);

    /* Step 2. Follow the principal variation, unless no win lies within the depth. */
    if (scope.depth && saddle_probes_done_within(game, known.score, scope.depth)) {
        driver->result->verdict.move_name = NULL;
    } else if (halt == PROOF_ANSWERED && !scope.outcome_only) {
        if (!saddle_solution_extend_line(driver->result, game, state, known.move))
            return PROOF_OUT_OF_MEMORY;
        if (!scope.skip_line)
            halt = find_principal_variation(driver, state, known);
    }

    /* Step 3. Find the score after each move, in the same way. */
    if (!scope.all_moves || game_is_broken(game))
        return halt;
    int count = game->rules->moves(game, state, driver->moves);
    if (!saddle_solution_list_moves(driver->result, game, state, driver->moves, count))
        return PROOF_OUT_OF_MEMORY;
    for (int i = 0; i < count && halt == PROOF_ANSWERED; i++)
        halt = judge_move(driver, state, i);
    return halt;
}
