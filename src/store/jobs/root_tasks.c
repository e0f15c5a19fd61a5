#include "store/jobs/root_tasks.h"

#include "search/solver/probes.h"
#include "store/jobs/probe_tree.h"

/* What the database knows of a move, for its player. */
static saddle_bounds bounds_of_move(store_keeper *keeper, const keyed_position *at,
                                    saddle_move move) {
    const saddle_game *game = keeper->base.game;
    saddle_bounds bounds = widest_bounds(game, game->rules);
    if (keeper_is_overdue(keeper))
        return bounds;
    keyed_position *next = saddle_keyed_after(&keeper->keyer, at, move);
    if (!next) {
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
    } else if (next->player == SADDLE_GAME_OVER) {
        bounds.lower = bounds.upper = score_before_move(
            game->rules, score_when_over(game, game->rules, next->state, at->player), false);
    } else {
        bounds =
            bounds_before_move(game->rules, saddle_bounds_db_find(&keeper->db, next->key).score,
                               next->player != at->player);
    }
    free(next);
    return bounds;
}

/* Of the moves that the keyer lists. `move` gets one that secures the lower bound. */
static saddle_bounds bounds_of_best(store_keeper *keeper, const keyed_position *at, int count,
                                    saddle_move *move) {
    saddle_move *moves = keeper->keyer.moves;
    uint64_t seed = keeper->solver->tie_break_seed;
    if (seed)
        random_shuffle(&seed, moves, count);
    saddle_bounds best = {INT_MIN, INT_MIN};
    for (int i = 0; i < count; i++) {
        saddle_bounds bounds = bounds_of_move(keeper, at, moves[i]);
        if (bounds.lower > best.lower)
            *move = moves[i];
        best =
            (saddle_bounds){int_max(best.lower, bounds.lower), int_max(best.upper, bounds.upper)};
    }
    return best;
}

/* Narrows `known` by the positions one move on. Its lower bound becomes the one that `move`
 * secures. */
static void look_ahead(store_keeper *keeper, const keyed_position *at, saddle_bounds *known,
                       saddle_move *move) {
    const saddle_game *game = keeper->base.game;
    saddle_bounds best =
        bounds_of_best(keeper, at, saddle_keyed_candidates(&keeper->keyer, at), move);
    /* The proof may have been of a symmetric position, which had other candidates. */
    if (best.lower < known->lower && game->rules->candidates)
        best.lower = bounds_of_best(keeper, at,
                                    game->rules->moves(game, at->state, keeper->keyer.moves), move)
                         .lower;
    if (!keeper_is_sound(keeper))
        return;
    bool is_news = best.lower > known->lower || best.upper < known->upper;
    if (is_news &&
        (saddle_probes_done(best, true) || best.lower > known->upper || best.upper < known->lower))
        saddle_bounds_db_add(&keeper->db, at->key, (stored_bounds){best, NEVER_SPLIT});
    *known = (saddle_bounds){best.lower, int_min(best.upper, known->upper)};
}

/* The caller frees the position, which is NULL when out of memory. */
static keyed_position *look_up(solve_driver *driver, const void *state, stored_bounds *known,
                               saddle_move *move) {
    store_keeper *keeper = driver->context;
    keyed_position *at = saddle_keyed_along(&keeper->keyer, keeper->current->at, driver->path.items,
                                            driver->path.count, state);
    if (!at) {
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
        return NULL;
    }
    *known = saddle_bounds_db_find(&keeper->db, at->key);
    if (driver->needs_move)
        look_ahead(keeper, at, &known->score, move);
    return at;
}

static void recall(solve_driver *driver, const void *state, proven_bounds *found) {
    stored_bounds known = {found->score, NEVER_SPLIT};
    free(look_up(driver, state, &known, &found->move));
    found->score = known.score;
}

/* A position that has never proved too large gets all of its remaining probes in one job. */
static job_order order_the_rest(const solve_driver *driver, int goal, saddle_bounds known) {
    job_order rest = {.is_whole = true, .scope = driver->scope, .known = known};
    if (!driver->needs_move) {
        rest.scope.depth -= rest.scope.depth > 0;
        rest.scope.skip_line = true;
        rest.scope.all_moves = false;
    } else if (driver->path.count > 0) {
        rest.scope = (solve_scope){0};
        rest.known = (saddle_bounds){goal, goal};
    }
    return rest;
}

static proof_halt answer_or_open(solve_driver *driver, const void *state, int goal, uint64_t nodes,
                                 proof_answer *answer) {
    (void)nodes;
    store_keeper *keeper = driver->context;
    root_task *task = keeper->current;
    stored_bounds known;
    keyed_position *at = look_up(driver, state, &known, &answer->move);
    bool is_sound = at && keeper_is_sound(keeper);
    bool settled = is_sound && bounds_settle(known.score, goal, &answer->score);
    if (is_sound && !settled && keeper->may_open) {
        task->order = known.split_at == NEVER_SPLIT ? order_the_rest(driver, goal, known.score)
                                                    : (job_order){0};
        saddle_probe_tree_open(keeper, task, at, goal);
    } else {
        free(at);
    }
    return settled ? PROOF_ANSWERED : PROOF_INTERRUPTED;
}

static bool run_driver(store_keeper *keeper, root_task *current, bool may_open) {
    solution_draft *result = current->is_main ? &keeper->solver->result : &keeper->unused;
    keeper->current = current;
    keeper->may_open = may_open;
    keeper->driver.probe = answer_or_open;
    keeper->driver.recall = recall;
    keeper->driver.context = keeper;
    saddle_solution_clear(result);
    result->solution.jobs = &keeper->tally;
    proof_halt halt =
        saddle_driver_run(&keeper->driver, current->at->state, current->scope, result);
    keeper_fail(keeper, halt);
    return halt == PROOF_ANSWERED;
}

bool saddle_root_task_show(store_keeper *keeper, root_task *shown) {
    return run_driver(keeper, shown, false);
}

root_task *saddle_root_task_add(store_keeper *keeper, root_task wanted) {
    root_task *made = wanted.at && array_reserve(keeper->tasks, 1) ? malloc(sizeof *made) : NULL;
    if (!made) {
        free(wanted.at);
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
        return NULL;
    }
    *made = wanted;
    return keeper->tasks.items[keeper->tasks.count++] = made;
}

void saddle_root_task_remove(store_keeper *keeper, root_task *removed) {
    root_task **items = keeper->tasks.items;
    size_t kept = 0;
    for (size_t i = 0; i < keeper->tasks.count; i++)
        if (items[i] != removed)
            items[kept++] = items[i];
    keeper->tasks.count = kept;
    if (removed->open)
        saddle_probe_tree_drop(keeper, removed->open);
    free(removed->at);
    free(removed);
}

void saddle_root_tasks_advance(store_keeper *keeper) {
    for (size_t i = keeper->tasks.count; i-- > 0 && keeper_is_sound(keeper);) {
        root_task *each = keeper->tasks.items[i];
        if (each->open || !run_driver(keeper, each, true))
            continue;
        keeper->main_is_done |= each->is_main;
        keeper->tasks_worked += each->logged.id != 0;
        saddle_root_task_remove(keeper, each);
    }
}
