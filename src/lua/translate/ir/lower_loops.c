#include "lua/translate/ir/lower_loops.h"

#include "base/bits.h"

static int most_turns(int body_length) {
    enum { LONGEST_UNROLLED = 400, MOST_TURNS = 12 };
    return int_min(LONGEST_UNROLLED / body_length, MOST_TURNS);
}

/* Whether the loop looks its variable up in a table from outside, as in DIRECTIONS[i]. A C compiler
 * unrolls any other as well as we could. */
static bool indexes_outside(const lua_instruction *prepare) {
    for (const lua_instruction *now = prepare + 1; now <= prepare + prepare->bx; now++)
        if (now->opcode == OP_GETTABLE && now->c == prepare->a + 3 && now[-1].a == now->b &&
            (now[-1].opcode == OP_GETUPVAL || now[-1].opcode == OP_GETTABUP))
            return true;
    return false;
}

static void test_numeric_loop(lowering *in, int base, int body, int after) {
    add(in, (ir_instruction){IR_IF_IN_RANGE, OPERANDS(base, base + 1, base + 2),
                             .jump = label_at(after)});
    add(in, (ir_instruction){IR_MOVE, base + 3, 1, OPERANDS(base)});
    jump(in, label_at(body));
}

void saddle_begin_numeric_loop(lowering *in, const lua_instruction *now) {
    int base = now->a;
    add(in, (ir_instruction){IR_LOOP_NUMBER, base, 1, OPERANDS(base, base + 2)});
    add(in, (ir_instruction){IR_LOOP_NUMBER, base + 2, 1, OPERANDS(base + 2, base)});
    add(in, (ir_instruction){IR_LOOP_LIMIT, base + 1, 1, OPERANDS(base, base + 1, base + 2),
                             .number = now->bx + 1});
    add(in, (ir_instruction){IR_FIRST_COUNT, base, 1, OPERANDS(base, base + 1, base + 2),
                             .number = indexes_outside(now) ? most_turns(now->bx + 1) : 0});
    test_numeric_loop(in, base, in->pc + 1, in->pc + now->bx + 2);
}

void saddle_step_numeric_loop(lowering *in, const lua_instruction *now) {
    int body = in->pc + 1 - now->bx;
    add(in, (ir_instruction){IR_NEXT_COUNT, now->a, 1, OPERANDS(now->a, now->a + 2)});
    test_numeric_loop(in, now->a, body, in->pc + 1);
    if (indexes_outside(now - now->bx))
        translator_push(in->t, in->made->loops,
                        (ir_loop){label_at(body), label_at(in->pc + 1), now->a});
}

void saddle_begin_generic_loop(lowering *in, const lua_instruction *now) {
    int step = label_at(in->pc + 1 + now->bx);
    add(in, (ir_instruction){IR_CHARGE_ITEMS, OPERANDS(now->a + 1), .number = now->bx + 2});
    compare(in, RT_EQUAL, now->a, literal(in, PAIRS_MARK), true, step);
    add(in, (ir_instruction){IR_IF_TRUE, OPERANDS(now->a + 3), .jump = step});
    bail(in, "it has a loop that closes a value");
}

/* Gives the loop's variables a key and a value, and goes round again. */
static void enter_loop(lowering *in, const lua_instruction *now, int body) {
    for (int i = 2; i < now->c; i++)
        add(in, (ir_instruction){IR_MOVE, now->a + 4 + i, 1, OPERANDS(literal(in, RT_NIL))});
    jump(in, body);
}

/* All three kinds of loop are written out. Where the iterator is known, two are never reached. */
void saddle_step_generic_loop(lowering *in, const lua_instruction *now) {
    int iterator = now->a;
    int table = iterator + 1;
    int place = iterator + 2;
    int keys = iterator + 3;
    int key = iterator + 4;
    int value = iterator + 5;
    int body = label_at(in->pc + 2 - now[1].bx);
    int after = label_at(in->pc + 2);
    int not_ipairs = new_label(in);
    int not_pairs = new_label(in);
    int turns = most_turns(now[1].bx);
    translator_push(in->t, in->made->loops, (ir_loop){body, after, place});

    compare(in, RT_EQUAL, iterator, literal(in, in->ipairs_step), false, not_ipairs);
    add(in, (ir_instruction){IR_NEXT_INDEX, place, 1, OPERANDS(place, table), .number = turns});
    add(in, (ir_instruction){IR_GET, value, 1, OPERANDS(table, place)});
    compare(in, RT_EQUAL, value, literal(in, RT_NIL), true, after);
    add(in, (ir_instruction){IR_MOVE, key, 1, OPERANDS(place)});
    enter_loop(in, now, body);

    place_label(in, not_ipairs);
    compare(in, RT_EQUAL, iterator, literal(in, PAIRS_MARK), false, not_pairs);
    add(in,
        (ir_instruction){IR_NEXT_PLACE, place, 1, OPERANDS(table, keys, place), .number = turns});
    compare(in, RT_EQUAL, place, number(in, 0, false), true, after);
    add(in, (ir_instruction){IR_KEY_AT, key, 1, OPERANDS(keys, place)});
    add(in, (ir_instruction){IR_RAW_GET, value, 1, OPERANDS(table, key)});
    enter_loop(in, now, body);

    place_label(in, not_pairs);
    add(in, (ir_instruction){IR_CHARGE, .number = now[1].bx});
    add(in, (ir_instruction){IR_CALL, key, now->c, OPERANDS(iterator, table, place)});
    compare(in, RT_EQUAL, key, literal(in, RT_NIL), true, after);
    add(in, (ir_instruction){IR_MOVE, place, 1, OPERANDS(key)});
    jump(in, body);
}
