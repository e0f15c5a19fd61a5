/* Lua values in words, for scripts that do not name their moves or draw their states. */
#ifndef SADDLE_LUA_STATE_SHOWING_H
#define SADDLE_LUA_STATE_SHOWING_H

#include "base/text.h"
#include <lua.h>

/* A value as a move or an action is named, with a table's values joined by hyphens; and as a state
 * is shown. */
void saddle_script_name_value(lua_State *lua, int index, saddle_text *name);
/* With its keys and brackets, which tell more values apart. */
void saddle_script_spell_value(lua_State *lua, int index, saddle_text *name);
void saddle_script_show_value(lua_State *lua, int index, saddle_text *drawing);

#endif
