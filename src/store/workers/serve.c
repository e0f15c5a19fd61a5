/* A worker's side of a link. */
#include "base/error.h"
#include "search/solver/solver.h"
#include "store/workers/job_runner.h"
#include "store/workers/tt_sharing.h"

/* Workers share their tables in groups of this many, so that the traffic of each has a limit. */
enum { GROUP = 8, NODES_WORTH_SHARING = 64 };

typedef struct server {
    saddle_link link;
    job_runner runner;
    tt_sharing sharing;
    int first_in_group, last_in_group;
    double next_look, next_share;
    bool closed;
} server;

static void share(server *serving) {
    const saddle_link *link = &serving->link;
    message_reader entries = saddle_tt_sharing_pack(&serving->sharing);
    for (int peer = serving->first_in_group; entries.left && peer <= serving->last_in_group; peer++)
        if (peer != link->self)
            link->send(link->context, peer, entries.at, entries.left);
}

/* Takes in what other workers have sent, up to a message from the keeper, if there is one. */
static message_reader receive(server *serving, double seconds) {
    while (!serving->closed) {
        int peer = 0;
        const void *bytes = NULL;
        size_t length = 0;
        serving->closed =
            !serving->link.receive(serving->link.context, seconds, &peer, &bytes, &length);
        if (serving->closed || !bytes)
            break;
        if (peer == 0)
            return (message_reader){bytes, length};
        saddle_tt_sharing_take(&serving->sharing, (message_reader){bytes, length});
    }
    return (message_reader){0};
}

/* During a job, the keeper only ever says to stop. */
static bool is_not_stopped(void *context) {
    const double look_interval = 0.001;
    const double share_interval = 0.005;
    server *serving = context;
    double now = serving->runner.timer.elapsed;
    if (now < serving->next_look)
        return true;
    serving->next_look = now + look_interval;
    if (now >= serving->next_share) {
        serving->next_share = now + share_interval;
        share(serving);
    }
    return !receive(serving, 0).at && !serving->closed;
}

static saddle_status take_jobs(server *serving, proof_pool *pool, saddle_error *error) {
    const saddle_link *link = &serving->link;
    while (!serving->closed) {
        message_reader order = receive(serving, 1);
        if (order.left <= STOP_LENGTH)
            continue;
        serving->next_look = serving->next_share = 0;
        message_reader report =
            saddle_job_runner_run(&serving->runner, pool, order, is_not_stopped, serving);
        if (serving->closed)
            break;
        share(serving);
        if (!link->send(link->context, 0, report.at, report.left))
            return SADDLE_FAIL(error, "cannot reach the keeper of the store");
    }
    return SADDLE_OK;
}

static saddle_status serve(server *serving, proof_pool *pool, saddle_error *error) {
    int self = serving->link.self;
    if (self < 1 || self > serving->link.workers)
        return SADDLE_REFUSE(error, "a worker's link must have its own number, from 1 to %d",
                             serving->link.workers);
    if (!saddle_job_runner_init(&serving->runner, pool->game))
        return SADDLE_OUT_OF_MEMORY(error);
    serving->first_in_group = self - (self - 1) % GROUP;
    serving->last_in_group = int_min(serving->first_in_group + GROUP - 1, serving->link.workers);
    /* One thread takes in all that the others' threads send. */
    uint64_t senders =
        (uint64_t)(serving->last_in_group - serving->first_in_group) * (uint64_t)pool->thread_count;
    saddle_tt_sharing_begin(&serving->sharing, pool,
                            senders ? senders * NODES_WORTH_SHARING : UINT64_MAX);
    saddle_status status = take_jobs(serving, pool, error);
    saddle_tt_sharing_end(&serving->sharing);
    return status;
}

saddle_status saddle_store_serve(const saddle_game *game, const saddle_solver_options *options,
                                 const saddle_link *link, saddle_error *error) {
    server serving = {0};
    saddle_solver *solver = NULL;
    saddle_status status = saddle_link_read(&serving.link, link, true, game, error);
    if (status == SADDLE_OK)
        status = saddle_solver_new(game, options, &solver, error);
    if (status == SADDLE_OK)
        status = saddle_solver_make_pool(solver, error);
    if (status == SADDLE_OK)
        status = serve(&serving, solver->pool, error);
    saddle_job_runner_release(&serving.runner);
    saddle_solver_free(solver);
    return status;
}
