/* Writing a selection's code as C. Nothing of the script's own text goes into it: strings and
 * tables are numbers, and so are the names of functions and locals. */
#ifndef SADDLE_LUA_TRANSLATE_EMIT_WRITER_H
#define SADDLE_LUA_TRANSLATE_EMIT_WRITER_H

#include "lua/translate/types/selection.h"
#include <stdio.h>

/* How C holds a value. A register has a variable of each, named by this letter and its number. */
typedef enum holding { AS_WORD = 'w', AS_INTEGER = 'i', AS_FLOAT = 'f' } holding;

typedef struct writer {
    program *whole;
    FILE *out;
    int site;
    ARRAY(rt_word) pool;
    int globals_site; /* plus one, if the code handles the table of globals as a value */
    ARRAY(instance *) waiting;
} writer;

static inline holding holding_of(value_type value) {
    return type_is(value, IS_INTEGER) ? AS_INTEGER : type_is(value, IS_FLOAT) ? AS_FLOAT : AS_WORD;
}

static inline const char *c_type_of(value_type value) {
    return holding_of(value) == AS_INTEGER ? "int64_t"
           : holding_of(value) == AS_FLOAT ? "double"
                                           : "rt_word";
}

/* A value of that type, in the form that a mark's letter names. `held` is its expression. */
void saddle_write_value(writer *to, value_type value, const char *held, char form);
void saddle_write_register(writer *to, value_type value, int place, char form);
/* Past the operands come the list `rest`, or nils. */
void saddle_write_operand(writer *to, const selection *made, int index, char form);
void saddle_write_code(writer *to, const selection *made, const char *code, int result);

#endif
