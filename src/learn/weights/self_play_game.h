/* One game of self-play, and the samples that it yields.
 *
 * It opens with a random number of random moves, so that the samples hold bad positions as well as
 * good ones, as a search's leaves do. From there both sides do their best, and only those positions
 * are kept: the result says what they were worth. */
#ifndef SADDLE_LEARN_WEIGHTS_SELF_PLAY_GAME_H
#define SADDLE_LEARN_WEIGHTS_SELF_PLAY_GAME_H

#include "learn/weights/samples.h"
#include <saddle/play.h>

typedef struct self_play_plan {
    saddle_position *start; /* the caller frees it either way */
    saddle_budget budget;
    int fewest_random;  /* plies of the opening */
    double most_random; /* beyond those */
    int kept_a_game;
    /* At each ply back from the end, the target keeps this share of the next one, and takes the
     * rest from the search's score: Sutton's TD(lambda) return. At 1, it is just the result. */
    double lambda;
} self_play_plan;

/* With `depth` 0, it chooses one. `seconds` is for all the learning, or 0 for no limit. */
saddle_status saddle_self_play_plan(const saddle_game *game, int depth, double seconds,
                                    self_play_plan *plan, saddle_error *error);

/* Adds a game's samples to the set. It asks `may_go_on` before each move, and if that says no, adds
 * none and returns SADDLE_STOPPED. */
saddle_status saddle_self_play_game(const self_play_plan *plan, const saddle_weights *weights,
                                    uint64_t seed, bool (*may_go_on)(void *context), void *context,
                                    sample_set *set, saddle_error *error);

#endif
