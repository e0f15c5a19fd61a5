/* Calling a script's payoff function: for its table, for a learner, and between a grid's points. */
#ifndef SADDLE_LUA_TABLE_PAYOFFS_H
#define SADDLE_LUA_TABLE_PAYOFFS_H

#include "lua/script.h"
#include "matrix/matrix.h"

/* One call of the payoff function. */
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
void saddle_script_attach(script *loaded, saddle_matrix *matrix);

#endif
