/* An equilibrium of any game in agent form, as the limit of its logit path. */
#ifndef SADDLE_LOGIT_LIMIT_H
#define SADDLE_LOGIT_LIMIT_H

#include "logit/refine.h"

/* Its equations are dense, so a step takes the cube of this. */
enum { LOGIT_MOST_ACTIONS = 3000 };

/* A zeroed one may be released. */
typedef struct logit_limit {
    trembling_profile profile; /* unless it is refined, the best point that was reached */
    refinement refined;
    bool is_biased; /* the path from even odds was lost, so this one began elsewhere */
    /* If it was asked for, each point's lambda, in the game's own units, and its probabilities. */
    ARRAY(double) path;
} logit_limit;

/* With `wants_path` it is followed closely, and until it has all but stopped. Otherwise it is left
 * as soon as it points to an equilibrium. */
void saddle_logit_limit(logit_limit *found, const agent_form *form, bool wants_path,
                        saddle_watch *watch);
void saddle_logit_limit_release(logit_limit *found);

#endif
