/* Noticing what was likely meant for saddle_hooks, and stands elsewhere. A helper of the same name
 * is told from it by being used. */
#include "lua/modules.h"
#include "lua/rules/scripted_game.h"

/* Replaces the value on top of the stack by its member, without running any of the script. */
static int take_member(lua_State *lua, const char *name) {
    saddle_unwrap(lua, -1);
    if (!lua_istable(lua, -1))
        return LUA_TNIL;
    lua_pushstring(lua, name);
    return lua_rawget(lua, -2);
}

static bool is_misplaced(lua_State *lua, const char *name, int type) {
    static const char *const tables[] = {NULL, "search", "hooks", "search_hooks", "saddle"};
    int top = lua_gettop(lua);
    bool found = false;
    for (size_t i = 0; i < SADDLE_LENGTH(tables); i++, lua_settop(lua, top)) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GAME);
        if (tables[i])
            take_member(lua, tables[i]);
        found |= take_member(lua, name) == type;
    }
    found = found && saddle_script_push_hook_member(lua, name) == LUA_TNIL;
    lua_settop(lua, top);
    return found && saddle_script_mentions_once(interpreter_of(lua)->script, name);
}

void saddle_script_seek_misplaced_hooks(lua_State *lua, scripted_game *game) {
    const char *name = is_misplaced(lua, "selective", LUA_TBOOLEAN)        ? "selective"
                       : is_misplaced(lua, "futility_margin", LUA_TNUMBER) ? "futility_margin"
                                                                           : NULL;
    for (int hook = FIRST_TABLE_HOOK; hook < HOOK_COUNT && !name; hook++)
        if (is_misplaced(lua, saddle_hook_names[hook], LUA_TFUNCTION))
            name = saddle_hook_names[hook];
    if (!name)
        return;
    snprintf(game->warning, sizeof game->warning,
             "%s is never used; if it is meant for saddle, move it into the table " HOOK_TABLE,
             name);
    game->base.warning = game->warning;
}
