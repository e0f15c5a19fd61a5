/* The state of lowering one function, and adding instructions to it. */
#ifndef SADDLE_LUA_TRANSLATE_IR_BUILDER_H
#define SADDLE_LUA_TRANSLATE_IR_BUILDER_H

#include "lua/translate/ir/ir.h"

enum { MOST_PLANNED_NODES = 16 };

/* Nothing else can reach a table while its constructor runs, so each key's node is known. */
typedef struct construction {
    bool is_open;
    int nodes, length;
    rt_word keys[MOST_PLANNED_NODES];
} construction;

typedef struct lowering {
    translator *t;
    prototype *source;
    ir_function *made;
    rt_word ipairs_step;
    bool has_operators, uses_cells;
    int pc;
    lua_local *in_scope[UINT8_MAX + 1]; /* by register */
    int next_local;
    construction *building; /* by register */
} lowering;

#define OPERANDS(...)                                                                              \
    .operands = (const int[]){__VA_ARGS__}, .operand_count = SADDLE_LENGTH(((int[]){__VA_ARGS__}))

static inline void add(lowering *in, ir_instruction made) {
    translator *t = in->t;
    script_site site = {in->source->chunk, in->source->code[in->pc].line};
    if (t->sites.count == 0 || array_last(t->sites).line != site.line ||
        array_last(t->sites).chunk != site.chunk)
        translator_push(t, t->sites, site);
    made.site = (int)t->sites.count - 1;
    for (int i = 0; i < made.wanted && made.target + i < in->source->frame_size; i++)
        in->building[made.target + i].is_open = false;
    if (made.operand_count > 0)
        made.operands = memcpy(translator_new(t, int, (size_t)made.operand_count), made.operands,
                               (size_t)made.operand_count * sizeof(int));
    translator_push(t, in->made->code, made);
}

static inline int literal(lowering *in, rt_word value) {
    return ~(int)translator_push(in->t, in->made->literals, value);
}

static inline int constant(lowering *in, int index) {
    return literal(in, in->source->constants[index]);
}

static inline int number(lowering *in, int value, bool is_float) {
    return literal(in, is_float ? rt_from_real(in->t->m, 0, value) : rt_small(value));
}

static inline lua_local *local_in(const lowering *in, int place) {
    lua_local *local = in->in_scope[place];
    return local && in->pc < local->end ? local : NULL;
}

static inline bool has_cell(const lowering *in, const lua_local *local) {
    return in->uses_cells && local && local->is_captured && local->is_assigned;
}

static inline int cell_of(const lowering *in, int place) {
    return in->source->frame_size + place;
}

static inline int use(lowering *in, int place) {
    in->building[place].is_open = false;
    if (has_cell(in, local_in(in, place)))
        add(in, (ir_instruction){IR_LOAD, place, 1, OPERANDS(cell_of(in, place))});
    return place;
}

/* Adds an instruction with one result. */
static inline void define(lowering *in, int place, ir_instruction made) {
    made.target = place;
    made.wanted = 1;
    add(in, made);
    lua_local *local = local_in(in, place);
    if (local)
        local->is_assigned = true;
    if (has_cell(in, local))
        add(in, (ir_instruction){IR_STORE, OPERANDS(cell_of(in, place), place)});
}

/* Registers in a row; a count below 0 runs up to the last instruction's results. */
static inline void add_with_row(lowering *in, ir_instruction made, int first, int count) {
    int row[UINT8_MAX + 1];
    made.takes_rest = count < 0;
    if (made.takes_rest)
        count = in->source->code[in->pc - 1].a - first;
    for (int i = 0; i < count; i++)
        row[i] = use(in, first + i);
    made.operands = row;
    made.operand_count = count;
    add(in, made);
}

/* Each instruction has two labels: before the cells of the locals that begin there, and after. */
static inline int label_at(int pc) {
    return 2 * pc;
}

static inline int new_label(lowering *in) {
    return (int)translator_push(in->t, in->made->labels, 0);
}

static inline void place_label(lowering *in, int label) {
    in->made->labels.items[label] = (int)in->made->code.count;
}

static inline void jump(lowering *in, int label) {
    add(in, (ir_instruction){IR_JUMP, .jump = label});
}

static inline void compare(lowering *in, rt_operator test, int a, int b, bool sense, int label) {
    add(in, (ir_instruction){IR_IF_COMPARE, OPERANDS(a, b), .number = (int)test, .sense = sense,
                             .jump = label});
}

static inline void bail(lowering *in, const char *reason) {
    add(in, (ir_instruction){IR_BAIL, .reason = reason});
}

#endif
