#include "lua/sandbox/pattern_cost.h"

#include <lauxlib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

/* Where the single item that starts here ends: a character, a class or a set. */
static const char *end_of_item(const char *at, const char *end) {
    if (*at == '%')
        return at + 1 < end ? at + 2 : end;
    if (*at++ != '[')
        return at;
    at += at < end && *at == '^';
    do
        at += at < end && *at == '%' ? 2 : 1;
    while (at < end && *at != ']');
    return at < end ? at + 1 : end;
}

/* The longest run of the item in the text, by the matcher itself. */
static double longest_run(lua_State *lua, const char *item, size_t length) {
    lua_Integer longest = 0;
    int top = lua_gettop(lua);
    lua_pushstring(lua, *item == '^' ? "%" : "");
    lua_pushlstring(lua, item, length);
    lua_pushliteral(lua, "+");
    lua_concat(lua, 3);
    for (lua_Integer from = 1; from > 0; lua_pop(lua, 2)) {
        lua_getfield(lua, LUA_REGISTRYINDEX, "find");
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, top + 1);
        lua_pushinteger(lua, from);
        lua_call(lua, 3, 2);
        from = lua_isnil(lua, -1) ? 0 : lua_tointeger(lua, -1) + 1;
        longest = from - lua_tointeger(lua, -2) > longest ? from - lua_tointeger(lua, -2) : longest;
    }
    lua_settop(lua, top);
    return (double)longest;
}

/* With `measure`, a repetition is no longer than the text allows that item. */
static double count_steps(lua_State *lua, bool measure) {
    size_t text_length = 0;
    size_t pattern_length = 0;
    luaL_checklstring(lua, 1, &text_length);
    const char *at = luaL_checklstring(lua, 2, &pattern_length);
    const char *end = at + pattern_length;
    double length = (double)text_length;
    double repetitions = 1;
    double by_sharing = length + 1; /* the repetitions' lengths sum to no more than the text's */
    double by_runs = length + 1;
    double steps = 0;
    while (at < end && steps < 1e18) {
        const char *item = at;
        at = end_of_item(at, end);
        bool scans = *item == '%' && item + 1 < end && item[1] && strchr("b123456789", item[1]);
        if (scans) {
            steps += fmin(by_sharing, by_runs) * length;
            at = item[1] != 'b' ? at : end - at < 2 ? end : at + 2;
        } else if (at < end && *at && strchr("*+-?", *at) && *item != '(' && *item != ')') {
            double most = *at == '?' ? 1
                          : measure  ? longest_run(lua, item, (size_t)(at - item))
                                     : length;
            repetitions++;
            by_sharing *= (length + repetitions) / repetitions;
            by_runs *= most + 1;
            at++;
        }
        steps += fmin(by_sharing, by_runs);
    }
    return steps;
}

double saddle_pattern_cost(lua_State *lua, double enough) {
    double steps = count_steps(lua, false);
    return steps <= enough || (double)lua_rawlen(lua, 1) * (double)lua_rawlen(lua, 2) > enough
               ? steps
               : count_steps(lua, true);
}
