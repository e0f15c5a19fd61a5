#include "support/mock_crew.h"

static bool deliver(void *context, int peer, const void *bytes, size_t length) {
    mock_worker *worker = &((mock_crew *)context)->workers[peer - 1];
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
    mock_crew *crew = context;
    const saddle_planner *planner = (const saddle_planner *)crew->keeper;
    int busy[MOST_MOCK_WORKERS];
    int count = 0;
    for (int i = 0; i < crew->link.workers; i++)
        if (crew->workers[i].order.bytes.count > 0)
            busy[count++] = i;
    *bytes = NULL;
    if (count == 0 || (seconds == 0 && random_below(&crew->seed, 4) > 0))
        return true;
    *peer = 1 + busy[random_below(&crew->seed, count)];
    mock_worker *worker = &crew->workers[*peer - 1];
    if (planner && seconds > 0 && planner->slots[*peer].waiting == 0) {
        require(worker->stopped, "a pointless job was left to run");
        crew->cancelled++;
    }
    message_reader order = {worker->order.bytes.items, worker->order.bytes.count};
    message_reader report =
        saddle_hand_work(&worker->hand, worker->solver->team, order, is_not_stopped, worker);
    worker->order.bytes.count = 0;
    message_reader entries = saddle_sharing_pack(&worker->sharing);
    for (mock_worker *other = crew->workers; other < crew->workers + crew->link.workers; other++)
        if (other != worker)
            saddle_sharing_take(&other->sharing, entries);
    *bytes = report.at;
    *length = report.left;
    return true;
}

mock_crew *mock_crew_new(const saddle_game *game, int workers, uint64_t seed) {
    mock_crew *crew = calloc(1, sizeof *crew);
    require(crew, "out of memory");
    crew->link = (saddle_link){sizeof crew->link, workers, 0, deliver, await, crew};
    crew->seed = seed;
    for (mock_worker *worker = crew->workers; worker < crew->workers + workers; worker++) {
        worker->solver = open_solver(game, 1 << 16, 1);
        worker->solver->team->grain = 1 + (uint64_t)random_below(&crew->seed, 40);
        assert_true(saddle_hand_init(&worker->hand, game));
        saddle_sharing_begin(&worker->sharing, worker->solver->team,
                             1 + (uint64_t)random_below(&crew->seed, 100));
    }
    return crew;
}

void mock_crew_free(mock_crew *crew) {
    for (int i = 0; crew && i < crew->link.workers; i++) {
        saddle_sharing_end(&crew->workers[i].sharing);
        saddle_hand_release(&crew->workers[i].hand);
        saddle_solver_free(crew->workers[i].solver);
        free(crew->workers[i].order.bytes.items);
    }
    free(crew);
}
