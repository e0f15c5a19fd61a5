/* The job runner: it does one job, on this machine or another, and reports all that it proved. */
#ifndef SADDLE_STORE_WORKERS_JOB_RUNNER_H
#define SADDLE_STORE_WORKERS_JOB_RUNNER_H

#include "base/limits/timer.h"
#include "store/workers/message.h"

typedef struct job_runner {
    uint64_t fingerprint;
    position_keyer keyer;
    solve_driver driver;
    solution_draft unused;
    void *state; /* at its full size */

    /* The job in progress. */
    proof_pool *pool;
    job_order order;
    keyed_position *root;
    saddle_timer timer;
    bool (*keep_going)(void *context);
    void *context;
    message_writer report;
} job_runner;

/* It must not move afterwards. Release it either way. */
bool saddle_job_runner_init(job_runner *runner, const saddle_game *game);
void saddle_job_runner_release(job_runner *runner);

/* Does the job until its time is up or `keep_going` says no. The report lasts until the next job,
 * and is empty if there was no memory for it. */
message_reader saddle_job_runner_run(job_runner *runner, proof_pool *pool, message_reader order,
                                     bool (*keep_going)(void *context), void *context);

#endif
