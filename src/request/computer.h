/* The computer's side of `best` and `play`: an opponent, and what it goes by. */
#ifndef SADDLE_REQUEST_COMPUTER_H
#define SADDLE_REQUEST_COMPUTER_H

#include "request/store_session.h"

#define BUDGET_OPTIONS                                                                             \
    (OPTION(DEPTH) | OPTION(NODES) | OPTION(LEVEL) | OPTION(WEIGHTS) | OPTION(STORE) |             \
     OPTION(STRATEGY))

typedef struct computer {
    saddle_opponent *opponent;
    saddle_budget budget;
    uint64_t seed;
    saddle_weights *weights;
    saddle_strategy *strategy;
    store_session book;
} computer;

/* With no seed given, it takes one from the clock if it `varies`. Close it either way. */
saddle_status saddle_computer_open(computer *player, run *job, bool varies);
/* Thinks until the budget is spent or the run is stopped. */
saddle_status saddle_computer_think(computer *player, const saddle_position *position,
                                    const saddle_budget *budget, const saddle_advice **advice);
/* Passes on the command's status. It takes a zeroed one too. */
saddle_status saddle_computer_close(computer *player, saddle_status status);

#endif
