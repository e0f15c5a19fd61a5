/* One step of learning: backpropagation over a batch of examples, and then RMSProp with
 * weight decay. */
#ifndef SADDLE_LEARN_NETWORK_BACKPROPAGATION_H
#define SADDLE_LEARN_NETWORK_BACKPROPAGATION_H

#include "learn/network/model.h"
#include "learn/network/replay.h"

typedef struct learning_step {
    int batch;
    int order_every; /* one example in so many teaches the order of moves too */
    float rate;
} learning_step;

/* Returns the mean squared error of the batch's values, over the network's spread. */
double saddle_model_learn(model *learner, const replay *examples, learning_step step,
                          uint64_t *seed);

#endif
