/* What each player believes at each information set: a probability for each of its nodes. */
#ifndef SADDLE_REFINEMENT_BELIEFS_H
#define SADDLE_REFINEMENT_BELIEFS_H

#include "refinement/tree_equilibrium.h"

typedef struct belief_system {
    const decision_map *map;
    /* By player and set. One that is empty stands where no belief would make the moves best. */
    mix **beliefs;
    bool *is_on_path; /* by node */
    uint32_t *places; /* of each node, in its set */
    node_id *next_in_set;
    fmpq *values; /* every player's payoff from each node on */
} belief_system;

/* They follow from Bayes' rule wherever the rivals' moves allow the set, and elsewhere from the
 * equilibrium's trembles. If it has none, they are any under which its moves there are best. */
belief_system saddle_beliefs_of(const posed_game *game, const tree_equilibrium *found);
/* What an action pays under the belief at its set, less any payoffs that were paid on the way. */
void saddle_believed_worth(const belief_system *system, int player, size_t set, uint32_t action,
                           fmpq *worth);
void saddle_beliefs_release(belief_system *system);

#endif
