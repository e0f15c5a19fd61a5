/* The working state of saddle_learn_weights, behind its public result. */
#ifndef SADDLE_LEARN_WEIGHTS_TRAINER_H
#define SADDLE_LEARN_WEIGHTS_TRAINER_H

#include "learn/weights/fit.h"
#include <saddle/learn.h>

enum { HELD_OUT_EVERY = 10 };

typedef struct trainer {
    saddle_training public;
    const saddle_game *game;
    saddle_learn_weights_options options;
    saddle_watch watch; /* stopped only by the caller */
    fitter fit;
    double *start, *best, *latest;
    saddle_weights *weights; /* of `best` */
    ARRAY(saddle_training_step *) steps;
    sample_set data[2]; /* from files: to fit, and held out */
} trainer;

/* Makes `weights` from `best`. */
saddle_status saddle_trainer_publish(trainer *training, saddle_error *error);
/* Takes `latest` as the best if its loss on the held-out samples is lower, or if they are too few
 * to say, and adds a step that reports on the best. */
saddle_status saddle_trainer_validate(trainer *training, sample_list samples, sample_list held_out,
                                      saddle_error *error);

#endif
