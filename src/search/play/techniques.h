/* The techniques of selective play, each of which can be switched off to see what it is worth. */
#ifndef SADDLE_SEARCH_PLAY_TECHNIQUES_H
#define SADDLE_SEARCH_PLAY_TECHNIQUES_H

#include "game/game.h"
#include <saddle/play.h>

enum {
    TECHNIQUE_REDUCTIONS = 1 << 0,
    TECHNIQUE_NULL_MOVE = 1 << 1,
    TECHNIQUE_FUTILITY = 1 << 2,
    TECHNIQUE_LATE_MOVES = 1 << 3,
    TECHNIQUE_EXTENSIONS = 1 << 4,
    TECHNIQUE_HISTORY = 1 << 5,
    TECHNIQUE_EXCHANGE = 1 << 6,
    TECHNIQUE_PACING = 1 << 7,

    /* Those that may miss a good move, and all that need the rules to be selective. */
    TECHNIQUE_PRUNING = TECHNIQUE_REDUCTIONS | TECHNIQUE_NULL_MOVE | TECHNIQUE_FUTILITY |
                        TECHNIQUE_LATE_MOVES | TECHNIQUE_EXCHANGE,
    TECHNIQUE_SELECTIVE = TECHNIQUE_PACING - 1,
};

/* Those that a game and a budget leave in use. */
saddle_status saddle_techniques_choose(const saddle_game *game, bool is_selective,
                                       const saddle_budget *budget, unsigned *techniques,
                                       saddle_error *error);

#endif
