/* Rules in C with simultaneous turns, as rules in which one player moves at a time. A state is the
 * user's own, and after it the choices made so far in this turn. */
#ifndef SADDLE_GAME_INFORMATION_JOINT_RULES_H
#define SADDLE_GAME_INFORMATION_JOINT_RULES_H

#include "game/game.h"

typedef struct joint_game {
    saddle_game base;
    saddle_rules rules; /* the game's */
    saddle_rules given; /* the user's */
    saddle_shape given_shape;
} joint_game;

/* The bits that the choices add to a key. */
enum { JOINT_KEY_BITS = 32 * SADDLE_MAX_PLAYERS };

/* Takes a game whose `rules` and shape are the user's. */
void saddle_joint_rules_install(joint_game *game);
/* Makes a whole state of one that the user has written. */
void saddle_joint_rules_adopt(const saddle_game *game, const void *given, void *state);

#endif
