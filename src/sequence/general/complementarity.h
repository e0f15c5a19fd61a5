/* An equilibrium of any game for two with perfect recall, by one linear complementarity problem of
 * the size of its tree (Koller, Megiddo and von Stengel, 1996). */
#ifndef SADDLE_SEQUENCE_GENERAL_COMPLEMENTARITY_H
#define SADDLE_SEQUENCE_GENERAL_COMPLEMENTARITY_H

#include "logit/agent_form.h"
#include "sequence/posed_game.h"

enum { LEMKE_MOST_SEQUENCES = 6000 };

/* It needs the game's exact leaves, and numbers the actions as saddle_sequence_agents does. With
 * `trembles`, each sequence is played with at least e to the power of its length, which makes the
 * equilibrium sequential (Miltersen and Sørensen, 2010), but takes exact pivots. Without, what is
 * found at a set that its player avoids means nothing. False if the watch says stop. */
bool saddle_solve_complementarity(const posed_game *game, bool trembles, saddle_watch *watch,
                                  trembling_profile *found);

#endif
