/* Lowering `for` loops, and marking those that may be unrolled. */
#ifndef SADDLE_LUA_TRANSLATE_IR_LOWER_LOOPS_H
#define SADDLE_LUA_TRANSLATE_IR_LOWER_LOOPS_H

#include "lua/translate/ir/builder.h"

void saddle_begin_numeric_loop(lowering *in, const lua_instruction *now);
void saddle_step_numeric_loop(lowering *in, const lua_instruction *now);
void saddle_begin_generic_loop(lowering *in, const lua_instruction *now);
void saddle_step_generic_loop(lowering *in, const lua_instruction *now);

#endif
