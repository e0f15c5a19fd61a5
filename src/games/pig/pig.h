/* Pig, for two players with one die. A turn begins with a roll. */
#ifndef SADDLE_GAMES_PIG_H
#define SADDLE_GAMES_PIG_H

#include "game/game.h"
#include "games/cpu_dispatch.h"

enum { PIG_MAX_GOAL = 1000, PIG_POINT_BITS = 10, PIG_FACES = 6 };

/* A move is one of these, or a face of the die. */
enum { PIG_ROLL = PIG_FACES + 1, PIG_HOLD };

enum { PIG_BANKED, PIG_BANKED_LATE, PIG_AT_STAKE, PIG_AT_STAKE_LATE, PIG_TO_MOVE, PIG_FEATURES };

typedef struct pig_state {
    int banked[2];
    int at_stake; /* the points of this turn */
    int player;
    bool rolling; /* the die is in the air */
} pig_state;

typedef struct pig_game {
    saddle_game base;
    saddle_feature features[PIG_FEATURES];
    int goal;
} pig_game;

DISPATCH_DECLARE(saddle_engine, saddle_pig_engine);
extern const saddle_notation saddle_pig_notation;

SADDLE_INLINE int pig_goal(const saddle_game *game) {
    return ((const pig_game *)game)->goal;
}

#endif
