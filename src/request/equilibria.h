#ifndef SADDLE_REQUEST_EQUILIBRIA_H
#define SADDLE_REQUEST_EQUILIBRIA_H

#include "request/run.h"

/* Finds those of `tree`, or if it is NULL, of the request's table or rules. `survey` is the one to
 * make if none was asked for. */
saddle_status saddle_run_equilibria(run *job, const saddle_tree *tree, saddle_survey survey,
                                    saddle_equilibria **found);

#endif
