#include "store/workers/job_runner.h"

#include "base/error.h"

static void report_split(job_runner *runner, const keyed_position *at, int goal) {
    const saddle_game *game = runner->keyer.game;
    saddle_message_put_proof(&runner->report, at->key,
                             (stored_bounds){widest_bounds(game, game->rules), goal});
}

/* Reports a proof from within an unfinished search, and that the positions above it are too large
 * for one job. The first `reported` of those were reported before. */
static bool report_subtree(job_runner *runner, const keyed_position *root, int goal,
                           const saddle_move *moves, const proof_of_subtree *proof, int reported) {
    const saddle_game *game = runner->keyer.game;
    keyed_position *at = keyed_copy(root);
    for (int ply = 0; at && ply < proof->plies; ply++) {
        if (ply > reported)
            report_split(runner, at, goal);
        keyed_position *next = saddle_keyed_after(&runner->keyer, at, moves[ply]);
        goal = goal_after_move(game->rules, goal, next && next->player != at->player);
        free(at);
        at = next;
    }
    if (!at)
        return false;
    saddle_message_put_proof(&runner->report, at->key, bounds_of_answer(game, goal, proof->score));
    free(at);
    return true;
}

static bool report_partial_proofs(job_runner *runner, const keyed_position *root, int goal,
                                  const partial_proofs *partial) {
    for (size_t i = 0; i < partial->proofs.count; i++) {
        const proof_of_subtree *proof = &partial->proofs.items[i];
        const saddle_move *moves = partial->moves.items + proof->first_move;
        int reported = 0;
        while (i > 0 && reported < int_min(proof->plies, proof[-1].plies - 1) &&
               moves[reported] == partial->moves.items[proof[-1].first_move + (size_t)reported])
            reported++;
        if (!report_subtree(runner, root, goal, moves, proof, reported))
            return false;
    }
    return true;
}

/* No move is stored, since symmetric positions share a key. The bound after it shows it. */
static bool report_move(job_runner *runner, const keyed_position *at, proof_answer answer) {
    const saddle_game *game = runner->keyer.game;
    keyed_position *next = saddle_keyed_after(&runner->keyer, at, answer.move);
    if (!next)
        return false;
    bool mover_changes = next->player != at->player;
    int score = score_after_move(game->rules, answer.score, mover_changes);
    if (next->player != SADDLE_GAME_OVER)
        saddle_message_put_proof(&runner->report, next->key,
                                 bounds_of_answer(game, score + mover_changes, score));
    free(next);
    return true;
}

static proof_halt prove_and_report(solve_driver *driver, const void *state, int goal,
                                   uint64_t nodes, proof_answer *answer) {
    job_runner *runner = driver->context;
    proof_halt halt = saddle_proof_pool_probe(runner->pool, state, goal, nodes, answer);
    if (halt != PROOF_ANSWERED && halt != PROOF_INTERRUPTED)
        return halt;
    keyed_position *at = saddle_keyed_along(&runner->keyer, runner->root, driver->path.items,
                                            driver->path.count, state);
    bool reported = at != NULL;
    if (at && halt == PROOF_ANSWERED) {
        saddle_message_put_proof(&runner->report, at->key,
                                 bounds_of_answer(driver->game, goal, answer->score));
        if (runner->order.is_whole && answer->score >= goal)
            reported = report_move(runner, at, *answer);
    } else if (at && !game_is_broken(driver->game)) {
        report_split(runner, at, goal);
        for (int i = 0; i < runner->pool->thread_count && reported; i++)
            reported = report_partial_proofs(runner, at, goal, &runner->pool->threads[i]->partial);
    }
    free(at);
    return reported ? halt : PROOF_OUT_OF_MEMORY;
}

/* The lower bound is eased by a step, so that the search finds a move that secures it. */
static void recall_order(solve_driver *driver, const void *state, proven_bounds *found) {
    (void)state;
    const job_runner *runner = driver->context;
    if (driver->path.count > 0)
        return;
    found->score.lower = int_max(found->score.lower, runner->order.known.lower - 1);
    found->score.upper = int_min(found->score.upper, runner->order.known.upper);
}

bool saddle_job_runner_init(job_runner *runner, const saddle_game *game) {
    *runner = (job_runner){
        .fingerprint = saddle_message_fingerprint(game),
        .driver = {.probe = prove_and_report, .recall = recall_order, .context = runner},
        .state = calloc(1, saddle_state_stride(game))};
    return saddle_keyer_init(&runner->keyer, game) && saddle_driver_init(&runner->driver, game) &&
           runner->state;
}

void saddle_job_runner_release(job_runner *runner) {
    saddle_keyer_release(&runner->keyer);
    saddle_driver_release(&runner->driver);
    saddle_solution_clear(&runner->unused);
    free(runner->state);
    free(runner->report.bytes.items);
}

static bool has_time(void *context) {
    job_runner *runner = context;
    saddle_timer_read(&runner->timer);
    return runner->keep_going(runner->context) && !saddle_timer_expired(&runner->timer) &&
           !game_is_broken(runner->keyer.game);
}

static proof_halt search(job_runner *runner) {
    proof_pool *pool = runner->pool;
    proof_control usual = pool->control;
    pool->control = (proof_control){has_time, runner, .keeps_partial_proofs = true};
    proof_halt halt = PROOF_ANSWERED;
    if (runner->order.is_whole) {
        saddle_proof_pool_new_root(pool);
        saddle_solution_clear(&runner->unused);
        halt =
            saddle_driver_run(&runner->driver, runner->state, runner->order.scope, &runner->unused);
    } else {
        runner->driver.path.count = 0;
        halt = prove_and_report(&runner->driver, runner->state, runner->order.goal, 0,
                                &(proof_answer){0});
    }
    pool->control = usual;
    return halt;
}

static saddle_status run_order(job_runner *runner, message_reader in, job_report *report,
                               saddle_error *error) {
    const saddle_game *game = runner->keyer.game;
    job_order *order = &runner->order;

    /* Step 1. Read the order. */
    if (!saddle_message_take(&in, order, sizeof *order) ||
        order->fingerprint != runner->fingerprint || order->state_size > game->shape.state_size ||
        !saddle_message_take(&in, runner->state, order->state_size) || in.left != order->key_length)
        return SADDLE_REFUSE(error, "a worker has another game, or another build of saddle");
    runner->root = saddle_keyed_make(runner->state, order->state_size, order->player,
                                     (position_key){in.at, in.left});

    /* Step 2. Search. Each answered probe is reported, and of an unanswered one its partial proofs.
     */
    runner->timer = saddle_timer_start(order->seconds);
    uint64_t nodes_before = runner->pool->nodes;
    proof_halt halt = runner->root ? search(runner) : PROOF_OUT_OF_MEMORY;
    free(runner->root);
    report->nodes = runner->pool->nodes - nodes_before;
    report->seconds = saddle_timer_read(&runner->timer);
    report->finished = halt == PROOF_ANSWERED;

    /* Step 3. Add the history table, by which the keeper orders the moves of a split position. */
    report->has_history = !report->finished && !game->rules->rank;
    if (report->has_history)
        saddle_message_put(&runner->report, &runner->pool->threads[0]->search.history,
                           sizeof(move_history));
    return game_is_broken(game)
               ? saddle_game_status(game, error)
               : saddle_proof_halt_status(runner->report.out_of_memory ? PROOF_OUT_OF_MEMORY : halt,
                                          error);
}

message_reader saddle_job_runner_run(job_runner *runner, proof_pool *pool, message_reader order,
                                     bool (*keep_going)(void *context), void *context) {
    runner->pool = pool;
    runner->keep_going = keep_going;
    runner->context = context;
    message_writer *out = &runner->report;
    job_report report;
    saddle_error error = {""};
    memset(&report, 0, sizeof report);
    out->bytes.count = out->out_of_memory = false;
    saddle_message_put(out, &report, sizeof report);
    if (!out->out_of_memory)
        report.status = run_order(runner, order, &report, &error);
    if (report.status != SADDLE_OK) {
        out->bytes.count = sizeof report;
        out->out_of_memory = false;
        saddle_message_put(out, &error, sizeof error);
    }
    if (out->out_of_memory)
        return (message_reader){(const unsigned char *)"", 0};
    memcpy(out->bytes.items, &report, sizeof report);
    return (message_reader){out->bytes.items, out->bytes.count};
}
