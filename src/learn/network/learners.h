/* The threads of one process that learn a network. Each plays its own games and trains its own
 * copy, and after each round the copies are averaged (local SGD). So they share nothing but the
 * network that they play by, and a run with the same threads repeats exactly. */
#ifndef SADDLE_LEARN_NETWORK_LEARNERS_H
#define SADDLE_LEARN_NETWORK_LEARNERS_H

#include "base/limits/watch.h"
#include "learn/network/model.h"
#include "learn/network/self_play.h"

typedef struct network_learner {
    model copy;
    double loss; /* in the last round that had any examples */
    self_play player;
} network_learner;

typedef struct learner_pool {
    network *net;
    int count;
    network_learner *learners;
    saddle_watch *watch; /* the first thread's */
    /* NULL, or the games are played by these while the network is the weaker. */
    const saddle_feature *features;

    /* The round in progress. */
    float rate;
    uint64_t games_wanted; /* in all */
    atomic_bool is_stopped;
} learner_pool;

/* For a zeroed pool. Release it either way. A network that has seen no games gets random weights.
 */
bool saddle_learners_init(learner_pool *pool, const saddle_weights *weights, int threads,
                          size_t memory, uint64_t seed, saddle_watch *watch);
void saddle_learners_release(learner_pool *pool);

void saddle_learners_run_round(learner_pool *pool, float rate, uint64_t games_wanted);
/* Gives every thread, and the network, the values of the first thread's copy. */
void saddle_learners_share(learner_pool *pool);

typedef struct learning_totals {
    uint64_t games, examples;
    double loss;
    bool is_out_of_memory;
} learning_totals;

learning_totals saddle_learners_totals(const learner_pool *pool);

#endif
