/* Constant folding, as far as it takes to unroll a loop over a constant table, whose contents then
 * fold too. The C compiler does the rest. */
#ifndef SADDLE_LUA_TRANSLATE_TYPES_FOLDING_H
#define SADDLE_LUA_TRANSLATE_TYPES_FOLDING_H

#include "lua/translate/types/selection.h"

static inline int64_t known_integer(const selection *made, int operand) {
    return (int64_t)made->types[operand].value >> 1;
}

static inline bool is_small_integer(const selection *made, int operand) {
    return made->types[operand].is_known && made->types[operand].kinds == IS_INTEGER &&
           made->types[operand].value & 1 && rt_absolute(known_integer(made, operand)) < INT32_MAX;
}

static inline bool are_small_integers(const selection *made) {
    for (int i = 0; i < made->operand_count; i++)
        if (!is_small_integer(made, i))
            return false;
    return true;
}

/* NULL unless the operand is a known list, with no gaps and no metatable. */
static inline const rt_table *known_list(const selection *made, int operand) {
    value_type value = made->types[operand];
    const rt_table *list =
        value.is_known && value.kinds == IS_TABLE ? rt_table_of(value.value) : NULL;
    return list && !list->meta && list->count == list->top && !list->has_far_keys ? list : NULL;
}

static inline bool select_integer(selection *made, int64_t integer) {
    select_result(made, saddle_type_of(rt_small(integer)), NULL);
    return true;
}

static inline bool fold_numeric_loop(const ir_instruction *now, selection *made) {
    if (!are_small_integers(made))
        return false;
    int64_t first = known_integer(made, 0);
    int64_t second = known_integer(made, 1);
    if (now->op == IR_LOOP_NUMBER || now->op == IR_NEXT_COUNT)
        return select_integer(made, now->op == IR_LOOP_NUMBER ? first : first + second);
    if (now->op == IR_LOOP_LIMIT) {
        made->effect = "rt_loop(@, $i0, $i1, $i2, $n)";
        return select_integer(made, second);
    }
    int64_t step = known_integer(made, 2);
    return step != 0 && rt_absolute((second - first) / step) < now->number &&
           select_integer(made, first);
}

/* False if the instruction is left to the rules. */
static inline bool saddle_fold(const ir_instruction *now, selection *made) {
    const rt_table *list =
        made->operand_count > 1 ? known_list(made, now->op == IR_KEY_AT ? 0 : 1) : NULL;
    bool is_short = list && list->top <= (uint32_t)now->number;
    switch (now->op) {
    case IR_OPERATE:
        return now->number == RT_LENGTH && list && select_integer(made, list->top);
    case IR_LOOP_NUMBER:
    case IR_LOOP_LIMIT:
    case IR_FIRST_COUNT:
    case IR_NEXT_COUNT:
        return fold_numeric_loop(now, made);
    case IR_NEXT_INDEX:
        return is_short && is_small_integer(made, 0) &&
               select_integer(made, known_integer(made, 0) + 1);
    case IR_NEXT_PLACE:
        if (is_short && is_small_integer(made, 2))
            return select_integer(
                made, known_integer(made, 2) < list->top ? known_integer(made, 2) + 1 : 0);
        if (list) {
            made->number = (int)list->top;
            select_result(made, type_of_kinds(IS_INTEGER), "$i2 < $n ? $i2 + 1 : 0");
        }
        return list;
    case IR_KEY_AT:
        if (!list || !is_small_integer(made, 1))
            return false;
        select_result(made, saddle_type_of(rt_raw_item(list, known_integer(made, 1))), NULL);
        return true;
    default:
        return false;
    }
}

#endif
