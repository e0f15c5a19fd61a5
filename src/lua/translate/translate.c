#include "lua/translate/translate.h"

#include "base/platform/streams.h"
#include "lua/runtime/assets.h"

static void note_name(program *whole, rt_word word) {
    if (!rt_has_tag(word, RT_STRING))
        return;
    uint32_t name = (uint32_t)(word >> 3);
    whole->features |= name == RT_NAME_INDEX                   ? RT_HAS_INDEX
                       : name == RT_NAME_NEWINDEX              ? RT_HAS_NEWINDEX
                       : name == RT_NAME_OPERATORS + RT_EQUAL  ? RT_HAS_EQUAL
                       : name == RT_NAME_OPERATORS + RT_LENGTH ? RT_HAS_LENGTH
                                                               : 0U;
    whole->has_operators |= name >= RT_NAME_OPERATORS && name < RT_NAME_OPERATORS + RT_OPERATORS &&
                            name != RT_NAME_OPERATORS + RT_EQUAL &&
                            name != RT_NAME_OPERATORS + RT_LENGTH;
}

static void note_names_in(program *whole, const prototype *source) {
    for (int i = 0; i < source->constant_count; i++)
        note_name(whole, source->constants[i]);
    for (int i = 0; i < source->inner_count; i++)
        note_names_in(whole, source->inner + i);
}

/* Reads every function, and sees which metamethods the script could have. Returns whether a
 * constant table holds the globals. */
static bool survey_constants(program *whole) {
    translator *t = whole->t;
    const snapshot *fixed = t->constants;
    bool holds_globals = false;
    whole->prototypes = translator_new(t, prototype *, fixed->functions.count);
    for (size_t i = 0; i < fixed->functions.count; i++) {
        const constant_function *function = fixed->functions.items + i;
        if (function->chunk)
            note_names_in(whole, whole->prototypes[i] = saddle_read_bytecode(t, function));
        else if (function->name && strcmp(function->name, "ipairs.step") == 0)
            whole->ipairs_step = function_word(i);
    }
    for (size_t i = 0; i < fixed->upvalue_count; i++)
        note_name(whole, fixed->upvalues[i]);
    for (size_t number = 0; number < fixed->count; number++) {
        rt_word table = fixed->constants[number];
        rt_node pair;
        for (uint32_t place = 0;
             rt_has_tag(table, RT_TABLE) && table_next(rt_table_of(table), &place, &pair);) {
            note_name(whole, pair.key);
            note_name(whole, pair.value);
            holds_globals |= table != fixed->globals &&
                             (pair.value == fixed->globals || pair.key == fixed->globals);
        }
    }
    return holds_globals;
}

static bool has_global_variables(const program *whole) {
    for (uint32_t i = 0; i < string_set_count(&whole->t->constants->heap.strings); i++)
        if (whole->fields[i].is_variable)
            return true;
    return false;
}

void saddle_translate(translation *made, snapshot *fixed, entry_point entries[RT_MOST_HOOKS],
                      const flat_layout *layout) {
    enum { LONGEST_SOURCE = 8 << 20 };
    translator *t = &made->t;
    program *whole = &made->whole;
    writer *to = &made->emitted.to;
    *t = (translator){.constants = fixed, .m = &fixed->heap.core};
    *whole = (program){.t = t};
    bool holds_globals = survey_constants(whole);
    whole->fields = translator_new(t, field_facts, string_set_count(&fixed->heap.strings));
    whole->upvalue_variables = translator_new(t, int, fixed->upvalue_count);
    saddle_infer(whole, entries, layout);

    *to = (writer){.whole = whole, .out = open_memstream(&made->source, &made->length)};
    if (!to->out)
        saddle_machine_bail(t->m, TOO_LARGE);
    fprintf(to->out, "#define RT_FEATURES %u\n%s%s%s", whole->features, saddle_asset_values_h,
            saddle_asset_numbers_h, saddle_asset_tables_h);
    saddle_emit(&made->emitted, entries);
    if (fflush(to->out) != 0 || ferror(to->out) || made->length > LONGEST_SOURCE)
        saddle_machine_bail(t->m, TOO_LARGE);
    made->shows_globals = holds_globals || to->globals_site;
    if (made->shows_globals && has_global_variables(whole)) {
        t->m->site = to->globals_site - 1;
        saddle_machine_bail(t->m, "the rules both assign to globals and handle _G as a table");
    }
}

void saddle_translation_release(translation *made) {
    if (made->emitted.to.out)
        fclose(made->emitted.to.out);
    free(made->source);
    saddle_translator_release(&made->t);
}
