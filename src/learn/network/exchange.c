#include "learn/network/exchange.h"

#include "base/error.h"
#include "eval/network/format.h"

/* The model's values follow it. */
typedef struct message {
    double rate, seconds;
    uint64_t games, examples; /* to the worker, the most to play; from it, what it did */
    uint64_t by_features;     /* whether its games are still to be played by those */
} message;

static saddle_status fail(saddle_error *error) {
    return SADDLE_FAIL(error, "the link to the other processes is broken");
}

static saddle_status send_model(const saddle_link *link, int peer, message head, const model *sent,
                                saddle_error *error) {
    size_t size = sent->size * sizeof(float);
    unsigned char *bytes = malloc(sizeof head + size);
    if (!bytes)
        return SADDLE_OUT_OF_MEMORY(error);
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, sent->values, size);
    bool is_sent = link->send(link->context, peer, bytes, sizeof head + size);
    free(bytes);
    return is_sent ? SADDLE_OK : fail(error);
}

/* Moves the model by that share of the way to the message's. False if it is not one for it. */
static bool take_model(const unsigned char *bytes, size_t length, float share, message *head,
                       model *own) {
    if (length != sizeof *head + own->size * sizeof(float))
        return false;
    memcpy(head, bytes, sizeof *head);
    for (size_t i = 0; i < own->size; i++) {
        float value = 0;
        memcpy(&value, bytes + sizeof *head + i * sizeof value, sizeof value);
        own->values[i] += share * (value - own->values[i]);
    }
    return true;
}

/* It goes by the clock, so that a slow machine holds up no other. Returns what it did. */
static message run_period(learner_pool *pool, message order) {
    learning_totals before = saddle_learners_totals(pool);
    learning_totals now = before;
    saddle_timer timer = saddle_timer_start(order.seconds);
    while (now.games - before.games < order.games && !saddle_timer_expired(&timer) &&
           !now.is_out_of_memory && !pool->watch->stopped && !game_is_broken(pool->net->game)) {
        saddle_learners_run_round(pool, (float)order.rate, before.games + order.games);
        now = saddle_learners_totals(pool);
        saddle_timer_read(&timer);
    }
    return (message){.games = now.games - before.games, .examples = now.examples - before.examples};
}

static size_t size_of_weights(const saddle_game *game) {
    return (size_t)game->evaluation.count * sizeof(double);
}

/* The first message is the network, and then the weight of each feature. */
saddle_status saddle_exchange_begin(const exchange *peers, const learner_pool *pool,
                                    saddle_error *error) {
    const saddle_link *link = peers->link;
    const saddle_game *game = pool->net->game;
    size_t length = 0;
    unsigned char *net = saddle_network_bytes(pool->net, &length);
    unsigned char *bytes = net ? realloc(net, length + size_of_weights(game)) : NULL;
    if (!bytes) {
        free(net);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    for (int i = 0; i < game->evaluation.count; i++, length += sizeof(double))
        memcpy(bytes + length, &(double){pool->features ? pool->features[i].weight : 0},
               sizeof(double));
    saddle_status status = SADDLE_OK;
    for (int peer = 1; status == SADDLE_OK && peer <= link->workers; peer++)
        status = link->send(link->context, peer, bytes, length) ? SADDLE_OK : fail(error);
    free(bytes);
    return status;
}

saddle_status saddle_exchange_run(exchange *peers, learner_pool *pool, float rate, uint64_t games,
                                  saddle_error *error) {
    const double period = 0.25;
    const double between_looks = 0.02;
    const uint64_t most_games = 1000000;
    const saddle_link *link = peers->link;
    model *own = &pool->learners->copy;
    uint64_t processes = (uint64_t)link->workers + 1;
    games = games / processes < most_games ? games : most_games * processes;
    message order = {rate, period, games / processes, 0, pool->features != NULL};
    saddle_status status = SADDLE_OK;
    for (int peer = 1; status == SADDLE_OK && peer <= link->workers; peer++)
        status = send_model(link, peer, order, own, error);
    order.games += games % processes;
    if (status == SADDLE_OK)
        run_period(pool, order);
    for (int heard = 0; status == SADDLE_OK && heard < link->workers && !pool->watch->stopped;) {
        const void *bytes = NULL;
        size_t length = 0;
        message done = {0};
        if (!link->receive(link->context, between_looks, &(int){0}, &bytes, &length) ||
            (bytes && !take_model(bytes, length, 1 / (float)(++heard + 1), &done, own)))
            status = fail(error);
        peers->others.games += done.games;
        peers->others.examples += done.examples;
        saddle_watch_look(pool->watch);
    }
    saddle_learners_share(pool);
    return status;
}

/* NULL once the link is closed. */
static const void *await(const saddle_link *link, size_t *length) {
    const void *bytes = NULL;
    while (!bytes)
        if (!link->receive(link->context, 1, &(int){0}, &bytes, length))
            return NULL;
    return bytes;
}

static saddle_status serve_periods(const saddle_link *link, learner_pool *pool,
                                   const saddle_weights *features, saddle_error *error) {
    saddle_status status = SADDLE_OK;
    size_t length = 0;
    for (const void *bytes = NULL; status == SADDLE_OK && (bytes = await(link, &length));) {
        message order;
        if (!take_model(bytes, length, 1, &order, &pool->learners->copy))
            return fail(error);
        saddle_learners_share(pool);
        pool->features = order.by_features ? features->features : NULL;
        message done = run_period(pool, order);
        status = saddle_learners_totals(pool).is_out_of_memory
                     ? SADDLE_OUT_OF_MEMORY(error)
                     : saddle_game_status(pool->net->game, error);
        if (status == SADDLE_OK)
            status = send_model(link, 0, done, &pool->learners->copy, error);
    }
    return status;
}

saddle_status saddle_exchange_serve(const saddle_game *game,
                                    const saddle_learn_network_options *options,
                                    saddle_error *error) {
    const saddle_link *link = options->link;
    size_t length = 0;
    const void *bytes = await(link, &length);
    if (!bytes)
        return SADDLE_OK;
    saddle_weights *weights = NULL;
    saddle_weights *features = NULL;
    length -= length < size_of_weights(game) ? length : size_of_weights(game);
    saddle_status status =
        saddle_network_read(game, bytes, length, "the first process's network", &weights, error);
    if (status == SADDLE_OK)
        status = saddle_weights_of_features(game, &features, error);
    if (status != SADDLE_OK) {
        saddle_weights_free(weights);
        return status;
    }
    for (size_t i = 0; i < (size_t)game->evaluation.count; i++)
        memcpy(&features->features[i].weight, (const char *)bytes + length + i * sizeof(double),
               sizeof(double));
    saddle_watch watch = {.timer = saddle_timer_start(0)};
    learner_pool pool = {0};
    status = saddle_learners_init(&pool, weights, options->threads, options->memory,
                                  random_mix(options->seed) + (uint64_t)link->self, &watch)
                 ? serve_periods(link, &pool, features, error)
                 : SADDLE_OUT_OF_MEMORY(error);
    saddle_learners_release(&pool);
    saddle_weights_free(features);
    saddle_weights_free(weights);
    return status;
}
