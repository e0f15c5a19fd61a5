#include "formats/tree/draft/stray_probabilities.h"

#include <math.h>

/* The first number between 0 and 1 in a label, or else a 0 in it; -1 if there is neither. */
static double probability_in(const char *label, fmpq *number) {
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

bool saddle_labels_hold_probabilities(const saddle_tree *tree, fmpq *scratch) {
    static const double rounding = 0.021;
    double sum = 0;
    FOR_OUTCOMES (tree, tree->open, child) {
        double probability = probability_in(tree_text(tree, child, COLUMN_MOVE), scratch);
        if (probability < 0)
            probability = probability_in(tree_text(tree, child, COLUMN_NAME), scratch);
        if (probability < 0)
            return false;
        sum += probability;
    }
    return fabs(sum - 1) < rounding;
}

/* The number on one side of a node that holds just two things; NULL if there is none. */
static const fmpq *side_of_pair(const saddle_tree *tree, node_id node, bool leaves_are_pairs,
                                int side) {
    if (tree_is_leaf(tree, node))
        return leaves_are_pairs ? tree_numbers(tree, node, COLUMN_PAYOFFS) + side : NULL;
    if (tree_mover(tree, node) != MOVER_NONE || saddle_tree_child_count(tree, node) != 2)
        return NULL;
    node_id child = side ? tree_end(tree, node + 1) : node + 1;
    return tree_is_leaf(tree, child) ? tree_numbers(tree, child, COLUMN_PAYOFFS) : NULL;
}

static bool has_weights_at(const saddle_tree *tree, bool leaves_are_pairs, int side, fmpq *sum) {
    fmpq_zero(sum);
    FOR_OUTCOMES (tree, tree->open, child) {
        const fmpq *weight = side_of_pair(tree, child, leaves_are_pairs, side);
        if (!weight || fmpq_sgn(weight) <= 0 || fmpq_is_one(weight) ||
            tree_get(tree, child, COLUMN_MOVE))
            return false;
        fmpq_add(sum, sum, weight);
    }
    return fmpq_is_one(sum);
}

bool saddle_pairs_hold_probabilities(const saddle_tree *tree, bool leaves_are_pairs,
                                     fmpq *scratch) {
    return has_weights_at(tree, leaves_are_pairs, 0, scratch) ||
           has_weights_at(tree, leaves_are_pairs, 1, scratch);
}
