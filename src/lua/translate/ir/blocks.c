/* Pass 3: basic blocks, and the usual backward search for the registers that are live in each. */
#include "lua/translate/ir/ir.h"

static bool jumps(const ir_instruction *now) {
    return now->op >= IR_IF_TRUE && now->op <= IR_JUMP;
}

static void split_into_blocks(translator *t, ir_function *function) {
    size_t length = function->code.count;
    int *block_at = translator_new(t, int, length + 1);
    for (size_t i = 0; i < length; i++) {
        ir_instruction *now = function->code.items + i;
        block_at[i + 1] |= now->op >= IR_IF_TRUE;
        if (jumps(now))
            block_at[now->jump = function->labels.items[now->jump]] = 1;
    }
    for (size_t i = 0; i < length; i++) {
        if (i == 0 || block_at[i])
            translator_push(
                t, function->blocks,
                (ir_block){.first = (int)i,
                           .is_live = translator_new(t, bool, (size_t)function->register_count)});
        block_at[i] = (int)function->blocks.count - 1;
        array_last(function->blocks).end = (int)i + 1;
    }
    for (size_t i = 0; i < length; i++)
        if (jumps(function->code.items + i))
            function->code.items[i].jump = block_at[function->code.items[i].jump];
}

static void note_counters(ir_function *function) {
    for (size_t i = 0; i < function->blocks.count; i++) {
        ir_block *block = function->blocks.items + i;
        for (size_t k = 0; k < function->loops.count && block->counter_count < MOST_COUNTERS; k++) {
            const ir_loop *loop = function->loops.items + k;
            if (block->first >= function->labels.items[loop->first] &&
                block->first < function->labels.items[loop->end])
                block->counters[block->counter_count++] = loop->counter;
        }
    }
}

/* Returns whether more are live at its start than was thought. */
static bool update_block(const ir_function *function, ir_block *block, bool *is_live) {
    const ir_instruction *last = function->code.items + block->end - 1;
    for (int place = 0; place < function->register_count; place++)
        is_live[place] = (last->op < IR_JUMP && block[1].is_live[place]) ||
                         (jumps(last) && function->blocks.items[last->jump].is_live[place]);
    for (int i = block->end - 1; i >= block->first; i--) {
        const ir_instruction *now = function->code.items + i;
        for (int k = 0; k < now->wanted; k++)
            is_live[now->target + k] = false;
        for (int k = 0; k < now->operand_count; k++)
            if (now->operands[k] >= 0 && (now->op != IR_CLOSURE || now->operands[k] != now->target))
                is_live[now->operands[k]] = true;
    }
    bool has_grown = memcmp(block->is_live, is_live, (size_t)function->register_count) != 0;
    memcpy(block->is_live, is_live, (size_t)function->register_count);
    return has_grown;
}

void saddle_find_blocks(translator *t, ir_function *function) {
    split_into_blocks(t, function);
    note_counters(function);
    bool *is_live = translator_new(t, bool, (size_t)function->register_count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = function->blocks.count; i-- > 0;)
            has_grown |= update_block(function, function->blocks.items + i, is_live);
    }
}
