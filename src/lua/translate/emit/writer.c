#include "lua/translate/emit/writer.h"

#include "lua/native/library.h"
#include <inttypes.h>

static void write_literal(writer *to, rt_word value, holding form) {
    if (form != AS_WORD) {
        uint64_t bits =
            value & 1 ? (uint64_t)((int64_t)value >> 1) : (uint64_t)rt_box_of(value)->integer;
        fprintf(to->out,
                form == AS_INTEGER ? "(int64_t)0x%" PRIx64 "u" : "rt_real_of_bits(0x%" PRIx64 "u)",
                bits);
        return;
    }
    if (!rt_has_tag(value, RT_TABLE) && !rt_has_tag(value, RT_BOX)) {
        fprintf(to->out, "(rt_word)0x%" PRIx64 "u", value);
        return;
    }
    if (value == to->whole->t->constants->globals)
        to->globals_site = to->site + 1;
    size_t place = 0;
    while (place < to->pool.count && to->pool.items[place] != value)
        place++;
    if (place == to->pool.count)
        translator_push(to->whole->t, to->pool, value);
    fprintf(to->out, "m->pool[%zu]", place);
}

/* What goes before a value and its closing bracket. */
static const char *conversion(value_type value, holding from, char form) {
    static const char *const forms = "wifxe";
    static const char *const conversions[][3] = {
        /* from a word, an integer, and a float */
        {"(", "rt_from_integer(@, ", "rt_from_real(@, "},
        {"rt_integer(@, ", "(", NULL},
        {"rt_real(@, ", "(double)(", "("},
        {"rt_whole_word(@, ", "(", "rt_whole(@, "},
        {"rt_exact_real(@, ", "rt_exactly(@, ", "("},
    };
    if (form == 't' || form == 'b')
        return from != AS_WORD            ? NULL
               : form == 'b'              ? "rt_is_true("
               : type_is(value, IS_TABLE) ? "rt_table_of("
                                          : "rt_table_in(@, ";
    return conversions[strchr(forms, form) - forms][strchr(forms, (int)from) - forms];
}

static void write_character(writer *to, char character) {
    if (character == '@')
        fprintf(to->out, "m, %d", to->site);
    else
        fputc(character, to->out);
}

void saddle_write_value(writer *to, value_type value, const char *held, char form) {
    holding from = value.is_known && form == AS_WORD ? AS_WORD : holding_of(value);
    const char *opening = conversion(value, from, form);
    for (const char *at = opening ? opening : conversion(value, AS_WORD, form); *at; at++)
        write_character(to, *at);
    if (!opening)
        saddle_write_value(to, value, held, AS_WORD);
    else if (value.is_known)
        write_literal(to, value.value, from);
    else
        fputs(held, to->out);
    fputc(')', to->out);
}

void saddle_write_register(writer *to, value_type value, int place, char form) {
    char name[16];
    snprintf(name, sizeof name, "%c%d", holding_of(value), place);
    saddle_write_value(to, value, name, form);
}

void saddle_write_operand(writer *to, const selection *made, int index, char form) {
    char item[32];
    snprintf(item, sizeof item, "rt_nth(rest, %d)", index - made->operand_count);
    if (index < made->operand_count)
        saddle_write_register(to, made->types[index], made->operands[index], form);
    else
        saddle_write_value(to, type_of_kinds(made->has_rest ? IS_ANY : IS_NIL), item, form);
}

static void write_list(writer *to, const selection *made, int first) {
    if (first >= made->operand_count) {
        fprintf(to->out, made->has_rest ? "rt_after(rest, %d)" : "(rt_values){0, 0 * %d}",
                first - made->operand_count);
        return;
    }
    saddle_write_code(
        to, made,
        made->has_rest ? "rt_join(@, (rt_values){(rt_word[]){" : "((rt_values){(rt_word[]){", 0);
    for (int i = first; i < made->operand_count; i++) {
        saddle_write_operand(to, made, i, AS_WORD);
        fputs(", ", to->out);
    }
    fprintf(to->out, "}, %d}%s)", made->operand_count - first, made->has_rest ? ", rest" : "");
}

/* Writes its name, and has it emitted in its turn. */
static void write_instance(writer *to, instance *named) {
    fprintf(to->out, "function%d", named->number);
    if (!named->is_emitted)
        translator_push(to->whole->t, to->waiting, named);
    named->is_emitted = true;
}

/* The empty assembly keeps a recursion from becoming a loop, whose depth would go unseen. */
static void write_call(writer *to, const selection *made) {
    instance *callee = made->callee;
    const prototype *source = callee->function->source;
    fputs(callee->result_count == RESULTS_VARY ? "rest = " : "__auto_type given = ", to->out);
    write_instance(to, callee);
    saddle_write_code(to, made, callee->function->constant ? "(m, 0" : "(m, $w0", 0);
    for (int i = 0; i < source->parameter_count; i++) {
        fputs(", ", to->out);
        if (callee->parameters[i].is_known)
            fputc('0', to->out);
        else
            saddle_write_operand(to, made, i + 1, (char)holding_of(callee->parameters[i]));
    }
    if (source->takes_varargs) {
        fputs(", ", to->out);
        write_list(to, made, source->parameter_count + 1);
    }
    fputs(callee->makes_calls ? "); __asm__ volatile(\"\")" : ")", to->out);
}

static void write_closure(writer *to, const selection *made) {
    fprintf(to->out, "({ rt_box *box = rt_new_box(m, %d, %d, %d); ", to->site,
            FIRST_TRANSLATED_CLOSURE + made->closure->number, made->operand_count);
    for (int i = 0; i < made->operand_count; i++) {
        if (made->closure->captures[i].is_known)
            continue;
        fprintf(to->out, "box->upvalues[%d] = ", i);
        if (made->operands[i] == made->target)
            fputs("rt_box_word(box)", to->out);
        else
            saddle_write_operand(to, made, i, AS_WORD);
        fputs("; ", to->out);
    }
    fputs("rt_box_word(box); })", to->out);
}

void saddle_write_code(writer *to, const selection *made, const char *code, int result) {
    for (; *code; code++) {
        if (*code != '$') {
            write_character(to, *code);
        } else if (*++code == 'n' || *code == 'r') {
            fprintf(to->out, "%d", *code == 'n' ? made->number : result);
        } else if (*code == 'k') {
            write_literal(to, made->literal, AS_WORD);
        } else if (*code == 'c') {
            write_call(to, made);
        } else if (*code == 'o') {
            write_closure(to, made);
        } else if (*code++ == 'l') {
            write_list(to, made, *code - '0');
        } else {
            saddle_write_operand(to, made, *code - '0', code[-1]);
        }
    }
}
