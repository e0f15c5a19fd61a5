/* The positions that are to be solved. Each one's solve driver is run against the bounds database
 * alone, as far as the first probe that the database cannot answer. */
#ifndef SADDLE_STORE_JOBS_ROOT_TASKS_H
#define SADDLE_STORE_JOBS_ROOT_TASKS_H

#include "store/jobs/keeper.h"

/* Takes its position over. NULL when out of memory. */
root_task *saddle_root_task_add(store_keeper *keeper, root_task wanted);
void saddle_root_task_remove(store_keeper *keeper, root_task *removed);
/* Takes every task to its next probe, and removes those that are done. */
void saddle_root_tasks_advance(store_keeper *keeper);
/* Fills in the solver's solution from the database, and returns whether that is all of it. */
bool saddle_root_task_show(store_keeper *keeper, root_task *shown);

#endif
