#include "lua/state/showing.h"

#include "lua/sandbox/constants.h"
#include "lua/sandbox/ordering.h"

enum { DEEPEST_SHOWN = 32 };

static void add_scalar(lua_State *lua, int index, saddle_text *text) {
    if (lua_isinteger(lua, index))
        saddle_text_add(text, "%lld", (long long)lua_tointeger(lua, index));
    else if (lua_type(lua, index) == LUA_TNUMBER)
        saddle_text_add(text, "%.12g", lua_tonumber(lua, index));
    else if (lua_type(lua, index) == LUA_TSTRING)
        saddle_text_add(text, "%s", lua_tostring(lua, index));
    else
        saddle_text_add(text, "%s",
                        lua_istable(lua, index)      ? "{...}"
                        : lua_isfunction(lua, index) ? "function"
                        : lua_toboolean(lua, index)  ? "true"
                                                     : "false");
}

/* Pushes the key at that place in the list on top of the stack, and then its value. */
static void push_pair(lua_State *lua, int table, lua_Integer place) {
    lua_rawgeti(lua, -1, place);
    lua_pushvalue(lua, table);
    saddle_unwrap(lua, -1);
    lua_pushvalue(lua, -2);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

static bool is_place(lua_State *lua, int key, lua_Integer place) {
    return lua_isinteger(lua, key) && lua_tointeger(lua, key) == place;
}

/* A table with __tostring names itself. */
static bool add_unless_table(lua_State *lua, int index, saddle_text *text) {
    if (!lua_istable(lua, index)) {
        add_scalar(lua, index, text);
        return true;
    }
    if (!luaL_callmeta(lua, index, "__tostring"))
        return false;
    add_scalar(lua, -1, text);
    lua_pop(lua, 1);
    return true;
}

typedef struct naming {
    saddle_text *text;
    bool spells;
} naming;

static void add_name(lua_State *lua, int index, const naming *name, int levels);

static void add_member(lua_State *lua, const naming *name, lua_Integer place, int levels) {
    /* {pass = true} is called pass. */
    if (lua_isboolean(lua, -1) && lua_toboolean(lua, -1) && !lua_isnumber(lua, -2))
        lua_copy(lua, -2, -1);
    else if (name->spells && !is_place(lua, -2, place)) {
        add_scalar(lua, -2, name->text);
        saddle_text_add(name->text, "=");
    }
    bool has_brackets = name->spells && lua_istable(lua, -1);
    saddle_text_add(name->text, "%s", has_brackets ? "[" : "");
    add_name(lua, -1, name, levels);
    saddle_text_add(name->text, "%s", has_brackets ? "]" : "");
}

/* Functions are left out, and so are tables below that many levels. */
static void add_name(lua_State *lua, int index, const naming *name, int levels) {
    if (add_unless_table(lua, index, name->text))
        return;
    int table = lua_absindex(lua, index);
    lua_Integer count = levels > 0 ? saddle_push_sorted_keys(lua, table) : 0;
    bool is_empty = true;
    for (lua_Integer place = 1; place <= count && name->text->length < name->text->size; place++) {
        push_pair(lua, table, place);
        if (!lua_isfunction(lua, -1) && (levels > 1 || !lua_istable(lua, -1))) {
            saddle_text_add(name->text, "%s", is_empty ? "" : "-");
            add_member(lua, name, place, levels - 1);
            is_empty = false;
        }
        lua_pop(lua, 2);
    }
    saddle_text_add(name->text, "%s", is_empty ? "none" : "");
    lua_pop(lua, levels > 0);
}

/* A move may hold a piece that leads to the whole board, so a long name loses its deeper parts. */
static void add_fitting_name(lua_State *lua, int index, const naming *name) {
    size_t start = name->text->length;
    for (int levels = DEEPEST_SHOWN; levels > 0; levels = levels > 3 ? 3 : levels - 1) {
        name->text->length = start;
        add_name(lua, index, name, levels);
        if (name->text->length < name->text->size)
            return;
    }
}

void saddle_script_name_value(lua_State *lua, int index, saddle_text *name) {
    add_fitting_name(lua, index, &(naming){name, false});
}

void saddle_script_spell_value(lua_State *lua, int index, saddle_text *name) {
    add_fitting_name(lua, index, &(naming){name, true});
}

static void set_shown(lua_State *lua, int shown, int table, bool is_shown) {
    lua_pushvalue(lua, table);
    lua_pushboolean(lua, is_shown);
    lua_rawset(lua, shown);
}

/* The outermost table has a line for each member. One that holds others is shown only once, and is
 * then in the set `shown`. */
static void show(lua_State *lua, int index, int shown, int depth, saddle_text *drawing) {
    int table = lua_absindex(lua, index);
    if (add_unless_table(lua, table, drawing))
        return;
    lua_pushvalue(lua, table);
    lua_rawget(lua, shown);
    bool is_left_out = lua_toboolean(lua, -1) || depth == DEEPEST_SHOWN;
    lua_pop(lua, 1);
    if (is_left_out) {
        add_scalar(lua, table, drawing);
        return;
    }
    lua_Integer count = saddle_push_sorted_keys(lua, table);
    saddle_text_add(drawing, "%s", depth ? "{" : "");
    for (lua_Integer place = 1; place <= count; place++, lua_pop(lua, 2)) {
        saddle_text_add(drawing, "%s", place == 1 ? "" : depth ? ", " : "\n  ");
        push_pair(lua, table, place);
        if (lua_istable(lua, -1) || lua_istable(lua, -2))
            set_shown(lua, shown, table, true);
        if (depth == 0 || !is_place(lua, -2, place)) {
            show(lua, -2, shown, depth + 1, drawing);
            saddle_text_add(drawing, " = ");
        }
        show(lua, -1, shown, depth + 1, drawing);
    }
    saddle_text_add(drawing, "%s", depth ? "}" : "");
    lua_pop(lua, 1);
}

void saddle_script_show_value(lua_State *lua, int index, saddle_text *drawing) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    saddle_text_add(drawing, "  ");
    show(lua, index, lua_gettop(lua), 0, drawing);
    saddle_text_add(drawing, "\n");
    lua_pop(lua, 1);
}
