/* A Lua script, and the interpreters that run it: one for each thread that is using it. */
#ifndef SADDLE_LUA_SCRIPT_H
#define SADDLE_LUA_SCRIPT_H

#include "base/array.h"
#include "base/dictionary.h"
#include "base/limits/allowance.h"
#include "base/platform/mutex.h"
#include "base/platform/thread_slot.h"
#include "base/random.h"
#include "base/text.h"
#include "lua/state/packing.h"
#include <saddle/open.h>
#include <stdatomic.h>

/* The functions that a script may define. */
typedef enum script_hook {
    HOOK_START,
    HOOK_TURN,
    HOOK_MOVES,
    HOOK_OUTCOMES,
    HOOK_PLAY,
    HOOK_WINNER,
    HOOK_MARGIN,
    HOOK_PAYOFFS,
    HOOK_FEATURES,
    HOOK_TACTICAL,
    HOOK_SYMMETRIES,
    HOOK_BOUNDS,
    HOOK_MOVE_NAME,
    HOOK_DRAW,
    HOOK_ACTIONS,
    HOOK_READ_BOARD,
    HOOK_WRITE_BOARD,
    HOOK_VIEW,
    HOOK_DRAW_VIEW,
    /* The rest stand in a table of their own, since scripts use such names for their helpers. */
    HOOK_RANK,
    HOOK_CANDIDATES,
    HOOK_THREATENED,
    HOOK_GAIN,
    HOOK_EXCHANGE,
    HOOK_PASS,
    HOOK_ENDING,
    HOOK_COUNT,
    FIRST_TABLE_HOOK = HOOK_RANK,
} script_hook;

#define HOOK_TABLE "saddle_hooks"

extern const char *const saddle_hook_names[HOOK_COUNT];
/* Whether that table may have a member of this name. */
bool saddle_is_in_hook_table(const char *name);

/* More places in each interpreter's registry. */
enum {
    SLOT_HOOKS = SANDBOX_SLOTS_END,
    SLOT_GAME = SLOT_HOOKS + HOOK_COUNT,
    SLOT_START, /* the first state, packed */
    SLOT_ODDS,
    SLOT_ODDS_OF,
    SLOT_NAMES,
    SLOT_NAMES_OF,
    SLOT_ACTIONS,
    SLOT_MODULES, /* their values by name, once there is one */
};

/* The kind of fault of rules whose answers depend on what they changed outside their state. */
#define FAULT_OUTSIDE_STATE "outside-state"

enum { SCRIPT_NAME_SIZE = 64 };

/* A move of the script's dictionary. */
typedef struct known_move {
    const unsigned char *bytes;
    uint32_t length, number;
} known_move;

enum { KNOWN_MOVES = 4096 };

typedef struct interpreter {
    sandbox box; /* first, so that sandbox_of finds the interpreter too */
    struct script *script;
    _Atomic(struct interpreter *) next;
    atomic_bool is_borrowed;
    bool is_first;
    script_hook calling;     /* the last one; HOOK_COUNT before any */
    const char *start_fault; /* its kind, if `start` failed */
    saddle_error start_error;

    uint64_t answer; /* a digest of what the job has noted, if it is being checked */
    bool is_checked;
    int64_t credit; /* the instructions left for checking */
    uint64_t sampling_seed;
    int loaded_kibibytes;

    known_move known_moves[KNOWN_MOVES]; /* by number, so that few need the dictionary's lock */
    unsigned char bytes[SADDLE_MAX_STATE_SIZE];
    packing_scratch room;
} interpreter;

typedef ARRAY(char) script_text;

/* A file that `require` has looked for. */
typedef struct script_module {
    const char *file; /* from the script's folder */
    bool exists;
    script_text text;
    saddle_error fault; /* why it could not be read, or empty */
    char path[];        /* for messages */
} script_module;

typedef struct script {
    char *path;
    char *folder; /* empty, or with a slash at its end; NULL if it can have no modules */
    /* Fills in the module's `exists`, and its text or its fault. */
    saddle_status (*read_module)(const struct script *loaded, script_module *module);
    const struct saddle_script *embedded; /* what the host gave, while it is being opened */
    script_text source;
    ARRAY(script_module *) modules;
    uint64_t seed;
    FILE *output;
    saddle_compile compile;
    saddle_allowance *allowance; /* while it is being opened */

    char title[4 * SCRIPT_NAME_SIZE];
    int players;
    char player_names[SADDLE_MAX_PLAYERS][SCRIPT_NAME_SIZE]; /* empty if it gives none */
    bool has[HOOK_COUNT];
    const char *paths[HOOK_COUNT]; /* where each is defined */
    int lines[HOOK_COUNT];
    bool tells_mover; /* `moves` gets the player too */

    atomic_bool changes_outside;     /* some interpreter has been changed outside the state */
    atomic_bool unsafe_for_v1_store; /* in any of its sandboxes */
    atomic_int_fast64_t audit_debt;

    dictionary moves, endings, long_states;
    uint32_t generation;          /* how often `long_states` has been emptied */
    saddle_mutex dictionary_lock; /* over those four */

    interpreter *first;                       /* of a list that only grows */
    interpreter *last_borrowed[THREAD_SLOTS]; /* by each thread */
    saddle_mutex payoff_lock; /* over calls of the payoff function, once a table has the script */
} script;

/* The dictionary of packed moves, which the threads share. The first gives 0 if there is no room,
 * and the second NULL for a number that no move has. */
saddle_move saddle_script_number_move(script *loaded, const unsigned char *bytes, size_t length);
const unsigned char *saddle_script_move_bytes(script *loaded, saddle_move move);

/* Words what saddle_sandbox_run has failed with. */
saddle_status saddle_script_report(const interpreter *running, int status, saddle_error *error);

/* The rest is for jobs: C functions that run inside an interpreter, and may raise Lua errors. */

static inline interpreter *interpreter_of(lua_State *lua) {
    return (interpreter *)sandbox_of(lua);
}

static inline void push_hook(lua_State *lua, script_hook hook) {
    interpreter_of(lua)->calling = hook;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + hook);
}

/* The order of the notes makes no difference. */
static inline void note_answer(lua_State *lua, const void *bytes, size_t length) {
    if (interpreter_of(lua)->is_checked)
        interpreter_of(lua)->answer += random_mix(random_hash_bytes(bytes, length));
}

/* Pushes a member of the game's table, and returns its type. */
int saddle_script_push_field(lua_State *lua, const char *name);
/* The same for a member of its HOOK_TABLE. */
int saddle_script_push_hook_member(lua_State *lua, const char *name);
/* A member that is a whole number in that range, or `otherwise` if it is absent. */
int saddle_script_count_field(lua_State *lua, const char *name, int least, int most, int otherwise);

/* Raises an error about the script, or about what the last function called has given. The format
 * is Lua's. */
#define script_error(lua, ...) saddle_script_raise(lua, HOOK_COUNT, __VA_ARGS__)
#define hook_error(lua, ...) saddle_script_raise(lua, interpreter_of(lua)->calling, __VA_ARGS__)
_Noreturn void saddle_script_raise(lua_State *lua, script_hook hook, const char *format, ...);

/* The length of the list that a function has given. Anything else, such as gaps, is an error.
 * The list can then be read raw. */
lua_Integer saddle_script_list_length(lua_State *lua, int index);

/* Packs, notes and pops the top value, or raises an error that calls it `what`. Returns the length.
 */
size_t saddle_script_pack(lua_State *lua, packing_mode mode, unsigned char *bytes, size_t capacity,
                          const char *what);
/* The same, but it pushes the bytes as a string. */
void saddle_script_pack_to_string(lua_State *lua, packing_mode mode, const char *what);

/* Takes what a function has returned from index `first` up, as a list or not, and leaves it there
 * as numbers. Returns how many there are: one for each player, or else 1 if `may_be_one`. */
int saddle_script_spread_payoffs(lua_State *lua, int first, bool may_be_one, bool may_be_infinite);

#endif
