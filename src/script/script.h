/* A Lua script, and the interpreters that run it: one for each thread that is using it. */
#ifndef SADDLE_SCRIPT_SCRIPT_H
#define SADDLE_SCRIPT_SCRIPT_H

#include "base/allowance.h"
#include "base/array.h"
#include "base/text.h"
#include "script/dictionary.h"
#include "script/packing.h"
#include <saddle/open.h>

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
    HOOK_COUNT,
} script_hook;

extern const char *const saddle_hook_names[HOOK_COUNT];

/* Places in each interpreter's registry, clear of Lua's own. */
enum { SLOT_HOOKS = 8, SLOT_GAME = SLOT_HOOKS + HOOK_COUNT, SLOT_ODDS, SLOT_ODDS_OF };

enum { SCRIPT_NAME_SIZE = 64 };

typedef struct interpreter {
    sandbox box; /* first, so that sandbox_of finds the interpreter too */
    struct script *script;
    struct interpreter *next_idle;
    script_hook calling; /* the last one; HOOK_COUNT before any */
    unsigned char bytes[SADDLE_MAX_STATE_SIZE];
    packing_room room;
} interpreter;

typedef struct script {
    char *path;
    ARRAY(char) source;
    uint64_t seed;
    FILE *output;
    saddle_allowance *allowance; /* while it is being opened */

    char title[4 * SCRIPT_NAME_SIZE];
    int players;
    char player_names[SADDLE_MAX_PLAYERS][SCRIPT_NAME_SIZE]; /* empty if it gives none */
    bool has[HOOK_COUNT];
    int lines[HOOK_COUNT]; /* where each is defined */

    dictionary words;
    pthread_mutex_t lock;
    interpreter *idle;
    pthread_mutex_t drawing; /* from a random payoff function */
} script;

/* Reads and runs the script, and what it says of any game. Free it either way. */
saddle_status saddle_script_load(FILE *stream, const char *path, const saddle_open_options *options,
                                 saddle_allowance *allowance, script **loaded, saddle_error *error);
void saddle_script_free(script *loaded);

/* Calls `job` in an idle interpreter, with `argument` at index 1. If it fails, `kind` says how. */
saddle_status saddle_script_run(script *loaded, lua_CFunction job, void *argument,
                                const char **kind, saddle_error *error);

/* The rest is for jobs. */

static inline interpreter *interpreter_of(lua_State *lua) {
    return (interpreter *)sandbox_of(lua);
}

static inline void push_hook(lua_State *lua, script_hook hook) {
    interpreter_of(lua)->calling = hook;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_HOOKS + hook);
}

/* Pushes a member of the game's table, and returns its type. */
int saddle_script_push_field(lua_State *lua, const char *name);
/* A member that is a whole number in that range, or `otherwise` if it is absent. */
int saddle_script_count_field(lua_State *lua, const char *name, int least, int most, int otherwise);

/* Each raises an error: about the script, or about what the last function called has given. The
 * formats are Lua's. */
_Noreturn void saddle_script_refuse(lua_State *lua, const char *format, ...);
_Noreturn void saddle_script_object(lua_State *lua, const char *format, ...);

/* The length of the list that a function has given. It objects to anything else, such as gaps. */
lua_Integer saddle_script_list_length(lua_State *lua, int index);

/* Packs and pops the top value, or objects that `what` cannot be. Returns the length. */
size_t saddle_script_pack(lua_State *lua, unsigned char *bytes, size_t capacity, const char *what);

/* Takes what a function has returned from index `first` up: one finite number for each player, as a
 * list or not. Returns how many there were, which must be that, or else 1 if `may_be_one`. */
int saddle_script_take_payoffs(lua_State *lua, int first, bool may_be_one, double *payoffs);

/* The least denominator of a fraction that a number from 0 up is a rounding of, by its continued
 * fraction. 0 if it would pass `largest`. */
double saddle_script_denominator(double number, double largest);

/* A value as a move or an action is named, with a table's values joined by hyphens; and as a state
 * is shown (showing.c). */
void saddle_script_name_value(lua_State *lua, int index, saddle_text *name);
void saddle_script_show_value(lua_State *lua, int index, saddle_text *drawing);

/* What the script turns out to be. Unless they fail, a game takes the script over, and so does a
 * table with random payoffs. */
saddle_status saddle_script_make_game(script *loaded, saddle_game **game, saddle_error *error);
saddle_status saddle_script_make_table(script *loaded, saddle_matrix **matrix, saddle_error *error);

#endif
