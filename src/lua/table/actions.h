/* The actions of a script whose players all choose at once: lists, and grids over intervals. */
#ifndef SADDLE_LUA_TABLE_ACTIONS_H
#define SADDLE_LUA_TABLE_ACTIONS_H

#include "lua/script.h"
#include "matrix/matrix.h"

/* Reads the players' actions, and makes a table of zeros with their labels. */
saddle_status saddle_script_empty_table(script *loaded, saddle_matrix **matrix,
                                        saddle_error *error);

/* For jobs: pushes a player's action, given as the table's `evaluate` takes it. */
void saddle_script_push_action(lua_State *lua, const saddle_matrix *matrix, int player,
                               double action);

#endif
