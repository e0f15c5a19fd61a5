/* A game whose rules are a script's. Each call unpacks a state afresh, so whatever the script does
 * to its tables, the search's own copy is safe. */
#ifndef SADDLE_LUA_RULES_SCRIPTED_GAME_H
#define SADDLE_LUA_RULES_SCRIPTED_GAME_H

#include "game/game.h"
#include "lua/script.h"

enum { SCRIPTED_TRAIL_SIZE = 1024 };

/* After the packed table comes the trail: the moves from the start, for messages. */
typedef struct scripted_state {
    int32_t payoffs[SADDLE_MAX_PLAYERS];
    uint32_t length;
    uint16_t trail_length;
    int8_t turn;
    bool trail_is_cut; /* if it is also empty, the state follows from a board, not the start */
    unsigned char bytes[];
} scripted_state;

typedef struct scripted_game {
    saddle_game base;
    saddle_rules rules;
    saddle_notation notation;
    script *script;
    size_t capacity; /* for a packed state */
    saddle_feature *features;
    char note[256];

} scripted_game;

/* One call on the script: what it is about, and where its result goes. */
typedef struct script_call {
    const scripted_game *game;
    const scripted_state *state; /* NULL for the start */
    bool has_move;
    saddle_move move;
    void *result;
    int count;
} script_call;

/* Breaks the game if the call fails, saying which moves led there (calls.c). */
bool saddle_script_call(script_call *call, lua_CFunction job);
/* The same for a job that only shows something, and so may depend on anything. */
bool saddle_script_show(script_call *call, lua_CFunction job);
/* Adds to a message the moves that led to a call (trail.c). */
void saddle_script_append_trail(const script_call *failed, saddle_error *error);
/* Now and then, for rules that change things outside their state, plays a game through this
 * position as plain Lua would, and breaks the game if that goes otherwise (audit.c). */
void saddle_script_audit(const scripted_game *game, const scripted_state *state);

/* For jobs. A move is a small whole number itself, and any other value by the dictionary. */
saddle_move saddle_script_take_move(lua_State *lua);
void saddle_script_push_move(lua_State *lua, saddle_move move);
/* Pushes the state that `start` gave. */
void saddle_script_push_start(lua_State *lua);
/* Whether the state at index 2 still packs as the bytes that it came from. */
bool saddle_script_is_unchanged(lua_State *lua, const unsigned char *bytes, size_t length);
/* Calls a function with the state at index 2 and with so many more arguments from the top of the
 * stack. For moves, or under saddle_check, it sees that the state is left as it was. */
void saddle_script_consult(lua_State *lua, const script_call *call, script_hook hook, int arguments,
                           int results);

/* Each fills in its part of the game's tables, for the functions that the script has. */
void saddle_script_set_rules(scripted_game *game);     /* rules.c */
void saddle_script_set_chance(scripted_game *game);    /* chance.c */
void saddle_script_set_judgement(scripted_game *game); /* judgement.c */
void saddle_script_set_notation(scripted_game *game);  /* notation.c */

old_proofs saddle_script_judge_old_proofs(const saddle_game *game);

/* Works out the turn and the payoffs of the state in the call's result, from its table. */
void saddle_script_judge_again(lua_State *lua, const script_call *call);

/* With the old state at index 2 and what `play` returned on top, leaves the new state at index 2
 * (returned_state.c). */
void saddle_script_take_returned_state(lua_State *lua, const script_call *call);

/* Makes the state in the call's result from the table at index 2. */
int saddle_script_take_state(lua_State *lua, const script_call *call);
/* The rules' `count_moves`, for a script with claimable draws. */
int saddle_script_count_moves(const saddle_game *game, const void *state);

/* Jobs that make the state in the call's result. */
int saddle_script_start_job(lua_State *lua);
int saddle_script_play_job(lua_State *lua);
/* Jobs that add the move's name to the text in the call's result: as it is told apart from the
 * position's other moves, or by its value alone. */
int saddle_script_name_job(lua_State *lua);
int saddle_script_plain_name_job(lua_State *lua);

/* Jobs that list moves into the call's result. */
int saddle_script_list_outcomes(lua_State *lua);
void saddle_script_list_moves(lua_State *lua, script_hook hook);

static inline script_call call_on(const saddle_game *game, const void *state, void *result) {
    return (script_call){.game = (const scripted_game *)game, .state = state, .result = result};
}

#endif
