/* From a point that is near an equilibrium to the equilibrium itself: Newton's method on its
 * indifference equations, to hundreds of bits, and then to fractions if it has them. */
#ifndef SADDLE_LOGIT_REFINE_H
#define SADDLE_LOGIT_REFINE_H

#include "logit/agent_form.h"

typedef struct rough_profile {
    const double *logs;
    const slong *orders;
    const bool *is_tied; /* the actions that are to be worth the same as those that are played */
    /* Where the equations leave a weight free, as they do if their slope is below `least_slope`, it
     * takes the simplest fraction within this share of itself. */
    double least_slope, leeway;
} rough_profile;

typedef enum refinement {
    REFINED_NOTHING,
    REFINED_NEARLY,  /* no action is worth 2^-100 more than one that is played at its set */
    REFINED_EXACTLY, /* none is worth more */
} refinement;

/* Fills in `found`, which must have room. */
refinement saddle_refine(const agent_form *form, const rough_profile *rough,
                         trembling_profile *found, saddle_watch *watch);

/* Gives `found` the weights of those logs as they are. */
void saddle_take_logs(const agent_form *form, const double *logs, const slong *orders,
                      trembling_profile *found);

#endif
