/* A game whose rules are a script's. Each call unpacks a state afresh, so whatever the script does
 * to its tables, the search's own copy is safe. */
#ifndef SADDLE_LUA_RULES_SCRIPTED_GAME_H
#define SADDLE_LUA_RULES_SCRIPTED_GAME_H

#include "game/game.h"
#include "lua/flat/layout.h"
#include "lua/flat/samples.h"
#include "lua/jobs.h"

enum { MOST_STATE_BYTES = 120000 };

typedef struct scripted_game {
    saddle_game base;
    saddle_rules rules;
    saddle_notation notation;
    script *script;
    size_t capacity;          /* for a packed state */
    bool denominator_is_sure; /* it is declared, or the game is only won, drawn or lost */
    /* While trial games seek the denominator: gets one that suits the latest payoffs. */
    int *denominator_needed;
    bool *has_met_joint_turn; /* while trial games are played */
    saddle_feature *features;
    sample_list samples;
    flat_layout *layout; /* NULL if its states are all packed */
    struct tiers *tiers;
    char note[256], warning[128];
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

/* The game takes the script over, unless this fails. `simultaneous` is what it declares. */
saddle_status saddle_script_make_game(script *loaded, bool simultaneous, saddle_game **game,
                                      saddle_error *error);

/* Each fills in its part of the game's tables, for the functions that the script has. */
void saddle_script_set_rules(scripted_game *game);
void saddle_script_set_chance(scripted_game *game);
void saddle_script_set_optional_hooks(scripted_game *game);
void saddle_script_set_notation(scripted_game *game);
void saddle_script_set_views(scripted_game *game);
/* The same within a job, since it reads the script's table and may refuse it. */
void saddle_script_read_search_hooks(lua_State *lua, scripted_game *game);
/* Within a job, too: sets the game's warning. */
void saddle_script_seek_misplaced_hooks(lua_State *lua, scripted_game *game);

/* Sets the game's shape, and keeps its samples. A size of 0 is left to the trials. */
saddle_status saddle_script_play_trials(scripted_game *game, int state_bytes, int max_moves,
                                        saddle_error *error);

/* The rules' `count_moves`, for a script with claimable draws. */
int saddle_script_count_moves(const saddle_game *game, const void *state);
/* A job that lists the moves of chance into the call's result. */
int saddle_script_list_outcomes(lua_State *lua);
old_proofs saddle_script_judge_old_proofs(const saddle_game *game);
/* Now and then, for rules that change things outside their state, plays a game through this
 * position as plain Lua would, and breaks the game if that goes otherwise. */
void saddle_script_audit(const scripted_game *game, const scripted_state *state);

static inline script_call call_on(const saddle_game *game, const void *state, void *result) {
    return (script_call){.game = (const scripted_game *)game, .state = state, .result = result};
}

#endif
