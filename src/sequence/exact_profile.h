/* A behaviour strategy for each player in exact numbers, and what best responses say of it. */
#ifndef SADDLE_SEQUENCE_EXACT_PROFILE_H
#define SADDLE_SEQUENCE_EXACT_PROFILE_H

#include "sequence/posed_game.h"

typedef ARRAY(mix) behaviour_list; /* at each of one player's sets */

/* A zeroed one may be released. */
typedef struct exact_profile {
    int players;
    behaviour_list *behaviours;
    fmpq *payoffs, *gains;
} exact_profile;

/* With no behaviour yet. */
void saddle_exact_profile_init(exact_profile *profile, int players);
void saddle_exact_profile_copy(exact_profile *copy, const exact_profile *profile);
void saddle_exact_profile_clear(exact_profile *profile);
void saddle_exact_profile_release(exact_profile *profile);

/* Gives a player the behaviour of a realisation plan, or of numbers in proportion to one. False if
 * one is negative. */
bool saddle_exact_profile_take_plan(exact_profile *profile, const posed_game *game, int player,
                                    const fmpz *plan);

/* How likely the player's own actions are to follow each sequence. The caller frees it. */
fmpq *saddle_exact_plan(decision_list own, const mix *behaviour);

/* The exact form of `prospects`, with the player's own realisation plan. */
typedef struct exact_prospects {
    slong count;
    fmpq *reach, *worth, *plan;
    fmpq best;
} exact_prospects;

/* These need the game's exact leaves. Without `with_reach`, the first finds only `best` and the
 * empty sequence's worth. */
exact_prospects saddle_exact_prospects(const exact_profile *profile, const posed_game *game,
                                       int player, bool with_reach);
void saddle_exact_prospects_release(exact_prospects *found);
/* Finds the payoffs and the gains, and returns whether nobody gains. */
bool saddle_exact_profile_evaluate(exact_profile *profile, const posed_game *game);

#endif
