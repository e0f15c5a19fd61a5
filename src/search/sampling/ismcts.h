/* Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), for a game too
 * large to unroll. Each playout starts from a world that the mover could be facing. Every player
 * chooses by what they alone remember, and by regret matching (Lanctot, Lisý and Winands, 2013), so
 * that the result is a mixed strategy. It has no guarantee: the others are tried only against the
 * mover's real hand, and so come to play as if they knew it. */
#ifndef SADDLE_SEARCH_SAMPLING_ISMCTS_H
#define SADDLE_SEARCH_SAMPLING_ISMCTS_H

#include "base/limits/watch.h"
#include "game/information/mixed_move.h"
#include "game/position.h"

typedef struct ismcts ismcts;

/* For the player to move. NULL if there is no memory. */
ismcts *saddle_ismcts_new(const saddle_position *position, size_t memory, uint64_t seed);
void saddle_ismcts_free(ismcts *search);

/* Both are false if there is no memory. The second leaves `mixed` empty if no world has been found.
 */
bool saddle_ismcts_run(ismcts *search, saddle_watch *watch);
bool saddle_ismcts_advise(const ismcts *search, mixed_move *mixed);

#endif
