/* Backward induction (Kuhn, 1953), for any number of players and any payoffs.
 *
 * Each node is valued as the walk leaves it, when its children's values lie on top of a stack. */
#include "tree/textbook.h"
#include <assert.h>

typedef const fmpq *payoffs;

typedef struct induction {
    const textbook_search *search;
    int players;
    ARRAY(payoffs) values;
} induction;

/* Most values are just a leaf's payoffs. Only sums need room of their own. */
static void release(const induction *run, payoffs value) {
    const saddle_tree *tree = run->search->tree;
    if ((uintptr_t)value - (uintptr_t)tree->numbers.items >= tree->numbers.count * sizeof(fmpq))
        _fmpq_vec_clear((fmpq *)value, run->players);
}

/* The mover takes the first move that pays them most. */
static size_t best_option(const payoffs *options, size_t count, int mover) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (fmpq_cmp(options[i] + mover, options[best] + mover) > 0)
            best = i;
    return best;
}

static fmpq *expectation(const induction *run, node_id node, const payoffs *options) {
    const textbook_search *search = run->search;
    fmpq *sum = _fmpq_vec_init(run->players);
    for (node_id child = textbook_first(search, node); child != NO_NODE;
         child = textbook_next(search, child), options++)
        for (int player = 0; player < run->players; player++)
            fmpq_addmul(sum + player, tree_numbers(search->tree, child, COLUMN_PROBABILITY),
                        *options + player);
    return sum;
}

static payoffs plus(const induction *run, payoffs value, payoffs more) {
    fmpq *sum = _fmpq_vec_init(run->players);
    for (int player = 0; player < run->players; player++)
        fmpq_add(sum + player, value + player, more + player);
    return sum;
}

static void decide(induction *run, node_id node, uint32_t level) {
    const textbook_search *search = run->search;
    size_t count = saddle_tree_child_count(search->tree, node);
    assert(run->values.items && count > 0);
    payoffs *options = run->values.items + run->values.count - count;
    int mover = tree_mover(search->tree, node);

    node_id chosen = NO_NODE;
    payoffs value = NULL;
    if (mover == MOVER_CHANCE) {
        value = expectation(run, node, options);
    } else {
        size_t best = best_option(options, count, mover);
        value = options[best];
        for (chosen = textbook_first(search, node); best > 0; best--)
            chosen = textbook_next(search, chosen);
    }
    payoffs own = tree_numbers(search->tree, node, COLUMN_PAYOFFS);
    payoffs total = own ? plus(run, value, own) : value;
    if (own && mover == MOVER_CHANCE)
        release(run, value);

    emit_event(search, (trace_event){.kind = TRACE_DECIDE,
                                     .node = node,
                                     .child = chosen,
                                     .level = level,
                                     .reply = exactly(total),
                                     .options = options});
    for (size_t i = 0; i < count; i++)
        if (options[i] != total)
            release(run, options[i]);
    options[0] = total;
    run->values.count -= count - 1;
}

void saddle_textbook_backward_induction(const textbook_search *search) {
    induction run = {.search = search, .players = search->tree->player_count};
    for (tree_walk walk = {.reversed = search->right_to_left};
         saddle_tree_walk(search->tree, &walk);) {
        payoffs known = textbook_stop(search, walk.node, walk.depth);
        if (!walk.leaving)
            walk.skip_children = known != NULL;
        else if (known)
            array_xpush(run.values, known);
        else
            decide(&run, walk.node, walk.depth);
    }
    assert(run.values.items);
    emit_event(search, (trace_event){.kind = TRACE_FINISH, .reply = exactly(run.values.items[0])});
    release(&run, run.values.items[0]);
    free(run.values.items);
}
