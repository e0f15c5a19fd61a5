/* Pass 2: from Lua's bytecode to the intermediate form.
 *
 * A closure copies what it captures. So a captured local that also changes is moved to a cell, and
 * the code is lowered twice: first to see which locals those are. */
#include "lua/translate/ir/lower_loops.h"
#include "lua/translate/ir/lower_tables.h"

static void move(lowering *in, int place, int operand) {
    define(in, place, (ir_instruction){IR_MOVE, OPERANDS(operand)});
}

static void lower_jump(lowering *in, int target) {
    bool stays_in_scope = false;
    for (int place = 0; place < in->source->frame_size; place++)
        stays_in_scope |= local_in(in, place) && local_in(in, place)->start == target;
    if (target <= in->pc)
        add(in, (ir_instruction){IR_CHARGE, .number = in->pc - target + 1});
    jump(in, label_at(target) + stays_in_scope);
}

/* Lua follows each operation with its operands as the script wrote them, for metamethods. */
static void lower_arithmetic(lowering *in, const lua_instruction *now) {
    enum { FIRST_EVENT = 6 };
    int operation = now->c - FIRST_EVENT;
    int sides[] = {use(in, now->a), now->opcode == OP_MMBIN ? use(in, now->b)
                                    : now->opcode == OP_MMBINK
                                        ? constant(in, now->b)
                                        : number(in, now->b - BIAS_OF_BYTE, false)};
    /* It does x - 0 as x + 0, which differs for -0.0. */
    if (now[-1].opcode == OP_ADDI && operation == RT_SUBTRACT && now->b == BIAS_OF_BYTE) {
        operation = RT_ADD;
        if (in->has_operators)
            bail(in, "it subtracts 0, where tables have arithmetic");
    }
    bool is_flipped = now->opcode != OP_MMBIN && now->k;
    define(in, now[-1].a,
           (ir_instruction){IR_OPERATE, OPERANDS(sides[is_flipped], sides[!is_flipped]),
                            .number = operation});
}

static void lower_comparison(lowering *in, const lua_instruction *now) {
    static const rt_operator tests[] = {RT_EQUAL, RT_LESS,    RT_AT_MOST, RT_EQUAL,  RT_EQUAL,
                                        RT_LESS,  RT_AT_MOST, RT_LESS,    RT_AT_MOST};
    int sides[] = {use(in, now->a), now->opcode < OP_EQK    ? use(in, now->b)
                                    : now->opcode == OP_EQK ? constant(in, now->b)
                                                            : number(in, now->b - BIAS_OF_BYTE,
                                                                     now->c && in->has_operators)};
    bool is_flipped = now->opcode >= OP_GTI;
    compare(in, tests[now->opcode - OP_EQ], sides[is_flipped], sides[!is_flipped], !now->k,
            label_at(in->pc + 2));
}

static bool writes_capture(const prototype *source, int index) {
    for (int pc = 0; pc < source->length; pc++)
        if (source->code[pc].opcode == OP_SETUPVAL && source->code[pc].b == index)
            return true;
    for (const prototype *inner = source->inner; inner < source->inner + source->inner_count;
         inner++)
        for (int i = 0; i < inner->capture_count; i++)
            if (!inner->captures[i].is_local && inner->captures[i].index == index &&
                writes_capture(inner, i))
                return true;
    return false;
}

/* A local function captures itself, just before its scope begins. */
static void lower_closure(lowering *in, const lua_instruction *now) {
    const prototype *inner = in->source->inner + now->bx;
    int captured[UINT8_MAX + 1];
    for (int i = 0; i < inner->capture_count; i++) {
        int index = inner->captures[i].index;
        captured[i] = in->made->first_capture + index;
        if (!inner->captures[i].is_local)
            continue;
        bool is_itself = index == now->a;
        lua_local *local = is_itself ? in->source->locals + in->next_local : local_in(in, index);
        local->is_captured = true;
        local->is_assigned |= writes_capture(inner, i);
        captured[i] = has_cell(in, local) ? cell_of(in, index) : index;
        if (is_itself && has_cell(in, local))
            bail(in, "it assigns to a local function that calls itself");
    }
    define(in, now->a,
           (ir_instruction){IR_CLOSURE, .operands = captured, .operand_count = inner->capture_count,
                            .number = now->bx});
}

static void lower_load(lowering *in, const lua_instruction *now) {
    switch (now->opcode) {
    case OP_LOADI:
    case OP_LOADF:
        move(in, now->a, number(in, now->bx - BIAS_OF_BX, now->opcode == OP_LOADF));
        break;
    case OP_LOADK:
    case OP_LOADKX:
        move(in, now->a, constant(in, now->opcode == OP_LOADK ? now->bx : now[1].ax));
        break;
    case OP_LOADNIL:
        for (int i = 0; i <= now->b; i++)
            move(in, now->a + i, literal(in, RT_NIL));
        break;
    default:
        move(in, now->a, literal(in, rt_boolean(now->opcode == OP_LOADTRUE)));
        if (now->opcode == OP_LFALSESKIP)
            jump(in, label_at(in->pc + 2));
    }
}

static void lower_unary(lowering *in, const lua_instruction *now) {
    int operand = use(in, now->b);
    define(in, now->a,
           (ir_instruction){now->opcode == OP_NOT ? IR_NOT : IR_OPERATE, OPERANDS(operand, operand),
                            .number = now->opcode == OP_UNM    ? RT_NEGATE
                                      : now->opcode == OP_BNOT ? RT_COMPLEMENT
                                                               : RT_LENGTH});
}

static void lower_instruction(lowering *in, const lua_instruction *now) {
    int capture = in->made->first_capture + now->b;
    switch (now->opcode) {
    case OP_MOVE:
        move(in, now->a, use(in, now->b));
        break;
    case OP_GETUPVAL:
        define(in, now->a, (ir_instruction){IR_LOAD, OPERANDS(capture)});
        break;
    case OP_SETUPVAL: {
        int value = use(in, now->a);
        add(in, (ir_instruction){IR_STORE, OPERANDS(capture, value)});
        break;
    }
    case OP_NEWTABLE:
        saddle_lower_constructor(in, now);
        break;
    case OP_SELF:
        move(in, now->a + 1, use(in, now->b));
        define(in, now->a,
               (ir_instruction){IR_METHOD,
                                OPERANDS(now->a + 1, now->k ? constant(in, now->c) : now->c)});
        break;
    case OP_CONCAT:
        add_with_row(in, (ir_instruction){IR_CONCAT, now->a, .wanted = 1}, now->a, now->b);
        break;
    case OP_TBC:
        bail(in, "it has a variable to be closed");
        break;
    case OP_JMP:
        lower_jump(in, in->pc + 1 + now->ax - BIAS_OF_JUMP);
        break;
    case OP_TEST:
    case OP_TESTSET: {
        int tested = use(in, now->opcode == OP_TEST ? now->a : now->b);
        add(in, (ir_instruction){IR_IF_TRUE, OPERANDS(tested), .sense = !now->k,
                                 .jump = label_at(in->pc + 2)});
        if (now->opcode == OP_TESTSET)
            move(in, now->a, tested);
        break;
    }
    case OP_CALL:
    case OP_TAILCALL:
        add_with_row(
            in,
            (ir_instruction){IR_CALL, now->a, now->opcode == OP_CALL ? now->c - 1 : WANT_TAIL,
                             .begins_loop = now[1].opcode == OP_TFORPREP && now[1].a == now->a},
            now->a, now->b ? now->b : -1);
        break;
    case OP_RETURN:
    case OP_RETURN0:
    case OP_RETURN1:
        add_with_row(in, (ir_instruction){.op = IR_RETURN}, now->a,
                     now->opcode == OP_RETURN ? now->b - 1 : now->opcode == OP_RETURN1);
        break;
    case OP_FORPREP:
        saddle_begin_numeric_loop(in, now);
        break;
    case OP_FORLOOP:
        saddle_step_numeric_loop(in, now);
        break;
    case OP_TFORPREP:
        saddle_begin_generic_loop(in, now);
        break;
    case OP_TFORCALL:
        saddle_step_generic_loop(in, now);
        break;
    case OP_SETLIST:
        saddle_lower_list(in, now);
        break;
    case OP_CLOSURE:
        lower_closure(in, now);
        break;
    case OP_VARARG:
        if (now->c == 2)
            define(in, now->a, (ir_instruction){.op = IR_VARARGS});
        else
            add(in, (ir_instruction){IR_VARARGS, now->a, .wanted = now->c - 1});
        break;
    default:
        if (now->opcode <= OP_LOADNIL)
            lower_load(in, now);
        else if (now->opcode <= OP_SETFIELD)
            saddle_lower_access(in, now);
        else if (now->opcode >= OP_MMBIN && now->opcode <= OP_MMBINK)
            lower_arithmetic(in, now);
        else if (now->opcode >= OP_UNM && now->opcode <= OP_LEN)
            lower_unary(in, now);
        else if (now->opcode >= OP_EQ && now->opcode <= OP_GEI)
            lower_comparison(in, now);
    }
}

static void lower_all(lowering *in) {
    prototype *source = in->source;
    ir_function *made = in->made = translator_new(in->t, ir_function, 1);
    made->first_capture = 2 * source->frame_size;
    made->first_spread = made->first_capture + source->capture_count;
    made->register_count = made->first_spread + MOST_RESULTS;
    while ((int)made->labels.count < label_at(source->length))
        new_label(in);
    memset((void *)in->in_scope, 0, sizeof in->in_scope);
    for (in->pc = in->next_local = 0; in->pc < source->length; in->pc++) {
        place_label(in, label_at(in->pc));
        for (lua_local *local = source->locals + in->next_local;
             in->next_local < source->local_count && local->start == in->pc; local++) {
            in->next_local++;
            if (local->end == local->start)
                continue;
            in->in_scope[local->place] = local;
            in->building[local->place].is_open = false;
            if (has_cell(in, local))
                add(in, (ir_instruction){IR_NEW_CELL, cell_of(in, local->place), 1,
                                         OPERANDS(local->place)});
        }
        place_label(in, label_at(in->pc) + 1);
        lower_instruction(in, source->code + in->pc);
    }
}

ir_function *saddle_lower(translator *t, prototype *source, rt_word ipairs_step,
                          bool has_operators) {
    lowering in = {
        .t = t, .source = source, .ipairs_step = ipairs_step, .has_operators = has_operators};
    in.building = translator_new(t, construction, UINT8_MAX + 1);
    lower_all(&in);
    for (int i = 0; i < source->local_count; i++)
        in.uses_cells |= source->locals[i].is_captured && source->locals[i].is_assigned;
    if (in.uses_cells)
        lower_all(&in);
    return in.made;
}
