#include "lua/modules.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_MIB = 64, MOST_FILES_SOUGHT = 1024, LONGEST_NAME = 200 };

saddle_status saddle_script_make_room(const script *loaded, script_text *text, size_t length,
                                      const char *path, saddle_error *error) {
    size_t total = loaded->source.count;
    for (size_t i = 0; i < loaded->modules.count; i++)
        total += loaded->modules.items[i]->text.count;
    if ((total + length - 1) >> 20 >= LONGEST_MIB)
        return SADDLE_REFUSE(error, "%s is past the limit of %d MiB%s", path, LONGEST_MIB,
                             loaded->modules.count ? " for a script with its modules" : "");
    return array_reserve(*text, length) ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
}

void saddle_script_release_sources(script *loaded) {
    for (size_t i = 0; i < loaded->modules.count; i++) {
        free(loaded->modules.items[i]->text.items);
        free(loaded->modules.items[i]);
    }
    free((void *)loaded->modules.items);
    free(loaded->source.items);
    free(loaded->folder);
}

const char *saddle_script_path_of(const script *loaded, const char *source) {
    for (size_t i = 0; i < loaded->modules.count; i++)
        if (strcmp(loaded->modules.items[i]->path, source + 1) == 0)
            return loaded->modules.items[i]->path;
    return loaded->path;
}

/* Editors add a byte-order mark, and some people a line for the shell. */
static void push_chunk(lua_State *lua, const script_text *text, const char *path) {
    size_t start = text->count >= 3 && memcmp(text->items, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (start < text->count && text->items[start] == '#')
        while (start < text->count && text->items[start] != '\n')
            start++;
    if (luaL_loadbufferx(lua, text->items + start, text->count - start,
                         lua_pushfstring(lua, "@%s", path), "t") != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
}

/* What was found for a file, or not found, is kept, so that every interpreter fares alike. */
static const script_module *find_file(lua_State *lua, const char *file) {
    script *loaded = interpreter_of(lua)->script;
    for (size_t i = 0; i < loaded->modules.count; i++)
        if (strcmp(loaded->modules.items[i]->file, file) == 0)
            return loaded->modules.items[i];
    if (!interpreter_of(lua)->is_first || loaded->modules.count == MOST_FILES_SOUGHT)
        luaL_error(lua, "a script may look for %d files at most, and for the same ones each time",
                   MOST_FILES_SOUGHT);
    size_t path_size = strlen(loaded->folder) + strlen(file) + 1;
    script_module *module = calloc(1, sizeof *module + path_size + strlen(file) + 1);
    if (!module || !array_push(loaded->modules, module)) {
        free(module);
        script_error(lua, "out of memory");
    }
    snprintf(module->path, path_size, "%s%s", loaded->folder, file);
    saddle_script_sanitise(module->path);
    module->file = memcpy(module->path + path_size, file, strlen(file) + 1);
    if (loaded->read_module(loaded, module) != SADDLE_OK) {
        free(module->text.items);
        module->text = (script_text){0};
    }
    return module;
}

/* With every dot a slash, and no part empty, a name cannot lead out of the folder. */
static const script_module *find_module(lua_State *lua, const char *name, size_t length) {
    if (!interpreter_of(lua)->script->folder)
        luaL_error(lua, "require needs the script's folder, so the script must be given as a file, "
                        "and not through standard input or a pipe");
    const char *stem = luaL_gsub(lua, name, ".", "/");
    if (length == 0 || length > LONGEST_NAME || strlen(name) != length || *stem == '/' ||
        stem[length - 1] == '/' || strstr(stem, "//"))
        luaL_error(lua, "require takes a name such as \"board\" or \"lib.board\", for a file in or "
                        "below the script's own folder");
    const script_module *plain = find_file(lua, lua_pushfstring(lua, "%s.lua", stem));
    const script_module *found =
        plain->exists ? plain : find_file(lua, lua_pushfstring(lua, "%s/init.lua", stem));
    if (!found->exists)
        luaL_error(lua, "module '%s' not found: there is no %s; %s", name, plain->path,
                   strstr(plain->file, "/lua.lua") ? "leave .lua out of the name"
                                                   : "require looks only in the script's folder");
    if (*found->fault.message)
        luaL_error(lua, "%s", found->fault.message);
    return found;
}

static int require(lua_State *lua);

/* Each module that is loading has its call of `require` on the stack, with its name. */
static bool is_loading(lua_State *lua) {
    int top = lua_gettop(lua);
    bool found = false;
    lua_Debug frame;
    for (int level = 1; !found && lua_getstack(lua, level, &frame); level++, lua_settop(lua, top))
        found = lua_getinfo(lua, "f", &frame) && lua_tocfunction(lua, -1) == require &&
                lua_getlocal(lua, &frame, 1) && lua_rawequal(lua, 1, -1);
    return found;
}

/* Pushes what the name stands for already: a module's value, a standard library, or nil. */
static int push_loaded(lua_State *lua, const char *name) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_MODULES) == LUA_TTABLE &&
        lua_getfield(lua, -1, name) != LUA_TNIL)
        return lua_type(lua, -1);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    return lua_getfield(lua, -1, name);
}

/* The table is made late, since it would renumber those of a script that requires nothing. */
static void keep_loaded(lua_State *lua, const char *name) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_MODULES) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_MODULES);
    }
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static int require(lua_State *lua) {
    size_t length = 0;
    const char *name = luaL_checklstring(lua, 1, &length);
    if (strlen(name) == length && push_loaded(lua, name) != LUA_TNIL)
        return 1;
    if (sandbox_of(lua)->constants.all.count > 0)
        return luaL_error(lua,
                          "module '%s' was not loaded with the script; require it at the top "
                          "of the file too",
                          name);
    if (is_loading(lua))
        return luaL_error(lua,
                          "module '%s' is still loading, so modules require each other in a "
                          "circle; move this require into the function that needs it",
                          name);
    const script_module *module = find_module(lua, name, length);
    /* The path that it sees does not depend on where the folder is. */
    lua_pushfstring(lua, "./%s", module->file);
    push_chunk(lua, &module->text, module->path);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, -3);
    lua_call(lua, 2, 1);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
    keep_loaded(lua, name);
    lua_insert(lua, -2);
    return 2;
}

void saddle_script_push_main(lua_State *lua) {
    const script *loaded = interpreter_of(lua)->script;
    lua_register(lua, "require", require);
    push_chunk(lua, &loaded->source, loaded->path);
}

/* The length of a word, of a comment to the end of its line, or else 1. */
static size_t token_length(const char *at, size_t left) {
    bool is_comment = left > 1 && at[0] == '-' && at[1] == '-';
    size_t length = 0;
    while (length < left && (is_comment ? at[length] != '\n'
                                        : isalnum((unsigned char)at[length]) || at[length] == '_'))
        length++;
    return length ? length : 1;
}

static size_t count_word(const script_text *text, const char *word) {
    size_t count = 0;
    for (size_t at = 0, length = 0; at < text->count; at += length) {
        length = token_length(text->items + at, text->count - at);
        count += length == strlen(word) && memcmp(text->items + at, word, length) == 0;
    }
    return count;
}

bool saddle_script_mentions_once(const script *loaded, const char *name) {
    size_t count = count_word(&loaded->source, name);
    for (size_t i = 0; i < loaded->modules.count; i++)
        count += count_word(&loaded->modules.items[i]->text, name);
    return count == 1;
}
