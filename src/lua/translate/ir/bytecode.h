/* Pass 1: reads a function as Lua 5.4 has compiled it, so that syntax and scope are Lua's own. */
#ifndef SADDLE_LUA_TRANSLATE_IR_BYTECODE_H
#define SADDLE_LUA_TRANSLATE_IR_BYTECODE_H

#include "lua/translate/ir/translator.h"

/* In Lua's order. Of a run of arithmetic, only the first is named. */
typedef enum lua_opcode {
    OP_MOVE,
    OP_LOADI,
    OP_LOADF,
    OP_LOADK,
    OP_LOADKX,
    OP_LOADFALSE,
    OP_LFALSESKIP,
    OP_LOADTRUE,
    OP_LOADNIL,
    OP_GETUPVAL,
    OP_SETUPVAL,
    OP_GETTABUP,
    OP_GETTABLE,
    OP_GETI,
    OP_GETFIELD,
    OP_SETTABUP,
    OP_SETTABLE,
    OP_SETI,
    OP_SETFIELD,
    OP_NEWTABLE,
    OP_SELF,
    OP_ADDI,
    OP_MMBIN = 46,
    OP_MMBINI,
    OP_MMBINK,
    OP_UNM,
    OP_BNOT,
    OP_NOT,
    OP_LEN,
    OP_CONCAT,
    OP_CLOSE,
    OP_TBC,
    OP_JMP,
    OP_EQ,
    OP_LT,
    OP_LE,
    OP_EQK,
    OP_EQI,
    OP_LTI,
    OP_LEI,
    OP_GTI,
    OP_GEI,
    OP_TEST,
    OP_TESTSET,
    OP_CALL,
    OP_TAILCALL,
    OP_RETURN,
    OP_RETURN0,
    OP_RETURN1,
    OP_FORLOOP,
    OP_FORPREP,
    OP_TFORPREP,
    OP_TFORCALL,
    OP_TFORLOOP,
    OP_SETLIST,
    OP_CLOSURE,
    OP_VARARG,
    OP_VARARGPREP,
    OP_EXTRAARG,
} lua_opcode;

/* With its fields read in each way that an opcode may want. */
typedef struct lua_instruction {
    lua_opcode opcode;
    int a, b, c, bx, ax;
    bool k;
    int line;
} lua_instruction;

/* The signed fields are stored with these added. */
enum { BIAS_OF_BYTE = 127, BIAS_OF_BX = 65535, BIAS_OF_JUMP = 16777215 };

typedef struct lua_capture {
    bool is_local; /* of the enclosing function; else one of its upvalues */
    int index;
} lua_capture;

typedef struct lua_local {
    int start, end, place; /* it is in scope from `start` up to `end`, in that register */
    bool is_captured, is_assigned;
} lua_local;

typedef struct prototype {
    rt_word chunk;
    int parameter_count, frame_size;
    bool takes_varargs;
    int length, constant_count, capture_count, inner_count, local_count;
    lua_instruction *code;
    rt_word *constants;
    lua_capture *captures;
    struct prototype *inner;
    lua_local *locals;

    struct ir_function *lowered; /* NULL until it is needed */
    int closure_count;
} prototype;

prototype *saddle_read_bytecode(translator *t, const constant_function *function);

#endif
