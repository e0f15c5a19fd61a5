/* How long a Lua pattern could take. The matcher backtracks in C, where no time limit reaches it:
 * at worst it tries every start, and every length for each repetition. */
#ifndef SADDLE_LUA_SANDBOX_PATTERN_COST_H
#define SADDLE_LUA_SANDBOX_PATTERN_COST_H

#include <lua.h>

/* A bound on the steps that the pattern at index 2 can take on the text at index 1. It is rough if
 * that is enough to keep it below `enough`. */
double saddle_pattern_cost(lua_State *lua, double enough);

#endif
