/* Lua values in words, for scripts that do not name their moves or draw their states. The values
 * have been packed, so they hold no loops. */
#include "script/script.h"

static void add_scalar(lua_State *lua, int index, saddle_text *text) {
    if (lua_isinteger(lua, index))
        saddle_text_add(text, "%lld", (long long)lua_tointeger(lua, index));
    else if (lua_type(lua, index) == LUA_TNUMBER)
        saddle_text_add(text, "%.12g", lua_tonumber(lua, index));
    else if (lua_type(lua, index) == LUA_TSTRING)
        saddle_text_add(text, "%s", lua_tostring(lua, index));
    else
        saddle_text_add(text, "%s",
                        lua_istable(lua, index)     ? "{...}"
                        : lua_toboolean(lua, index) ? "true"
                                                    : "false");
}

/* Pushes the key at that place in the list on top of the stack, and then its value. */
static void push_pair(lua_State *lua, int table, lua_Integer place) {
    lua_rawgeti(lua, -1, place);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, table);
}

void saddle_script_name_value(lua_State *lua, int index, saddle_text *name) {
    if (!lua_istable(lua, index)) {
        add_scalar(lua, index, name);
        return;
    }
    int table = lua_absindex(lua, index);
    lua_Integer count = saddle_push_sorted_keys(lua, table);
    for (lua_Integer place = 1; place <= count; place++) {
        saddle_text_add(name, "%s", place > 1 ? "-" : "");
        push_pair(lua, table, place);
        /* {pass = true} is called pass. */
        saddle_script_name_value(
            lua,
            lua_isboolean(lua, -1) && lua_toboolean(lua, -1) && !lua_isnumber(lua, -2) ? -2 : -1,
            name);
        lua_pop(lua, 2);
    }
    saddle_text_add(name, "%s", count == 0 ? "none" : "");
    lua_pop(lua, 1);
}

/* The outermost table has a line for each member. */
static void show(lua_State *lua, int index, bool outermost, saddle_text *drawing) {
    if (!lua_istable(lua, index)) {
        add_scalar(lua, index, drawing);
        return;
    }
    int table = lua_absindex(lua, index);
    lua_Integer count = saddle_push_sorted_keys(lua, table);
    saddle_text_add(drawing, "%s", outermost ? "" : "{");
    for (lua_Integer place = 1; place <= count; place++) {
        saddle_text_add(drawing, "%s", place == 1 ? "" : outermost ? "\n  " : ", ");
        push_pair(lua, table, place);
        if (outermost || !lua_isinteger(lua, -2) || lua_tointeger(lua, -2) != place) {
            add_scalar(lua, -2, drawing);
            saddle_text_add(drawing, " = ");
        }
        show(lua, -1, false, drawing);
        lua_pop(lua, 2);
    }
    saddle_text_add(drawing, "%s", outermost ? "" : "}");
    lua_pop(lua, 1);
}

void saddle_script_show_value(lua_State *lua, int index, saddle_text *drawing) {
    saddle_text_add(drawing, "  ");
    show(lua, index, true, drawing);
    saddle_text_add(drawing, "\n");
}
