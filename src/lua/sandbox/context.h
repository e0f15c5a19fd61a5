/* All that a sandbox holds, and running a function in it within its time limit. */
#ifndef SADDLE_LUA_SANDBOX_CONTEXT_H
#define SADDLE_LUA_SANDBOX_CONTEXT_H

#include "base/array.h"
#include "base/error.h"
#include "base/limits/allowance.h"
#include "base/platform/locale.h"
#include "base/platform/watchdog.h"
#include "lua/sandbox/allocator.h"
#include <lauxlib.h>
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
    SLOT_BALLAST,
    SLOT_LIBRARY, /* its functions by name, and their names by function; see library.h */
    SANDBOX_SLOTS_END,
};

/* What tostring puts between a table's type and its number. */
#define ADDRESS_MARK ": 0x"

/* The record of a script's constants; see constants.h. */
typedef struct constant {
    bool touched;             /* its contents were written or replaced in this job */
    bool held;                /* and they belong to the state */
    bool kept;                /* it has been changed outside the state */
    bool mentioned;           /* by the value being packed, or the state that it came from */
    bool has_new_metamethods; /* since it was sealed, so its proxy must follow its contents */
    bool is_class;            /* the metatable of another constant */
    uint64_t move;            /* the last move that its contents belong to, or 0 */
    int line;                 /* of the first write */
    const char *path;         /* of that line's file */
} constant;

typedef struct watched_upvalue {
    uint32_t function; /* a constant's number */
    int index;
    const raw_value *value;
    raw_value loaded;
} watched_upvalue;

typedef ARRAY(uint32_t) constant_list;

typedef struct constants {
    raw_table *list; /* SLOT_CONSTANTS */
    ARRAY(constant) all;
    constant_list touched, kept, mentioned; /* each has room for all */
    ARRAY(watched_upvalue) upvalues;
    uint64_t move; /* counts the moves packed and unpacked */
    bool changed_outside;
    bool have_new_objects; /* a table or a function has been written to one */
    bool as_loaded;        /* outside changes are set aside */
} constants;

/* The tables that were last unpacked. The first few may be spare: held by nothing else. */
typedef struct table_pool {
    raw_table *list;
    size_t made, spare;
} table_pool;

typedef struct sandbox {
    lua_State *lua;
    FILE *output;                /* for print; may be NULL */
    saddle_allowance *allowance; /* may be NULL */
    uint64_t seed;
    bool may_draw, has_drawn, has_own_seed; /* random numbers */

    bool is_unknown_lua; /* so it could not be opened; see raw/layout.h */
    arena arena;
    constants constants;
    const raw_string *index_name, *gc_name, *mode_name; /* "__index" and so on */
    raw_table *gap_guard;
    table_pool pieces, move_tables;
    uint64_t first_piece, piece_count; /* the marks of the state last unpacked */
    bool has_table_keys;               /* a key that is a table, and no constant, has been packed */
    bool unsafe_for_v1_store;          /* see rules/old_proofs.c */
    uint64_t work;                     /* in Lua's instructions, roughly */

    /* Counting instructions slows Lua by a third. So where `work` is not needed, the count begins
     * only when a call outlasts the lease. */
    bool may_skip_count, was_skipping_count, has_lease, lacks_watchdog;
    lease lease;
    thread_locale locale;

    /* The call in progress. */
    bool leaves_tables; /* nothing will hold those that it unpacks, once it ends */
    int seconds;
    uint64_t clock_checks;
    double started;
    bool has_shown_address; /* of a table that is no constant */
    const char *kind;       /* of its fault, as saddle_check names it */
    saddle_error error;
} sandbox;

/* Gives a new Lua state its sandbox, its message handler and its clock. */
void saddle_sandbox_attach(sandbox *box);
void saddle_sandbox_detach(sandbox *box);
/* Calls `job` with `argument` at index 1. Returns a Lua status, with any message in `error`. */
int saddle_sandbox_run(sandbox *box, lua_CFunction job, void *argument, int seconds);

/* Reads the clock at the next instruction, since this one is slow. */
void saddle_sandbox_check_clock_soon(sandbox *box);

/* The line that the script is at, or 0. The path lasts as long as any function of its file. */
int saddle_sandbox_line(lua_State *lua, const char **path);
/* Pushes a raw copy of a table, with the same length, and returns how many pairs it has. */
size_t saddle_push_copy(lua_State *lua, int table);
/* As luaL_tolstring, but what stands for an address is the same in every run. */
const char *saddle_push_text(lua_State *lua, int index);

/* Makes a script's text safe to show, in place: valid UTF-8, with no control characters. */
char *saddle_script_sanitise(char *text);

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
