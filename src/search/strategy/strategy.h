/* A game that is unrolled and solved, a little at a time, and then played by. */
#ifndef SADDLE_SEARCH_STRATEGY_STRATEGY_H
#define SADDLE_SEARCH_STRATEGY_STRATEGY_H

#include "base/platform/mutex.h"
#include "game/information/mixed_move.h"
#include "game/position.h"
#include "search/strategy/float_solver.h"
#include <saddle/strategy.h>

struct saddle_strategy {
    unrolled_game unrolled;
    unroll_result progress; /* of the unrolling */
    float_solver solver;    /* once that is done */
    int threads;
    /* If not, and it does not go by stages, it serves only the turn that it began at. */
    bool is_from_start;
    bool is_for_a_move;
    bool is_given; /* its behaviour was read, and not worked out */

    saddle_mutex lock; /* over looking things up, which fills caches */
    bool is_evaluated;
    double *expected[SADDLE_MAX_PLAYERS]; /* at each of a player's sets */
};

/* From a state at the start of a turn, or with NULL from the game's start. NULL if there is no
 * memory. */
saddle_strategy *saddle_strategy_begin(const saddle_game *game, const void *state, size_t memory,
                                       int threads);
/* Both go on until they are done, or the watch says stop. A `gap` of 0 is the usual one. */
unroll_result saddle_strategy_unroll(saddle_strategy *strategy, saddle_watch *watch);
unroll_result saddle_strategy_improve(saddle_strategy *strategy, double gap, saddle_watch *watch);
/* Unrolls the game from its start, within the options' limits. */
saddle_status saddle_strategy_new_unsolved(const saddle_game *game,
                                           const saddle_strategy_options *options,
                                           saddle_strategy **strategy, saddle_error *error);

/* `turn_start` is the position's state at the start of its turn. It leaves `mixed` empty if the
 * position is not among its own. False if there is no memory. */
bool saddle_strategy_look_up(saddle_strategy *strategy, const saddle_position *position,
                             const void *turn_start, mixed_move *mixed);

#endif
