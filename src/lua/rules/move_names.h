/* Jobs that add a move's name to the text in the call's result. */
#ifndef SADDLE_LUA_RULES_MOVE_NAMES_H
#define SADDLE_LUA_RULES_MOVE_NAMES_H

#include "lua/rules/hook_calls.h"

/* No two moves of a position get the same name. */
int saddle_script_name_job(lua_State *lua);
/* By its value alone. */
int saddle_script_plain_name_job(lua_State *lua);

#endif
