/* The intermediate form: few operations, with each one's operands and results spelled out. */
#ifndef SADDLE_LUA_TRANSLATE_IR_IR_H
#define SADDLE_LUA_TRANSLATE_IR_IR_H

#include "lua/translate/ir/bytecode.h"

typedef enum ir_op {
    IR_MOVE,
    IR_NEW_CELL,
    IR_LOAD,  /* what is captured: a cell, an outside variable or just a value */
    IR_STORE, /* the same, and a value */
    IR_NEW_TABLE,
    IR_GET,
    IR_METHOD,
    IR_SET,
    IR_SET_LIST,
    IR_INIT_FIELD, /* of a table under construction; `number` is the node */
    IR_INIT_ITEM,  /* the same, and the index */
    IR_OPERATE,    /* `number` is an rt_operator */
    IR_NOT,
    IR_CONCAT,
    IR_CLOSURE, /* of the inner prototype `number`, from what it captures */
    IR_VARARGS,
    IR_CALL,
    IR_LOOP_NUMBER, /* a start or a step, by the other's kind */
    IR_LOOP_LIMIT,  /* from a start, a limit and a step; `number` is the cost of a turn */
    IR_CHARGE,
    IR_CHARGE_ITEMS,
    /* A loop is unrolled by keeping its counter known. For these, `number` is the most turns. */
    IR_FIRST_COUNT, /* from a start, a limit and a step */
    IR_NEXT_COUNT,
    IR_NEXT_INDEX, /* from an index and a table */
    IR_NEXT_PLACE, /* from a table, its keys and a place among those */
    IR_KEY_AT,
    IR_RAW_GET,
    /* These end a block. The branches jump if their test comes out as `sense`. */
    IR_IF_TRUE,
    IR_IF_COMPARE,
    IR_IF_IN_RANGE,
    IR_JUMP,
    IR_RETURN,
    IR_BAIL,
} ir_op;

enum {
    WANT_ALL = -1,  /* the results go on to the next call, list or return */
    WANT_TAIL = -2, /* the same, but only as many as the function's own caller wants */
    MOST_RESULTS = 16,
    MOST_REGISTERS = 4 * (UINT8_MAX + 1),
};

/* An operand is a register, or below 0 the complement of a place among the literals. */
typedef struct ir_instruction {
    ir_op op;
    int target, wanted; /* the first register of its results, and how many */
    const int *operands;
    int operand_count;
    bool takes_rest; /* the last instruction's results follow its operands */
    bool sense, begins_loop;
    int jump; /* a label, and then a block */
    int number;
    int site;
    const char *reason; /* for IR_BAIL */
} ir_instruction;

/* One that may be unrolled. */
typedef struct ir_loop {
    int first, end; /* labels */
    int counter;    /* its register */
} ir_loop;

enum { MOST_COUNTERS = 3 };

typedef struct ir_block {
    int first, end;
    int counters[MOST_COUNTERS], counter_count; /* of the innermost such loops around it */
    bool *is_live;                              /* by register, at its start */
} ir_block;

/* The registers are Lua's; then a cell for each of those; what it captures; and a few for the
 * results that go on. */
typedef struct ir_function {
    ARRAY(ir_instruction) code;
    ARRAY(rt_word) literals;
    ARRAY(int) labels;    /* places in the code */
    ARRAY(ir_loop) loops; /* inner ones first */
    ARRAY(ir_block) blocks;
    int first_capture, first_spread, register_count;
} ir_function;

/* As an iterator: the loop is over `pairs`, and keeps its place and its keys in Lua's registers. */
#define PAIRS_MARK ((rt_word)RT_UNSET)

/* Pass 2 (lower.c). `ipairs_step` is that function. */
ir_function *saddle_lower(translator *t, prototype *source, rt_word ipairs_step,
                          bool has_operators);
/* Pass 3 (blocks.c): basic blocks, and which registers are live in them. */
void saddle_find_blocks(translator *t, ir_function *function);

#endif
