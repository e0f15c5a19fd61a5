/* Solving positions as the command line asks, with progress and Ctrl-C. */
#ifndef SADDLE_APP_SOLVE_JOB_H
#define SADDLE_APP_SOLVE_JOB_H

#include "report.h"

typedef struct solve_job {
    saddle_solver *solver;
    report result;
    long batch_line; /* 0 outside a batch */
} solve_job;

/* Fills in the result's position and solution. */
saddle_status solve_job_run(solve_job *job, const saddle_position *position, saddle_error *error);

/* Solves each line of the --batch file (batch.c). */
cli_status solve_batch(solve_job *job, FILE *out);

/* Solves a table, or a tree for its Nash equilibria (solve_equilibria.c). */
cli_status solve_equilibria(const request *asked, const saddle_input *input, FILE *out);

#endif
