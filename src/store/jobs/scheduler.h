/* The job scheduler: giving jobs to the workers, stopping them, and taking in their reports. */
#ifndef SADDLE_STORE_JOBS_SCHEDULER_H
#define SADDLE_STORE_JOBS_SCHEDULER_H

#include "store/jobs/keeper.h"

/* One turn of the scheduler. Returns true instead of waiting if there are `more_tasks`, and a
 * worker is free for one. */
bool saddle_scheduler_step(store_keeper *keeper, bool more_tasks);
/* Waits for the running jobs, which nothing may be waiting for, to be cancelled. */
void saddle_scheduler_drain(store_keeper *keeper);
void saddle_scheduler_write_if_due(store_keeper *keeper);

void saddle_scheduler_update_tally(store_keeper *keeper);
/* Updates the tally, and asks the solver whether to go on. */
bool saddle_scheduler_keep_going(void *keeper);
/* Estimates the time left afresh, for so many tasks that have yet to be added. */
void saddle_scheduler_reset_estimate(store_keeper *keeper, uint64_t tasks_to_come);

#endif
