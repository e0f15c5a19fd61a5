/* Selecting the code for any instruction, at a point of a walk. */
#ifndef SADDLE_LUA_TRANSLATE_TYPES_OPERATIONS_H
#define SADDLE_LUA_TRANSLATE_TYPES_OPERATIONS_H

#include "lua/translate/types/selection.h"

void saddle_select(walk *at, const ir_instruction *now, selection *made);

#endif
