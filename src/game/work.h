/* Calls of a game's rules, as work that a watch counts. */
#ifndef SADDLE_GAME_WORK_H
#define SADDLE_GAME_WORK_H

#include "base/limits/watch.h"
#include "game/game.h"

enum { WORK_OF_A_MOVE = 200 };

/* Returns whether to go on. A script may take long over a single move. */
static inline bool watch_allows_move(saddle_watch *watch, const saddle_game *game) {
    if (game_is_slow_now(game))
        saddle_watch_look(watch);
    return watch_spend(watch, WORK_OF_A_MOVE);
}

#endif
