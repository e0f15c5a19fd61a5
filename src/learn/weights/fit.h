/* Fitting weights to samples by Newton's method: logistic regression, or least squares.
 *
 * A weak ridge penalty towards the starting weights, sized by each feature's own scale, settles
 * what the samples leave open: features that never occur, that always go together, or that always
 * win. */
#ifndef SADDLE_LEARN_WEIGHTS_FIT_H
#define SADDLE_LEARN_WEIGHTS_FIT_H

#include "base/limits/watch.h"
#include "learn/weights/samples.h"

enum { FIT_MOST_FEATURES = 5000 };

typedef struct sample_list {
    const sample_set *sets;
    size_t count;
} sample_list;

typedef struct fitter {
    size_t count; /* of features */
    bool logistic;
    const double *start;
    saddle_watch *watch;
    double *hessian, *step, *ridge, *trial;
} fitter;

/* The first four members must be set. Release it either way. */
bool saddle_fitter_init(fitter *fit);
void saddle_fitter_release(fitter *fit);

/* One Newton step, with a backtracking line search. Returns false once they have converged, or the
 * watch has stopped it. */
bool saddle_fit_step(fitter *fit, sample_list samples, double *weights);

/* As saddle_training_step has it. */
double saddle_fit_loss(const fitter *fit, sample_list samples, const double *weights);

#endif
