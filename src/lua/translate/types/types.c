#include "lua/translate/types/types.h"

enum { MOST_INSTANCES = 16 };

/* It looks at a sample, since it only guesses. */
static unsigned hints_within(const rt_table *table, int depth, int *budget) {
    unsigned hints = 0;
    rt_node pair;
    for (uint32_t place = 0; *budget > 0 && table_next(table, &place, &pair); --*budget) {
        if (rt_is_boxed(pair.value, RT_FLOAT))
            hints |= IS_FLOAT;
        else if (depth > 0 && rt_has_tag(pair.value, RT_TABLE) && !(hints & HOLDS_FLOATS) &&
                 hints_within(rt_table_of(pair.value), depth - 1, budget))
            hints |= HOLDS_FLOATS;
    }
    return hints;
}

unsigned saddle_hints_within(const rt_table *table) {
    return hints_within(table, 3, &(int){2000});
}

value_type saddle_type_of(rt_word value) {
    unsigned kinds = is_integer_word(value)         ? IS_INTEGER
                     : rt_has_tag(value, RT_BOX)    ? IS_FLOAT
                     : rt_has_tag(value, RT_STRING) ? IS_STRING
                     : rt_has_tag(value, RT_TABLE)  ? IS_TABLE
                     : value == RT_NIL              ? IS_NIL
                     : value == RT_FALSE            ? IS_FALSE
                     : value == RT_TRUE             ? IS_TRUE
                                                    : IS_FUNCTION;
    return (value_type){kinds, true, value, NULL};
}

unsigned saddle_type_forget(program *whole, value_type value) {
    callable *function = saddle_callable_of(whole, value);
    if (function)
        set_flag(whole, &function->escapes);
    bool holds_floats =
        value.is_known && value.kinds == IS_TABLE && saddle_hints_within(rt_table_of(value.value));
    return value.kinds | (holds_floats ? HOLDS_FLOATS : 0);
}

static bool are_same(value_type a, value_type b) {
    return a.kinds == b.kinds && a.is_known == b.is_known && a.value == b.value &&
           a.closure == b.closure;
}

void saddle_type_join(program *whole, value_type *wide, value_type other) {
    if (other.kinds == 0 || are_same(*wide, other))
        return;
    value_type joined = other;
    if (wide->kinds != 0) {
        bool keeps_name = !wide->is_known && !other.is_known && wide->value == other.value;
        joined = (value_type){saddle_type_forget(whole, *wide) | saddle_type_forget(whole, other),
                              .value = keeps_name ? other.value : RT_NIL};
    }
    whole->has_changed |= !are_same(*wide, joined);
    *wide = joined;
}

void saddle_type_lose(program *whole, value_type value, unsigned *hints) {
    unsigned more = saddle_type_forget(whole, value) & FLOAT_HINTS & ~*hints;
    whole->has_changed |= more != 0;
    *hints |= more;
}

callable *saddle_new_callable(program *whole, prototype *source) {
    translator *t = whole->t;
    callable *made = translator_new(t, callable, 1);
    made->source = source;
    made->captures = translator_new(t, value_type, (size_t)source->capture_count);
    made->number = (int)translator_push(t, whole->callables, made);
    return made;
}

callable *saddle_callable_of(program *whole, value_type value) {
    if (!value.is_known || value.kinds != IS_FUNCTION || value.value == PAIRS_MARK)
        return value.closure;
    const snapshot *fixed = whole->t->constants;
    const constant_function *function = function_of(fixed, value.value);
    size_t index = (size_t)(function - fixed->functions.items);
    if (function->chunk && !whole->constant_callables[index]) {
        callable *made = saddle_new_callable(whole, whole->prototypes[index]);
        made->constant = value.value;
        for (int i = 0; i < function->upvalue_count; i++)
            made->captures[i] =
                (value_type){IS_OUTSIDE, true, (rt_word)function->upvalues[i], NULL};
        whole->constant_callables[index] = made;
    }
    return whole->constant_callables[index];
}

/* Only what makes for better code is worth another copy of a function. */
static value_type as_parameter(value_type argument) {
    if (argument.closure ||
        (argument.is_known && type_is(argument, IS_NIL | IS_TABLE | IS_FUNCTION)))
        return argument;
    if (type_is(argument, IS_INTEGER) || type_is(argument, IS_FLOAT) || type_is(argument, IS_TABLE))
        return (value_type){.kinds = argument.kinds};
    return (value_type){.kinds = IS_ANY | argument.kinds};
}

static instance *new_instance(program *whole, callable *function, const value_type *parameters,
                              int wanted) {
    translator *t = whole->t;
    prototype *source = function->source;
    if (!source->lowered) {
        source->lowered = saddle_lower(t, source, whole->ipairs_step, whole->has_operators);
        saddle_find_blocks(t, source->lowered);
    }
    instance *made = translator_new(t, instance, 1);
    *made = (instance){.function = function,
                       .wanted = wanted,
                       .parameters = translator_new(t, value_type, (size_t)source->parameter_count),
                       .result_count = RESULTS_UNSEEN,
                       .versions = translator_new(t, version *, source->lowered->blocks.count),
                       .closures = translator_new(t, callable *, source->lowered->code.count)};
    memcpy(made->parameters, parameters, (size_t)source->parameter_count * sizeof(value_type));
    made->number = (int)translator_push(t, whole->instances, made);
    translator_push(t, function->instances, made);
    whole->has_changed = true;
    return made;
}

instance *saddle_instance_for(program *whole, callable *function, const value_type *arguments,
                              int wanted) {
    int count = function->source->parameter_count;
    value_type parameters[UINT8_MAX + 1];
    for (int i = 0; i < count; i++)
        parameters[i] =
            arguments ? as_parameter(arguments[i]) : type_of_kinds(IS_ANY | whole->list_hints);
    for (size_t k = 0; k < function->instances.count; k++) {
        instance *known = function->instances.items[k];
        int same = 0;
        while (same < count && are_same(known->parameters[same], parameters[same]))
            same++;
        if (same == count && known->wanted == wanted)
            return known;
    }
    if (!arguments || function->instances.count < MOST_INSTANCES)
        return new_instance(whole, function, parameters, wanted);
    for (int i = 0; i < count; i++)
        saddle_type_lose(whole, arguments[i], &whole->list_hints);
    return saddle_instance_for(whole, function, NULL, wanted);
}
