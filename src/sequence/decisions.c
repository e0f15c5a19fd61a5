#include "sequence/decisions.h"

#include <assert.h>

/* A walk that knows each player's last sequence. */
typedef struct sequence_walk {
    tree_walk walk;
    uint32_t sequences[TREE_MAX_PLAYERS];
    ARRAY(uint32_t) earlier; /* the mover's, at each of the players' nodes above */
} sequence_walk;

/* Call it at every step, once the node has its decision. */
static void follow(sequence_walk *at, const decision_map *map) {
    const saddle_tree *tree = map->tree;
    node_id node = at->walk.node;
    int mover = tree_mover(tree, node);
    if (mover >= 0 && !at->walk.leaving) {
        array_xpush(at->earlier, at->sequences[mover]);
        at->sequences[mover] =
            map->players[mover].decisions.items[map->decision_at[node]].first_sequence;
    } else if (mover >= 0 && at->earlier.count > 0) {
        at->sequences[mover] = at->earlier.items[--at->earlier.count];
    }
    if (at->walk.leaving && node > 0 && tree_mover(tree, tree_parent(tree, node)) >= 0)
        at->sequences[tree_mover(tree, tree_parent(tree, node))]++;
}

static void place_node(decision_map *map, node_id node, uint32_t sequence) {
    const saddle_tree *tree = map->tree;
    int mover = tree_mover(tree, node);
    player_view *view = map->players + mover;
    const information_set *set = tree_set_of(tree, node);
    if (set && set->first != node) {
        assert(view->decisions.items);
        map->decision_at[node] = map->decision_at[set->first];
        /* Without perfect recall, one last sequence may follow different histories. */
        if (view->decisions.items[map->decision_at[node]].parent_sequence == sequence &&
            map->forgetful == NOBODY)
            return;
        map->forgetful = map->forgetful == NOBODY ? mover : map->forgetful;
    } else {
        uint32_t actions = saddle_tree_child_count(tree, node);
        map->decision_at[node] = (uint32_t)view->decisions.count;
        array_xpush(view->decisions, (decision){node, actions, view->sequence_count, sequence});
        view->sequence_count += actions;
    }
    array_xpush(view->approaches, (approach){map->decision_at[node], sequence});
}

void saddle_decisions_find(decision_map *map, const saddle_tree *tree) {
    *map = (decision_map){.tree = tree,
                          .players = saddle_xcalloc(tree->player_count, sizeof *map->players),
                          .decision_at = saddle_xcalloc(tree->count, sizeof *map->decision_at),
                          .forgetful = NOBODY};
    for (int player = 0; player < tree->player_count; player++)
        map->players[player].sequence_count = 1;
    sequence_walk at = {0};
    while (saddle_tree_walk(tree, &at.walk)) {
        int mover = tree_mover(tree, at.walk.node);
        if (mover >= 0 && !at.walk.leaving)
            place_node(map, at.walk.node, at.sequences[mover]);
        follow(&at, map);
    }
    free(at.earlier.items);
}

void saddle_decisions_release(decision_map *map) {
    for (int player = 0; map->players && player < map->tree->player_count; player++) {
        free(map->players[player].decisions.items);
        free(map->players[player].approaches.items);
    }
    free(map->players);
    free(map->decision_at);
}

void saddle_visit_leaves(const decision_map *map,
                         void (*visit)(void *context, const leaf_visit *leaf), void *context) {
    const saddle_tree *tree = map->tree;
    fmpq *payoffs = rationals_new(tree->player_count);
    fmpq *chances = rationals_new((slong)tree->depth + 1);
    fmpq *chance = chances;
    fmpq_one(chance);
    sequence_walk at = {0};
    while (saddle_tree_walk(tree, &at.walk)) {
        node_id node = at.walk.node;
        const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
        tree_gather_payoffs(tree, node, at.walk.leaving, payoffs);
        if (probability && !at.walk.leaving)
            fmpq_mul(chance + 1, chance, probability);
        if (probability)
            chance += at.walk.leaving ? -1 : 1;
        if (!at.walk.leaving && tree_is_leaf(tree, node))
            visit(context, &(leaf_visit){node, chance, payoffs, at.sequences});
        follow(&at, map);
    }
    free(at.earlier.items);
    rationals_free(payoffs, tree->player_count);
    rationals_free(chances, (slong)tree->depth + 1);
}
