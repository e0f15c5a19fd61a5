/* The public calls on a store, and the loop that drives a solve. */
#include "store/jobs/planner.h"
#include "store/workers/link.h"
#include <math.h>

void saddle_planner_estimate(saddle_planner *planner, uint64_t errands_to_come) {
    planner->errands_to_come = errands_to_come;
    planner->worked_before = planner->errands_worked;
    planner->estimate_from = saddle_timer_read(&planner->clock);
}

static void update_tally(saddle_planner *planner) {
    enum { FEWEST_TO_GO_BY = 3 };
    /* What was left when it stopped is still to do, though the planner forgets it. */
    if (planner->stopped)
        return;
    uint64_t worked = planner->errands_worked - planner->worked_before;
    uint64_t errands_left = planner->errands_to_come + planner->errands.count;
    saddle_job_tally *tally = &planner->tally;
    tally->left = planner->errands_to_come + planner->unsplit_questions;
    tally->seconds_left = -1;
    if (tally->positions > 0 && worked >= FEWEST_TO_GO_BY)
        tally->seconds_left = (planner->clock.elapsed - planner->estimate_from) / (double)worked *
                              (double)errands_left;
}

bool saddle_planner_goes_on(void *context) {
    saddle_planner *planner = context;
    update_tally(planner);
    planner->stopped = planner->stopped || !saddle_solver_keep_going(planner->solver);
    return !planner->stopped && planner_is_sound(planner);
}

/* A write waits for the disk, so quick jobs share one. */
static void write_if_due(saddle_planner *planner) {
    const double interval = 0.25;
    const double most_share = 0.05;
    double began = saddle_timer_read(&planner->clock);
    if (began < planner->next_write || !planner->ledger.has_news)
        return;
    saddle_ledger_try_write(&planner->ledger);
    planner->next_write =
        began + fmax(interval, (saddle_timer_read(&planner->clock) - began) / most_share);
}

bool saddle_planner_step(saddle_planner *planner, bool more_errands) {
    const double longest_wait = 0.01;
    bool has_room = saddle_crew_hand_out(planner, more_errands) && more_errands;
    write_if_due(planner);
    if (planner_is_sound(planner))
        saddle_crew_collect(planner, has_room || planner->main_is_done ? 0 : longest_wait);
    return has_room;
}

static void forget_errands(saddle_planner *planner) {
    while (planner->errands.count > 0)
        saddle_errand_remove(planner, array_last(planner->errands));
    for (size_t i = planner->expected_asked; i < planner->expected.count; i++)
        free(planner->expected.items[i].at);
    planner->expected.count = planner->expected_begun = planner->expected_asked = 0;
    planner->errands_to_come = 0;
    saddle_crew_recall(planner);
}

static bool is_same_errand(const errand *a, const errand *b) {
    return spot_keys_equal(a->at->key, b->at->key) && a->aim.depth == b->aim.depth &&
           a->aim.outcome_only == b->aim.outcome_only && a->aim.skip_line == b->aim.skip_line &&
           a->aim.all_moves == b->aim.all_moves;
}

static void tick_off(saddle_planner *planner, const errand *wanted) {
    size_t next = planner->expected_asked;
    if (next == planner->expected.count || !is_same_errand(&planner->expected.items[next], wanted))
        return;
    free(planner->expected.items[next].at);
    planner->expected_asked++;
    if (planner->expected_begun == next) {
        planner->expected_begun++;
        planner->errands_to_come--;
    }
}

/* It takes over from an early start on the same errand. NULL when out of memory. */
static errand *add_main(saddle_planner *planner, const errand *wanted) {
    saddle_spot *at = spot_copy(wanted->at);
    for (size_t i = 0; at && i < planner->errands.count; i++) {
        errand *early = planner->errands.items[i];
        if (is_same_errand(early, wanted)) {
            /* A symmetric position has other moves. */
            free(early->at);
            early->at = at;
            early->early = false;
            early->is_main = true;
            saddle_errand_show(planner, early);
            return early;
        }
    }
    return saddle_errand_add(planner, (errand){.at = at, .aim = wanted->aim, .is_main = true});
}

/* Even when the answer is at hand, any workers are given all that they can do before it returns. */
static void run_main(saddle_planner *planner, const errand *wanted) {
    errand *current = add_main(planner, wanted);
    saddle_errands_advance(planner);
    bool has_room = planner->link.send != NULL;
    while ((has_room || !planner->main_is_done) && saddle_planner_goes_on(planner)) {
        has_room = saddle_planner_step(planner, planner->link.send && planner->expected_begun <
                                                                          planner->expected.count);
        if (has_room) {
            errand early = planner->expected.items[planner->expected_begun++];
            early.at = spot_copy(early.at);
            saddle_errand_add(planner, early);
            planner->errands_to_come--;
        }
    }
    if (current && !planner->main_is_done)
        saddle_errand_remove(planner, current);
}

static saddle_status planner_status(const saddle_planner *planner, saddle_error *error) {
    bool by_ledger = planner->ledger.status != SADDLE_OK;
    if (error && (by_ledger || planner->status != SADDLE_OK))
        *error = by_ledger ? planner->ledger.error : planner->error;
    return by_ledger ? planner->ledger.status : planner->status;
}

static saddle_status solve(saddle_store *store, saddle_solver *solver,
                           const saddle_position *position, saddle_error *error) {
    saddle_planner *planner = (saddle_planner *)store;
    errand wanted = {.aim = aim_of(&solver->options), .is_main = true};
    saddle_status status = saddle_spot_of(&planner->spotter, position, &wanted.at, error);
    if (status != SADDLE_OK)
        return status;
    planner->solver = solver;
    planner->stopped = planner->main_is_done = false;
    planner->status = SADDLE_OK;
    bool has_book = true;
    if (solver->options.book_depth) {
        forget_errands(planner);
        saddle_errand_show(planner, &wanted);
        has_book = saddle_planner_make_book(planner, &wanted, solver->options.book_depth);
    } else {
        planner->tally.positions = planner->expected.count;
        planner->tally.positions_done = planner->expected_asked;
        tick_off(planner, &wanted);
    }
    if (has_book)
        run_main(planner, &wanted);
    update_tally(planner);
    if (planner->expected_asked == planner->expected.count)
        forget_errands(planner);
    /* Jobs that were stopped have reported what they could. */
    solver->result.solution.complete =
        planner->main_is_done || (saddle_errand_show(planner, &wanted) && has_book);
    write_if_due(planner);
    saddle_ledger_unlock(&planner->ledger);
    planner->solver = NULL;
    free(wanted.at);
    return planner_status(planner, error);
}

static bool make_parts(saddle_planner *planner) {
    const saddle_game *game = planner->base.game;
    size_t workers = (size_t)planner->link.workers;
    planner->buckets = calloc(QUESTION_BUCKETS, sizeof(question *));
    planner->slots = calloc(workers + 1, sizeof *planner->slots);
    if (!planner->buckets || !planner->slots || !array_reserve(planner->idle, workers))
        return false;
    for (size_t worker = workers; worker > 0; worker--)
        planner->idle.items[planner->idle.count++] = (int)worker;
    return saddle_spotter_init(&planner->spotter, game) &&
           saddle_inquiry_init(&planner->inquiry, game) && saddle_hand_init(&planner->hand, game);
}

saddle_status saddle_store_open(const saddle_game *game, const char *path,
                                const saddle_store_options *options, saddle_store **store,
                                saddle_error *error) {
    const double usual_job_seconds = 2;
    *store = NULL;
    saddle_store_options chosen;
    saddle_link link = {.workers = 1};
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status == SADDLE_OK && chosen.link)
        status = saddle_link_read(&link, chosen.link, error);
    if (status == SADDLE_OK)
        status = saddle_store_vet_game(game, error);
    if (status != SADDLE_OK)
        return status;
    if (!(chosen.job_seconds >= 0))
        return SADDLE_REFUSE(error, "the time for a job must not be negative");
    saddle_planner *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->base = (saddle_store){.game = game, .solve = solve};
    made->link = link;
    made->clock = saddle_timer_start(0);
    made->job_seconds = chosen.job_seconds > 0 ? chosen.job_seconds : usual_job_seconds;
    if (make_parts(made))
        saddle_ledger_open(&made->ledger, game, path, &chosen);
    else
        planner_halt(made, TEAM_OUT_OF_MEMORY);
    status = planner_status(made, error);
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
    saddle_planner *planner = (saddle_planner *)store;
    if (position->game != store->game)
        return SADDLE_REFUSE(error, "the position and the store belong to different games");
    saddle_solve_options chosen;
    saddle_status status =
        saddle_solve_options_read(&chosen, options, position, true, planner->spotter.moves, error);
    if (status != SADDLE_OK || saddle_position_is_over(position) ||
        saddle_position_seen_twice(position, NULL))
        return status;
    errand early = {.aim = aim_of(&chosen), .early = true};
    if (!array_reserve(planner->expected, 1))
        return SADDLE_OUT_OF_MEMORY(error);
    status = saddle_spot_of(&planner->spotter, position, &early.at, error);
    if (status == SADDLE_OK) {
        planner->expected.items[planner->expected.count++] = early;
        saddle_planner_estimate(planner, planner->expected.count - planner->expected_begun);
    }
    return status;
}

saddle_status saddle_store_save(saddle_store *store, saddle_error *error) {
    saddle_planner *planner = (saddle_planner *)store;
    planner->status = SADDLE_OK;
    forget_errands(planner);
    if (!saddle_ledger_write(&planner->ledger)) {
        saddle_error_set(&planner->error,
                         "stopped while another program had %s locked, so the latest proofs are "
                         "not in it",
                         planner->ledger.name);
        planner->status = SADDLE_STOPPED;
    }
    return planner_status(planner, error);
}

void saddle_store_free(saddle_store *store) {
    saddle_planner *planner = (saddle_planner *)store;
    if (!planner)
        return;
    if (planner->ledger.file.database)
        saddle_store_save(store, NULL);
    for (int worker = 1; planner->slots && worker <= planner->link.workers; worker++)
        free(planner->slots[worker].at);
    saddle_ledger_close(&planner->ledger);
    saddle_hand_release(&planner->hand);
    saddle_inquiry_release(&planner->inquiry);
    saddle_spotter_release(&planner->spotter);
    saddle_solution_clear(&planner->unused);
    free((void *)planner->buckets);
    free((void *)planner->errands.items);
    free(planner->expected.items);
    free(planner->slots);
    free(planner->idle.items);
    free(planner->order.bytes.items);
    free(planner);
}
