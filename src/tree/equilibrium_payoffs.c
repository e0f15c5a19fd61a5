/* This is backward induction on sets. A node's set lies at the end of the list as the walk leaves
 * it, just after the sets of its earlier siblings. */
#include "tree/equilibrium_payoffs.h"

#include "exact/stoppable.h"

enum { WORK_PER_NODE = 8, SPARE_WORK = 200 * 1000 };

typedef struct collector {
    const saddle_tree *tree;
    size_t players;
    payoff_list *list;
    ARRAY(size_t) starts; /* of each set in the list */
    size_t work_left;     /* in vectors */
} collector;

typedef struct vector_ref {
    const fmpq *payoffs;
    size_t players;
} vector_ref;

void saddle_payoff_list_release(payoff_list *list) {
    rationals_free(list->items, (slong)list->count);
    *list = (payoff_list){0};
}

/* Appends `weight` times `vector` plus `base`. NULL is a weight of one, or a base of zero. Neither
 * vector may lie in the list. False once the budget of work is spent. */
static bool append(collector *all, payoff_list *list, const fmpq *base, const fmpq *weight,
                   const fmpq *vector) {
    if (all->work_left == 0)
        return false;
    all->work_left--;
    saddle_guard_poll(16 * all->players);
    for (size_t player = 0; player < all->players; player++) {
        array_xpush(*list, (fmpq){0, 1});
        fmpq *sum = &array_last(*list);
        fmpq_set(sum, vector + player);
        if (weight)
            fmpq_mul(sum, sum, weight);
        if (base)
            fmpq_add(sum, sum, base + player);
    }
    return true;
}

static int in_order(const void *left, const void *right) {
    const vector_ref *a = left;
    const vector_ref *b = right;
    int order = 0;
    for (size_t player = 0; player < a->players && order == 0; player++)
        order = fmpq_cmp(a->payoffs + player, b->payoffs + player);
    return order;
}

/* Appends each different vector of `found`, plus `base`, and releases `found`. */
static bool append_distinct(collector *all, payoff_list *list, const fmpq *base,
                            payoff_list *found) {
    size_t count = found->count / all->players;
    vector_ref *sorted = saddle_xcalloc((slong)count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (vector_ref){found->items + i * all->players, all->players};
    guarded_sort(sorted, count, sizeof *sorted, in_order, NULL);
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        if (i == 0 || in_order(sorted + i - 1, sorted + i) != 0)
            done = append(all, list, base, NULL, sorted[i].payoffs);
    free(sorted);
    saddle_payoff_list_release(found);
    return done;
}

/* An outcome can be chosen if every other move has an equilibrium that pays the mover no more. */
static bool choose(collector *all, const size_t *starts, size_t count, int mover,
                   payoff_list *found) {
    const fmpq *own = all->list->items + mover;
    const fmpq *secured = &saddle_minus_infinity;
    for (size_t move = 0; move < count; move++) {
        const fmpq *worst = &saddle_plus_infinity;
        for (size_t at = starts[move]; at < starts[move + 1]; at += all->players)
            worst = rational_compare(own + at, worst) < 0 ? own + at : worst;
        secured = rational_compare(worst, secured) > 0 ? worst : secured;
    }
    for (size_t at = starts[0]; at < starts[count]; at += all->players)
        if (rational_compare(own + at, secured) >= 0 &&
            !append(all, found, NULL, NULL, all->list->items + at))
            return false;
    return true;
}

/* Any equilibrium after one of chance's moves goes with any after another. */
static bool combine(collector *all, const size_t *starts, node_id node, payoff_list *found) {
    bool done = true;
    FOR_CHILDREN (all->tree, node, child) {
        const fmpq *probability = tree_numbers(all->tree, child, COLUMN_PROBABILITY);
        payoff_list sums = {0};
        for (size_t at = starts[0]; done && at < starts[1]; at += all->players)
            for (size_t sum = 0; done && (sum < found->count || sum == 0); sum += all->players)
                done = append(all, &sums, found->count ? found->items + sum : NULL, probability,
                              all->list->items + at);
        saddle_payoff_list_release(found);
        done &= append_distinct(all, found, NULL, &sums);
        starts++;
    }
    return done;
}

static bool leave_node(collector *all, node_id node) {
    const fmpq *own = tree_numbers(all->tree, node, COLUMN_PAYOFFS);
    array_xpush(all->starts, all->list->count);
    if (tree_is_leaf(all->tree, node))
        return append(all, all->list, NULL, NULL, own);

    size_t count = saddle_tree_child_count(all->tree, node);
    all->starts.count -= count;
    const size_t *starts = &array_last(all->starts);
    int mover = tree_mover(all->tree, node);
    payoff_list found = {0};
    bool done = mover == MOVER_CHANCE ? combine(all, starts, node, &found)
                                      : choose(all, starts, count, mover, &found);
    while (all->list->count > starts[0])
        fmpq_clear(all->list->items + --all->list->count);
    return append_distinct(all, all->list, own, &found) && done;
}

bool saddle_equilibrium_payoffs(const saddle_tree *tree, payoff_list *list) {
    collector all = {.tree = tree,
                     .players = (size_t)tree->player_count,
                     .list = list,
                     .work_left = WORK_PER_NODE * (size_t)tree->count + SPARE_WORK};
    bool done = true;
    for (tree_walk walk = {0}; done && saddle_tree_walk(tree, &walk);)
        done = !walk.leaving || leave_node(&all, walk.node);
    free(all.starts.items);
    return done;
}
