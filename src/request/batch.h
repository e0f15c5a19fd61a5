/* Doing a job for one position, or for each of a batch, with one result a line in the same order.
 */
#ifndef SADDLE_REQUEST_BATCH_H
#define SADDLE_REQUEST_BATCH_H

#include "request/files/output.h"

typedef struct position_task {
    run *job;
    size_t line; /* the one in hand; 0 outside a batch */
    /* Works on a position, and says whether it did all that was asked. */
    saddle_status (*work)(struct position_task *task, const saddle_position *position,
                          bool *complete);
    /* Each gives that result: in full, as the rest of a batch's line, and as members of JSON. */
    saddle_status (*text)(FILE *out, const struct position_task *task);
    void (*brief)(FILE *out, const struct position_task *task);
    void (*json)(json_writer *json, const struct position_task *task);
    /* Optional: is shown all of a batch's positions before any work. Those of a pipe come one at
     * a time, unless there are workers to keep busy. */
    void (*foresee)(struct position_task *task, const saddle_position *position);
} position_task;

saddle_status saddle_run_positions(position_task *task);

#endif
