/* Learning in several processes. The keeper sends the network's file, and then before each period
 * its values. All learn from those for that period, and the keeper averages what comes back. */
#ifndef SADDLE_LEARN_NETWORK_EXCHANGE_H
#define SADDLE_LEARN_NETWORK_EXCHANGE_H

#include "learn/network/learners.h"
#include <saddle/learn.h>

typedef struct exchange {
    const saddle_link *link;
    learning_totals others; /* the workers' work so far */
} exchange;

saddle_status saddle_exchange_begin(const exchange *peers, const learner_pool *pool,
                                    saddle_error *error);
/* One period, which adds no more than so many games in all. */
saddle_status saddle_exchange_run(exchange *peers, learner_pool *pool, float rate, uint64_t games,
                                  saddle_error *error);

/* A worker's whole part, until the link is closed. */
saddle_status saddle_exchange_serve(const saddle_game *game,
                                    const saddle_learn_network_options *options,
                                    saddle_error *error);

#endif
