#include "lua/tiers/obstacles.h"

#include "lua/modules.h"

static void name_site(const translation *translated, int site, saddle_error *words) {
    const script *loaded = translated->t.constants->script;
    if (site < 0) {
        script_hook hook = site == -1 ? HOOK_PLAY : (script_hook)(-1 - site);
        saddle_error_set(words, "%s:%d: ", loaded->paths[hook], loaded->lines[hook]);
        return;
    }
    /* A chunk's name is its path after an @. */
    size_t length = 0;
    const char *chunk = (const char *)saddle_machine_text(
        translated->t.m, translated->t.sites.items[site].chunk, &length);
    saddle_error_set(words, "%.*s:%d: ", (int)length - 1, chunk + 1,
                     translated->t.sites.items[site].line);
}

void saddle_describe_bailout(const translation *translated, const machine *bailed,
                             saddle_error *words) {
    const snapshot *fixed = translated->t.constants;
    const char *reason = bailed->reason;
    name_site(translated, bailed->core.site, words);
    for (size_t i = 0; !reason && i < translated->emitted.obstacles.count; i++) {
        const obstacle *met = translated->emitted.obstacles.items + i;
        if (met->site != bailed->core.site)
            continue;
        reason = met->reason;
        if (met->function && function_of(fixed, met->function)->name) {
            saddle_error_append(words, "it calls %s, which only the interpreter has",
                                function_of(fixed, met->function)->name);
            return;
        }
    }
    saddle_error_append(words, "%s",
                        reason ? reason
                               : "a value there is not of the kind that compiled code expects");
}

typedef struct change_search {
    const translation *translated;
    saddle_error *words;
    bool is_found;
} change_search;

static bool has_changed_globals(lua_State *lua, const translation *translated, uint32_t number) {
    const machine *heap = &translated->t.constants->heap;
    saddle_push_constant(lua, number);
    lua_getmetatable(lua, -1);
    lua_rawgeti(lua, -1, PROXY_LOADED);
    lua_pushvalue(lua, -3);
    saddle_unwrap(lua, -1);
    int now = lua_gettop(lua);
    for (int one = now - 1; one <= now; one++, lua_settop(lua, now)) {
        for (lua_pushnil(lua); lua_next(lua, one); lua_pop(lua, 2)) {
            lua_pushvalue(lua, -2);
            lua_rawget(lua, 2 * now - 1 - one);
            if (values_are_identical(lua, -1, -2))
                continue;
            rt_word name = lua_type(lua, -3) == LUA_TSTRING
                               ? saddle_machine_find_string(heap, lua_tostring(lua, -3))
                               : RT_NIL;
            if (translated->shows_globals ||
                (name && facts_of(&translated->whole, name)->is_folded))
                return true;
        }
    }
    return false;
}

static bool has_changed_upvalue(lua_State *lua, size_t place) {
    const watched_upvalue *upvalue = sandbox_of(lua)->constants.upvalues.items + place;
    saddle_push_constant(lua, upvalue->function);
    lua_getupvalue(lua, -1, upvalue->index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_LOADED_UPVALUES);
    lua_rawgeti(lua, -1, (lua_Integer)place + 1);
    return !values_are_identical(lua, -1, -3);
}

static int seek_changes(lua_State *lua) {
    change_search *search = lua_touserdata(lua, 1);
    const translation *translated = search->translated;
    const snapshot *taken = translated->t.constants;
    const constants *sealed = &sandbox_of(lua)->constants;
    const script *loaded = taken->script;
    for (size_t i = 0; i < sealed->kept.count && !search->is_found; i++, lua_settop(lua, 1)) {
        uint32_t number = sealed->kept.items[i];
        bool is_global = taken->constants[number] == taken->globals;
        search->is_found = !is_global || has_changed_globals(lua, translated, number);
        const constant *table = sealed->all.items + number;
        if (search->is_found)
            saddle_error_set(search->words, "%s:%d: it changes a %s outside the state",
                             table->path ? table->path : loaded->path, table->line,
                             is_global ? "global" : "table");
    }
    for (size_t i = 0; i < taken->upvalue_count && !search->is_found; i++, lua_settop(lua, 1)) {
        search->is_found = translated->whole.folded_upvalues[i] && has_changed_upvalue(lua, i);
        if (!search->is_found)
            continue;
        lua_Debug function;
        const char *name = lua_getupvalue(lua, 2, sealed->upvalues.items[i].index);
        lua_pushvalue(lua, 2);
        lua_getinfo(lua, ">S", &function);
        saddle_error_set(search->words, "%s:%d: the local '%s', outside the state, changes",
                         saddle_script_path_of(loaded, function.source), function.linedefined,
                         name);
    }
    return 0;
}

bool saddle_has_changed_constants(const translation *translated, saddle_error *words) {
    change_search search = {translated, words, false};
    return saddle_script_run(translated->t.constants->script, seek_changes, &search, UNCHECKED,
                             NULL, words) != SADDLE_OK ||
           search.is_found;
}
