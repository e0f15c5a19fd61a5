/* Selecting a call: straight to an instance, a library function inline, or through the library. */
#ifndef SADDLE_LUA_TRANSLATE_TYPES_CALLS_H
#define SADDLE_LUA_TRANSLATE_TYPES_CALLS_H

#include "lua/translate/types/selection.h"

/* The operands have been gathered. */
void saddle_select_call(walk *at, const ir_instruction *now, int wanted, selection *made);

#endif
