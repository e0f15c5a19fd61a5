/* The two sources of positions to train on. */
#ifndef SADDLE_LEARN_WEIGHTS_SOURCES_H
#define SADDLE_LEARN_WEIGHTS_SOURCES_H

#include "learn/weights/trainer.h"

saddle_status saddle_train_on_data(trainer *training, saddle_error *error);
saddle_status saddle_train_by_self_play(trainer *training, saddle_error *error);

#endif
