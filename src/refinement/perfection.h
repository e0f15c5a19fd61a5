/* Testing a profile for subgame perfection (Selten, 1965), and making one that has it, by backward
 * induction over the subgames. */
#ifndef SADDLE_REFINEMENT_PERFECTION_H
#define SADDLE_REFINEMENT_PERFECTION_H

#include "refinement/subgames.h"
#include "refinement/tree_equilibrium.h"
#include "sequence/solution.h"

/* What may be done where the profile is no equilibrium of a part. */
typedef enum mending {
    MEND_NOTHING,
    MEND_AVOIDED_SETS, /* those that their player's own moves rule out, which no rival can tell */
    MEND_BY_SOLVING,
    SOLVE_EVERY_PART, /* the profile need not be there yet */
} mending;

typedef struct perfecter {
    const posed_game *game;
    const subgame_list *subgames;
    const saddle_equilibria_options *options;
    saddle_watch *watch;
    const fmpq *tolerance; /* the gain that counts as none; NULL for 0 */

    /* Of the parts that were solved: the last resort among their methods, and whether that left any
     * short of an equilibrium. */
    sequence_method method;
    bool falls_short;
} perfecter;

/* Sets its payoffs and its credibility, but not its gains. */
saddle_status saddle_perfect(perfecter *job, tree_equilibrium *found, mending allowed,
                             saddle_error *error);

#endif
