#include "lua/translate/types/inference.h"

#include "lua/state/scalars.h"

void saddle_walk_begin(walk *at, const version *block) {
    memcpy(at->registers, block->registers, (size_t)at->code->register_count * sizeof(value_type));
}

/* Once a function has grown too long, a loop's further turns share one version. */
version *saddle_walk_target(const walk *at, int block) {
    enum { MOST_UNROLLED = 1200 };
    const ir_block *span = at->code->blocks.items + block;
    instance *within = at->within;
    version wanted = {.number = within->version_count};
    bool is_unrolled = false;
    for (int i = 0; i < span->counter_count; i++) {
        value_type counter = at->registers[span->counters[i]];
        if (span->is_live[span->counters[i]] && counter.is_known && counter.value & 1)
            wanted.counters[i] = counter.value;
        is_unrolled |= wanted.counters[i] != RT_NIL;
    }
    version **last = within->versions + block;
    for (int attempt = 0; attempt < 2; attempt++) {
        for (last = within->versions + block; *last; last = &(*last)->next)
            if (memcmp((*last)->counters, wanted.counters, sizeof wanted.counters) == 0)
                return *last;
        if (!is_unrolled || within->unrolled_length < MOST_UNROLLED)
            break;
        memset(wanted.counters, 0, sizeof wanted.counters);
    }
    within->unrolled_length += is_unrolled ? span->end - span->first : 0;
    within->version_count++;
    at->whole->has_changed = true;
    wanted.registers = translator_new(at->whole->t, value_type, (size_t)at->code->register_count);
    *last = translator_new(at->whole->t, version, 1);
    **last = wanted;
    return *last;
}

void saddle_walk_step(walk *at, const selection *made) {
    at->spread = made->kept < 0 || made->result_count < 0 ? made->result_count : made->kept;
    for (int i = 0; i < at->spread; i++)
        at->registers[made->target + i] = made->results[i];
}

static void flow_to(const walk *at, int block) {
    value_type *entry = saddle_walk_target(at, block)->registers;
    for (int place = 0; place < at->code->register_count; place++)
        if (at->code->blocks.items[block].is_live[place])
            saddle_type_join(at->whole, entry + place, at->registers[place]);
}

/* A test for truth or for nil says more of its operand on each side. */
static void branch_to(const walk *at, const ir_instruction *now, const selection *made,
                      bool outcome, int block) {
    bool is_nil_test =
        now->op == IR_IF_COMPARE && now->number == RT_EQUAL && made->types[1].kinds == IS_NIL;
    if (!made->condition || made->operands[0] < 0 || (now->op != IR_IF_TRUE && !is_nil_test)) {
        flow_to(at, block);
        return;
    }
    unsigned empty = is_nil_test ? IS_NIL : IS_FALSY;
    value_type *tested = at->registers + made->operands[0];
    if (outcome == is_nil_test)
        *tested = type_of_kinds(tested->kinds & empty);
    else
        tested->kinds &= ~empty;
    flow_to(at, block);
    *tested = made->types[0];
}

static void note_return(const walk *at, const selection *made) {
    program *whole = at->whole;
    instance *within = at->within;
    int count = within->wanted >= 0                                    ? within->wanted
                : made->has_rest || made->operand_count > MOST_RESULTS ? RESULTS_VARY
                                                                       : made->operand_count;
    if (within->result_count != RESULTS_UNSEEN && within->result_count != count)
        count = RESULTS_VARY;
    whole->has_changed |= within->result_count != count;
    within->result_count = count;
    for (int i = 0; i < count; i++)
        saddle_type_join(whole, within->results + i,
                         i < made->operand_count ? made->types[i]
                         : made->has_rest        ? type_of_kinds(IS_ANY | whole->list_hints)
                                                 : saddle_type_of(RT_NIL));
    for (int i = 0; (count < 0 || within == within->function->generic) && i < made->operand_count;
         i++)
        saddle_type_lose(whole, made->types[i], &whole->list_hints);
}

static void infer_block(walk *at, int block, const version *turn, selection *made) {
    enum { MOST_STEPS = 4 * 1000 * 1000 };
    const ir_block *span = at->code->blocks.items + block;
    saddle_walk_begin(at, turn);
    at->whole->steps += span->end - span->first + at->code->register_count / 16;
    if (at->whole->steps > MOST_STEPS)
        saddle_machine_bail(at->whole->t->m, TOO_LARGE);
    for (int i = span->first; i < span->end; i++) {
        const ir_instruction *now = at->code->code.items + i;
        saddle_select(at, now, made);
        if (now->op == IR_RETURN)
            note_return(at, made);
        if (made->may_jump)
            branch_to(at, now, made, now->sense, now->jump);
        if (!made->may_go_on)
            return;
        saddle_walk_step(at, made);
        if (i == span->end - 1)
            branch_to(at, now, made, !now->sense, block + 1);
    }
}

static void infer_instance(walk *at, instance *within, selection *made) {
    const prototype *source = within->function->source;
    at->within = within;
    at->code = source->lowered;
    memset(at->registers, 0, (size_t)at->code->register_count * sizeof(value_type));
    memcpy(at->registers, within->parameters, (size_t)source->parameter_count * sizeof(value_type));
    memcpy(at->registers + at->code->first_capture, within->function->captures,
           (size_t)source->capture_count * sizeof(value_type));
    flow_to(at, 0);
    /* Each sweep takes an unrolled loop one turn further. */
    for (int done = -1, first = 0; done != within->version_count; first = done) {
        done = within->version_count;
        for (int block = 0; block < (int)at->code->blocks.count; block++)
            for (const version *turn = within->versions[block]; turn; turn = turn->next)
                if (turn->number >= first)
                    infer_block(at, block, turn, made);
    }
}

static bool is_metamethod_name(rt_word key) {
    return key >> 3 >= RT_NAME_INDEX && key >> 3 < RT_NAME_OPERATORS + RT_OPERATORS;
}

/* The functions in constant tables that a call of an unknown function may reach. The globals and
 * the game's own table hold functions such as `draw`, which are only called by name. */
static void find_stored_functions(program *whole, const entry_point *entries) {
    const snapshot *fixed = whole->t->constants;
    for (size_t number = 0; number < fixed->count; number++) {
        if (!rt_has_tag(fixed->constants[number], RT_TABLE))
            continue;
        const rt_table *table = rt_table_of(fixed->constants[number]);
        bool is_named_only = fixed->constants[number] == fixed->globals;
        rt_node pair;
        for (uint32_t place = table->size; table_next(table, &place, &pair);)
            for (int hook = 0; is_constant_function(pair.value) && hook < RT_MOST_HOOKS; hook++)
                is_named_only |= pair.value == entries[hook].function;
        for (uint32_t place = 0; table_next(table, &place, &pair);) {
            if (!is_constant_function(pair.value))
                continue;
            bool has_name = rt_has_tag(pair.key, RT_STRING);
            bool is_metamethod = has_name && is_metamethod_name(pair.key);
            if (is_metamethod)
                set_flag(whole, &whole->has_unknown_calls);
            if (is_metamethod || (has_name && facts_of(whole, pair.key)->is_called) ||
                (whole->calls_unnamed && !is_named_only))
                saddle_type_lose(whole, saddle_type_of(pair.value), &whole->list_hints);
        }
    }
}

/* A state may hold functions, under any name. */
static void find_functions_in_states(program *whole, const flat_layout *layout) {
    for (size_t i = 0; layout && i < layout->roles.count; i++) {
        const flat_role *role = layout->roles.items[i];
        for (int code = 0; code < (int)string_set_count(&role->palette); code++) {
            const unsigned char *entry = flat_entry(role, code, &(size_t){0});
            if (*entry == TAG_CONSTANT)
                saddle_type_forget(
                    whole, saddle_type_of(whole->t->constants->constants[packed_reference(entry)]));
        }
    }
}

static void add_generic_instances(program *whole) {
    for (uint32_t name = RT_NAME_INDEX; name < RT_NAME_OPERATORS + RT_OPERATORS; name++)
        if (facts_of(whole, rt_string(name))->method == RT_UNSET)
            set_flag(whole, &whole->has_unknown_calls);
    for (size_t i = 0; whole->has_unknown_calls && i < whole->callables.count; i++) {
        callable *function = whole->callables.items[i];
        if (!function->escapes)
            continue;
        instance *generic = saddle_instance_for(whole, function, NULL, WANT_ALL);
        whole->has_changed |= function->generic != generic;
        function->generic = generic;
    }
}

static void note_methods(program *whole, rt_word table) {
    const snapshot *fixed = whole->t->constants;
    rt_node pair;
    for (uint32_t place = 0; table_next(rt_table_of(table), &place, &pair);) {
        if (!rt_has_tag(pair.key, RT_STRING) || !is_constant_function(pair.value) ||
            (!function_of(fixed, pair.value)->chunk && table != fixed->string_methods))
            continue;
        rt_word *method = &facts_of(whole, pair.key)->method;
        *method = *method && *method != pair.value && !is_metamethod_name(pair.key) ? RT_UNSET
                                                                                    : pair.value;
    }
}

static void note_floats_in_states(program *whole, const flat_layout *layout) {
    if (layout->roles.items[0]->code_by_tag[TAG_FLOAT] != FLAT_NO_CODE)
        whole->item_hints |= IS_FLOAT;
    for (size_t i = 0; i < layout->roles.count; i++) {
        for (size_t k = 0; k < layout->roles.items[i]->members.count; k++) {
            const flat_member *member = layout->roles.items[i]->members.items + k;
            if (member->role->code_by_tag[TAG_FLOAT] == FLAT_NO_CODE)
                continue;
            unsigned char letter = 0;
            size_t length = 0;
            const void *name =
                is_packed_string(member->key) ? packed_string(member->key, &letter, &length) : NULL;
            if (name)
                facts_of(whole, saddle_machine_intern(whole->t->m, name, length))->hints |=
                    IS_FLOAT;
            if (member->role == layout->roles.items[i]->element)
                whole->item_hints |= IS_FLOAT;
        }
    }
}

/* All is forgotten but the outside variables. */
static void start_afresh(program *whole) {
    const snapshot *fixed = whole->t->constants;
    whole->constant_callables = translator_new(whole->t, callable *, fixed->functions.count);
    whole->folded_upvalues = translator_new(whole->t, bool, fixed->upvalue_count);
    whole->callables.count = whole->instances.count = 0;
    whole->has_new_variable = false;
    for (uint32_t i = 0; i < string_set_count(&fixed->heap.strings); i++)
        whole->fields[i].is_folded = false;
}

void saddle_infer(program *whole, entry_point entries[RT_MOST_HOOKS], const flat_layout *layout) {
    const snapshot *fixed = whole->t->constants;
    selection *made = translator_new(whole->t, selection, 1);
    walk at = {whole, .registers = translator_new(whole->t, value_type, MOST_REGISTERS)};
    for (size_t number = 0; number < fixed->count; number++)
        if (rt_has_tag(fixed->constants[number], RT_TABLE) &&
            fixed->constants[number] != fixed->globals)
            note_methods(whole, fixed->constants[number]);
    if (fixed->string_methods)
        note_methods(whole, fixed->string_methods);
    if (layout)
        note_floats_in_states(whole, layout);
    start_afresh(whole);
    do {
        if (whole->has_new_variable)
            start_afresh(whole);
        whole->has_changed = false;
        value_type arguments[UINT8_MAX + 1];
        for (entry_point *entry = entries; entry < entries + RT_MOST_HOOKS; entry++) {
            callable *function = saddle_callable_of(whole, saddle_type_of(entry->function));
            for (int i = 0; function && i < function->source->parameter_count; i++)
                arguments[i] = type_of_kinds(
                    i < entry->arguments ? IS_ANY | (whole->item_hints & IS_FLOAT) : IS_NIL);
            entry->translated =
                function ? saddle_instance_for(whole, function, arguments, entry->wanted) : NULL;
        }
        for (size_t i = 0; i < whole->instances.count; i++)
            infer_instance(&at, whole->instances.items[i], made);
        if (!whole->has_changed) {
            find_stored_functions(whole, entries);
            find_functions_in_states(whole, layout);
        }
        add_generic_instances(whole);
    } while (whole->has_changed || whole->has_new_variable);
}
