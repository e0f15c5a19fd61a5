/* Running a job in one of a script's idle interpreters, and checking that the rules are pure: that
 * their answers come from their arguments alone. */
#ifndef SADDLE_LUA_JOBS_H
#define SADDLE_LUA_JOBS_H

#include "lua/script.h"

/* Once the rules have changed anything outside their state, a checked job is also run without those
 * changes, and must note the same answer. One that only shows something need not be checked. */
typedef enum job_mode { UNCHECKED, CHECKED } job_mode;

/* Calls `job` with `argument` at index 1. If it fails, `kind` says how. */
saddle_status saddle_script_run(script *loaded, lua_CFunction job, void *argument, job_mode mode,
                                const char **kind, saddle_error *error);

/* An idle interpreter or a new one, for this thread alone until it is returned. */
saddle_status saddle_script_borrow(script *loaded, interpreter **borrowed, saddle_error *error);
void saddle_script_return(interpreter *borrowed);
/* Runs a job with the outside changes set aside. False if a limit cut it short. */
bool saddle_script_try_as_loaded(interpreter *running, lua_CFunction job, void *argument);
/* Says which changes outside the state there have been. */
saddle_status saddle_script_blame_outside(interpreter *running, saddle_error *error);

#endif
