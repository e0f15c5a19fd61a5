#include "lua/sandbox/sandbox.h"

#include "base/platform/clock.h"
#include "base/platform/locale.h"
#include "text/unicode.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INSTRUCTIONS_A_LOOK = 1000, LARGE_BLOCK = 1 << 20 };

static void *allocate(void *context, void *old, size_t old_size, size_t size) {
    sandbox *box = context;
    if (size >= LARGE_BLOCK)
        saddle_sandbox_hurry(box);
    return saddle_heap_allocate(&box->heap, old, old_size, size);
}

/* The thread's own time, so that a busy machine stops no script. Most calls end before the second
 * look, and never pay for the clock. */
static void look_at_clock(lua_State *lua, lua_Debug *event) {
    (void)event;
    sandbox *box = sandbox_of(lua);
    box->work += INSTRUCTIONS_A_LOOK;
    if (lua_gethookcount(lua) != INSTRUCTIONS_A_LOOK)
        lua_sethook(lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK);
    if (++box->looks < 2)
        return;
    double now = saddle_clock_thread_time();
    box->started = box->looks == 2 ? now : box->started;
    if (now - box->started < box->seconds && saddle_allowance_look(box->allowance))
        return;
    /* From now on every instruction fails, so pcall cannot carry on. */
    saddle_sandbox_hurry(box);
    box->kind = "endless-loop";
    lua_pushfstring(lua, "still running after %d seconds; is this an endless loop?", box->seconds);
    lua_error(lua);
}

void saddle_sandbox_hurry(sandbox *box) {
    lua_sethook(box->lua, look_at_clock, LUA_MASKCOUNT, 1);
}

int saddle_sandbox_line(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "l", &frame) && frame.currentline > 0)
            return frame.currentline;
    return 0;
}

size_t saddle_push_copy(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        count++;
    /* A list with gaps keeps its length only as an array, and a few far keys can make that vast. */
    size_t length = lua_rawlen(lua, table) / 16 <= count ? lua_rawlen(lua, table) : 0;
    lua_createtable(lua, (int)length, count > length ? (int)(count - length) : 0);
    for (lua_pushnil(lua); lua_next(lua, table); lua_rawset(lua, -4)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    return count;
}

const char *saddle_push_text(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION)
        return luaL_tolstring(lua, index, NULL);
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return luaL_tolstring(lua, index, NULL);
    }
    if (!has_label(lua, index))
        return lua_pushliteral(lua, "function: builtin");
    sandbox_of(lua)->has_shown_address |= !is_constant(lua, index);
    sandbox_of(lua)->was_misread = true;
    char text[64];
    snprintf(text, sizeof text, "%s" ADDRESS_MARK "%012" PRIx64, lua_typename(lua, type),
             label_of(lua, index)->birth);
    return lua_pushstring(lua, text);
}

/* Gives every error a file and a line. */
static int place_error(lua_State *lua) {
    const char *message = lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "an error with no message";
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline <= 0)
            continue;
        if (strncmp(message, frame.short_src, strlen(frame.short_src)) == 0)
            break;
        lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
        return 1;
    }
    lua_pushstring(lua, message);
    return 1;
}

int saddle_sandbox_run(sandbox *box, lua_CFunction job, void *argument, int seconds) {
    IN_C_LOCALE;
    lua_State *lua = box->lua;
    box->seconds = seconds;
    box->looks = 0;
    box->has_shown_address = false;
    box->kind = "script-error";
    lua_pushcfunction(lua, job);
    lua_pushlightuserdata(lua, argument);
    int status = lua_pcall(lua, 1, 0, 1);
    if (status == LUA_OK)
        return status;
    if (status == LUA_ERRMEM)
        saddle_error_set(&box->error, "it needs more than the %d MiB that a script may use",
                         SANDBOX_MEMORY_MIB);
    else
        saddle_error_set(&box->error, "%.500s",
                         lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error");
    saddle_script_clean(box->error.message);
    lua_settop(lua, 1);
    lua_sethook(lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK);
    return status;
}

/* Lua's answer would depend on how the list was built, which its bytes do not keep. */
static int length_without_gaps(lua_State *lua) {
    lua_Integer count = 0;
    lua_Integer last = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        count += key > 0;
        last = key > last ? key : last;
    }
    if (count != last)
        return luaL_error(lua, "this list has gaps, so Lua does not define its length; fill them "
                               "with false, or close them with table.remove");
    lua_pushinteger(lua, count);
    return 1;
}

static int make_slots(lua_State *lua) {
    for (int slot = SLOT_CONSTANTS; slot < SANDBOX_SLOTS_END; slot++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GAP_GUARD);
    sandbox_of(lua)->gap_guard = lua_topointer(lua, -1);
    lua_pushcfunction(lua, length_without_gaps);
    lua_setfield(lua, -2, "__len");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_TRAVERSALS);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    return saddle_sandbox_furnish(lua);
}

bool saddle_sandbox_open(sandbox *box) {
    /* The library's tables are numbered after the script's, whose numbers go into stores. */
    box->heap = (heap){.limit = (size_t)SANDBOX_MEMORY_MIB << 20, .births = UINT64_C(1) << 47};
    box->lua = lua_newstate(allocate, box);
    if (!box->lua)
        return false;
    *(sandbox **)lua_getextraspace(box->lua) = box;
    lua_pushcfunction(box->lua, place_error);
    lua_sethook(box->lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK);
    bool is_open = saddle_sandbox_run(box, make_slots, NULL, SANDBOX_LOAD_SECONDS) == LUA_OK;
    box->heap.births = 0;
    return is_open;
}

void saddle_sandbox_close(sandbox *box) {
    if (box->lua)
        lua_close(box->lua);
    saddle_heap_release(&box->heap);
    saddle_constants_release(&box->constants);
}

char *saddle_script_clean(char *text) {
    bool valid = saddle_is_utf8(text, strlen(text));
    for (unsigned char *at = (unsigned char *)text; *at; at++)
        if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !valid))
            *at = *at == '\n' || *at == '\t' ? ' ' : '?';
    return text;
}
