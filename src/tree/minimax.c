/* Minimax, which with chance nodes is expectiminimax (Michie, 1966). */
#include "tree/textbook.h"

static void minimax(const textbook_search *search, node_id node, uint32_t level, fmpq *value) {
    const fmpq *known = textbook_stop(search, node, level);
    if (known) {
        fmpq_set(value, known);
        return;
    }
    emit_event(search, (trace_event){.kind = TRACE_ENTER, .node = node, .level = level});

    int mover = tree_mover(search->tree, node);
    node_id first = textbook_first(search, node);
    LOCAL_RATIONAL(reply);
    LOCAL_RATIONAL(before);
    fmpq_zero(value);
    for (node_id child = first; child != NO_NODE; child = textbook_next(search, child)) {
        minimax(search, child, level + 1, reply);

        bool better = false;
        if (mover == MOVER_MAX)
            better = child == first || fmpq_cmp(reply, value) > 0;
        else if (mover == MOVER_MIN)
            better = child == first || fmpq_cmp(reply, value) < 0;
        else
            fmpq_addmul(value, tree_numbers(search->tree, child, COLUMN_PROBABILITY), reply);
        if (better)
            fmpq_set(value, reply);

        emit_event(search, (trace_event){.kind = TRACE_RETURN,
                                         .node = node,
                                         .child = child,
                                         .level = level,
                                         .reply = exactly(reply),
                                         .so_far = exactly(value),
                                         .before = child == first ? NULL : before,
                                         .chosen = better});
        fmpq_set(before, value);
    }
}

void saddle_textbook_minimax(const textbook_search *search) {
    LOCAL_RATIONAL(value);
    minimax(search, 0, 0, value);
    emit_event(search, (trace_event){.kind = TRACE_FINISH, .reply = exactly(value)});
}
