/* A game with perfect recall, in agent form. Its actions are the players' sequences in turn, less
 * the empty ones. */
#ifndef SADDLE_SEQUENCE_GENERAL_SEQUENCE_AGENTS_H
#define SADDLE_SEQUENCE_GENERAL_SEQUENCE_AGENTS_H

#include "logit/agent_form.h"
#include "sequence/posed_game.h"

/* It needs the game's exact leaves, and its `release` frees it. */
agent_form *saddle_sequence_agents(const posed_game *posed, bool shares_unit);

/* The number of the player's first action. Past the last player, it is how many there are. */
slong saddle_first_agent_action(const posed_game *game, int player);

#endif
