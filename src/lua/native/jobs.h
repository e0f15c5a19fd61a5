/* The compiled twins of the interpreter's jobs in lua/rules. Each takes only results that need no
 * message, and bails out for the rest. */
#ifndef SADDLE_LUA_NATIVE_JOBS_H
#define SADDLE_LUA_NATIVE_JOBS_H

#include "lua/native/worker.h"

/* For `play` or `pass`: the result is the next state, less its trail. The count is 0 for no pass.
 */
native_job saddle_native_play;
/* For a hook that lists moves. With no result, it only counts them. */
native_job saddle_native_list;
/* With no result, the count is the weight of the call's move. */
native_job saddle_native_outcomes;
/* The call's move is the player, and the count is the length of the result. */
native_job saddle_native_view;
/* The result is a saddle_measure. */
native_job saddle_native_features;
native_job saddle_native_bounds;
/* For a hook about a move, or `threatened`: the result is a double. */
native_job saddle_native_number;
/* The result is the state's packed image that comes first, less its trail. */
native_job saddle_native_canonical;

#endif
