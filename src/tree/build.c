#include "tree/build.h"

#include "base/error.h"
#include "base/random.h"

/* Notes a lack of memory, and returns whether building can go on. */
static bool afford(saddle_tree *tree, bool allocated) {
    if (!allocated)
        tree->status = SADDLE_SYSTEM_FAILURE;
    return allocated;
}

static bool within_limit(saddle_tree *tree, size_t needed, size_t limit) {
    if (tree->status == SADDLE_OK && needed > limit)
        tree->status = SADDLE_BAD_INPUT;
    return tree->status == SADDLE_OK;
}

saddle_tree *saddle_tree_new(void) {
    saddle_tree *tree = calloc(1, sizeof *tree);
    if (!tree)
        return NULL;
    tree->open = NO_NODE;
    fmpq_init(&tree->payoff_sum);
    /* Index 0 of each pool stands for "none". */
    if (array_push(tree->labels, '\0') && array_push(tree->numbers, tree->payoff_sum) &&
        array_push(tree->sets, (information_set){0}))
        return tree;
    saddle_tree_free(tree);
    return NULL;
}

static bool grow_columns(saddle_tree *tree) {
    enum { FEWEST = 64 };
    node_id capacity = tree->capacity ? tree->capacity * 2 : FEWEST;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (!tree->columns[column] && column != COLUMN_PARENT && column != COLUMN_END)
            continue;
        uint32_t *grown = realloc(tree->columns[column], capacity * sizeof *grown);
        if (!grown)
            return false;
        tree->columns[column] = grown;
    }
    tree->capacity = capacity;
    return true;
}

static bool within_allowance(saddle_tree *tree) {
    enum { NODES_BETWEEN_LOOKS = 1024 };
    if (tree->count % NODES_BETWEEN_LOOKS == NODES_BETWEEN_LOOKS - 1 &&
        !(saddle_allowance_fits(tree->allowance, (double)saddle_tree_bytes(tree)) &&
          saddle_allowance_look(tree->allowance)))
        tree->status = SADDLE_STOPPED;
    return tree->status == SADDLE_OK;
}

void saddle_tree_open_node(saddle_tree *tree) {
    saddle_guard_poll(32);
    if (!within_limit(tree, tree->count + 1, TREE_MAX_NODES) || !within_allowance(tree) ||
        !afford(tree, tree->count < tree->capacity || grow_columns(tree)))
        return;
    node_id node = tree->count++;
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (tree->columns[column])
            tree->columns[column][node] = 0;
    saddle_tree_put(tree, node, COLUMN_PARENT, tree->open);
    tree->open = node;
}

void saddle_tree_close_node(saddle_tree *tree) {
    tree_put_open(tree, COLUMN_END, tree->count);
    if (tree->status == SADDLE_OK)
        tree->open = tree_parent(tree, tree->open);
}

void saddle_tree_put(saddle_tree *tree, node_id node, tree_column column, uint32_t value) {
    if (tree->status != SADDLE_OK || (value == 0 && !tree->columns[column]))
        return;
    if (!tree->columns[column])
        tree->columns[column] = calloc(tree->capacity, sizeof(uint32_t));
    if (afford(tree, tree->columns[column]))
        tree->columns[column][node] = value;
}

/* The same few move names come again and again, so recent labels are shared. */
label_id saddle_tree_add_label(saddle_tree *tree, const char *text, size_t length) {
    if (length == 0 || !within_limit(tree, tree->labels.count + length + 1, UINT32_MAX))
        return 0;
    uint64_t hash = random_hash_bytes((const unsigned char *)text, length);
    label_id *recent = &tree->recent_labels[hash % TREE_RECENT_LABELS];
    const char *known = tree_label(tree, *recent);
    if (strncmp(known, text, length) == 0 && known[length] == '\0')
        return *recent;
    if (!afford(tree, array_reserve(tree->labels, length + 1)))
        return 0;
    *recent = (label_id)tree->labels.count;
    memcpy(tree->labels.items + *recent, text, length);
    tree->labels.count += length + 1;
    array_last(tree->labels) = '\0';
    return *recent;
}

label_id saddle_tree_add_text(saddle_tree *tree, const char *text) {
    return saddle_tree_add_label(tree, text, strlen(text));
}

number_id saddle_tree_add_number(saddle_tree *tree, const fmpq *number) {
    if (!within_limit(tree, tree->numbers.count + 1, UINT32_MAX) ||
        !afford(tree, array_reserve(tree->numbers, 1)))
        return 0;
    fmpq *added = tree->numbers.items + tree->numbers.count;
    fmpq_init(added);
    fmpq_set(added, number);
    return (number_id)tree->numbers.count++;
}

number_id saddle_tree_add_zero_sum(saddle_tree *tree, const fmpq *number) {
    number_id first = saddle_tree_add_number(tree, number);
    if (saddle_tree_add_number(tree, number))
        fmpq_neg(&array_last(tree->numbers), number);
    return first;
}

uint32_t saddle_tree_join_set(saddle_tree *tree, node_id node, uint32_t set, uint32_t number,
                              label_id name) {
    if (tree->status != SADDLE_OK)
        return 0;
    if (set == 0) {
        if (!afford(tree, array_push(tree->sets, (information_set){node, 0, number, name})))
            return 0;
        set = (uint32_t)tree->sets.count - 1;
    }
    tree->sets.items[set].size++;
    saddle_tree_put(tree, node, COLUMN_SET, set);
    return set;
}

bool saddle_tree_match_moves(saddle_tree *tree, node_id first, node_id node) {
    if (saddle_tree_child_count(tree, first) != saddle_tree_child_count(tree, node))
        return false;
    node_id twin = first + 1;
    FOR_CHILDREN (tree, node, child) {
        const fmpq *probability = tree_numbers(tree, child, COLUMN_PROBABILITY);
        if (!tree_get(tree, child, COLUMN_MOVE))
            saddle_tree_put(tree, child, COLUMN_MOVE, tree_get(tree, twin, COLUMN_MOVE));
        if (strcmp(tree_text(tree, child, COLUMN_MOVE), tree_text(tree, twin, COLUMN_MOVE)) != 0 ||
            (probability && !fmpq_equal(probability, tree_numbers(tree, twin, COLUMN_PROBABILITY))))
            return false;
        twin = tree_end(tree, twin);
    }
    return true;
}

saddle_status saddle_tree_check(const saddle_tree *tree, saddle_error *error) {
    if (!tree || tree->status == SADDLE_SYSTEM_FAILURE)
        return SADDLE_OUT_OF_MEMORY(error);
    if (tree->status == SADDLE_BAD_INPUT)
        return SADDLE_REFUSE(error,
                             "the tree is past the limit of 100 million nodes or 4 GB of names");
    return saddle_allowance_settle(tree->allowance, tree->status, error);
}

static void add_total(const saddle_tree *tree, const fmpq *payoffs, bool subtract, fmpq *total) {
    for (int player = 0; payoffs && player < tree->player_count; player++)
        (subtract ? fmpq_sub : fmpq_add)(total, total, payoffs + player);
}

/* `above` is the total of the payoffs on the path to the node, its own included. */
static void note_leaf(saddle_tree *tree, const tree_walk *walk, const fmpq *above) {
    if (tree->leaf_count++ == 0)
        fmpq_set(&tree->payoff_sum, above);
    tree->constant_sum &= fmpq_equal(&tree->payoff_sum, above) != 0;
    tree->has_unfinished_leaves |= tree_get(tree, walk->node, COLUMN_ESTIMATE) != 0;
    if (walk->depth > tree->depth)
        tree->depth = walk->depth;
}

static void note_inner_node(saddle_tree *tree, node_id node) {
    const information_set *set = tree_set_of(tree, node);
    bool chance = tree_mover(tree, node) == MOVER_CHANCE;
    tree->has_chance |= chance;
    tree->has_inner_payoffs |= tree_get(tree, node, COLUMN_PAYOFFS) != 0;
    tree->perfect_information &= chance || !set || set->size == 1;
}

static bool is_unopposed(const saddle_tree *tree, node_id node, tree_column column) {
    const fmpq *pair = tree->player_count == 2 ? tree_numbers(tree, node, column) : NULL;
    return pair &&
           (fmpq_sgn(pair) != -fmpq_sgn(pair + 1) || fmpz_cmpabs(&pair[0].num, &pair[1].num) != 0 ||
            !fmpz_equal(&pair[0].den, &pair[1].den));
}

static void find_properties(saddle_tree *tree) {
    tree->constant_sum = tree->perfect_information = true;
    LOCAL_RATIONAL(above);
    for (tree_walk walk = {0}; saddle_tree_walk(tree, &walk);) {
        if (!allowance_spend(tree->allowance, 1)) {
            tree->status = SADDLE_STOPPED;
            break;
        }
        add_total(tree, tree_numbers(tree, walk.node, COLUMN_PAYOFFS), walk.leaving, above);
        if (walk.leaving)
            continue;
        tree->has_unopposed_pairs |= is_unopposed(tree, walk.node, COLUMN_PAYOFFS) ||
                                     is_unopposed(tree, walk.node, COLUMN_ESTIMATE);
        if (tree_is_leaf(tree, walk.node))
            note_leaf(tree, &walk, above);
        else
            note_inner_node(tree, walk.node);
    }
}

saddle_status saddle_tree_finish(saddle_tree *tree, saddle_tree **finished, saddle_error *error) {
    if (tree && tree->status == SADDLE_OK)
        find_properties(tree);
    saddle_status status = saddle_tree_check(tree, error);
    *finished = status == SADDLE_OK ? tree : NULL;
    if (*finished)
        tree->allowance = NULL;
    else
        saddle_tree_free(tree);
    return status;
}
