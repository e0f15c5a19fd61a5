/* For jobs: whose turn a script says it is, which may be several players' at once. */
#ifndef SADDLE_LUA_RULES_TURNS_H
#define SADDLE_LUA_RULES_TURNS_H

#include "lua/rules/hook_calls.h"

/* Of a number or a name on top of the stack. -1 if it is neither. */
int saddle_script_read_player(lua_State *lua, const script *loaded);
/* Sets the turn and the movers of a state, which is on the stack. */
void saddle_script_ask_turn(lua_State *lua, const script_call *call, scripted_state *next);
/* What `play` takes: the call's move, or a table with each mover's. */
void saddle_script_push_choices(lua_State *lua, const script_call *call);

#endif
