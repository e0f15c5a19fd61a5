#ifndef SADDLE_REQUEST_EQUILIBRIA_H
#define SADDLE_REQUEST_EQUILIBRIA_H

#include "request/run.h"

/* Those of the request's table, tree or rules, as its options ask. */
saddle_status saddle_run_equilibria(run *job, saddle_equilibria **found);

#endif
