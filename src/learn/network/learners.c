#include "learn/network/learners.h"

#include "base/platform/threads.h"
#include "eval/network/inference.h"
#include "learn/network/backpropagation.h"

bool saddle_learners_init(learner_pool *pool, const saddle_weights *weights, int threads,
                          size_t memory, uint64_t seed, saddle_watch *watch) {
    pool->net = weights->network;
    pool->watch = watch;
    pool->learners = calloc((size_t)threads, sizeof *pool->learners);
    /* A run that goes on must not play the first one's games again. */
    seed = random_mix(seed) + pool->net->games;
    while (pool->learners && pool->count < threads) {
        network_learner *learner = pool->learners + pool->count++;
        learner->loss = NAN;
        if (!saddle_model_init(&learner->copy, pool->net) ||
            !saddle_self_play_init(&learner->player, weights, memory / (size_t)threads,
                                   random_next(&seed)))
            return false;
    }
    if (!pool->learners)
        return false;
    if (pool->net->games == 0)
        saddle_model_randomise(&pool->learners->copy, seed);
    saddle_learners_share(pool);
    return true;
}

void saddle_learners_release(learner_pool *pool) {
    for (int i = 0; i < pool->count; i++) {
        saddle_model_release(&pool->learners[i].copy);
        saddle_self_play_release(&pool->learners[i].player);
    }
    free(pool->learners);
}

static bool goes_on(learner_pool *pool, int index, uint64_t nodes) {
    const saddle_game *game = pool->net->game;
    if (index == 0) {
        watch_spend(pool->watch, nodes * (game_is_slow_now(game) ? 5000 : 100));
        if (pool->watch->stopped)
            pool->is_stopped = true;
    }
    return !pool->is_stopped && !game_is_broken(game) &&
           !pool->learners[index].player.teacher->is_out_of_memory;
}

static uint64_t within(uint64_t value, uint64_t least, uint64_t most) {
    return value < least ? least : value < most ? value : most;
}

/* The dearer an example is to find, the more often it is shown; but a few, shown often, would be
 * learned by heart. Batches grow with the run, as the gradients get noisier. */
static void train(network_learner *own, float rate) {
    enum {
        NODES_A_SHOWING = 6,
        MOST_SHOWINGS = 32,
        EXAMPLES_A_SHOWING = 10000,
        SHOWINGS_A_PLACE = 8192, /* in a batch */
        FIRST_BATCH = 128,
        LAST_BATCH = 1024,
    };
    self_play *player = &own->player;
    replay *examples = &player->examples;
    uint64_t count = examples->count;
    uint64_t showings = within(player->nodes / NODES_A_SHOWING / (count + 1), 2,
                               within(count / EXAMPLES_A_SHOWING, 2, MOST_SHOWINGS));
    uint64_t batch = within(count * showings / SHOWINGS_A_PLACE, FIRST_BATCH, LAST_BATCH);
    uint64_t steps = (showings * (count - examples->shown) + batch - 1) / batch;
    learning_step step = {(int)batch, 1 + (int)showings / 8,
                          rate * sqrtf((float)batch / FIRST_BATCH)};
    double loss = 0;
    for (uint64_t i = 0; i < steps; i++)
        loss += saddle_model_learn(&own->copy, examples, step, &player->seed);
    examples->shown = count;
    own->loss = steps ? loss / (double)steps : own->loss;
}

/* Rounds lengthen too, so that sharing their work costs little. */
static void run_learner(void *context, int index) {
    enum { FIRST_ROUND_NODES = 200 * 1000, LAST_ROUND_NODES = 1000 * 1000, ROUND_EXAMPLES = 4096 };
    learner_pool *pool = context;
    network_learner *own = pool->learners + index;
    self_play *player = &own->player;
    uint64_t count = (uint64_t)pool->count;
    uint64_t games = pool->games_wanted / count + ((uint64_t)index < pool->games_wanted % count);
    uint64_t end = player->nodes + within(player->nodes / 256, FIRST_ROUND_NODES, LAST_ROUND_NODES);
    player->teacher->features = pool->features;
    while (player->nodes < end && player->games < games &&
           player->examples.count < player->examples.shown + ROUND_EXAMPLES) {
        uint64_t before = player->nodes;
        saddle_self_play_step(player);
        if (!goes_on(pool, index, player->nodes - before))
            break;
    }
    train(own, pool->rate);
}

void saddle_learners_run_round(learner_pool *pool, float rate, uint64_t games_wanted) {
    pool->rate = rate;
    pool->games_wanted = games_wanted;
    pool->is_stopped = false;
    saddle_run_in_parallel(pool->count, run_learner, pool);
    model *first = &pool->learners->copy;
    for (int i = 1; i < pool->count; i++) {
        const float *other = pool->learners[i].copy.values;
        float share = 1 / (float)(i + 1);
        for (size_t k = 0; k < first->size; k++)
            first->values[k] += share * (other[k] - first->values[k]);
    }
    saddle_learners_share(pool);
}

void saddle_learners_share(learner_pool *pool) {
    const model *first = &pool->learners->copy;
    saddle_model_quantise(first, pool->net);
    for (int i = 0; i < pool->count; i++) {
        if (i > 0)
            memcpy(pool->learners[i].copy.values, first->values, first->size * sizeof(float));
        saddle_evaluator_reset(pool->learners[i].player.teacher->evaluator);
    }
}

learning_totals saddle_learners_totals(const learner_pool *pool) {
    learning_totals totals = {.loss = pool->learners->loss};
    for (int i = 0; i < pool->count; i++) {
        totals.is_out_of_memory |= pool->learners[i].player.teacher->is_out_of_memory;
        totals.games += pool->learners[i].player.games;
        totals.examples += pool->learners[i].player.examples.count;
    }
    return totals;
}
