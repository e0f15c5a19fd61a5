/* The parts of making a payoff table of a script whose players all choose at once. */
#ifndef SADDLE_LUA_TABLE_TABLE_H
#define SADDLE_LUA_TABLE_TABLE_H

#include "lua/script.h"
#include "matrix/matrix.h"

/* Reads the players' actions, and makes a table of zeros with their labels (table_actions.c). */
saddle_status saddle_script_lay_table(script *loaded, saddle_matrix **matrix, saddle_error *error);

/* For jobs: pushes a player's action, given as the table's `evaluate` takes it. */
void saddle_script_push_action(lua_State *lua, const saddle_matrix *matrix, int player,
                               double action);

/* One call of the payoff function (table_payoffs.c). */
typedef struct payoff_call {
    const saddle_matrix *matrix;
    double actions[SADDLE_MAX_PLAYERS];
    bool reseed; /* start the random numbers again first */

    double payoffs[SADDLE_MAX_PLAYERS]; /* finite, unless the game is continuous */
    /* Lua's integers have more digits than a double holds. */
    bool is_integer[SADDLE_MAX_PLAYERS];
    lua_Integer integers[SADDLE_MAX_PLAYERS];
    bool drew; /* random numbers */
} payoff_call;

payoff_call saddle_payoff_call_at(const saddle_matrix *matrix, slong cell);

/* If the function draws random numbers, the payoffs are the means of so many calls. */
saddle_status saddle_script_ask_payoffs(script *loaded, payoff_call *call, int draws,
                                        saddle_error *error);

/* Gives the script to a table that will go on calling it. */
void saddle_script_hand_over(script *loaded, saddle_matrix *matrix);

#endif
