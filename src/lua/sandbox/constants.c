#include "lua/sandbox/constants.h"

#include <string.h>

static constants *constants_of(lua_State *lua) {
    return &sandbox_of(lua)->constants;
}

void saddle_push_constant(lua_State *lua, uint32_t number) {
    raw_push(lua, raw_item(lua, constants_of(lua)->list, (lua_Integer)number + 1));
}

static bool is_proxy(lua_State *lua, int index) {
    return lua_istable(lua, index) && header_of(lua, index)->mark & MARK_CONSTANT;
}

/* Pushes a proxy's metatable, and returns where. */
static int push_proxy_metatable(lua_State *lua, uint32_t number) {
    raw_value proxy = raw_item(lua, constants_of(lua)->list, (lua_Integer)number + 1);
    raw_push(lua, raw_table_value(proxy.as.table->metatable));
    return raw_top(lua);
}

void saddle_unwrap(lua_State *lua, int index) {
    if (!is_proxy(lua, index))
        return;
    raw_value *proxy = raw_at(lua, index);
    proxy->as.table = contents_of(sandbox_of(lua), proxy->as.table);
}

bool saddle_push_metatable(lua_State *lua, int index) {
    if (!is_proxy(lua, index))
        return push_real_metatable(lua, index);
    lua_getmetatable(lua, index);
    bool has_one = lua_rawgeti(lua, -1, PROXY_OWN_METATABLE) != LUA_TNIL;
    lua_remove(lua, -2);
    lua_pop(lua, !has_one);
    return has_one;
}

bool saddle_is_metamethod(lua_State *lua, int key) {
    static const char *const events[] = {
        "index", "newindex", "len", "eq",   "lt",    "le",   "call",  "concat",    "unm",     "add",
        "sub",   "mul",      "div", "mod",  "pow",   "idiv", "band",  "bor",       "shl",     "shr",
        "bxor",  "bnot",     "gc",  "mode", "close", "name", "pairs", "metatable", "tostring"};
    const char *name = lua_type(lua, key) == LUA_TSTRING ? lua_tostring(lua, key) : "";
    for (size_t i = 0; name[0] == '_' && name[1] == '_' && i < SADDLE_LENGTH(events); i++)
        if (strcmp(name + 2, events[i]) == 0)
            return true;
    return false;
}

static void touch(constants *sealed, uint32_t number) {
    if (!sealed->all.items[number].touched)
        sealed->touched.items[sealed->touched.count++] = number;
    sealed->all.items[number].touched = true;
}

/* Gives a proxy the metamethods of its contents, and no others. */
static void mirror_metamethods(lua_State *lua, uint32_t number) {
    arena *memory = &sandbox_of(lua)->arena;
    size_t limit = memory->limit;
    memory->limit = SIZE_MAX;
    saddle_push_constant(lua, number);
    int proxy = lua_gettop(lua);
    lua_pushvalue(lua, proxy);
    saddle_unwrap(lua, -1);
    for (int keys = proxy; keys <= proxy + 1; keys++) {
        for (lua_pushnil(lua); lua_next(lua, keys); lua_pop(lua, 1)) {
            if (!saddle_is_metamethod(lua, -2))
                continue;
            lua_pushvalue(lua, -2);
            lua_pushvalue(lua, -1);
            lua_rawget(lua, proxy + 1);
            lua_rawset(lua, proxy);
        }
    }
    lua_pop(lua, 2);
    memory->limit = memory->used > limit ? memory->used : limit;
}

/* Pops a table, which becomes the contents. */
static void install(lua_State *lua, int metatable) {
    lua_rawgeti(lua, metatable, PROXY_FALLBACK);
    lua_setmetatable(lua, -2);
    lua_setfield(lua, metatable, "__index");
}

static bool may_lead_anywhere(const raw_value *value) {
    return value->tag & RAW_COLLECTED && raw_type(value) != LUA_TSTRING;
}

int saddle_constant_assign_raw(lua_State *lua) {
    enum { TABLE = 1, KEY, VALUE, METATABLE, CONTENTS, LOADED, OLD_VALUE };
    sandbox *box = sandbox_of(lua);
    uint32_t number = constant_number(lua, TABLE);
    lua_settop(lua, VALUE);
    raw_table *proxy = raw_at(lua, TABLE)->as.table;
    raw_push_two(lua, raw_table_value(proxy->metatable), raw_table_value(contents_of(box, proxy)));
    raw_push(lua, raw_item(lua, proxy->metatable, PROXY_LOADED));
    if (lua_rawequal(lua, CONTENTS, LOADED)) {
        lua_pushvalue(lua, KEY);
        lua_rawget(lua, CONTENTS);
        if (values_are_identical(lua, VALUE, OLD_VALUE))
            return 0;
        box->work += saddle_push_copy(lua, LOADED);
        lua_copy(lua, -1, CONTENTS);
        install(lua, METATABLE);
        if (!box->constants.all.items[number].kept)
            box->constants.all.items[number].line =
                saddle_sandbox_line(lua, &box->constants.all.items[number].path);
    }
    touch(&box->constants, number);
    box->constants.have_new_objects |=
        may_lead_anywhere(raw_at(lua, KEY)) || may_lead_anywhere(raw_at(lua, VALUE));
    lua_pushvalue(lua, KEY);
    lua_pushvalue(lua, VALUE);
    lua_rawset(lua, CONTENTS);
    if (!saddle_is_metamethod(lua, KEY))
        return 0;
    constant *table = box->constants.all.items + number;
    if (table->is_class && !strstr(lua_tostring(lua, KEY), "index"))
        return luaL_error(lua,
                          "%s must be set as the script loads, since this table had objects then",
                          lua_tostring(lua, KEY));
    table->has_new_metamethods = true;
    mirror_metamethods(lua, number);
    return 0;
}

int saddle_constant_assign(lua_State *lua) {
    enum { TABLE = 1, KEY, VALUE, OWN_METATABLE, HANDLER, CONTENTS };
    if (!saddle_push_metatable(lua, TABLE))
        return saddle_constant_assign_raw(lua);
    lua_pushliteral(lua, "__newindex");
    int handler = lua_rawget(lua, OWN_METATABLE);
    lua_pushvalue(lua, TABLE);
    saddle_unwrap(lua, CONTENTS);
    lua_pushvalue(lua, KEY);
    if (handler == LUA_TNIL || lua_rawget(lua, CONTENTS) != LUA_TNIL)
        return saddle_constant_assign_raw(lua);
    lua_settop(lua, HANDLER);
    for (int argument = TABLE; argument <= VALUE; argument++)
        lua_pushvalue(lua, argument);
    if (handler == LUA_TFUNCTION)
        lua_call(lua, 3, 0);
    else
        lua_settable(lua, HANDLER);
    return 0;
}

void saddle_constant_mention(constants *sealed, uint32_t number) {
    if (!sealed->all.items[number].mentioned)
        sealed->mentioned.items[sealed->mentioned.count++] = number;
    sealed->all.items[number].mentioned = true;
}

void saddle_constants_forget_mentions(constants *sealed) {
    while (sealed->mentioned.count > 0)
        sealed->all.items[sealed->mentioned.items[--sealed->mentioned.count]].mentioned = false;
}

/* A table that has once been changed outside the state stays outside: its contents would differ
 * with the order of the calls. */
static bool is_unclaimed(const constants *sealed, uint32_t number, bool for_move) {
    const constant *table = sealed->all.items + number;
    return table->touched && !table->held && !table->kept &&
           !(for_move && table->move == sealed->move);
}

static void give(constants *sealed, uint32_t number, bool to_move) {
    if (to_move)
        sealed->all.items[number].move = sealed->move;
    else
        sealed->all.items[number].held = true;
}

static void mention_members(lua_State *lua, uint32_t number) {
    int metatable = push_proxy_metatable(lua, number);
    lua_rawgeti(lua, metatable, PROXY_LOADED);
    for (lua_pushnil(lua); lua_next(lua, metatable + 1); lua_pop(lua, 1))
        for (int half = -2; half < 0; half++)
            if (is_proxy(lua, half))
                saddle_constant_mention(constants_of(lua), constant_number(lua, half));
    lua_settop(lua, metatable - 1);
}

size_t saddle_constants_mention_all(lua_State *lua) {
    const constants *sealed = constants_of(lua);
    for (size_t i = 0; i < sealed->mentioned.count; i++)
        mention_members(lua, sealed->mentioned.items[i]);
    return sealed->mentioned.count;
}

bool saddle_constants_claim(lua_State *lua, bool for_move) {
    constants *sealed = constants_of(lua);
    size_t unclaimed = 0;
    for (size_t i = 0; i < sealed->touched.count; i++)
        unclaimed += is_unclaimed(sealed, sealed->touched.items[i], for_move);
    size_t claimed = 0;
    for (size_t i = 0; claimed < unclaimed && i < sealed->mentioned.count; i++) {
        if (is_unclaimed(sealed, sealed->mentioned.items[i], for_move)) {
            give(sealed, sealed->mentioned.items[i], for_move);
            claimed++;
        }
        mention_members(lua, sealed->mentioned.items[i]);
    }
    return claimed > 0;
}

bool saddle_push_changed_contents(lua_State *lua, uint32_t number) {
    int metatable = push_proxy_metatable(lua, number);
    int contents = metatable + 1;
    int loaded = metatable + 2;
    lua_getfield(lua, metatable, "__index");
    lua_rawgeti(lua, metatable, PROXY_LOADED);
    bool differs = false;
    for (int one = contents; one <= loaded; one++, lua_settop(lua, loaded)) {
        for (lua_pushnil(lua); !differs && lua_next(lua, one); lua_pop(lua, 2)) {
            lua_pushvalue(lua, -2);
            lua_rawget(lua, contents + loaded - one);
            differs = !values_are_identical(lua, -1, -2);
        }
    }
    lua_copy(lua, contents, metatable);
    lua_settop(lua, metatable - !differs);
    return differs;
}

void saddle_constant_fill(lua_State *lua, uint32_t number, bool for_move) {
    luaL_checkstack(lua, 10, NULL);
    int metatable = push_proxy_metatable(lua, number) - 1;
    lua_insert(lua, metatable);
    install(lua, metatable);
    lua_pop(lua, 1);
    constants_of(lua)->all.items[number].has_new_metamethods = true;
    mirror_metamethods(lua, number);
    touch(constants_of(lua), number);
    give(constants_of(lua), number, for_move);
}

/* Gives a constant the contents that it has between jobs. */
static void restore(lua_State *lua, uint32_t number) {
    const constants *sealed = constants_of(lua);
    int metatable = push_proxy_metatable(lua, number);
    lua_rawgeti(lua, metatable,
                sealed->all.items[number].kept && !sealed->as_loaded ? PROXY_KEPT : PROXY_LOADED);
    lua_setfield(lua, metatable, "__index");
    lua_pop(lua, 1);
    if (sealed->all.items[number].has_new_metamethods)
        mirror_metamethods(lua, number);
}

static void keep_if_changed(lua_State *lua, uint32_t number) {
    constants *sealed = constants_of(lua);
    if (!saddle_push_changed_contents(lua, number)) {
        restore(lua, number);
        return;
    }
    int metatable = push_proxy_metatable(lua, number) - 1;
    lua_insert(lua, metatable);
    lua_rawseti(lua, metatable, PROXY_KEPT);
    lua_pop(lua, 1);
    sealed->all.items[number].kept = true;
    sealed->kept.items[sealed->kept.count++] = number;
    sealed->changed_outside = true;
}

/* Moves `*place` on to the next changed upvalue. False if there is none. */
static bool find_changed_upvalue(const constants *sealed, size_t *place) {
    const watched_upvalue *upvalues = sealed->upvalues.items;
    while (*place < sealed->upvalues.count &&
           raw_is_same(upvalues[*place].value, &upvalues[*place].loaded))
        ++*place;
    return *place < sealed->upvalues.count;
}

/* The name of the first changed upvalue from `*place` on, which it moves past. NULL for none. */
static const char *next_changed_upvalue(lua_State *lua, size_t *place) {
    if (!find_changed_upvalue(constants_of(lua), place))
        return NULL;
    const watched_upvalue *changed = constants_of(lua)->upvalues.items + (*place)++;
    saddle_push_constant(lua, changed->function);
    const char *name = lua_getupvalue(lua, -1, changed->index);
    lua_pop(lua, 2);
    return name;
}

/* Gives the upvalues the values in one slot's list, having saved theirs in another's, if not 0. */
static void set_upvalues(lua_State *lua, int from, int save_in) {
    const constants *sealed = constants_of(lua);
    int values = lua_gettop(lua) + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, from);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, save_in);
    for (size_t i = 0; i < sealed->upvalues.count; i++) {
        const watched_upvalue *upvalue = sealed->upvalues.items + i;
        if (save_in) {
            raw_push(lua, *upvalue->value);
            lua_rawseti(lua, values + 1, (lua_Integer)i + 1);
        }
        raw_value wanted = raw_item(lua, raw_at(lua, values)->as.table, (lua_Integer)i + 1);
        if (raw_is_same(upvalue->value, &wanted))
            continue;
        saddle_push_constant(lua, upvalue->function);
        raw_push(lua, wanted);
        lua_setupvalue(lua, -2, upvalue->index);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
}

/* Whether what has been changed outside could lead to a table of a state. */
static bool may_hold_tables(const constants *sealed) {
    if (sealed->as_loaded || !sealed->changed_outside)
        return false;
    for (size_t place = 0; find_changed_upvalue(sealed, &place); place++)
        if (may_lead_anywhere(sealed->upvalues.items[place].value))
            return true;
    return sealed->have_new_objects;
}

static void release_tables(table_pool *pool, bool are_spare) {
    if (pool->made > 0)
        pool->spare = are_spare ? pool->made : 0;
    pool->made = 0;
}

void saddle_constants_settle(lua_State *lua) {
    constants *sealed = constants_of(lua);
    while (sealed->touched.count > 0) {
        uint32_t number = sealed->touched.items[--sealed->touched.count];
        constant *table = sealed->all.items + number;
        if (sealed->as_loaded || table->held || table->move)
            restore(lua, number);
        else if (!table->kept)
            keep_if_changed(lua, number);
        table->touched = table->held = false;
        table->move = 0;
    }
    saddle_constants_forget_mentions(sealed);
    if (sealed->as_loaded)
        set_upvalues(lua, SLOT_LOADED_UPVALUES, 0);
    else if (!sealed->changed_outside)
        sealed->changed_outside = find_changed_upvalue(sealed, &(size_t){0});
    sandbox *box = sandbox_of(lua);
    bool are_spare = box->leaves_tables && !may_hold_tables(sealed);
    release_tables(&box->pieces, are_spare);
    release_tables(&box->move_tables, are_spare);
}

void saddle_constants_set_aside(lua_State *lua, bool aside) {
    constants *sealed = constants_of(lua);
    sealed->as_loaded = aside;
    for (size_t i = 0; i < sealed->kept.count; i++)
        restore(lua, sealed->kept.items[i]);
    set_upvalues(lua, aside ? SLOT_LOADED_UPVALUES : SLOT_KEPT_UPVALUES,
                 aside ? SLOT_KEPT_UPVALUES : 0);
    sandbox_of(lua)->work += 4 * (sealed->kept.count + sealed->upvalues.count);
}

void saddle_constants_drop_changes(lua_State *lua) {
    constants *sealed = constants_of(lua);
    set_upvalues(lua, SLOT_LOADED_UPVALUES, 0);
    set_upvalues(lua, SLOT_LOADED_UPVALUES, SLOT_KEPT_UPVALUES);
    while (sealed->kept.count > 0) {
        uint32_t number = sealed->kept.items[--sealed->kept.count];
        sealed->all.items[number].kept = false;
        restore(lua, number);
        int metatable = push_proxy_metatable(lua, number);
        lua_pushnil(lua);
        lua_rawseti(lua, metatable, PROXY_KEPT);
        lua_pop(lua, 1);
    }
}

void saddle_constants_name_changes(lua_State *lua, const char *path, saddle_text *text) {
    enum { MOST_NAMED = 3 };
    const constants *sealed = constants_of(lua);
    size_t place = 0;
    const char *name = next_changed_upvalue(lua, &place);
    for (int i = 0; name && i < MOST_NAMED; i++, name = next_changed_upvalue(lua, &place))
        saddle_text_add(text, "%sthe local '%s'", text->length ? ", " : "", name);
    lua_pushglobaltable(lua);
    for (size_t i = 0, named = 0, line = 0; i < sealed->kept.count && named < MOST_NAMED; i++) {
        uint32_t number = sealed->kept.items[i];
        if (line == (size_t)sealed->all.items[number].line)
            continue;
        line = (size_t)sealed->all.items[number].line;
        bool is_global = is_constant(lua, -1) && constant_number(lua, -1) == number;
        saddle_text_add(text, "%sa %s at line %zu", text->length ? ", " : "",
                        is_global ? "global" : "table", line);
        const char *elsewhere = sealed->all.items[number].path;
        if (elsewhere && strcmp(elsewhere, path) != 0)
            saddle_text_add(text, " of %s", elsewhere);
        named++;
    }
    lua_pop(lua, 1);
}
