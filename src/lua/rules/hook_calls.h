/* For jobs: calling the script's functions about a state, which is at index 2 of the stack. */
#ifndef SADDLE_LUA_RULES_HOOK_CALLS_H
#define SADDLE_LUA_RULES_HOOK_CALLS_H

#include "lua/rules/scripted_game.h"

enum { STATE = 2 };

/* Returns the job's call, having pushed its state. The job must keep none of the state's tables, or
 * a move's, in the registry: the next one may fill them anew. */
static inline script_call *begin_call(lua_State *lua) {
    script_call *call = lua_touserdata(lua, 1);
    sandbox_of(lua)->leaves_tables = true;
    saddle_unpack(lua, call->state->bytes);
    return call;
}

/* Pushes the state that `start` gave. */
void saddle_script_push_start(lua_State *lua);
/* A move is a small whole number itself, and any other value by the dictionary. */
saddle_move saddle_script_take_move(lua_State *lua);
void saddle_script_push_move(lua_State *lua, saddle_move move);

/* Whether the state still packs as the bytes that it came from. */
bool saddle_script_is_unchanged(lua_State *lua, const unsigned char *bytes, size_t length);
/* Calls a function with the state and with so many more arguments from the top of the stack. For
 * moves, or under saddle_check, it sees that the state is left as it was. */
void saddle_script_call_hook(lua_State *lua, const script_call *call, script_hook hook,
                             int arguments, int results);
/* The whole of a job that lists moves into the call's result. */
void saddle_script_list_moves(lua_State *lua, script_hook hook);

/* These take what a function has given, which must be a string. A drawing ends its last line. */
const char *saddle_script_text_given(lua_State *lua);
void saddle_script_take_drawing(lua_State *lua, saddle_text *drawing);

/* Whether that slot of the registry holds the state's bytes, as the key of a cache of one entry. */
bool saddle_script_is_cached(lua_State *lua, int slot, const scripted_state *state);

#endif
