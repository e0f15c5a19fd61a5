/* Lua leaves the order of a table's keys and of a sort's ties open, and its own orders change from
 * run to run. These never do. */
#ifndef SADDLE_LUA_SANDBOX_ORDERING_H
#define SADDLE_LUA_SANDBOX_ORDERING_H

#include <lua.h>

/* Pushes a list of a table's keys: numbers in order, strings in order, tables and functions from
 * the oldest, and then booleans. */
lua_Integer saddle_push_sorted_keys(lua_State *lua, int table);

/* pairs and next, in that order. The first has Lua's own pairs as its upvalue. */
int saddle_pairs_in_order(lua_State *lua);
int saddle_next_in_order(lua_State *lua);

/* table.sort, which leaves ties as they were. */
int saddle_stable_sort(lua_State *lua);

#endif
