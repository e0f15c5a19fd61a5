/* A file of positions, with one result a line in the same order. */
#ifndef SADDLE_APP_BATCH_H
#define SADDLE_APP_BATCH_H

#include "output.h"

typedef struct batch_job {
    const request *asked;
    const saddle_game *game;
    long line; /* the one in hand; 0 outside a batch */
    /* Works on a position, and says whether it did all that was asked. */
    saddle_status (*work)(struct batch_job *job, const saddle_position *position, bool *complete,
                          saddle_error *error);
    /* Each gives that result: as keys added to `object`, which it takes over; as the rest of a
     * batch's line; and in full. */
    json_t *(*as_json)(const struct batch_job *job, json_t *object);
    void (*print_brief)(const struct batch_job *job, FILE *out);
    cli_status (*print)(const struct batch_job *job, FILE *out);
    /* Optional: is shown all of a batch's positions before any work. Those of a pipe come one at
     * a time, unless there are workers to keep busy. */
    void (*foresee)(struct batch_job *job, const saddle_position *position);
} batch_job;

/* Does each line of the --batch file, or else the one position that was asked for. */
cli_status batch_run(batch_job *job, FILE *out);

#endif
