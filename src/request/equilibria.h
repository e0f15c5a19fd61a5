#ifndef SADDLE_REQUEST_EQUILIBRIA_H
#define SADDLE_REQUEST_EQUILIBRIA_H

#include "request/run.h"

/* Those of the request's table, tree or rules, as its options ask. */
/* Of that tree, or with none, of the game. The survey is the one to make if none was asked for. */
saddle_status saddle_run_equilibria(run *job, const saddle_tree *tree, saddle_survey survey,
                                    saddle_equilibria **found);

#endif
