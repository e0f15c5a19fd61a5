#include "tree/tree.h"

void saddle_tree_free(saddle_tree *tree) {
    if (!tree)
        return;
    GUARDED_FREEING;
    for (int column = 0; column < COLUMN_COUNT; column++)
        free(tree->columns[column]);
    rationals_free(tree->numbers.items, (slong)tree->numbers.count);
    fmpq_clear(&tree->payoff_sum);
    free(tree->labels.items);
    free(tree->sets.items);
    free(tree);
}

size_t saddle_tree_bytes(const saddle_tree *tree) {
    size_t bytes = tree->labels.count + tree->numbers.count * sizeof(fmpq) +
                   tree->sets.count * sizeof(information_set);
    for (int column = 0; column < COLUMN_COUNT; column++)
        bytes += tree->columns[column] ? tree->count * sizeof(uint32_t) : 0;
    return bytes;
}

bool saddle_tree_has_perfect_information(const saddle_tree *tree) {
    return tree->perfect_information;
}

bool saddle_tree_is_max_min(const saddle_tree *tree) {
    return tree_is_strictly_competitive(tree) && !tree->has_unopposed_pairs &&
           strcmp(tree_player(tree, MOVER_MAX), "Max") == 0 &&
           strcmp(tree_player(tree, MOVER_MIN), "Min") == 0;
}

static node_id child_above(const saddle_tree *tree, node_id parent, node_id descendant) {
    if (descendant == parent)
        return NO_NODE;
    while (tree_parent(tree, descendant) != parent)
        descendant = tree_parent(tree, descendant);
    return descendant;
}

node_id saddle_tree_first_child(const saddle_tree *tree, node_id node, bool reversed) {
    if (tree_is_leaf(tree, node))
        return NO_NODE;
    return reversed ? child_above(tree, node, tree_end(tree, node) - 1) : node + 1;
}

node_id saddle_tree_next_sibling(const saddle_tree *tree, node_id node, bool reversed) {
    node_id parent = tree_parent(tree, node);
    if (parent == NO_NODE)
        return NO_NODE;
    if (reversed)
        return child_above(tree, parent, node - 1);
    return tree_end(tree, node) < tree_end(tree, parent) ? tree_end(tree, node) : NO_NODE;
}

node_id *saddle_tree_link_sets(const saddle_tree *tree) {
    node_id *next = saddle_xcalloc(tree->count, sizeof *next);
    node_id *later = saddle_xcalloc((slong)tree->sets.count + 1, sizeof *later);
    for (node_id node = tree->count; node-- > 0;) {
        uint32_t set = tree_get(tree, node, COLUMN_SET);
        next[node] = set && later[set] ? later[set] : NO_NODE;
        later[set] = node;
    }
    free(later);
    return next;
}

uint32_t saddle_tree_child_count(const saddle_tree *tree, node_id node) {
    uint32_t count = 0;
    FOR_CHILDREN (tree, node, child)
        count++;
    return count;
}

uint32_t saddle_tree_child_index(const saddle_tree *tree, node_id node) {
    uint32_t index = 0;
    for (node_id sibling = tree_parent(tree, node) + 1; sibling < node;
         sibling = tree_end(tree, sibling))
        index++;
    saddle_guard_poll(index);
    return index;
}

bool saddle_tree_walk(const saddle_tree *tree, tree_walk *walk) {
    saddle_guard_poll(8);
    if (!walk->started) {
        walk->started = true;
        walk->node = walk->top;
    } else if (!walk->leaving) {
        walk->leaving = walk->skip_children || tree_is_leaf(tree, walk->node);
        walk->skip_children = false;
        if (!walk->leaving) {
            walk->node = saddle_tree_first_child(tree, walk->node, walk->reversed);
            walk->depth++;
        }
    } else if (walk->node == walk->top) {
        return false;
    } else {
        node_id next = saddle_tree_next_sibling(tree, walk->node, walk->reversed);
        walk->leaving = next == NO_NODE;
        walk->depth -= walk->leaving;
        walk->node = walk->leaving ? tree_parent(tree, walk->node) : next;
    }
    return true;
}
