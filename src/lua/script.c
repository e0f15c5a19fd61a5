#include "lua/script.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

const char *const saddle_hook_names[HOOK_COUNT] = {
    "start",      "turn",       "moves",       "outcomes",   "play",      "winner",    "margin",
    "payoffs",    "features",   "tactical",    "symmetries", "bounds",    "move_name", "draw",
    "actions",    "read_board", "write_board", "view",       "draw_view", "rank",      "candidates",
    "threatened", "gain",       "exchange",    "pass",       "ending"};

bool saddle_is_in_hook_table(const char *name) {
    for (int hook = FIRST_TABLE_HOOK; hook < HOOK_COUNT; hook++)
        if (strcmp(name, saddle_hook_names[hook]) == 0)
            return true;
    return strcmp(name, "selective") == 0 || strcmp(name, "futility_margin") == 0;
}

void saddle_script_raise(lua_State *lua, script_hook hook, const char *format, ...) {
    const script *loaded = interpreter_of(lua)->script;
    luaL_checkstack(lua, 4, NULL);
    if (hook == HOOK_COUNT)
        lua_pushfstring(lua, "%s: ", loaded->path);
    else if (loaded->lines[hook] > 0)
        lua_pushfstring(lua, "%s:%d: %s ", loaded->paths[hook], loaded->lines[hook],
                        saddle_hook_names[hook]);
    else
        lua_pushfstring(lua, "%s: %s ", loaded->path, saddle_hook_names[hook]);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    lua_concat(lua, 2);
    lua_error(lua);
    abort();
}

int saddle_script_push_field(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GAME);
    int type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    saddle_unwrap(lua, -1);
    return type;
}

int saddle_script_push_hook_member(lua_State *lua, const char *name) {
    int type = saddle_script_push_field(lua, HOOK_TABLE);
    if (type == LUA_TNIL)
        return type;
    if (type != LUA_TTABLE)
        script_error(lua, HOOK_TABLE " must be a table, not a %s", lua_typename(lua, type));
    type = lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

int saddle_script_count_field(lua_State *lua, const char *name, int least, int most,
                              int otherwise) {
    int is_whole = 0;
    bool absent = saddle_script_push_field(lua, name) == LUA_TNIL;
    lua_Integer number = lua_tointegerx(lua, -1, &is_whole);
    if (!absent && (!is_whole || number < least || number > most))
        script_error(lua, "%s must be a whole number from %d to %d", name, least, most);
    lua_pop(lua, 1);
    return absent ? otherwise : (int)number;
}

/* Replaces a table with __len by a plain list of what it serves. */
static void spell_out_list(lua_State *lua, int index) {
    int top = lua_gettop(lua);
    if (saddle_push_metatable(lua, index) && lua_getfield(lua, -1, "__len") != LUA_TNIL) {
        lua_Integer length = luaL_len(lua, index);
        lua_newtable(lua);
        for (lua_Integer i = 1; i <= length && lua_geti(lua, index, i) != LUA_TNIL; i++)
            lua_rawseti(lua, -2, i);
        lua_copy(lua, top + 3, index);
    }
    lua_settop(lua, top);
}

lua_Integer saddle_script_list_length(lua_State *lua, int index) {
    const raw_value *list = raw_at(lua, index);
    bool is_plain = list->tag == RAW_TABLE && !list->as.table->metatable;
    lua_Integer plain_length = is_plain ? raw_length_if_list(list->as.table) : -1;
    if (plain_length >= 0)
        return plain_length;
    if (!lua_istable(lua, index))
        hook_error(lua, "must return a list, not %s", luaL_typename(lua, index));
    index = lua_absindex(lua, index);
    spell_out_list(lua, index);
    saddle_unwrap(lua, index);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, index);
    lua_Integer count = 0;
    bool is_list = true;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        count += key > 0;
        /* table.pack adds n. */
        is_list &=
            key > 0 ? key <= length
                    : lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), "n") == 0;
    }
    if (!is_list || count != length)
        hook_error(lua, "must return a list, numbered from 1 with no gaps, as table.insert makes");
    return length;
}

size_t saddle_script_pack(lua_State *lua, packing_mode mode, unsigned char *bytes, size_t capacity,
                          const char *what) {
    const char *fault = NULL;
    size_t length = saddle_pack(lua, &interpreter_of(lua)->room, mode, bytes, capacity, &fault);
    note_answer(lua, bytes, length);
    if (length > 0)
        return length;
    if (fault)
        hook_error(lua, "gave %s that holds %s", what, fault);
    hook_error(lua, "gave %s that takes over %d bytes; state_bytes can allow up to 120000", what,
               (int)capacity);
}

void saddle_script_pack_to_string(lua_State *lua, packing_mode mode, const char *what) {
    unsigned char *bytes = interpreter_of(lua)->bytes;
    size_t length = saddle_script_pack(lua, mode, bytes, SADDLE_MAX_STATE_SIZE, what);
    lua_pushlstring(lua, (const char *)bytes, length);
}

int saddle_script_spread_payoffs(lua_State *lua, int first, bool may_be_one, bool may_be_infinite) {
    int players = interpreter_of(lua)->script->players;
    bool is_list = lua_gettop(lua) == first && lua_istable(lua, first);
    lua_Integer count = is_list ? luaL_len(lua, first) : lua_gettop(lua) - first + 1;
    if (count != players && (count != 1 || !may_be_one))
        hook_error(lua, "must give a number for each of the %d players, but gave %I", players,
                   count);
    luaL_checkstack(lua, players + 2, NULL);
    for (int i = 1; is_list && i <= count; i++)
        lua_geti(lua, first, i);
    if (is_list)
        lua_remove(lua, first);
    for (int i = 0; i < count; i++) {
        double payoff = lua_tonumber(lua, first + i);
        if (lua_type(lua, first + i) != LUA_TNUMBER || !(may_be_infinite || isfinite(payoff)))
            hook_error(lua, "must give %snumbers, but gave %s", may_be_infinite ? "" : "finite ",
                       saddle_push_text(lua, first + i));
        note_answer(lua, (double[]){i, payoff}, sizeof(double[2]));
    }
    return (int)count;
}

static void explain_absence(saddle_error *error) {
    static const char *const absent[] = {"os",       "io",      "dofile", "load",
                                         "loadfile", "package", "debug",  "coroutine"};
    for (size_t i = 0; error && i < SADDLE_LENGTH(absent); i++) {
        char sought[32];
        snprintf(sought, sizeof sought, "(global '%s')", absent[i]);
        if (strstr(error->message, sought))
            saddle_error_append(error, "; scripts have no access to files, processes or "
                                       "coroutines, and none to other code but by require");
    }
}

saddle_status saddle_script_report(const interpreter *running, int status, saddle_error *error) {
    const script *loaded = running->script;
    const char *message = running->box.error.message;
    if (status == LUA_ERRMEM && running->calling != HOOK_COUNT)
        return SADDLE_REFUSE(error, "%s:%d: in %s, %s", loaded->paths[running->calling],
                             loaded->lines[running->calling], saddle_hook_names[running->calling],
                             message);
    if (status == LUA_ERRMEM || !strchr(message, ':'))
        return SADDLE_REFUSE(error, "%s: %s", loaded->path, message);
    saddle_error_set(error, "%s", message);
    explain_absence(error);
    return SADDLE_BAD_INPUT;
}

saddle_move saddle_script_number_move(script *loaded, const unsigned char *bytes, size_t length) {
    mutex_lock(&loaded->dictionary_lock);
    saddle_move move = loaded->moves.bytes >> 20 < SANDBOX_MEMORY_MIB
                           ? saddle_dictionary_number(&loaded->moves, bytes, length)
                           : 0;
    mutex_unlock(&loaded->dictionary_lock);
    return move;
}

const unsigned char *saddle_script_move_bytes(script *loaded, saddle_move move) {
    mutex_lock(&loaded->dictionary_lock);
    const unsigned char *bytes = saddle_dictionary_bytes(&loaded->moves, move);
    mutex_unlock(&loaded->dictionary_lock);
    return bytes;
}
