/* One Lua interpreter, with no way out to the system, and limits on its memory and its time. */
#ifndef SADDLE_LUA_SANDBOX_SANDBOX_H
#define SADDLE_LUA_SANDBOX_SANDBOX_H

#include "base/error.h"
#include "base/limits/allowance.h"
#include "lua/state/constants.h"
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    SANDBOX_MEMORY_MIB = 256,
    SANDBOX_CALL_SECONDS = 2,
    SANDBOX_LOAD_SECONDS = 5,
};

/* Places in the registry, clear of Lua's own. */
enum {
    SLOT_CONSTANTS = 8,
    SLOT_LOADED_UPVALUES,
    SLOT_KEPT_UPVALUES,
    SLOT_PIECES, /* the tables of the state last unpacked */
    SLOT_MOVE_TABLES,
    SLOT_TRAVERSALS, /* those that `next` is making */
    SLOT_GAP_GUARD,  /* the metatable of an unpacked list with gaps */
    SANDBOX_SLOTS_END,
};

/* What tostring puts between a table's type and its number. */
#define ADDRESS_MARK ": 0x"

typedef struct sandbox {
    lua_State *lua;
    FILE *output;                /* for print; may be NULL */
    saddle_allowance *allowance; /* may be NULL */
    uint64_t seed;
    bool may_draw, has_drawn, has_own_seed; /* random numbers */

    heap heap;
    constants constants;
    const void *gap_guard;
    uint64_t first_piece, piece_count; /* the marks of the state last unpacked */
    bool has_table_keys;               /* a key that is a table, and no constant, has been packed */
    bool was_misread; /* the script has done what a store of version 1 cannot be trusted for */
    uint64_t work;    /* in Lua's instructions, roughly */

    /* The call in progress. */
    int seconds;
    uint64_t looks; /* at the clock */
    double started;
    bool has_shown_address; /* of a table that is no constant */
    const char *kind;       /* of its fault, as saddle_check names it */
    saddle_error error;
} sandbox;

/* False if there is no memory. Close it either way. */
bool saddle_sandbox_open(sandbox *box);
void saddle_sandbox_close(sandbox *box);

/* Calls `job` with `argument` at index 1. Returns a Lua status, with any message in `error`. */
int saddle_sandbox_run(sandbox *box, lua_CFunction job, void *argument, int seconds);

/* Reads the clock at the next instruction, since this one is slow. */
void saddle_sandbox_hurry(sandbox *box);

/* Opens the safe part of the standard library (library.c). */
int saddle_sandbox_furnish(lua_State *lua);
/* A bound on the steps that the pattern at index 2 can take on the text at index 1; it is rough if
 * that is enough to keep it below `enough` (pattern_cost.c). */
double saddle_pattern_cost(lua_State *lua, double enough);
/* Starts the random numbers again from the seed. */
void saddle_sandbox_reseed(lua_State *lua);
/* The line that the script is at, or 0. */
int saddle_sandbox_line(lua_State *lua);
/* Pushes a raw copy of a table, with the same length, and returns how many pairs it has. */
size_t saddle_push_copy(lua_State *lua, int table);
/* As luaL_tolstring, but what stands for an address is the same in every run. */
const char *saddle_push_text(lua_State *lua, int index);

/* Makes a script's text safe to show, in place: valid UTF-8, with no control characters. */
char *saddle_script_clean(char *text);

static inline sandbox *sandbox_of(lua_State *lua) {
    return *(sandbox **)lua_getextraspace(lua);
}

/* As lua_getmetatable, but the guard of a list with gaps does not count. */
static inline bool push_real_metatable(lua_State *lua, int index) {
    if (!lua_getmetatable(lua, index))
        return false;
    bool is_real = lua_topointer(lua, -1) != sandbox_of(lua)->gap_guard;
    lua_pop(lua, !is_real);
    return is_real;
}

#endif
