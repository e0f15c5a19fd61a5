/* A worker's side of a link. */
#include "base/error.h"
#include "base/options.h"
#include "search/solver.h"
#include "store/hand.h"
#include "store/link.h"

typedef struct server {
    saddle_link link;
    saddle_hand hand;
    double next_look;
    bool closed;
} server;

/* During a job, the only message is one to stop. */
static bool hears_nothing(void *context) {
    const double interval = 0.001;
    server *serving = context;
    if (serving->hand.timer.elapsed < serving->next_look)
        return true;
    serving->next_look = serving->hand.timer.elapsed + interval;
    int peer = 0;
    const void *bytes = NULL;
    size_t length = 0;
    serving->closed = !serving->link.receive(serving->link.context, 0, &peer, &bytes, &length);
    return !serving->closed && !bytes;
}

static saddle_status take_jobs(server *serving, saddle_team *team, saddle_error *error) {
    const saddle_link *link = &serving->link;
    int peer = 0;
    const void *bytes = NULL;
    size_t length = 0;
    while (!serving->closed && link->receive(link->context, 1, &peer, &bytes, &length)) {
        if (!bytes || length <= STOP_LENGTH)
            continue;
        serving->next_look = 0;
        message_reader report = saddle_hand_work(
            &serving->hand, team, (message_reader){bytes, length}, hears_nothing, serving);
        if (!serving->closed && !link->send(link->context, 0, report.at, report.left))
            return SADDLE_FAIL(error, "cannot reach the keeper of the store");
    }
    return SADDLE_OK;
}

saddle_status saddle_serve(const saddle_game *game, const saddle_solver_options *options,
                           const saddle_link *link, saddle_error *error) {
    server serving = {0};
    saddle_solver *solver = NULL;
    saddle_status status = saddle_link_read(&serving.link, link, error);
    if (status == SADDLE_OK)
        status = saddle_store_vet_game(game, error);
    if (status == SADDLE_OK)
        status = saddle_solver_new(game, options, &solver, error);
    if (status == SADDLE_OK)
        status = saddle_solver_make_team(solver, error);
    if (status == SADDLE_OK)
        status = saddle_hand_init(&serving.hand, game) ? take_jobs(&serving, solver->team, error)
                                                       : SADDLE_OUT_OF_MEMORY(error);
    saddle_hand_release(&serving.hand);
    saddle_solver_free(solver);
    return status;
}
