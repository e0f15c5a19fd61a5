#include "lua/translate/types/calls.h"

#include "lua/translate/types/folding.h"

/* The function is operand 0. A result of 0 is none. */
typedef struct intrinsic {
    const char *name;
    const char *classes; /* one for each argument */
    unsigned result;
    const char *code;
} intrinsic;

// clang-format off
static const intrinsic intrinsics[] = {
    {"type",         ".",   IS_STRING,  "rt_type($w1)"},
    {"table.insert", "..",  0,          "rt_append(@, $t1, $w2)"},
    {"table.insert", ".I.", 0,          "rt_insert(@, $t1, $i2, $w3)"},
    {"table.remove", ".",   IS_ANY,     "rt_pop(@, $t1)"},
    {"table.remove", ".I",  IS_ANY,     "rt_remove(@, $t1, $i2)"},
    {"math.abs",     "i",   IS_INTEGER, "rt_absolute($i1)"},
    {"math.abs",     "F",   IS_FLOAT,   "__builtin_fabs($f1)"},
    {"math.floor",   "I",   IS_INTEGER, "$i1"},
    {"math.floor",   "F",   IS_INTEGER, "rt_floor(@, $f1)"},
    {"math.floor",   ".",   IS_INTEGER, "rt_floor_word(@, $w1)"},
    {"math.ceil",    "F",   IS_INTEGER, "-rt_floor(@, -$f1)"},
    {"math.ceil",    ".",   IS_INTEGER, "rt_ceiling_word(@, $w1)"},
    {"math.min",     "ii",  IS_INTEGER, "rt_least($i1, $i2)"},
    {"math.max",     "ii",  IS_INTEGER, "rt_most($i1, $i2)"},
    {"math.min",     "iii", IS_INTEGER, "rt_least($i1, rt_least($i2, $i3))"},
    {"math.max",     "iii", IS_INTEGER, "rt_most($i1, rt_most($i2, $i3))"},
    {"math.sqrt",    ".",   IS_FLOAT,   "__builtin_sqrt($f1)"},
};
// clang-format on

static bool is_one_of(const char *name, const char *names) {
    const char *found = *name ? strstr(names, name) : NULL;
    return found && found[-1] == ' ' && found[strlen(name)] == ' ';
}

/* The few with several results, or with a result that is known. */
static bool select_special(const program *whole, const ir_instruction *now, const char *name,
                           int wanted, selection *made) {
    value_type first = made->types[1];
    bool takes_one = made->operand_count == 2;
    if (takes_one && strcmp(name, "ipairs") == 0) {
        select_result(made, saddle_type_of(whole->ipairs_step), NULL);
        select_result(made, first.is_known ? first : (value_type){.kinds = first.kinds | IS_TABLE},
                      "$w1");
        select_result(made, saddle_type_of(rt_small(0)), NULL);
    } else if (takes_one && now->begins_loop && strcmp(name, "pairs") == 0) {
        select_result(made, saddle_type_of(PAIRS_MARK), NULL);
        select_result(
            made,
            first.is_known ? first : (value_type){.kinds = IS_TABLE | (first.kinds & HOLDS_FLOATS)},
            "$w1");
        select_result(made, saddle_type_of(rt_small(0)), NULL);
        if (first.is_known && is_constant_table(first.value) && !rt_table_of(first.value)->meta)
            select_result(
                made,
                saddle_type_of(whole->t->constants->keys[(uint32_t)rt_table_of(first.value)->mark]),
                NULL);
        else
            select_result(made, type_of_kinds(IS_ANY), "rt_keys(@, $t1)");
        made->effect = "(void)$t1";
    } else if (takes_one && wanted >= 0 && known_list(made, 1) &&
               known_list(made, 1)->top <= MOST_RESULTS && strcmp(name, "table.unpack") == 0) {
        for (int i = 0; i < wanted; i++)
            select_result(made, saddle_type_of(rt_raw_item(known_list(made, 1), i + 1)), NULL);
    } else if (takes_one && wanted >= 0 && strcmp(name, "table.unpack") == 0) {
        made->effect = "rt_guard(@, rt_list_length(@, $t1) < 1 << 12)";
        for (int i = 0; i < wanted; i++)
            select_result(made, type_of_kinds(IS_ANY | item_hints(whole, first)),
                          "rt_raw_item($t1, $r + 1)");
    } else if (made->operand_count > 1 && wanted == 0 && strcmp(name, "assert") == 0) {
        made->effect = "rt_guard(@, $b1)";
    } else {
        return false;
    }
    return true;
}

static bool select_intrinsic(const program *whole, const char *name, selection *made) {
    for (const intrinsic *tried = intrinsics; tried < intrinsics + SADDLE_LENGTH(intrinsics);
         tried++) {
        if (strcmp(name, tried->name) != 0 ||
            (int)strlen(tried->classes) != made->operand_count - 1 ||
            !saddle_operands_match(whole, made, 1, tried->classes))
            continue;
        unsigned hints = tried->result == IS_ANY ? item_hints(whole, made->types[1]) : 0;
        if (tried->result)
            select_result(made, type_of_kinds(tried->result | hints), tried->code);
        else
            made->effect = tried->code;
        return true;
    }
    return false;
}

static void note_unknown_call(program *whole, value_type function) {
    set_flag(whole, &whole->has_unknown_calls);
    if (function.is_known || function.closure)
        return;
    field_facts *field = function.value ? facts_of(whole, function.value) : NULL;
    set_flag(whole, field && field->method ? &field->is_called : &whole->calls_unnamed);
}

static void select_library_call(program *whole, const ir_instruction *now,
                                const constant_function *function, int wanted, selection *made) {
    const char *name = function->name ? function->name : "";
    bool handles_items =
        strncmp(name, "table.", 6) == 0 || is_one_of(name, " rawget rawset next ipairs.step ");
    unsigned hints = made->has_rest ? whole->list_hints : 0;
    for (int i = 1; i < made->operand_count; i++)
        hints |= saddle_type_forget(whole, made->types[i]) & FLOAT_HINTS;
    if (is_one_of(name, " table.insert table.pack rawset "))
        for (int i = made->operand_count > 2 && name[6] != 'p' ? 2 : 1; i < made->operand_count;
             i++)
            saddle_type_lose(whole, made->types[i], &whole->item_hints);
    if (strcmp(name, "table.sort") == 0 && made->operand_count > 2)
        note_unknown_call(whole, made->types[2]);
    if (strcmp(name, "pcall") == 0 && made->operand_count > 1) {
        note_unknown_call(whole, made->types[1]);
        saddle_type_lose(whole, type_of_kinds(IS_ANY | hints), &whole->list_hints);
        hints = whole->list_hints;
    }
    if (!made->has_rest &&
        (select_special(whole, now, name, wanted, made) || select_intrinsic(whole, name, made)))
        return;
    if (!function->call) {
        made->literal = made->types[0].value;
        select_bailout(made, strcmp(name, "error") == 0
                                 ? NULL
                                 : "it calls a function that only the interpreter has");
        return;
    }
    if (handles_items && made->operand_count > 1)
        hints |= item_hints(whole, made->types[1]);
    else if (strncmp(name, "string.", 7) == 0)
        hints = strcmp(name, "string.unpack") == 0 ? IS_FLOAT : 0;
    else if (strncmp(name, "math.", 5) == 0 &&
             !is_one_of(name,
                        " math.max math.min math.abs math.fmod math.type math.tointeger math.ult "))
        hints |= IS_FLOAT;
    if (wanted < 0)
        saddle_type_lose(whole, type_of_kinds(IS_ANY | hints), &whole->list_hints);
    select_list(made, "rest = rt_serve(@)->call(m, $w0, $l1)", wanted, hints);
}

static void select_direct_call(walk *at, callable *function, int wanted, selection *made) {
    program *whole = at->whole;
    int count = function->source->parameter_count;
    value_type arguments[UINT8_MAX + 1];
    for (int i = 0; i < count; i++)
        arguments[i] = i + 1 < made->operand_count ? made->types[i + 1]
                       : made->has_rest            ? type_of_kinds(IS_ANY | whole->list_hints)
                                                   : saddle_type_of(RT_NIL);
    for (int i = count + 1; function->source->takes_varargs && i < made->operand_count; i++)
        saddle_type_lose(whole, made->types[i], &whole->list_hints);
    const instance *callee = made->callee = saddle_instance_for(whole, function, arguments, wanted);
    at->within->makes_calls = true;
    made->effect = "$c";
    made->may_go_on = callee->result_count != RESULTS_UNSEEN;
    for (int i = 0; i < callee->result_count; i++)
        select_result(made, callee->results[i], "given.r$r");
    if (callee->result_count == RESULTS_VARY)
        made->result_count = RESULTS_VARY;
}

void saddle_select_call(walk *at, const ir_instruction *now, int wanted, selection *made) {
    program *whole = at->whole;
    value_type *target = made->types;
    field_facts *field = !target->is_known && target->value ? facts_of(whole, target->value) : NULL;
    if (field && is_constant_function(field->method))
        *target = saddle_type_of(made->expected = field->method);
    callable *function = saddle_callable_of(whole, *target);
    if (function) {
        select_direct_call(at, function, wanted, made);
    } else if (target->is_known && target->kinds == IS_FUNCTION) {
        select_library_call(whole, now, function_of(whole->t->constants, target->value), wanted,
                            made);
    } else {
        note_unknown_call(whole, *target);
        for (int i = 1; i < made->operand_count; i++)
            saddle_type_lose(whole, made->types[i], &whole->list_hints);
        select_list(made, "rest = rt_serve(@)->call(m, $w0, $l1)", wanted, whole->list_hints);
    }
    while (made->result_count >= 0 && made->result_count < wanted)
        select_result(made, saddle_type_of(RT_NIL), NULL);
}
