/* The public calls on a store, and the loop that drives a solve. */
#include "base/error.h"
#include "base/options.h"
#include "game/information/view.h"
#include "store/book/book.h"
#include "store/jobs/probe_tree.h"
#include "store/jobs/root_tasks.h"
#include "store/jobs/scheduler.h"

static void forget_tasks(store_keeper *keeper) {
    while (keeper->tasks.count > 0)
        saddle_root_task_remove(keeper, array_last(keeper->tasks));
    for (size_t i = keeper->expected_asked; i < keeper->expected.count; i++)
        free(keeper->expected.items[i].at);
    keeper->expected.count = keeper->expected_begun = keeper->expected_asked = 0;
    keeper->tasks_to_come = 0;
    saddle_scheduler_drain(keeper);
}

static bool is_same_task(const root_task *a, const root_task *b) {
    return position_keys_equal(a->at->key, b->at->key) && a->scope.depth == b->scope.depth &&
           a->scope.outcome_only == b->scope.outcome_only &&
           a->scope.skip_line == b->scope.skip_line && a->scope.all_moves == b->scope.all_moves;
}

static void mark_asked(store_keeper *keeper, const root_task *wanted) {
    size_t next = keeper->expected_asked;
    if (next == keeper->expected.count || !is_same_task(&keeper->expected.items[next], wanted))
        return;
    free(keeper->expected.items[next].at);
    keeper->expected_asked++;
    if (keeper->expected_begun == next) {
        keeper->expected_begun++;
        keeper->tasks_to_come--;
    }
}

/* It takes over from an early start on the same task. NULL when out of memory. */
static root_task *add_main(store_keeper *keeper, const root_task *wanted) {
    keyed_position *at = keyed_copy(wanted->at);
    for (size_t i = 0; at && i < keeper->tasks.count; i++) {
        root_task *early = keeper->tasks.items[i];
        if (is_same_task(early, wanted)) {
            /* A symmetric position has other moves. */
            free(early->at);
            early->at = at;
            early->early = false;
            early->is_main = true;
            saddle_root_task_show(keeper, early);
            return early;
        }
    }
    return saddle_root_task_add(keeper,
                                (root_task){.at = at, .scope = wanted->scope, .is_main = true});
}

/* Even when the answer is at hand, any workers are given all that they can do before it returns. */
static void run_main(store_keeper *keeper, const root_task *wanted) {
    root_task *current = add_main(keeper, wanted);
    saddle_root_tasks_advance(keeper);
    bool has_room = keeper->link.send != NULL;
    while ((has_room || !keeper->main_is_done) && saddle_scheduler_keep_going(keeper)) {
        has_room = saddle_scheduler_step(keeper, keeper->link.send && keeper->expected_begun <
                                                                          keeper->expected.count);
        if (has_room) {
            root_task early = keeper->expected.items[keeper->expected_begun++];
            early.at = keyed_copy(early.at);
            saddle_root_task_add(keeper, early);
            keeper->tasks_to_come--;
        }
    }
    if (current && !keeper->main_is_done)
        saddle_root_task_remove(keeper, current);
}

static saddle_status keeper_status(const store_keeper *keeper, saddle_error *error) {
    const bounds_file *file = &keeper->db.file;
    saddle_status status = file->status != SADDLE_OK ? file->status : keeper->status;
    if (error && status != SADDLE_OK)
        *error = file->status != SADDLE_OK ? file->error : keeper->error;
    return status;
}

static saddle_status solve(saddle_store *store, saddle_solver *solver,
                           const saddle_position *position, saddle_error *error) {
    store_keeper *keeper = (store_keeper *)store;
    root_task wanted = {.scope = scope_of(&solver->options), .is_main = true};
    saddle_status status = saddle_keyed_of(&keeper->keyer, position, &wanted.at, error);
    if (status != SADDLE_OK)
        return status;
    keeper->solver = solver;
    keeper->stopped = keeper->main_is_done = false;
    keeper->status = SADDLE_OK;

    /* Step 1. Prove the book, if one is wanted. */
    bool has_book = true;
    if (solver->options.book_depth) {
        forget_tasks(keeper);
        saddle_root_task_show(keeper, &wanted);
        has_book = saddle_book_make(keeper, &wanted, solver->options.book_depth);
    } else {
        keeper->tally.positions = keeper->expected.count;
        keeper->tally.positions_done = keeper->expected_asked;
        mark_asked(keeper, &wanted);
    }

    /* Step 2. Run the scheduler until this position is solved, or the solver says to stop. */
    if (has_book)
        run_main(keeper, &wanted);
    saddle_scheduler_update_tally(keeper);
    if (keeper->expected_asked == keeper->expected.count)
        forget_tasks(keeper);

    /* Step 3. Show what is proven. Jobs that were stopped have reported what they could. */
    solver->result.solution.complete =
        keeper->main_is_done || (saddle_root_task_show(keeper, &wanted) && has_book);
    saddle_scheduler_write_if_due(keeper);
    saddle_bounds_file_commit(&keeper->db.file);
    keeper->solver = NULL;
    free(wanted.at);
    return keeper_status(keeper, error);
}

static bool make_parts(store_keeper *keeper) {
    const saddle_game *game = keeper->base.game;
    size_t workers = (size_t)keeper->link.workers;
    keeper->buckets = calloc(PROBE_BUCKETS, sizeof(probe_node *));
    keeper->slots = calloc(workers + 1, sizeof *keeper->slots);
    if (!keeper->buckets || !keeper->slots || !array_reserve(keeper->idle, workers))
        return false;
    for (size_t worker = workers; worker > 0; worker--)
        keeper->idle.items[keeper->idle.count++] = (int)worker;
    return saddle_keyer_init(&keeper->keyer, game) && saddle_driver_init(&keeper->driver, game) &&
           saddle_job_runner_init(&keeper->runner, game);
}

saddle_status saddle_store_open(const saddle_game *game, const char *path,
                                const saddle_store_options *options, saddle_store **store,
                                saddle_error *error) {
    const double usual_job_seconds = 2;
    *store = NULL;
    saddle_store_options chosen;
    saddle_link link = {.workers = 1};
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status == SADDLE_OK)
        status = saddle_require_open_game(game, "a store", error);
    if (status == SADDLE_OK)
        status = saddle_link_read(&link, chosen.link, false, game, error);
    if (status != SADDLE_OK)
        return status;
    if (!(chosen.job_seconds >= 0))
        return SADDLE_REFUSE(error, "the time for a job must not be negative");
    store_keeper *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->base = (saddle_store){.game = game, .solve = solve};
    made->link = link;
    made->clock = saddle_timer_start(0);
    made->job_seconds = chosen.job_seconds > 0 ? chosen.job_seconds : usual_job_seconds;
    if (make_parts(made))
        saddle_bounds_db_open(&made->db, game, path, &chosen);
    else
        keeper_fail(made, PROOF_OUT_OF_MEMORY);
    status = keeper_status(made, error);
    if (status != SADDLE_OK) {
        saddle_store_free(&made->base);
        return status;
    }
    made->log = saddle_log_begin(chosen.job_log);
    *store = &made->base;
    return SADDLE_OK;
}

saddle_status saddle_store_expect(saddle_store *store, const saddle_position *position,
                                  const saddle_solve_options *options, saddle_error *error) {
    store_keeper *keeper = (store_keeper *)store;
    if (position->game != store->game)
        return SADDLE_REFUSE(error, "the position and the store belong to different games");
    saddle_solve_options chosen;
    saddle_status status =
        saddle_solve_options_read(&chosen, options, position, true, keeper->keyer.moves, error);
    if (status != SADDLE_OK || saddle_position_is_over(position) ||
        saddle_position_seen_twice(position, NULL))
        return status;
    root_task early = {.scope = scope_of(&chosen), .early = true};
    if (!array_reserve(keeper->expected, 1))
        return SADDLE_OUT_OF_MEMORY(error);
    status = saddle_keyed_of(&keeper->keyer, position, &early.at, error);
    if (status == SADDLE_OK) {
        keeper->expected.items[keeper->expected.count++] = early;
        saddle_scheduler_reset_estimate(keeper, keeper->expected.count - keeper->expected_begun);
    }
    return status;
}

saddle_status saddle_store_save(saddle_store *store, saddle_error *error) {
    store_keeper *keeper = (store_keeper *)store;
    keeper->status = SADDLE_OK;
    forget_tasks(keeper);
    if (!saddle_bounds_db_write(&keeper->db)) {
        saddle_error_set(&keeper->error,
                         "stopped while another program had %s locked, so the latest proofs are "
                         "not in it",
                         keeper->db.file.name);
        keeper->status = SADDLE_STOPPED;
    }
    return keeper_status(keeper, error);
}

void saddle_store_free(saddle_store *store) {
    store_keeper *keeper = (store_keeper *)store;
    if (!keeper)
        return;
    if (keeper->db.file.database)
        saddle_store_save(store, NULL);
    for (int worker = 1; keeper->slots && worker <= keeper->link.workers; worker++)
        free(keeper->slots[worker].at);
    saddle_bounds_db_close(&keeper->db);
    saddle_job_runner_release(&keeper->runner);
    saddle_driver_release(&keeper->driver);
    saddle_keyer_release(&keeper->keyer);
    saddle_solution_clear(&keeper->unused);
    free((void *)keeper->buckets);
    free((void *)keeper->tasks.items);
    free(keeper->expected.items);
    free(keeper->slots);
    free(keeper->idle.items);
    free(keeper->order.bytes.items);
    free(keeper);
}
