/* Follows the logit quantal response equilibria (McKelvey and Palfrey, 1995 and 1998), in which
 * each action's odds go as e to lambda times its value. The path begins at even odds, and tends to
 * a sequential equilibrium as lambda grows. It is traced by a predictor and a corrector, in the
 * logarithms of the probabilities (Turocy, 2005 and 2010). */
#ifndef SADDLE_LOGIT_TRACER_H
#define SADDLE_LOGIT_TRACER_H

#include "logit/agent_form.h"

/* Each vector has a number for each action, and then one for lambda. */
typedef struct logit_tracer {
    const agent_form *form;
    saddle_watch *watch;
    double longest_step; /* as a share of each number's own size */
    double *point, *tangent;

    double step;
    int orientation;
    double *priors, *trial, *turned, *values, *slopes, *jacobian, *change;
    slong *references; /* each set's likeliest action, whose log the corrector holds still */
    slong *unknowns, unknown_count;
    long *pivots;
} logit_tracer;

/* The odds begin uneven by up to e to `bias`, drawn from the seed. That breaks any symmetry. */
void saddle_tracer_init(logit_tracer *tracer, const agent_form *form, double bias, uint64_t seed,
                        saddle_watch *watch);
void saddle_tracer_release(logit_tracer *tracer);
/* False if the path is lost, or the watch says stop. */
bool saddle_tracer_advance(logit_tracer *tracer);

static inline double tracer_lambda(const logit_tracer *tracer) {
    return tracer->point[tracer->form->action_count];
}

#endif
