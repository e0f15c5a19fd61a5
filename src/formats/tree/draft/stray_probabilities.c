/* Probabilities that were written where a draft takes them for something else. */
#include "formats/tree/draft/draft.h"
#include <math.h>

/* The first number between 0 and 1 in a label, or else a 0 in it; -1 if there is neither. */
static double odds_in(const char *label, fmpq *number) {
    static const struct {
        const char *sign;
        double value;
    } fractions[] = {{"½", 0.5},  {"⅓", 1 / 3.0}, {"⅔", 2 / 3.0}, {"¼", 0.25},
                     {"¾", 0.75}, {"⅕", 0.2},     {"⅖", 0.4},     {"⅗", 0.6},
                     {"⅘", 0.8},  {"⅙", 1 / 6.0}, {"⅚", 5 / 6.0}};
    double whole = -1;
    for (const char *at = label; *at;) {
        for (size_t i = 0; (unsigned char)*at >= 0x80 && i < SADDLE_LENGTH(fractions); i++)
            if (text_starts(at, fractions[i].sign))
                return fractions[i].value;
        rational_reading reading = isdigit((unsigned char)at[*at == '.'])
                                       ? saddle_rational_read(at, '.', number)
                                       : (rational_reading){0};
        double value = reading.length > 0 && !reading.fault ? rational_to_double(number) : -1;
        if (value > 0 && value < 1)
            return value;
        whole = value == 0 ? 0 : whole;
        at += reading.length ? reading.length : 1;
    }
    return whole;
}

bool saddle_draft_has_odds(const tree_draft *draft) {
    static const double rounding = 0.021;
    const saddle_tree *tree = draft->tree;
    double sum = 0;
    for (node_id child = tree->open + 1; child < tree->count; child = tree_end(tree, child)) {
        double odds = odds_in(tree_text(tree, child, COLUMN_MOVE), draft->numbers);
        if (odds < 0)
            odds = odds_in(tree_text(tree, child, COLUMN_NAME), draft->numbers);
        if (odds < 0)
            return false;
        sum += odds;
    }
    return fabs(sum - 1) < rounding;
}

/* The number on one side of a node that holds just two things; NULL if there is none. */
static const fmpq *side_of_pair(const tree_draft *draft, node_id node, int side) {
    const saddle_tree *tree = draft->tree;
    if (tree_is_leaf(tree, node))
        return draft->width == 2 && !draft->players_listed
                   ? tree_numbers(tree, node, COLUMN_PAYOFFS) + side
                   : NULL;
    if (tree_mover(tree, node) != MOVER_NONE || saddle_tree_child_count(tree, node) != 2)
        return NULL;
    node_id child = side ? tree_end(tree, node + 1) : node + 1;
    return tree_is_leaf(tree, child) ? tree_numbers(tree, child, COLUMN_PAYOFFS) : NULL;
}

static bool has_weights_at(const tree_draft *draft, int side) {
    const saddle_tree *tree = draft->tree;
    node_id node = tree->open;
    fmpq *sum = draft->numbers;
    fmpq_zero(sum);
    for (node_id child = node + 1; child < tree->count; child = tree_end(tree, child)) {
        const fmpq *weight = side_of_pair(draft, child, side);
        if (!weight || fmpq_sgn(weight) <= 0 || fmpq_is_one(weight) ||
            tree_get(tree, child, COLUMN_MOVE))
            return false;
        fmpq_add(sum, sum, weight);
    }
    return fmpq_is_one(sum);
}

bool saddle_draft_has_weighted_pairs(const tree_draft *draft) {
    return has_weights_at(draft, 0) || has_weights_at(draft, 1);
}
