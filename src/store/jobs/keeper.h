/* The keeper of a store, which is behind the public handle. It runs a job-level search: the top of
 * the game tree is searched here, and each leaf of that is a job for a worker.
 *
 * It has no state that the bounds database lacks, so resuming is the same as starting. */
#ifndef SADDLE_STORE_JOBS_KEEPER_H
#define SADDLE_STORE_JOBS_KEEPER_H

#include "search/solver/solver.h"
#include "store/jobs/job_log.h"
#include "store/workers/job_runner.h"

/* A position that is to be solved. */
typedef struct root_task {
    keyed_position *at;
    solve_scope scope;
    struct probe_node *open; /* the probe that its driver is waiting for */
    job_order order;         /* if `is_whole`, the job that stands in for that probe */
    log_part logged;
    bool early;   /* it is only expected */
    bool is_main; /* the solver is waiting for it */
} root_task;

typedef struct worker_slot {
    keyed_position *at; /* of its job; NULL if there is none */
    log_part logged;
    double began;
    int waiting; /* the probes that it is to answer; with none it is cancelled */
    bool speculative, stopping;
} worker_slot;

typedef struct store_keeper {
    saddle_store base;
    bounds_db db;
    position_keyer keyer;
    saddle_timer clock;
    double next_write;
    job_log log;

    /* The probe tree. */
    struct probe_node **buckets;
    uint64_t leaf_probes;
    move_history history;

    /* The root tasks. */
    ARRAY(root_task *) tasks;
    solve_driver driver;
    solution_draft unused;
    root_task *current;
    bool may_open;         /* the current task's driver may open a probe */
    uint64_t tasks_worked; /* those that took a job, and are done */

    /* The scheduler. */
    saddle_link link; /* with no `send` if the solver's threads are the one worker */
    job_runner runner;
    double job_seconds;
    worker_slot *slots; /* from 1 */
    ARRAY(int) idle;
    message_writer order;
    bool starved; /* the last idle worker got only a speculative job, or none */

    /* The expected positions of a batch, and the progress. */
    ARRAY(root_task) expected;
    size_t expected_begun, expected_asked;
    saddle_job_tally tally;
    uint64_t tasks_to_come, worked_before;
    double estimate_from;

    /* The call in progress. */
    saddle_solver *solver;
    bool stopped, main_is_done;
    saddle_status status;
    saddle_error error;
} store_keeper;

static inline bool keeper_is_sound(const store_keeper *keeper) {
    return keeper->status == SADDLE_OK && keeper->db.file.status == SADDLE_OK &&
           !game_is_broken(keeper->base.game);
}

/* Whether slow rules have kept it well past its time, so that it must leave a list of moves half
 * done. A little past it, there is still time to show what is known. */
static inline bool keeper_is_overdue(store_keeper *keeper) {
    const double grace_seconds = 0.2;
    saddle_timer *timer = &keeper->solver->watch.timer;
    bool overdue = keeper->base.game->slow && timer->limit > 0 &&
                   saddle_timer_read(timer) > timer->limit + grace_seconds;
    keeper->stopped |= overdue;
    return overdue;
}

static inline void keeper_fail(store_keeper *keeper, proof_halt reason) {
    if (keeper->status == SADDLE_OK)
        keeper->status = saddle_proof_halt_status(reason, &keeper->error);
}

#endif
