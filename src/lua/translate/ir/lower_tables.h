/* Lowering the reads and writes of tables, and their constructors. */
#ifndef SADDLE_LUA_TRANSLATE_IR_LOWER_TABLES_H
#define SADDLE_LUA_TRANSLATE_IR_LOWER_TABLES_H

#include "lua/translate/ir/builder.h"

void saddle_lower_access(lowering *in, const lua_instruction *now);
void saddle_lower_constructor(lowering *in, const lua_instruction *now);
void saddle_lower_list(lowering *in, const lua_instruction *now);

#endif
