#include "lua/translate/types/operations.h"

#include "lua/translate/types/calls.h"
#include "lua/translate/types/folding.h"

/* The first rule that matches is taken. A result of IS_ANY gets the hints for table items. */
typedef struct rule {
    ir_op op;
    int operation; /* for IR_OPERATE and IR_IF_COMPARE */
    const char *classes;
    unsigned result;
    const char *code;
} rule;

// clang-format off
#define ARITHMETIC(operation, on_integers, on_floats)                                              \
    {IR_OPERATE, operation, "i",  IS_INTEGER, on_integers},                                        \
    {IR_OPERATE, operation, "Fn", IS_FLOAT,   on_floats},                                          \
    {IR_OPERATE, operation, "nF", IS_FLOAT,   on_floats}
#define ORDER(operation, sign)                                                                     \
    {IR_IF_COMPARE, operation, "Ii", 0, "$i0 " sign " $i1"},                                       \
    {IR_IF_COMPARE, operation, "iI", 0, "$i0 " sign " $i1"},                                       \
    {IR_IF_COMPARE, operation, "Fn", 0, "$e0 " sign " $e1"},                                       \
    {IR_IF_COMPARE, operation, "nF", 0, "$e0 " sign " $e1"},                                       \
    {IR_IF_COMPARE, operation, ".",  0, "rt_compare(@, $n, $w0, $w1)"}
#define BY_THE_LIBRARY "rt_real(@, rt_operate(@, $n, $w0, $w1))"

static const rule rules[] = {
    ARITHMETIC(RT_ADD,          "RT_WRAP($i0, +, $i1)",         "$f0 + $f1"),
    ARITHMETIC(RT_SUBTRACT,     "RT_WRAP($i0, -, $i1)",         "$f0 - $f1"),
    ARITHMETIC(RT_MULTIPLY,     "RT_WRAP($i0, *, $i1)",         "$f0 * $f1"),
    ARITHMETIC(RT_MODULO,       "rt_modulo(@, $i0, $i1)",       BY_THE_LIBRARY),
    ARITHMETIC(RT_FLOOR_DIVIDE, "rt_floor_divide(@, $i0, $i1)", "rt_floor_real(@, $f0 / $f1)"),
    ARITHMETIC(RT_NEGATE,       "RT_WRAP(0, -, $i0)",           "-$f0"),
    {IR_OPERATE, RT_DIVIDE,      "n", IS_FLOAT,   "$f0 / $f1"},
    {IR_OPERATE, RT_POWER,       "n", IS_FLOAT,   "rt_power(@, $f0, $f1)"},
    {IR_OPERATE, RT_AND,         "n", IS_INTEGER, "$x0 & $x1"},
    {IR_OPERATE, RT_OR,          "n", IS_INTEGER, "$x0 | $x1"},
    {IR_OPERATE, RT_XOR,         "n", IS_INTEGER, "$x0 ^ $x1"},
    {IR_OPERATE, RT_SHIFT_LEFT,  "n", IS_INTEGER, "rt_shift_left($x0, $x1)"},
    {IR_OPERATE, RT_SHIFT_RIGHT, "n", IS_INTEGER, "rt_shift_right($x0, $x1)"},
    {IR_OPERATE, RT_COMPLEMENT,  "n", IS_INTEGER, "~$x0"},
    {IR_OPERATE, RT_LENGTH,      ".", IS_INTEGER, "rt_length(@, $w0)"},

    {IR_IF_COMPARE, RT_EQUAL, "I",  0, "$i0 == $i1"},
    {IR_IF_COMPARE, RT_EQUAL, "p.", 0, "$w0 == $w1"},
    {IR_IF_COMPARE, RT_EQUAL, ".p", 0, "$w0 == $w1"},
    {IR_IF_COMPARE, RT_EQUAL, "I.", 0, "rt_equals_integer($w1, $i0)"},
    {IR_IF_COMPARE, RT_EQUAL, ".I", 0, "rt_equals_integer($w0, $i1)"},
    {IR_IF_COMPARE, RT_EQUAL, ".",  0, "rt_equal(@, $w0, $w1)"},
    ORDER(RT_LESS, "<"),
    ORDER(RT_AT_MOST, "<="),
    {IR_IF_TRUE,     0, ".", 0, "$b0"},
    {IR_IF_IN_RANGE, 0, "I", 0, "$i2 > 0 ? $i0 <= $i1 : $i0 >= $i1"},
    {IR_IF_IN_RANGE, 0, ".", 0, "$f2 > 0 ? $f0 <= $f1 : $f0 >= $f1"},

    {IR_NOT,          0, ".",   IS_BOOLEAN, "rt_boolean(!$b0)"},
    {IR_NEW_CELL,     0, ".",   IS_CELL,    "rt_new_cell(@, $w0)"},
    {IR_NEW_TABLE,    0, ".",   IS_TABLE,   "rt_new_table(@, $i0, $i1)"},
    {IR_GET,          0, ".I",  IS_ANY,     "rt_item(@, $t0, $i1)"},
    {IR_GET,          0, ".s",  IS_ANY,     "rt_field(@, $t0, $w1)"},
    {IR_GET,          0, ".",   IS_ANY,     "rt_get(@, $t0, $w1)"},
    {IR_RAW_GET,      0, ".",   IS_ANY,     "rt_raw_get($t0, $w1)"},
    {IR_SET,          0, ".I.", 0,          "rt_set_item(@, $t0, $i1, $w2)"},
    {IR_SET,          0, ".s.", 0,          "rt_set_field(@, $t0, $w1, $w2)"},
    {IR_SET,          0, ".",   0,          "rt_set(@, $t0, $w1, $w2)"},
    {IR_SET_LIST,     0, ".",   0,          "rt_set_items(@, $t0, $n, $l1)"},
    {IR_INIT_FIELD,   0, ".",   0,          "rt_init_field($t0, $n, $w1, $w2)"},
    {IR_INIT_ITEM,    0, ".",   0,          "rt_init_item($t0, $n, $w1)"},
    {IR_LOOP_NUMBER,  0, "F.",  IS_FLOAT,   "$f0"},
    {IR_LOOP_NUMBER,  0, ".F",  IS_FLOAT,   "$f0"},
    {IR_LOOP_NUMBER,  0, ".",   IS_INTEGER, "$i0"},
    {IR_LOOP_LIMIT,   0, "F.",  IS_FLOAT,   "rt_real_loop(@, $f0, $f1, $f2, $n)"},
    {IR_LOOP_LIMIT,   0, ".i.", IS_INTEGER, "rt_loop(@, $i0, $i1, $i2, $n)"},
    {IR_LOOP_LIMIT,   0, ".",   IS_INTEGER, "rt_loop(@, $i0, rt_limit(@, $w1, $i2), $i2, $n)"},
    {IR_CHARGE,       0, ".",   0,          "rt_charge(@, $n)"},
    {IR_CHARGE_ITEMS, 0, ".",   0,          "rt_charge_items(@, $w0, $n)"},
    {IR_FIRST_COUNT,  0, "F.",  IS_FLOAT,   "$f0"},
    {IR_FIRST_COUNT,  0, ".",   IS_INTEGER, "$i0"},
    {IR_NEXT_COUNT,   0, "F.",  IS_FLOAT,   "$f0 + $f1"},
    {IR_NEXT_COUNT,   0, ".",   IS_INTEGER, "$i0 + $i1"},
    {IR_NEXT_INDEX,   0, ".",   IS_INTEGER, "RT_WRAP($i0, +, 1)"},
    {IR_NEXT_PLACE,   0, ".",   IS_INTEGER, "rt_next_place(@, $t0, $w1, $i2)"},
    {IR_KEY_AT,       0, ".",   IS_ANY,     "rt_key_at($w0, $i1)"},
};
// clang-format on

static void select_by_rule(program *whole, const ir_instruction *now, selection *made) {
    if (saddle_fold(now, made))
        return;
    int operation = now->op == IR_OPERATE || now->op == IR_IF_COMPARE ? now->number : 0;
    for (const rule *tried = rules; tried < rules + SADDLE_LENGTH(rules); tried++) {
        if (tried->op != now->op || tried->operation != operation ||
            !saddle_operands_match(whole, made, 0, tried->classes))
            continue;
        unsigned hints =
            tried->result == IS_ANY && now->op != IR_KEY_AT ? item_hints(whole, made->types[0]) : 0;
        if (now->op >= IR_IF_TRUE)
            made->condition = tried->code;
        else if (tried->result)
            select_result(made, type_of_kinds(tried->result | hints), tried->code);
        else
            made->effect = tried->code;
        return;
    }
    /* What is left is arithmetic on mixed numbers, or with metamethods. */
    unsigned hints = (made->types[0].kinds | made->types[1].kinds | whole->list_hints) & IS_FLOAT;
    bool gives_float = now->number == RT_DIVIDE || now->number == RT_POWER;
    select_result(made,
                  type_of_kinds(saddle_operands_match(whole, made, 0, "n")
                                    ? IS_NUMBER
                                    : IS_ANY | hints | (gives_float ? IS_FLOAT : 0)),
                  "rt_operate(@, $n, $w0, $w1)");
}

static void select_copy(selection *made) {
    value_type value = made->types[0];
    select_result(made, value,
                  type_is(value, IS_INTEGER) ? "$i0"
                  : type_is(value, IS_FLOAT) ? "$f0"
                                             : "$w0");
}

/* An outside variable starts each call unset, so it can only serve for scratch work. */
static void select_variable(program *whole, selection *made, int variable, const char *write) {
    made->number = variable;
    made->effect = write;
    if (write)
        saddle_type_lose(whole, made->types[made->operand_count - 1], &whole->list_hints);
    else
        select_result(made, type_of_kinds(IS_ANY | whole->list_hints), "rt_variable(@, $n)");
}

static void select_captured(program *whole, const ir_instruction *now, selection *made) {
    value_type captured = made->types[0];
    bool writes = now->op == IR_STORE;
    if (captured.kinds == IS_OUTSIDE) {
        int *variable = whole->upvalue_variables + captured.value;
        if (writes && !*variable) {
            *variable = ++whole->variable_count;
            whole->has_new_variable = true;
        }
        whole->folded_upvalues[captured.value] = !*variable;
        if (*variable)
            select_variable(whole, made, *variable - 1, writes ? "m->variables[$n] = $w1" : NULL);
        else
            select_result(made, saddle_type_of(whole->t->constants->upvalues[captured.value]),
                          NULL);
    } else if (captured.kinds != IS_CELL) {
        if (writes)
            select_bailout(made, NULL);
        select_copy(made);
    } else if (writes) {
        saddle_type_lose(whole, made->types[1], &whole->list_hints);
        made->effect = "*rt_cell_of($w0) = $w1";
    } else {
        select_result(made, type_of_kinds(IS_ANY | whole->list_hints), "*rt_cell_of($w0)");
    }
}

/* NULL unless it is a global, by name. */
static field_facts *global_of(const program *whole, const selection *made) {
    rt_word globals = whole->t->constants->globals;
    return globals && made->types[0].is_known && made->types[0].value == globals &&
                   !rt_table_of(globals)->meta && type_is_name(made->types[1])
               ? facts_of(whole, made->types[1].value)
               : NULL;
}

/* False if a metatable's function has a say. */
static bool read_constant(const program *whole, rt_word table, rt_word key, rt_word *found) {
    for (int step = 0; step < 8 && rt_has_tag(table, RT_TABLE); step++) {
        if (table == whole->t->constants->globals && step > 0)
            return false;
        *found = rt_raw_get(rt_table_of(table), key);
        table = metamethod_of(table, RT_NAME_INDEX);
        if (*found != RT_NIL || table == RT_NIL)
            return true;
    }
    return false;
}

static void select_read(program *whole, const ir_instruction *now, selection *made) {
    const snapshot *fixed = whole->t->constants;
    value_type table = made->types[0];
    value_type key = made->types[1];
    field_facts *global = global_of(whole, made);
    bool is_on_string = now->op == IR_METHOD && type_is(table, IS_STRING);
    rt_word source = is_on_string ? fixed->string_methods : table.is_known ? table.value : RT_NIL;
    rt_word found = RT_NIL;
    if (global && global->is_variable) {
        select_variable(whole, made, global->variable, NULL);
    } else if (key.is_known && !rt_has_tag(key.value, RT_BOX) &&
               read_constant(whole, source, key.value, &found)) {
        if (source == fixed->globals && type_is_name(key))
            facts_of(whole, key.value)->is_folded = true;
        select_result(made, saddle_type_of(found), NULL);
    } else if (!type_is_name(key)) {
        select_by_rule(whole, &(ir_instruction){.op = now->op == IR_METHOD ? IR_GET : now->op},
                       made);
    } else {
        if (now->op == IR_METHOD)
            read_constant(whole, fixed->string_methods, key.value, &made->literal);
        unsigned hints =
            facts_of(whole, key.value)->hints | (table.kinds & HOLDS_FLOATS ? FLOAT_HINTS : 0);
        select_result(made, (value_type){IS_ANY | hints, .value = key.value},
                      now->op == IR_METHOD ? "rt_method(@, $w0, $w1, $k)"
                                           : "rt_field(@, $t0, $w1)");
    }
}

static void select_write(program *whole, const ir_instruction *now, selection *made) {
    field_facts *global = global_of(whole, made);
    if (global && !global->is_variable) {
        global->is_variable = whole->has_new_variable = true;
        global->variable = whole->variable_count++;
    }
    if (global) {
        select_variable(whole, made, global->variable, "m->variables[$n] = $w2");
        return;
    }
    value_type value = made->types[2];
    field_facts *field =
        type_is_name(made->types[1]) ? facts_of(whole, made->types[1].value) : NULL;
    saddle_type_lose(whole, value, field ? &field->hints : &whole->item_hints);
    if (field && type_is(value, IS_FUNCTION) && field->method != RT_UNSET &&
        !(value.is_known && value.value == field->method)) {
        field->method = RT_UNSET;
        whole->has_changed = true;
    }
    select_by_rule(whole, now, made);
}

/* A recursion could make new closures without end, so past a few they share their types. */
static void select_closure(walk *at, const ir_instruction *now, selection *made) {
    enum { MOST_CLOSURES = 16 };
    program *whole = at->whole;
    prototype *source = at->within->function->source->inner + now->number;
    callable **closure = at->within->closures + (now - at->code->code.items);
    for (size_t i = 0;
         !*closure && source->closure_count >= MOST_CLOSURES && i < whole->callables.count; i++)
        *closure = whole->callables.items[i]->source == source ? whole->callables.items[i] : NULL;
    if (!*closure) {
        *closure = saddle_new_callable(whole, source);
        source->closure_count++;
    }
    value_type own = {.kinds = IS_FUNCTION, .closure = made->closure = *closure};
    for (int i = 0; i < made->operand_count; i++)
        saddle_type_join(whole, (*closure)->captures + i,
                         made->operands[i] == now->target ? own : made->types[i]);
    select_result(made, own, "$o");
}

/* 1 or 0 if the types decide the test, and else -1. */
static int decided(const program *whole, const ir_instruction *now, const selection *made) {
    value_type a = made->types[0];
    if (now->op == IR_IF_TRUE)
        return type_is(a, IS_FALSY) ? 0 : a.kinds & IS_FALSY ? -1 : 1;
    if (now->op == IR_IF_IN_RANGE && are_small_integers(made))
        return known_integer(made, 2) > 0 ? known_integer(made, 0) <= known_integer(made, 1)
                                          : known_integer(made, 0) >= known_integer(made, 1);
    if (now->op != IR_IF_COMPARE || now->number != RT_EQUAL)
        return -1;
    value_type b = made->types[1];
    if (a.is_known && b.is_known && !(whole->features & RT_HAS_EQUAL && a.kinds == IS_TABLE))
        return rt_raw_equal(a.value, b.value);
    bool may_be_alike =
        (a.kinds & b.kinds & IS_ANY) || (a.kinds & IS_NUMBER && b.kinds & IS_NUMBER);
    return !may_be_alike || (a.closure && b.is_known) || (b.closure && a.is_known) ? 0 : -1;
}

static void select_branch(program *whole, const ir_instruction *now, selection *made) {
    int outcome = decided(whole, now, made);
    made->may_jump = outcome != !now->sense;
    made->may_go_on = outcome != now->sense;
    if (outcome < 0)
        select_by_rule(whole, now, made);
}

static void gather_operands(const walk *at, const ir_instruction *now, selection *made) {
    made->has_rest = now->takes_rest && at->spread == RESULTS_VARY;
    made->operand_count =
        now->operand_count + (now->takes_rest && !made->has_rest ? at->spread : 0);
    for (int i = 0; i < made->operand_count; i++) {
        int operand = made->operands[i] = i < now->operand_count
                                              ? now->operands[i]
                                              : at->code->first_spread + i - now->operand_count;
        made->types[i] = operand < 0 ? saddle_type_of(at->code->literals.items[~operand])
                                     : at->registers[operand];
    }
}

static void lose_operands(program *whole, const selection *made, int first, unsigned *hints) {
    for (int i = first; i < made->operand_count; i++)
        saddle_type_lose(whole, made->types[i], hints);
    if (made->has_rest)
        saddle_type_lose(whole, type_of_kinds(IS_ANY | whole->list_hints), hints);
}

void saddle_select(walk *at, const ir_instruction *now, selection *made) {
    program *whole = at->whole;
    int wanted = now->wanted == WANT_TAIL ? at->within->wanted : now->wanted;
    gather_operands(at, now, made);
    memset(&made->effect, 0, sizeof *made - offsetof(selection, effect));
    made->target = now->wanted < 0 ? at->code->first_spread : now->target;
    made->may_go_on = now->op < IR_JUMP;
    made->may_jump = now->op == IR_JUMP;
    made->number = now->number;
    made->kept = wanted;
    if (wanted > MOST_RESULTS || now->op == IR_BAIL) {
        select_bailout(made, now->op == IR_BAIL ? now->reason : "it takes over 16 results at once");
        return;
    }
    switch (now->op) {
    case IR_MOVE:
        select_copy(made);
        break;
    case IR_LOAD:
    case IR_STORE:
        select_captured(whole, now, made);
        break;
    case IR_GET:
    case IR_METHOD:
    case IR_RAW_GET:
        select_read(whole, now, made);
        break;
    case IR_SET:
    case IR_INIT_FIELD:
        select_write(whole, now, made);
        break;
    case IR_NEW_CELL:
    case IR_SET_LIST:
    case IR_INIT_ITEM:
        lose_operands(whole, made, now->op != IR_NEW_CELL,
                      now->op == IR_NEW_CELL ? &whole->list_hints : &whole->item_hints);
        select_by_rule(whole, now, made);
        break;
    case IR_CONCAT:
        select_result(
            made, type_of_kinds(saddle_operands_match(whole, made, 0, "n") ? IS_STRING : IS_ANY),
            "rt_serve(@)->concat(m, $l0)");
        break;
    case IR_CLOSURE:
        select_closure(at, now, made);
        break;
    case IR_VARARGS:
        select_list(made, "rest = varargs", wanted, whole->list_hints);
        break;
    case IR_CALL:
        saddle_select_call(at, now, wanted, made);
        break;
    case IR_IF_TRUE:
    case IR_IF_COMPARE:
    case IR_IF_IN_RANGE:
        select_branch(whole, now, made);
        break;
    case IR_JUMP:
    case IR_RETURN:
        break;
    default:
        select_by_rule(whole, now, made);
    }
}
