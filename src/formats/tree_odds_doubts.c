/* Probabilities that were written where a draft takes them for something else. */
#include "formats/tree_draft.h"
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

/* The first of the two numbers that are all that the node holds; NULL if it holds anything else. */
static const fmpq *first_of_pair(const tree_draft *draft, node_id node) {
    const saddle_tree *tree = draft->tree;
    if (tree_is_leaf(tree, node))
        return draft->width == 2 && !draft->players_listed
                   ? tree_numbers(tree, node, COLUMN_PAYOFFS)
                   : NULL;
    bool is_pair = tree_mover(tree, node) == MOVER_NONE && tree_is_leaf(tree, node + 1) &&
                   saddle_tree_child_count(tree, node) == 2;
    return is_pair ? tree_numbers(tree, node + 1, COLUMN_PAYOFFS) : NULL;
}

bool saddle_draft_has_weighted_pairs(const tree_draft *draft) {
    const saddle_tree *tree = draft->tree;
    node_id node = tree->open;
    fmpq *sum = draft->numbers;
    fmpq_zero(sum);
    for (node_id child = node + 1; child < tree->count; child = tree_end(tree, child)) {
        const fmpq *first = first_of_pair(draft, child);
        if (!first || fmpq_sgn(first) <= 0 || fmpq_is_one(first) ||
            tree_get(tree, child, COLUMN_MOVE))
            return false;
        fmpq_add(sum, sum, first);
    }
    return fmpq_is_one(sum);
}
