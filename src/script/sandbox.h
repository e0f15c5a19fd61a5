/* One Lua interpreter, with no way out to the system, and limits on its memory and its time. */
#ifndef SADDLE_SCRIPT_SANDBOX_H
#define SADDLE_SCRIPT_SANDBOX_H

#include "base/allowance.h"
#include "base/error.h"
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    SANDBOX_MEMORY_MIB = 256,
    SANDBOX_CALL_SECONDS = 2,
    SANDBOX_LOAD_SECONDS = 5,
    SANDBOX_SIZE_CLASSES = 16,
};

typedef struct sandbox {
    lua_State *lua;
    FILE *output;                /* for print; may be NULL */
    saddle_allowance *allowance; /* may be NULL */
    uint64_t seed;
    bool may_draw, has_drawn; /* random numbers */

    size_t memory;
    void *spare_blocks[SANDBOX_SIZE_CLASSES];

    /* The call in progress. */
    int seconds;
    uint64_t looks; /* at the clock */
    double started;
    const char *kind; /* of its fault, as saddle_check names it */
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
/* Pushes a list of a table's keys: numbers in order, then strings in order, then the rest. */
lua_Integer saddle_push_sorted_keys(lua_State *lua, int table);

/* Makes a script's text safe to show, in place: valid UTF-8, with no control characters. */
char *saddle_script_clean(char *text);

static inline sandbox *sandbox_of(lua_State *lua) {
    return *(sandbox **)lua_getextraspace(lua);
}

#endif
