/* Running a job on behalf of a game. */
#ifndef SADDLE_LUA_RULES_CALLS_H
#define SADDLE_LUA_RULES_CALLS_H

#include "lua/rules/hook_calls.h"

/* If the job fails, this breaks the game, with a message that says which moves led there. */
bool saddle_script_call(script_call *call, lua_CFunction job, job_mode mode);

#endif
