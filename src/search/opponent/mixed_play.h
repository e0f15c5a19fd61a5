/* An opponent's thinking in a game with hidden information or simultaneous moves. */
#ifndef SADDLE_SEARCH_OPPONENT_MIXED_PLAY_H
#define SADDLE_SEARCH_OPPONENT_MIXED_PLAY_H

#include <saddle/play.h>
#include <stdatomic.h>

typedef struct mixed_player mixed_player;

/* It stops thinking once `stopped` is set. NULL if there is no memory. */
mixed_player *saddle_mixed_player_new(const saddle_opponent_options *options,
                                      const atomic_bool *stopped);
void saddle_mixed_player_free(mixed_player *player);

/* A player must be to move. The budget has its defaults filled in. */
saddle_status saddle_mixed_begin(mixed_player *player, const saddle_position *position,
                                 const saddle_budget *budget, saddle_error *error);
/* For so many seconds at most, or with 0 to the end. The advice is the one that the last call gave.
 */
saddle_status saddle_mixed_think(mixed_player *player, double seconds, saddle_advice *advice,
                                 saddle_error *error);

#endif
