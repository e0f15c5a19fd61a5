#include "support/mock_workers.h"

static bool deliver(void *context, int peer, const void *bytes, size_t length) {
    mock_worker *worker = &((mock_workers *)context)->workers[peer - 1];
    worker->stopped = length == STOP_LENGTH;
    require(worker->stopped == (worker->order.bytes.count > 0),
            "worker %d got a message out of turn", peer);
    if (!worker->stopped)
        saddle_message_put(&worker->order, bytes, length);
    return true;
}

static bool is_not_stopped(void *worker) {
    return !((const mock_worker *)worker)->stopped;
}

static bool await(void *context, double seconds, int *peer, const void **bytes, size_t *length) {
    mock_workers *mock = context;
    const store_keeper *keeper = (const store_keeper *)mock->keeper;
    int busy[MOST_MOCK_WORKERS];
    int count = 0;
    for (int i = 0; i < mock->link.workers; i++)
        if (mock->workers[i].order.bytes.count > 0)
            busy[count++] = i;
    *bytes = NULL;
    if (count == 0 || (seconds == 0 && random_below(&mock->seed, 4) > 0))
        return true;
    *peer = 1 + busy[random_below(&mock->seed, count)];
    mock_worker *worker = &mock->workers[*peer - 1];
    if (keeper && seconds > 0 && keeper->slots[*peer].waiting == 0) {
        require(worker->stopped, "a pointless job was left to run");
        mock->cancelled++;
    }
    message_reader order = {worker->order.bytes.items, worker->order.bytes.count};
    message_reader report =
        saddle_job_runner_run(&worker->runner, worker->solver->pool, order, is_not_stopped, worker);
    worker->order.bytes.count = 0;
    message_reader entries = saddle_tt_sharing_pack(&worker->sharing);
    for (mock_worker *other = mock->workers; other < mock->workers + mock->link.workers; other++)
        if (other != worker)
            saddle_tt_sharing_take(&other->sharing, entries);
    *bytes = report.at;
    *length = report.left;
    return true;
}

mock_workers *mock_workers_new(const saddle_game *game, int workers, uint64_t seed) {
    mock_workers *mock = calloc(1, sizeof *mock);
    require(mock, "out of memory");
    mock->link = (saddle_link){sizeof mock->link, workers, 0, deliver, await, mock};
    mock->seed = seed;
    for (mock_worker *worker = mock->workers; worker < mock->workers + workers; worker++) {
        worker->solver = open_solver(game, 1 << 16, 1);
        worker->solver->pool->grain = 1 + (uint64_t)random_below(&mock->seed, 40);
        assert_true(saddle_job_runner_init(&worker->runner, game));
        saddle_tt_sharing_begin(&worker->sharing, worker->solver->pool,
                                1 + (uint64_t)random_below(&mock->seed, 100));
    }
    return mock;
}

void mock_workers_free(mock_workers *mock) {
    for (int i = 0; mock && i < mock->link.workers; i++) {
        saddle_tt_sharing_end(&mock->workers[i].sharing);
        saddle_job_runner_release(&mock->workers[i].runner);
        saddle_solver_free(mock->workers[i].solver);
        free(mock->workers[i].order.bytes.items);
    }
    free(mock);
}
