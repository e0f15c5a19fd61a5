/* Exact examples: once a game of self-play is near enough to its end, the solver plays it. That is
 * for games with a margin; where there is only winning and losing, it gained less than it cost. */
#ifndef SADDLE_LEARN_NETWORK_ENDGAMES_H
#define SADDLE_LEARN_NETWORK_ENDGAMES_H

#include "learn/network/teacher.h"
#include "search/proof/thread_pool.h"

typedef struct endgames {
    proof_pool *pool; /* NULL if the game is not one for the solver */
    double first_ply; /* at which it tries; it moves so that most first tries succeed */
    /* In the game in progress. */
    bool has_tried, has_solved;
    int last_score; /* the first player's */
} endgames;

/* For zeroed ones. Release them either way. */
bool saddle_endgames_init(endgames *own, const saddle_game *game);
void saddle_endgames_release(endgames *own);

/* For endgames with a pool. Returns whether it has filled in the lesson, within about so many
 * nodes. The evaluator guesses the score. */
bool saddle_endgames_teach(endgames *own, lesson *asked, int ply, saddle_evaluator *evaluator,
                           uint64_t nodes);

#endif
