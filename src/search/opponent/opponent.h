/* The opponent behind the public handle.
 *
 * Each thread has a lane. In a game with an evaluation, the lanes all deepen the same search and
 * divide it through the table and their claims. In any other, each grows
 * a Monte Carlo tree of its own, and spends a quarter of its nodes on deepening, which finds the
 * short wins and traps that random games miss. All such choices go by the count of nodes, and only
 * pauses go by the clock. */
#ifndef SADDLE_SEARCH_OPPONENT_OPPONENT_H
#define SADDLE_SEARCH_OPPONENT_OPPONENT_H

#include "base/limits/timer.h"
#include "base/platform/threads.h"
#include "game/notation/name_list.h"
#include "search/mcts/mcts.h"
#include "search/opponent/time_management.h"
#include <saddle/play.h>

typedef struct play_lane {
    uint64_t nodes;    /* in this search */
    uint64_t leg_ends; /* the count of nodes at which to choose the next leg */
    bool leg_samples;
    saddle_sampler sampler;
    saddle_deepening deepening;
} play_lane;

struct saddle_opponent {
    const saddle_game *game;
    int threads;
    uint64_t seed;
    const saddle_feature *features;
    bool evaluates;
    play_table table;
    table_word claims[PLAY_CLAIMS];
    saddle_move *moves;
    ARRAY(uint64_t) past;
    play_lane *lanes[SADDLE_MAX_THREADS];
    saddle_solver *solver; /* with a book; else NULL */

    /* The search that was last begun. */
    bool begun;
    bool sampling;
    saddle_position *consulted; /* while the book is still to be heard; else NULL */
    uint64_t book_nodes;
    double shortest_try; /* a slice with less time is over before a proof gets to its first node */
    saddle_budget budget;
    unsigned techniques;
    clock_plan plan;
    double seconds;
    uint64_t most_nodes;
    saddle_timer slice;
    _Atomic uint64_t nodes;
    atomic_bool stopped; /* for good */
    atomic_bool paused;  /* until the next slice */
    saddle_advice advice;
    name_list line; /* the advice's, and then each alternative's */
    ARRAY(saddle_advice) alternatives;
    ARRAY(const saddle_advice *) alternative_list;
};

/* With the opponent as its context, runs one lane until the slice or the search ends (lane.c). */
void saddle_lane_run(void *context, int index);

/* Sets `consulted`, if there is a book and the budget is for the best play (consult.c). */
saddle_status saddle_consult_begin(saddle_opponent *opponent, const saddle_position *position,
                                   saddle_error *error);
/* Seeks a proof within the slice. If one comes, the advice is done. */
saddle_status saddle_consult(saddle_opponent *opponent, saddle_error *error);

/* Fills in the advice from what the lanes have found. False if there is no memory (advice.c). */
bool saddle_advise(saddle_opponent *opponent);

#endif
