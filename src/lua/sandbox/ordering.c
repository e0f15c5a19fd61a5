#include "lua/sandbox/ordering.h"

#include "lua/sandbox/constants.h"
#include <stdlib.h>
#include <string.h>

enum { LONG_LIST = 10 * 1000 };

typedef struct sort_key {
    int rank; /* of its type */
    bool is_whole;
    lua_Integer whole;
    double real;
    const char *text;
    size_t length;
    lua_Integer found_at;
} sort_key;

static sort_key sort_key_of(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    sort_key key = {.rank = type == LUA_TBOOLEAN ? LUA_NUMTYPES : type, .is_whole = true};
    if (type == LUA_TSTRING) {
        key.text = lua_tolstring(lua, index, &key.length);
    } else if (type == LUA_TNUMBER) {
        int is_whole = 0;
        key.whole = lua_tointegerx(lua, index, &is_whole);
        key.is_whole = is_whole;
        key.real = lua_tonumber(lua, index);
    } else if (has_header(lua, index)) {
        sandbox_of(lua)->unsafe_for_v1_store = true;
        key.whole = (lua_Integer)header_of(lua, index)->serial;
    } else {
        key.whole = lua_toboolean(lua, index);
    }
    return key;
}

static int by_type_then_value(const void *left, const void *right) {
    const sort_key *a = left;
    const sort_key *b = right;
    if (a->rank != b->rank)
        return a->rank - b->rank;
    if (a->text && b->text) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : (a->length > b->length) - (a->length < b->length);
    }
    if (a->is_whole && b->is_whole)
        return (a->whole > b->whole) - (a->whole < b->whole);
    return (a->real > b->real) - (a->real < b->real);
}

/* The script never sees these lists, so they must not shift the numbers of its own tables. */
lua_Integer saddle_push_sorted_keys(lua_State *lua, int table) {
    sandbox *box = sandbox_of(lua);
    uint64_t last_serial = box->arena.last_serial;
    luaL_checkstack(lua, 8, NULL);
    lua_pushvalue(lua, table);
    saddle_unwrap(lua, -1);
    table = lua_gettop(lua);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_rawseti(lua, -3, ++count))
        lua_copy(lua, -2, -1);
    sort_key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -2, i + 1);
        keys[i] = sort_key_of(lua, -1);
        keys[i].found_at = i + 1;
    }
    qsort(keys, (size_t)count, sizeof *keys, by_type_then_value);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, -3, keys[i].found_at);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, table);
    lua_settop(lua, table);
    box->arena.last_serial = last_serial;
    if (count > LONG_LIST)
        saddle_sandbox_check_clock_soon(box);
    return count;
}

/* Pushes the first pair that is still in the table, of those whose keys come after so many in the
 * list, and returns its place. With no list, the keys are the numbers up to `length`. At the end it
 * pushes nil and returns 0. */
static lua_Integer push_pair_after(lua_State *lua, int table, int keys, lua_Integer length,
                                   lua_Integer taken) {
    lua_pushvalue(lua, table);
    saddle_unwrap(lua, -1);
    for (; taken < length; lua_pop(lua, 2)) {
        taken++;
        if (lua_isnil(lua, keys))
            lua_pushinteger(lua, taken);
        else
            lua_rawgeti(lua, keys, taken);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, -3) != LUA_TNIL)
            return taken;
    }
    lua_pushnil(lua);
    return 0;
}

/* How many of the keys in the list come no later than the one given. */
static lua_Integer count_up_to(lua_State *lua, int keys, int given) {
    sort_key sought = sort_key_of(lua, given);
    lua_Integer low = 0;
    for (lua_Integer high = (lua_Integer)lua_rawlen(lua, keys); low < high; lua_pop(lua, 1)) {
        lua_Integer middle = low + (high - low + 1) / 2;
        lua_rawgeti(lua, keys, middle);
        sort_key key = sort_key_of(lua, -1);
        if (by_type_then_value(&key, &sought) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int step_pairs(lua_State *lua) {
    enum { TABLE = 1, KEYS, LENGTH, TAKEN, GIVEN_KEY = 2 };
    int keys = lua_upvalueindex(KEYS);
    lua_settop(lua, GIVEN_KEY);
    lua_Integer taken = lua_tointeger(lua, lua_upvalueindex(TAKEN));
    if (lua_isnil(lua, GIVEN_KEY) || lua_isnil(lua, keys))
        taken = lua_tointeger(lua, GIVEN_KEY);
    else if (lua_rawgeti(lua, keys, taken) == LUA_TNIL || !lua_rawequal(lua, GIVEN_KEY, -1))
        taken = count_up_to(lua, keys, GIVEN_KEY);
    taken = push_pair_after(lua, lua_upvalueindex(TABLE), keys,
                            lua_tointeger(lua, lua_upvalueindex(LENGTH)), taken);
    lua_pushinteger(lua, taken);
    lua_replace(lua, lua_upvalueindex(TAKEN));
    return taken ? 2 : 1;
}

/* The length of a table that Lua goes through from 1 up, and else -1. */
static lua_Integer length_if_list(lua_State *lua, int table) {
    int top = lua_gettop(lua);
    lua_pushvalue(lua, table);
    saddle_unwrap(lua, -1);
    lua_Integer length = 0;
    for (lua_pushnil(lua); length >= 0 && lua_next(lua, top + 1); lua_pop(lua, 1))
        length = lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == length + 1 ? length + 1 : -1;
    lua_settop(lua, top);
    return length;
}

int saddle_pairs_in_order(lua_State *lua) {
    lua_CFunction original = lua_tocfunction(lua, lua_upvalueindex(1));
    if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL)
        return original(lua);
    lua_settop(lua, 1);
    lua_Integer length = length_if_list(lua, 1);
    if (length >= 0 && !is_constant(lua, 1))
        return original(lua);
    lua_pushvalue(lua, 1);
    if (length >= 0)
        lua_pushnil(lua);
    else
        length = saddle_push_sorted_keys(lua, 1);
    lua_pushinteger(lua, length);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_pairs, 4);
    sandbox_of(lua)->arena.last_serial--;
    lua_insert(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int push_least_pair(lua_State *lua) {
    enum { TABLE = 1, LEAST, ITS_VALUE, KEY, VALUE };
    saddle_unwrap(lua, TABLE);
    lua_settop(lua, TABLE);
    lua_settop(lua, KEY);
    sort_key least = {0};
    size_t count = 0;
    for (; lua_next(lua, TABLE); lua_settop(lua, KEY)) {
        sort_key key = sort_key_of(lua, KEY);
        if (count++ == 0 || by_type_then_value(&key, &least) < 0) {
            least = key;
            lua_copy(lua, KEY, LEAST);
            lua_copy(lua, VALUE, ITS_VALUE);
        }
    }
    if (count > LONG_LIST)
        saddle_sandbox_check_clock_soon(sandbox_of(lua));
    return count ? 2 : 1;
}

/* A traversal's keys are sorted once, and kept with its place for as long as it goes on. */
int saddle_next_in_order(lua_State *lua) {
    enum { TABLE = 1, KEY, TRAVERSALS, KEYS, PLACE = 0 };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_TRAVERSALS);
    lua_pushvalue(lua, TABLE);
    bool is_begun = lua_rawget(lua, TRAVERSALS) == LUA_TTABLE;
    lua_Integer taken = 0;
    if (is_begun) {
        lua_rawgeti(lua, KEYS, PLACE);
        taken = lua_tointeger(lua, -1);
        lua_rawgeti(lua, KEYS, taken);
    }
    if (lua_isnil(lua, KEY) || !is_begun || !lua_rawequal(lua, KEY, -1)) {
        lua_settop(lua, TRAVERSALS);
        if (lua_isnil(lua, KEY))
            lua_pushnil(lua);
        else
            saddle_push_sorted_keys(lua, TABLE);
        lua_pushvalue(lua, TABLE);
        lua_pushvalue(lua, KEYS);
        lua_rawset(lua, TRAVERSALS);
        if (lua_isnil(lua, KEY))
            return push_least_pair(lua);
        sandbox_of(lua)->unsafe_for_v1_store = true;
        taken = count_up_to(lua, KEYS, KEY);
    }
    taken = push_pair_after(lua, TABLE, KEYS, (lua_Integer)lua_rawlen(lua, KEYS), taken);
    lua_pushinteger(lua, taken ? taken : -1);
    lua_rawseti(lua, KEYS, PLACE);
    return taken ? 2 : 1;
}

enum { LIST = 1, COMPARISON, FROM, TO };

static bool goes_before(lua_State *lua, lua_Integer a, lua_Integer b) {
    lua_settop(lua, TO);
    lua_pushvalue(lua, COMPARISON);
    lua_rawgeti(lua, FROM, a);
    lua_rawgeti(lua, FROM, b);
    if (lua_isnil(lua, COMPARISON))
        return lua_compare(lua, -2, -1, LUA_OPLT);
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1);
}

static void merge(lua_State *lua, lua_Integer first, lua_Integer middle, lua_Integer end) {
    for (lua_Integer place = first, left = first, right = middle; place < end; place++) {
        bool takes_right = right < end && (left == middle || goes_before(lua, right, left));
        lua_rawgeti(lua, FROM, takes_right ? right++ : left++);
        lua_rawseti(lua, TO, place);
    }
}

int saddle_stable_sort(lua_State *lua) {
    lua_settop(lua, COMPARISON);
    if (!lua_isnil(lua, COMPARISON))
        luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    lua_Integer end = luaL_len(lua, LIST) + 1;
    lua_createtable(lua, (int)end, 0);
    lua_createtable(lua, (int)end, 0);
    for (lua_Integer i = 1; i < end; lua_rawseti(lua, FROM, i++))
        lua_geti(lua, LIST, i);
    for (lua_Integer run = 1; run < end - 1; run *= 2) {
        for (lua_Integer first = 1; first < end; first += 2 * run)
            merge(lua, first, first + run < end ? first + run : end,
                  first + 2 * run < end ? first + 2 * run : end);
        lua_settop(lua, TO);
        lua_insert(lua, FROM);
    }
    for (lua_Integer i = 1; i < end; lua_seti(lua, LIST, i++))
        lua_rawgeti(lua, FROM, i);
    return 0;
}
