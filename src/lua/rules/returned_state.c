/* What `play` returns is the new state. But if it has changed the old state too, it may instead be
 * returning something else, such as what it captured. */
#include "lua/rules/scripted_game.h"

enum { STATE = 2, RETURNED, BEFORE };

static bool has_key(lua_State *lua, int table, int key) {
    lua_pushvalue(lua, key);
    bool has = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

/* Pushes the contents of the state and of what was returned. */
static void push_contents(lua_State *lua) {
    for (int index = STATE; index <= RETURNED; index++) {
        lua_pushvalue(lua, index);
        saddle_unwrap(lua, -1);
    }
}

/* Counts the state's keys that the returned table has, and those that it lacks. */
static void compare_keys(lua_State *lua, size_t *shared, size_t *lacking) {
    push_contents(lua);
    int returned = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, returned - 1); lua_pop(lua, 1))
        ++*(has_key(lua, returned, returned + 1) ? shared : lacking);
    lua_pop(lua, 2);
}

static bool have_same_contents(lua_State *lua, int a, int b) {
    interpreter *running = interpreter_of(lua);
    int sides[] = {a, b};
    for (int i = 0; i < 2; i++) {
        const char *fault = NULL;
        lua_pushvalue(lua, sides[i]);
        size_t length = saddle_pack(lua, &running->room, PACK_CONTENTS, running->bytes,
                                    sizeof running->bytes, &fault);
        lua_pushlstring(lua, (const char *)running->bytes, length);
    }
    return lua_rawlen(lua, -1) > 0 && lua_rawequal(lua, -1, -2);
}

/* Whether each member of the state that the returned table lacks is one that `play` has left as
 * it was, such as a mark that lasts for one move. */
static bool loses_nothing(lua_State *lua, const script_call *call) {
    if (is_constant(lua, STATE) || *call->state->bytes == TAG_CHANGED)
        return false;
    saddle_unpack(lua, call->state->bytes);
    push_contents(lua);
    int returned = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, returned - 1); lua_settop(lua, returned + 1)) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, BEFORE);
        if (!has_key(lua, returned, returned + 1) &&
            !have_same_contents(lua, returned + 2, returned + 3))
            return false;
    }
    return true;
}

static bool is_new_state(lua_State *lua, const script_call *call) {
    size_t shared = 0;
    size_t lacking = 0;
    bool is_fresh = !is_constant(lua, RETURNED) && !is_piece(lua, RETURNED);
    compare_keys(lua, &shared, &lacking);
    return (is_fresh && lacking == 0) ||
           saddle_script_is_unchanged(lua, call->state->bytes, call->state->length) ||
           (is_fresh && shared >= lacking && loses_nothing(lua, call));
}

void saddle_script_take_returned_state(lua_State *lua, const script_call *call) {
    bool is_table = lua_istable(lua, STATE);
    if (lua_isnil(lua, RETURNED) ? !is_table : lua_type(lua, RETURNED) != lua_type(lua, STATE))
        saddle_script_object(lua, "must %sreturn the new state, but returned %s",
                             is_table ? "change its table and return nothing, or " : "",
                             lua_istable(lua, RETURNED) ? "a table"
                                                        : saddle_push_text(lua, RETURNED));
    if (lua_isnil(lua, RETURNED) || lua_rawequal(lua, STATE, RETURNED))
        return;
    if (is_table && !is_new_state(lua, call))
        saddle_script_object(lua, "changed the state, and returned a table that is unlike it; "
                                  "return nothing to keep the changes, or return the new state "
                                  "and leave the old one as it was");
    lua_copy(lua, RETURNED, STATE);
}
