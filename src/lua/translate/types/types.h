/* What is known of a value, and of the whole program.
 *
 * A type that says one kind, or one value, is proven or guarded. What comes out of a table may be
 * anything, and the last two kinds only guess whether to expect floats there: where none is
 * expected, arithmetic is on integers, and a float bails out. */
#ifndef SADDLE_LUA_TRANSLATE_TYPES_TYPES_H
#define SADDLE_LUA_TRANSLATE_TYPES_TYPES_H

#include "lua/translate/ir/ir.h"

enum {
    IS_NIL = 1 << 0,
    IS_FALSE = 1 << 1,
    IS_TRUE = 1 << 2,
    IS_INTEGER = 1 << 3,
    IS_STRING = 1 << 4,
    IS_TABLE = 1 << 5,
    IS_FUNCTION = 1 << 6,
    IS_CELL = 1 << 7,
    IS_OUTSIDE = 1 << 8, /* an upvalue of a constant function; its value is its place */
    IS_FLOAT = 1 << 9,
    HOLDS_FLOATS = 1 << 10,

    IS_ANY = IS_CELL - 1,
    IS_FALSY = IS_NIL | IS_FALSE,
    IS_BOOLEAN = IS_FALSE | IS_TRUE,
    IS_NUMBER = IS_INTEGER | IS_FLOAT,
    FLOAT_HINTS = IS_FLOAT | HOLDS_FLOATS,
};

/* A zeroed one is of no value at all. */
typedef struct value_type {
    unsigned kinds;
    bool is_known;
    rt_word value;            /* if it is known; else the name that it was read under, or nil */
    struct callable *closure; /* if it is sure to be one of those */
} value_type;

/* A constant function, or the closures that one instruction makes. */
typedef struct callable {
    prototype *source;
    rt_word constant; /* nil for closures */
    int number;
    value_type *captures;
    ARRAY(struct instance *) instances;
    bool escapes;             /* it may be called where it is not known */
    struct instance *generic; /* for those calls */
} callable;

enum { RESULTS_UNSEEN = -2, RESULTS_VARY = -1 };

/* A block, for one turn of the loops around it that are unrolled. */
typedef struct version {
    rt_word counters[MOST_COUNTERS]; /* nil for one that is not known */
    value_type *registers;           /* as it begins */
    int number;
    struct version *next;
} version;

/* A function, specialised for the types of its arguments and for how many results are wanted. */
typedef struct instance {
    callable *function;
    int number, wanted;
    value_type *parameters;
    int result_count;
    value_type results[MOST_RESULTS];
    version **versions; /* by block; none if it is not reached */
    int version_count, unrolled_length;
    callable **closures; /* by instruction */
    bool makes_calls, is_emitted;
} instance;

/* What tables may hold under one name. */
typedef struct field_facts {
    unsigned hints;
    bool is_called;
    bool is_variable, is_folded; /* as a global: the rules write it; they take it as fixed */
    int variable;
    rt_word method; /* the one function that has the name; RT_UNSET if there are several */
} field_facts;

typedef struct program {
    translator *t;
    unsigned features;
    bool has_operators;
    rt_word ipairs_step;
    prototype **prototypes; /* by constant function */

    /* The outside variables, which the rules write. To find one is to start again. */
    int *upvalue_variables; /* by upvalue: its number plus one */
    int variable_count;
    bool has_new_variable;

    callable **constant_callables;
    ARRAY(callable *) callables;
    ARRAY(instance *) instances;
    field_facts *fields; /* by string */
    bool *folded_upvalues;
    unsigned item_hints, list_hints; /* for other keys; for cells and lists of values */
    bool has_unknown_calls, calls_unnamed;
    bool has_changed;
    long long steps;
} program;

value_type saddle_type_of(rt_word value);
/* Widens a type to take in another. */
void saddle_type_join(program *whole, value_type *wide, value_type other);
/* Its kinds, once it is no longer known. */
unsigned saddle_type_forget(program *whole, value_type value);
/* The value goes where its type is not followed, but for these hints. */
void saddle_type_lose(program *whole, value_type value, unsigned *hints);
/* The hints for a table's values, at any depth. */
unsigned saddle_hints_within(const rt_table *table);

/* NULL unless it is known to be one of the script's. */
callable *saddle_callable_of(program *whole, value_type value);
callable *saddle_new_callable(program *whole, prototype *source);
/* With NULL for the arguments, it takes any. */
instance *saddle_instance_for(program *whole, callable *function, const value_type *arguments,
                              int wanted);

static inline value_type type_of_kinds(unsigned kinds) {
    return kinds == IS_NIL || kinds == IS_FALSE || kinds == IS_TRUE
               ? saddle_type_of(kinds == IS_NIL ? RT_NIL : rt_boolean(kinds == IS_TRUE))
               : (value_type){.kinds = kinds};
}

static inline bool type_is(value_type value, unsigned kinds) {
    return (value.kinds & ~(unsigned)HOLDS_FLOATS & ~kinds) == 0;
}

static inline bool type_is_name(value_type key) {
    return key.is_known && key.kinds == IS_STRING;
}

static inline field_facts *facts_of(const program *whole, rt_word name) {
    return whole->fields + (name >> 3);
}

static inline void set_flag(program *whole, bool *flag) {
    whole->has_changed |= !*flag;
    *flag = true;
}

#endif
