#include "lua/translate/emit/emission.h"

#include "lua/native/library.h"
#include <inttypes.h>

static void emit_signature(FILE *out, const instance *function) {
    const prototype *source = function->function->source;
    if (function->result_count == RESULTS_VARY)
        fputs("static rt_values", out);
    else
        fprintf(out, "static %sstruct results%d", function->makes_calls ? "" : "inline ",
                function->number);
    fprintf(out, " function%d(rt_machine *m, rt_word self", function->number);
    for (int i = 0; i < source->parameter_count; i++)
        fprintf(out, ", %s given%d", c_type_of(function->parameters[i]), i);
    fputs(source->takes_varargs ? ", rt_values varargs)" : ")", out);
}

static void emit_declaration(FILE *out, const instance *function) {
    fprintf(out, "struct results%d { ", function->number);
    for (int i = 0; i < function->result_count; i++)
        fprintf(out, "%s r%d; ", c_type_of(function->results[i]), i);
    fputs("};\n", out);
    emit_signature(out, function);
    fputs(";\n", out);
}

/* Each register that the block takes in another form is converted on the way. */
static void emit_goto(writer *to, const walk *at, int block) {
    const version *target = saddle_walk_target(at, block);
    const value_type *entry = target->registers;
    for (int place = 0; place < at->code->register_count; place++) {
        value_type now = at->registers[place];
        holding form = holding_of(entry[place]);
        if (!entry[place].kinds || entry[place].is_known ||
            (!now.is_known && holding_of(now) == form))
            continue;
        fprintf(to->out, "%c%d = ", form, place);
        saddle_write_register(to, now, place, (char)form);
        fputs("; ", to->out);
    }
    fprintf(to->out, "goto block%d;", target->number);
}

static void emit_return(writer *to, const instance *within, const selection *made) {
    if (within->result_count == RESULTS_VARY) {
        saddle_write_code(to, made, "return rt_join(@, $l0, (rt_values){0, 0});", 0);
        return;
    }
    fprintf(to->out, "return (struct results%d){", within->number);
    for (int i = 0; i < within->result_count; i++) {
        if (within->results[i].is_known)
            fputc('0', to->out);
        else
            saddle_write_operand(to, made, i, (char)holding_of(within->results[i]));
        fputs(", ", to->out);
    }
    fputs("};", to->out);
}

/* All the results are worked out before any is stored, since they may replace operands. */
static void emit_results(writer *to, const selection *made) {
    for (int i = 0; i < made->result_count; i++) {
        if (made->results[i].is_known)
            continue;
        fprintf(to->out, "%s t%d = ", c_type_of(made->results[i]), i);
        saddle_write_code(to, made, made->result_code[i], i);
        fputs("; ", to->out);
    }
    for (int i = 0; i < made->result_count && (made->kept < 0 || i < made->kept); i++)
        if (!made->results[i].is_known)
            fprintf(to->out, "%c%d = t%d; ", holding_of(made->results[i]), made->target + i, i);
}

static void emit_instruction(emitter *all, const walk *at, const ir_instruction *now,
                             const selection *made) {
    writer *to = &all->to;
    if (made->expected) {
        fprintf(to->out, "rt_guard(m, %d, w%d == 0x%" PRIx64 "u); ", to->site, made->operands[0],
                made->expected);
    }
    if (made->effect) {
        saddle_write_code(to, made, made->effect, 0);
        fputs("; ", to->out);
    }
    if (made->condition) {
        fputs(now->sense ? "if ((" : "if (!(", to->out);
        saddle_write_code(to, made, made->condition, 0);
        fputs(")) ", to->out);
    }
    if (made->may_jump) {
        fputs("{ ", to->out);
        emit_goto(to, at, now->jump);
        fputs(" } ", to->out);
    } else if (now->op == IR_RETURN) {
        emit_return(to, at->within, made);
    } else if (made->may_go_on) {
        emit_results(to, made);
    } else {
        fprintf(to->out, "rt_bail(m, %d, 0); ", to->site);
        if (made->reason)
            translator_push(at->whole->t, all->obstacles,
                            (obstacle){to->site, made->reason, made->literal});
    }
}

static void emit_block(emitter *all, walk *at, int block, const version *turn, selection *made) {
    writer *to = &all->to;
    const ir_block *span = at->code->blocks.items + block;
    fprintf(to->out, "block%d:\n", turn->number);
    saddle_walk_begin(at, turn);
    for (int i = span->first; i < span->end; i++) {
        const ir_instruction *now = at->code->code.items + i;
        to->site = now->site;
        saddle_select(at, now, made);
        fputs("    { ", to->out);
        emit_instruction(all, at, now, made);
        fputs("}\n", to->out);
        if (!made->may_go_on)
            return;
        saddle_walk_step(at, made);
    }
    fputs("    ", to->out);
    emit_goto(to, at, block + 1);
    fputc('\n', to->out);
}

static void receive(writer *to, walk *at, int place, value_type value, value_type held_as,
                    const char *format, int index) {
    at->registers[place] = value;
    if (value.is_known || !at->code->blocks.items[0].is_live[place])
        return;
    char held[48];
    snprintf(held, sizeof held, "%s%d%s", format, index, strchr(format, '[') ? "]" : "");
    fprintf(to->out, "    %c%d = ", holding_of(value), place);
    saddle_write_value(to, held_as, held, (char)holding_of(value));
    fputs(";\n", to->out);
}

static void emit_instance(emitter *all, walk *at, instance *function, selection *made) {
    writer *to = &all->to;
    const prototype *source = function->function->source;
    at->within = function;
    at->code = source->lowered;
    to->site = at->code->code.items[0].site;
    emit_signature(to->out, function);
    fputs(" {\n    rt_values rest;", to->out);
    for (int place = 0; place < at->code->register_count; place++)
        fprintf(to->out, " rt_word w%d; int64_t i%d; double f%d;", place, place, place);
    fputc('\n', to->out);
    if (function->makes_calls)
        fprintf(to->out, "    rt_check_depth(m, %d); rt_charge(m, %d, %d);\n", to->site, to->site,
                source->length);
    memset(at->registers, 0, (size_t)at->code->register_count * sizeof(value_type));
    for (int i = 0; i < source->parameter_count; i++)
        receive(to, at, i, function->parameters[i], function->parameters[i], "given", i);
    for (int i = 0; i < source->capture_count; i++)
        receive(to, at, at->code->first_capture + i, function->function->captures[i],
                type_of_kinds(IS_ANY), "rt_box_of(self)->upvalues[", i);
    fputs("    ", to->out);
    emit_goto(to, at, 0);
    fputc('\n', to->out);
    for (int block = 0; block < (int)at->code->blocks.count; block++)
        for (const version *turn = function->versions[block]; turn; turn = turn->next)
            emit_block(all, at, block, turn, made);
    fputs("}\n\n", to->out);
}

/* Calls it with the list `rest`, and leaves the results there. */
static void emit_adaptor(writer *to, instance *function, selection *made) {
    *made = (selection){
        .operand_count = 1, .types = {{.kinds = IS_ANY}}, .has_rest = true, .callee = function};
    to->site = function->function->source->lowered->code.items[0].site;
    saddle_write_code(to, made, "$c; ", 0);
    if (function->result_count == RESULTS_VARY)
        return;
    fputs("rt_word words[] = {", to->out);
    for (int i = 0; i < function->result_count; i++) {
        char held[32];
        snprintf(held, sizeof held, "given.r%d", i);
        saddle_write_value(to, function->results[i], held, AS_WORD);
        fputs(", ", to->out);
    }
    fprintf(to->out, "0}; rest = (rt_values){words, %d}; ",
            function->result_count < 0 ? 0 : function->result_count);
}

static void emit_dispatch(writer *to, selection *made) {
    const program *whole = to->whole;
    fputs("static bool dispatch(rt_machine *m, rt_word w0, rt_values *values) {\n"
          "    rt_values rest = *values;\n"
          "    switch (rt_has_tag(w0, RT_BOX) ? -rt_box_of(w0)->kind : rt_has_tag(w0, RT_ATOM) ? "
          "(int64_t)w0 : 0) {\n",
          to->out);
    for (size_t i = 0; i < whole->callables.count; i++) {
        const callable *function = whole->callables.items[i];
        if (!function->generic)
            continue;
        fprintf(to->out, "    case %" PRId64 ": { ",
                function->constant ? (int64_t)function->constant
                                   : -(FIRST_TRANSLATED_CLOSURE + function->number));
        emit_adaptor(to, function->generic, made);
        saddle_write_code(to, made,
                          "*values = rt_join(@, rest, (rt_values){0, 0}); return true; }\n", 0);
    }
    fputs("    }\n    return false;\n}\n\n", to->out);
}

void saddle_emit(emitter *all, const entry_point entries[RT_MOST_HOOKS]) {
    writer *to = &all->to;
    program *whole = to->whole;
    selection *made = translator_new(whole->t, selection, 1);
    for (size_t i = 0; i < whole->instances.count; i++)
        emit_declaration(to->out, whole->instances.items[i]);
    for (int hook = 0; hook < RT_MOST_HOOKS; hook++) {
        if (!entries[hook].translated)
            continue;
        fprintf(to->out,
                "static int hook%d(rt_machine *m, const rt_word *arguments, rt_word *results) {\n"
                "    rt_values rest = {arguments, %d}; ",
                hook, entries[hook].arguments);
        emit_adaptor(to, entries[hook].translated, made);
        fputs("return rt_give(results, rest);\n}\n", to->out);
    }
    emit_dispatch(to, made);
    walk at = {whole, .registers = translator_new(whole->t, value_type, MOST_REGISTERS)};
    for (size_t i = 0; i < to->waiting.count; i++)
        emit_instance(all, &at, to->waiting.items[i], made);
    fputs("const rt_program saddle_program = {{", to->out);
    for (int hook = 0; hook < RT_MOST_HOOKS; hook++)
        fprintf(to->out, entries[hook].translated ? "hook%d, " : "0 /* %d */, ", hook);
    fputs("}, dispatch};\n", to->out);
}
