/* Making a payoff table of a script whose players all choose at once. */
#ifndef SADDLE_LUA_TABLE_TABLE_H
#define SADDLE_LUA_TABLE_TABLE_H

#include "lua/script.h"
#include "matrix/matrix.h"

/* A table that is continuous or has random payoffs takes the script over, as its `source`. */
saddle_status saddle_script_make_table(script *loaded, saddle_matrix **matrix, saddle_error *error);

#endif
