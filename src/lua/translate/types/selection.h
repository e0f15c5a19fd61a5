/* Instruction selection: from its operands' types, an instruction's code and its results' types.
 * Inference follows the types and emission writes the code, so the two cannot disagree.
 *
 * Code is C with these marks, where N is an operand's place:
 *   @    the machine and the site          $n   the selection's number     $r   the result's place
 *   $wN  as a word       $iN  as an integer      $fN  as a float       $tN  as a table
 *   $bN  its truth       $xN  as bits            $eN  as a float, exactly
 *   $lN  from there on, as a list          $k   the selection's literal
 *   $c   a call of the callee              $o   a new closure */
#ifndef SADDLE_LUA_TRANSLATE_TYPES_SELECTION_H
#define SADDLE_LUA_TRANSLATE_TYPES_SELECTION_H

#include "lua/translate/types/types.h"

enum { MOST_OPERANDS = UINT8_MAX + 1 + MOST_RESULTS };

/* A walk through one block. */
typedef struct walk {
    program *whole;
    instance *within;
    const ir_function *code;
    value_type *registers;
    int spread; /* how many results go on from the last instruction, or RESULTS_VARY */
} walk;

typedef struct selection {
    int operand_count;
    int operands[MOST_OPERANDS];
    value_type types[MOST_OPERANDS];
    bool has_rest; /* the list `rest` follows them */

    const char *effect; /* a statement, or NULL */
    rt_word expected;   /* the function that a guard must first find operand 0 to be, or nil */
    int target, result_count; /* with RESULTS_VARY, they are the list `rest` */
    int kept;                 /* below 0 for all; the rest are only worked out for their guards */
    value_type results[MOST_RESULTS];
    const char *result_code[MOST_RESULTS]; /* NULL for a known one */

    const char *condition; /* of a branch that may go either way */
    bool may_jump, may_go_on;
    const char *reason; /* if it can only bail out */

    int number;
    rt_word literal;
    instance *callee;
    callable *closure;
} selection;

static inline void select_result(selection *made, value_type result, const char *code) {
    made->results[made->result_count] = result;
    made->result_code[made->result_count++] = code;
}

/* For an effect that leaves its results in `rest`. */
static inline void select_list(selection *made, const char *effect, int wanted, unsigned hints) {
    made->effect = effect;
    for (int i = 0; i < wanted; i++)
        select_result(made, type_of_kinds(IS_ANY | hints), "rt_nth(rest, $r)");
    made->result_count = wanted < 0 ? RESULTS_VARY : wanted;
}

static inline void select_bailout(selection *made, const char *reason) {
    made->may_go_on = false;
    made->reason = reason;
}

/* The hints for what is read from a table under a key that is no known name. */
static inline unsigned item_hints(const program *whole, value_type table) {
    if (table.is_known && table.kinds == IS_TABLE)
        return saddle_hints_within(rt_table_of(table.value));
    return whole->item_hints | (table.kinds & HOLDS_FLOATS ? FLOAT_HINTS : 0);
}

/* Whether each operand from `first` on is of the class that its letter names:
 *   I  an integer       F  a float       i  expected to be an integer      n  to be a number
 *   p  no number, nor a table with __eq       s  a string       .  anything
 * The last letter stands for all the rest. */
bool saddle_operands_match(const program *whole, const selection *made, int first,
                           const char *classes);

#endif
