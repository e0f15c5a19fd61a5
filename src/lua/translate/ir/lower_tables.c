#include "lua/translate/ir/lower_tables.h"

#include "base/bits.h"

static bool lower_constructor_field(lowering *in, const lua_instruction *now) {
    construction *table = in->building + now->a;
    if (now->opcode != OP_SETFIELD || !table->is_open || table->nodes > MOST_PLANNED_NODES)
        return false;
    rt_word key = in->source->constants[now->b];
    for (int step = 0; step < table->nodes; step++) {
        int node = (int)((rt_hash(key) + (uint32_t)step) % (uint32_t)table->nodes);
        if (table->keys[node] == key)
            break;
        if (table->keys[node] != RT_NIL)
            continue;
        table->keys[node] = key;
        int value = now->k ? constant(in, now->c) : use(in, now->c);
        add(in, (ir_instruction){IR_INIT_FIELD, OPERANDS(now->a, literal(in, key), value),
                                 .number = node});
        return true;
    }
    return false;
}

void saddle_lower_access(lowering *in, const lua_instruction *now) {
    enum { BY_UPVALUE, BY_REGISTER, BY_NUMBER };
    if (lower_constructor_field(in, now))
        return;
    bool is_read = now->opcode < OP_SETTABUP;
    int form = (int)(now->opcode - (is_read ? OP_GETTABUP : OP_SETTABUP));
    int table = is_read ? now->b : now->a;
    int key = is_read ? now->c : now->b;
    if (form == BY_UPVALUE)
        add(in, (ir_instruction){IR_LOAD, in->made->first_spread, 1,
                                 OPERANDS(in->made->first_capture + table)});
    table = form == BY_UPVALUE ? in->made->first_spread : use(in, table);
    key = form == BY_REGISTER ? use(in, key)
          : form == BY_NUMBER ? number(in, key, false)
                              : constant(in, key);
    if (is_read) {
        define(in, now->a, (ir_instruction){IR_GET, OPERANDS(table, key)});
        return;
    }
    int value = now->k ? constant(in, now->c) : use(in, now->c);
    add(in, (ir_instruction){IR_SET, OPERANDS(table, key, value)});
}

/* A record gets a few more nodes than names if that keeps them from colliding. */
static int nodes_for_record(const lowering *in, const lua_instruction *now) {
    enum { MOST_FOR_SPEED = 8 };
    int fewest = now->b ? 1 << (now->b - 1) : 0;
    for (int nodes = fewest; nodes > 0 && nodes <= MOST_FOR_SPEED; nodes *= 2) {
        unsigned taken = 0;
        bool collides = false;
        const lua_instruction *end = in->source->code + in->source->length;
        for (const lua_instruction *next = now + 1; next < end && next < now + 100; next++) {
            if (next->a == now->a && next->opcode == OP_NEWTABLE)
                break;
            if (next->a != now->a || next->opcode != OP_SETFIELD || bits_count(taken) == fewest)
                continue;
            unsigned bit = 1U << (rt_hash(in->source->constants[next->b]) & (unsigned)(nodes - 1));
            collides |= (taken & bit) != 0;
            taken |= bit;
        }
        if (!collides)
            return nodes;
    }
    return fewest > MOST_FOR_SPEED ? 2 * fewest : fewest;
}

void saddle_lower_constructor(lowering *in, const lua_instruction *now) {
    int length = now->c + (now->k ? now[1].ax * (UINT8_MAX + 1) : 0);
    int nodes = nodes_for_record(in, now);
    define(in, now->a,
           (ir_instruction){IR_NEW_TABLE,
                            OPERANDS(number(in, length, false), number(in, nodes, false))});
    in->building[now->a] = (construction){!local_in(in, now->a), nodes, .length = length};
}

void saddle_lower_list(lowering *in, const lua_instruction *now) {
    int before = now->c + (now->k ? now[1].ax * (UINT8_MAX + 1) : 0);
    const construction *table = in->building + now->a;
    if (!table->is_open || now->b == 0 || before + now->b > table->length) {
        add_with_row(in, (ir_instruction){IR_SET_LIST, .number = before + 1}, now->a,
                     now->b ? now->b + 1 : -1);
        return;
    }
    for (int i = 1; i <= now->b; i++) {
        int item = use(in, now->a + i);
        add(in, (ir_instruction){IR_INIT_ITEM, OPERANDS(now->a, item), .number = before + i});
    }
}
