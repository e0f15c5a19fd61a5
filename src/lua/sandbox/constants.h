/* What a script built as it loaded, and its functions can reach: its constants. Each has a number,
 * the same in every interpreter, so a state or a move can hold one and keep its identity.
 *
 * Lua lets the rules write to them, so each table is sealed: it becomes an empty proxy for its
 * contents, and the first write copies those. A change to a constant that the state holds is part
 * of the state. Any other, and any to an upvalue, is outside the state: it is kept, since it may be
 * a cache, but can be set aside to see whether the rules' answers depend on it. */
#ifndef SADDLE_LUA_SANDBOX_CONSTANTS_H
#define SADDLE_LUA_SANDBOX_CONSTANTS_H

#include "base/text.h"
#include "lua/sandbox/context.h"

/* The array part of a proxy's metatable, whose __index is the contents of the moment. */
enum { PROXY_LOADED = 1, PROXY_KEPT, PROXY_OWN_METATABLE, PROXY_FALLBACK, PROXY_FIELDS = 4 };

/* A proxy's contents, and any other table itself. */
static inline raw_table *contents_of(const sandbox *box, raw_table *table) {
    return header_at(table)->mark & MARK_CONSTANT
               ? raw_field(table->metatable, box->index_name)->as.table
               : table;
}

/* 2 and 2.0 are equal, but a script can tell them apart. */
static inline bool values_are_identical(lua_State *lua, int a, int b) {
    return lua_rawequal(lua, a, b) && lua_isinteger(lua, a) == lua_isinteger(lua, b);
}

void saddle_push_constant(lua_State *lua, uint32_t number);
/* If the value is a proxy, puts its contents in its place, to be read raw. */
void saddle_unwrap(lua_State *lua, int index);
/* As lua_getmetatable, but of a proxy it gives the one that the script set. */
bool saddle_push_metatable(lua_State *lua, int index);
/* A proxy's __newindex, and rawset on one. */
int saddle_constant_assign(lua_State *lua);
int saddle_constant_assign_raw(lua_State *lua);
/* Metamethods are read raw, so they stay in the proxy too. */
bool saddle_is_metamethod(lua_State *lua, int key);

/* For packing. */
void saddle_constant_mention(constants *sealed, uint32_t number);
void saddle_constants_forget_mentions(constants *sealed);
/* Mentions those that the mentioned ones lead to, and returns how many there are in all. */
size_t saddle_constants_mention_all(lua_State *lua);
/* Gives the state, or a move, the touched constants that those mentioned lead to. Returns whether
 * there were any more. */
bool saddle_constants_claim(lua_State *lua, bool for_move);
/* Pushes a constant's contents, unless they are as they were loaded. */
bool saddle_push_changed_contents(lua_State *lua, uint32_t number);
/* Pops a constant's contents for this job. */
void saddle_constant_fill(lua_State *lua, uint32_t number, bool for_move);

/* These three raise no errors. The first ends a job: it keeps outside changes, undoes others,
 * and makes the unpacked tables spare if the job leaves them. */
void saddle_constants_settle(lua_State *lua);
/* Sets the outside changes aside, or brings them back. */
void saddle_constants_set_aside(lua_State *lua, bool aside);
void saddle_constants_drop_changes(lua_State *lua);
/* Names a few of the outside changes, with their files where those are not `path`. */
void saddle_constants_name_changes(lua_State *lua, const char *path, saddle_text *text);

#endif
