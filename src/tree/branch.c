#include "tree/branch.h"

#include "base/error.h"
#include "base/text.h"
#include "tree/build.h"

#include <strings.h>

#define SEPARATORS " \t\r\n,"

typedef struct copier {
    const saddle_tree *from;
    saddle_tree *to;
    fmpq *above;    /* the payoffs gathered on the way to the node */
    uint32_t *sets; /* the copy of each information set, once it has one */
} copier;

static label_id copy_label(copier *copy, label_id label) {
    return saddle_tree_add_text(copy->to, tree_label(copy->from, label));
}

/* Adds what was gathered, plus `more` unless that is NULL. */
static number_id add_gathered(copier *copy, const fmpq *more) {
    number_id first = (number_id)copy->to->numbers.count;
    for (int player = 0; player < copy->from->player_count; player++)
        if (saddle_tree_add_number(copy->to, copy->above + player) && more)
            fmpq_add(&array_last(copy->to->numbers), copy->above + player, more + player);
    return first;
}

static void copy_node(copier *copy, node_id node, bool is_top) {
    const saddle_tree *from = copy->from;
    saddle_tree *to = copy->to;
    saddle_tree_open_node(to);
    tree_put_open(to, COLUMN_MOVER, tree_get(from, node, COLUMN_MOVER));
    tree_put_open(to, COLUMN_NAME, copy_label(copy, tree_get(from, node, COLUMN_NAME)));
    tree_put_open(to, COLUMN_SKETCH, copy_label(copy, tree_get(from, node, COLUMN_SKETCH)));

    const fmpq *probability = tree_numbers(from, node, COLUMN_PROBABILITY);
    if (!is_top)
        tree_put_open(to, COLUMN_MOVE, copy_label(copy, tree_get(from, node, COLUMN_MOVE)));
    if (!is_top && probability)
        tree_put_open(to, COLUMN_PROBABILITY, saddle_tree_add_number(to, probability));

    const fmpq *estimate = tree_numbers(from, node, COLUMN_ESTIMATE);
    if (tree_is_leaf(from, node)) {
        number_id payoffs = add_gathered(copy, NULL);
        tree_put_open(to, COLUMN_PAYOFFS, payoffs);
        tree_put_open(to, COLUMN_ESTIMATE, estimate ? payoffs : 0);
        tree_put_open(to, COLUMN_OUTCOME, copy_label(copy, tree_get(from, node, COLUMN_OUTCOME)));
    } else if (estimate) {
        tree_put_open(to, COLUMN_ESTIMATE, add_gathered(copy, estimate));
    }

    const information_set *set = tree_set_of(from, node);
    if (set) {
        uint32_t *known = &copy->sets[set - from->sets.items];
        *known =
            saddle_tree_join_set(to, to->open, *known, set->number, copy_label(copy, set->name));
    }
}

static void copy_all(copier *copy, node_id top) {
    const saddle_tree *from = copy->from;
    saddle_tree *to = copy->to;
    to->title = copy_label(copy, from->title);
    to->comment = copy_label(copy, from->comment);
    to->evaluation = copy_label(copy, from->evaluation);
    to->reading = copy_label(copy, from->reading);
    to->decimals = from->decimals;
    to->player_count = from->player_count;
    for (int player = 0; player < from->player_count; player++)
        to->players[player] = copy_label(copy, from->players[player]);

    for (node_id node = tree_parent(from, top); node != NO_NODE; node = tree_parent(from, node))
        tree_gather_payoffs(from, node, false, copy->above);
    for (tree_walk walk = {.top = top}; saddle_tree_walk(from, &walk);) {
        tree_gather_payoffs(from, walk.node, walk.leaving, copy->above);
        if (walk.leaving)
            saddle_tree_close_node(to);
        else
            copy_node(copy, walk.node, walk.node == top);
    }
}

static bool splits_a_set(const copier *copy) {
    const saddle_tree *from = copy->from;
    for (size_t set = 1; set < from->sets.count && copy->to->status == SADDLE_OK; set++)
        if (copy->sets[set] && tree_mover(from, from->sets.items[set].first) != MOVER_CHANCE &&
            copy->to->sets.items[copy->sets[set]].size != from->sets.items[set].size)
            return true;
    return false;
}

saddle_status saddle_tree_branch(const saddle_tree *tree, node_id top, saddle_tree **branch,
                                 saddle_error *error) {
    *branch = NULL;
    copier copy = {tree, saddle_tree_new(), rationals_new(tree->player_count),
                   saddle_xcalloc((slong)tree->sets.count, sizeof *copy.sets)};
    xalloc_check(copy.to);
    copy_all(&copy, top);
    bool is_subgame = !splits_a_set(&copy);
    rationals_free(copy.above, tree->player_count);
    free(copy.sets);
    if (is_subgame)
        return saddle_tree_finish(copy.to, branch, error);
    saddle_tree_free(copy.to);
    return SADDLE_REFUSE(error, "no subgame starts there, since a player later cannot tell whether "
                                "these moves were played");
}

/* The length of `name` if the text begins with it as whole words, and otherwise 0. */
static size_t match(const char *text, const char *name, bool any_case) {
    size_t length = strlen(name);
    bool same = (any_case ? strncasecmp : strncmp)(text, name, length) == 0;
    return same && strchr(SEPARATORS, text[length]) ? length : 0;
}

/* Names may hold spaces, so the longest that fits is meant. */
static node_id find_move(const saddle_tree *tree, node_id node, const char *text, size_t *length) {
    static const tree_column naming[] = {COLUMN_MOVE, COLUMN_NAME};
    node_id found = NO_NODE;
    *length = 0;
    for (int attempt = 0; attempt < 4; attempt++) {
        FOR_CHILDREN (tree, node, child) {
            saddle_guard_poll(16);
            size_t fit = match(text, tree_text(tree, child, naming[attempt % 2]), attempt >= 2);
            if (fit > *length) {
                *length = fit;
                found = child;
            }
        }
    }
    if (found != NO_NODE)
        return found;
    int index = 0;
    *length = strcspn(text, SEPARATORS);
    if (saddle_read_number(text, &index) == *length)
        FOR_CHILDREN (tree, node, child)
            if (index-- == 0)
                return child;
    return NO_NODE;
}

static void append_moves(const saddle_tree *tree, node_id node, saddle_error *error) {
    enum { MOST_LISTED = 8 };
    int index = 0;
    FOR_CHILDREN (tree, node, child) {
        const char *move = tree_text(tree, child, COLUMN_MOVE);
        const char *name = *move ? move : tree_text(tree, child, COLUMN_NAME);
        if (index < MOST_LISTED && *name)
            saddle_error_append(error, " '%.*s'", SADDLE_QUOTED(name));
        else if (index < MOST_LISTED)
            saddle_error_append(error, " %d", index);
        index++;
    }
    if (index > MOST_LISTED)
        saddle_error_append(error, " and %d more", index - MOST_LISTED);
}

saddle_status saddle_tree_after(const saddle_tree *tree, const char *moves, saddle_tree **rest,
                                saddle_error *error) {
    GUARDED_MAKING(rest, 0, error);
    *rest = NULL;
    node_id node = 0;
    for (int number = 1; *(moves += strspn(moves, SEPARATORS)); number++) {
        size_t length = 0;
        node_id child = find_move(tree, node, moves, &length);
        if (child == NO_NODE) {
            saddle_error_set(error, "move %d ('%.*s'): %s", number, saddle_quotable(moves, length),
                             moves,
                             tree_is_leaf(tree, node) ? "the game is already over"
                                                      : "there is no such move; legal moves:");
            append_moves(tree, node, error);
            return SADDLE_BAD_INPUT;
        }
        node = child;
        moves += length;
    }
    return saddle_tree_branch(tree, node, rest, error);
}
