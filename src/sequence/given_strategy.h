/* A strategy as a table gives it: a probability for each player, information set and move, by name.
 */
#ifndef SADDLE_SEQUENCE_GIVEN_STRATEGY_H
#define SADDLE_SEQUENCE_GIVEN_STRATEGY_H

#include "base/string_set.h"
#include "sequence/solution.h"

/* The names that such a table has for the players, for one's sets, or for the moves at a set. Each
 * is the game's own, with its number after it if that is empty or taken. They end with a NUL. */
void saddle_player_keys(const posed_game *game, string_set *keys);
void saddle_set_keys(const posed_game *game, int player, string_set *keys);
void saddle_action_keys(const posed_game *game, int player, size_t set, string_set *keys);

static inline const char *key_at(const string_set *keys, size_t index) {
    return string_set_at(keys, (uint32_t)index, &(size_t){0});
}

typedef struct given_strategy {
    const posed_game *game;
    fmpq **probabilities; /* by player and sequence; NULL for a player of whom nothing is given */
    double slack;         /* the sum of half a unit in the last place of each long decimal */
} given_strategy;

given_strategy saddle_given_new(const posed_game *game);
void saddle_given_release(given_strategy *given);
/* Its place, which holds 0 at first. */
fmpq *saddle_given_at(given_strategy *given, int player, size_t set, uint32_t action);

/* Each set that a player's own moves can lead to needs probabilities that sum to about 1. `name` is
 * the file's. */
saddle_status saddle_given_check(const given_strategy *given, const char *name,
                                 saddle_error *error);
bool saddle_given_is_whole(const given_strategy *given);
/* Writes the behaviour of those players who are given. */
void saddle_given_copy(const given_strategy *given, float_profile *profile);
/* Makes it the solution, and evaluates it. For any player who is left out, the game must have been
 * solved already, and they keep that strategy. */
void saddle_given_test(const given_strategy *given, sequence_solution *solved, posed_game *game);

#endif
