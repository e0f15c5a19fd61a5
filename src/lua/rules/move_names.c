#include "lua/rules/move_names.h"

#include "lua/state/showing.h"
#include <string.h>

/* On the stack while a position's moves are named. */
enum {
    VALUES = STATE + 1, /* the list that the script gave */
    MOVES,              /* its different moves as numbers, in order */
    BY_MOVE,            /* their values */
    NAMES,              /* by move */
    SPELLINGS,          /* by name: its first move spelled out, or true if spellings differ */
    TAKEN,              /* by name: the last number added to it */
};

typedef void namer(lua_State *lua, int index, saddle_text *name);

/* Replaces the value on top of the stack by its name, cut short if need be. */
static bool put_in_words(lua_State *lua, namer *write) {
    char buffer[SADDLE_MOVE_NAME_SIZE] = "";
    saddle_text name = {.buffer = buffer, .size = sizeof buffer};
    write(lua, -1, &name);
    lua_pop(lua, 1);
    lua_pushstring(lua, saddle_script_sanitise(buffer));
    return name.length < name.size;
}

static void name_by_script(lua_State *lua, const script_call *call) {
    saddle_script_call_hook(lua, call, HOOK_MOVE_NAME, 1, 1);
    if (!lua_isstring(lua, -1))
        hook_error(lua, "must give a string, not %s", luaL_typename(lua, -1));
    if (!put_in_words(lua, saddle_script_name_value))
        hook_error(lua, "gave '%s...', a name of over %d bytes", lua_tostring(lua, -1),
                   SADDLE_MOVE_NAME_SIZE - 1);
}

/* Returns how many different moves there are. */
static lua_Integer list_moves(lua_State *lua, const script_call *call) {
    if (call->state->turn == SADDLE_GAME_OVER &&
        (!call->game->rules.claimable_draws || call->state->payoffs[0] != 0))
        lua_newtable(lua);
    else
        saddle_script_call_hook(
            lua, call, call->state->turn == SADDLE_CHANCE ? HOOK_OUTCOMES : HOOK_MOVES, 0, 1);
    lua_Integer listed = saddle_script_list_length(lua, VALUES);
    while (lua_gettop(lua) < TAKEN)
        lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_Integer index = 1; index <= listed; index++, lua_settop(lua, TAKEN)) {
        lua_rawgeti(lua, VALUES, index);
        saddle_move move = saddle_script_take_move(lua);
        if (lua_rawgeti(lua, BY_MOVE, move) != LUA_TNIL)
            continue;
        lua_pushinteger(lua, move);
        lua_rawseti(lua, MOVES, ++count);
        lua_rawgeti(lua, VALUES, index);
        lua_rawseti(lua, BY_MOVE, move);
    }
    return count;
}

static lua_Integer move_at(lua_State *lua, lua_Integer place) {
    lua_settop(lua, TAKEN);
    lua_rawgeti(lua, MOVES, place);
    lua_Integer move = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return move;
}

static void give_first_name(lua_State *lua, const script_call *call, lua_Integer move) {
    lua_rawgeti(lua, BY_MOVE, move);
    if (call->game->script->has[HOOK_MOVE_NAME])
        name_by_script(lua, call);
    else
        put_in_words(lua, saddle_script_name_value);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, NAMES, move);
    lua_rawgeti(lua, BY_MOVE, move);
    put_in_words(lua, saddle_script_spell_value);
    lua_pushvalue(lua, -2);
    if (lua_rawget(lua, SPELLINGS) != LUA_TNIL && !lua_rawequal(lua, -1, -2)) {
        lua_pushboolean(lua, true);
        lua_replace(lua, -3);
    }
    lua_pop(lua, 1);
    lua_rawset(lua, SPELLINGS);
}

/* Replaces the name on top of the stack by one that is not taken, and takes that. */
static void take_name(lua_State *lua) {
    int name = lua_gettop(lua);
    lua_pushvalue(lua, name);
    lua_rawget(lua, TAKEN);
    lua_Integer number = lua_tointeger(lua, -1);
    for (bool is_taken = number > 0; is_taken; lua_pop(lua, 1)) {
        const char *stem = lua_tostring(lua, name);
        int length = (int)strnlen(stem, SADDLE_MOVE_NAME_SIZE - sizeof "@65536");
        while ((stem[length] & 0xc0) == 0x80)
            length--;
        lua_settop(lua, name);
        lua_pushlstring(lua, stem, (size_t)length);
        lua_pushfstring(lua, "@%I", ++number);
        lua_concat(lua, 2);
        lua_pushvalue(lua, -1);
        is_taken = lua_rawget(lua, TAKEN) != LUA_TNIL;
    }
    lua_pushvalue(lua, name);
    lua_pushinteger(lua, number ? number : 1);
    lua_rawset(lua, TAKEN);
    if (number > 0) {
        lua_copy(lua, -1, name);
        lua_pushinteger(lua, 1);
        lua_rawset(lua, TAKEN);
    }
    lua_settop(lua, name);
}

/* Moves that differ but share a name are spelled out, and those that still do are numbered. Under
 * saddle_check, the first kind of clash is the script's fault if it names its moves. */
static void give_last_name(lua_State *lua, const script_call *call, lua_Integer move) {
    lua_rawgeti(lua, NAMES, move);
    lua_pushvalue(lua, -1);
    bool clashes = lua_rawget(lua, SPELLINGS) == LUA_TBOOLEAN;
    lua_pop(lua, 1);
    if (clashes && !call->game->script->has[HOOK_MOVE_NAME]) {
        lua_rawgeti(lua, BY_MOVE, move);
        if (!put_in_words(lua, saddle_script_spell_value))
            lua_pop(lua, 1);
    } else if (clashes && call->game->base.breakage->checking) {
        return;
    }
    take_name(lua);
    lua_rawseti(lua, NAMES, move);
}

/* A position's names are kept in the registry, since each depends on all the others. */
static void push_names(lua_State *lua, const script_call *call) {
    int occasion = 2 * call->state->turn + call->game->base.breakage->checking;
    if (saddle_script_is_cached(lua, SLOT_NAMES_OF, call->state) &&
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_NAMES) == LUA_TTABLE &&
        lua_getfield(lua, -1, "occasion") != LUA_TNIL && lua_tointeger(lua, -1) == occasion) {
        lua_pop(lua, 1);
        return;
    }
    lua_settop(lua, 1);
    saddle_unpack(lua, call->state->bytes);
    lua_Integer count = list_moves(lua, call);
    for (lua_Integer place = 1; place <= count; place++)
        give_first_name(lua, call, move_at(lua, place));
    for (lua_Integer place = 1; place <= count; place++)
        give_last_name(lua, call, move_at(lua, place));
    lua_settop(lua, NAMES);
    lua_pushinteger(lua, occasion);
    lua_setfield(lua, NAMES, "occasion");
    lua_pushlstring(lua, (const char *)call->state->bytes, call->state->length);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_NAMES_OF);
    lua_pushvalue(lua, NAMES);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_NAMES);
}

int saddle_script_plain_name_job(lua_State *lua) {
    lua_settop(lua, 1);
    const script_call *call = begin_call(lua);
    saddle_script_push_move(lua, call->move);
    put_in_words(lua, saddle_script_name_value);
    saddle_text_add(call->result, "%s", lua_tostring(lua, -1));
    return 0;
}

int saddle_script_name_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    push_names(lua, call);
    if (lua_rawgeti(lua, -1, call->move) == LUA_TNIL)
        return saddle_script_plain_name_job(lua);
    saddle_text_add(call->result, "%s", lua_tostring(lua, -1));
    return 0;
}
