#include "tree/probabilities.h"

#include "base/error.h"
#include "base/text.h"

/* A double is good to about 15 places, however many are printed. */
enum { FEWEST_PLACES = 6, MOST_PLACES = 15 };

/* How many places it has as a decimal; 0 if they never end. */
static slong decimal_places(const fmpq *number) {
    fmpz_t rest;
    fmpz_t five;
    fmpz_init(rest);
    fmpz_init_set_ui(five, 5);
    slong twos = (slong)fmpz_val2(fmpq_denref(number));
    fmpz_fdiv_q_2exp(rest, fmpq_denref(number), (ulong)twos);
    slong fives = fmpz_remove(rest, rest, five);
    bool ends = fmpz_is_one(rest);
    fmpz_clear(rest);
    fmpz_clear(five);
    return ends ? FLINT_MAX(twos, fives) : 0;
}

/* The simplest fraction within one last place of a long decimal; otherwise the number itself. */
static void unround(fmpq *fraction, const fmpq *number) {
    enum { MARGIN = 100 };
    slong places = FLINT_MIN(decimal_places(number), MOST_PLACES);
    fmpq_set(fraction, number);
    if (places < FEWEST_PLACES)
        return;
    ulong scale = 1;
    while (places-- > 0)
        scale *= 10;
    LOCAL_RATIONAL(low);
    LOCAL_RATIONAL(high);
    fmpq_set_si(high, 1, scale);
    fmpq_sub(low, number, high);
    fmpq_add(high, number, high);
    fmpq_simplest_between(fraction, low, high);
    /* Every number is near some fraction. Only one far simpler than the decimal was meant. */
    double denominator = fmpz_get_d(fmpq_denref(fraction));
    if (fmpq_is_zero(fraction) || denominator * denominator * MARGIN > (double)scale)
        fmpq_set(fraction, number);
}

static void add_up(fmpq *sum, const saddle_tree *tree, node_id node,
                   void (*take)(fmpq *, const fmpq *)) {
    LOCAL_RATIONAL(term);
    fmpq_zero(sum);
    FOR_OUTCOMES (tree, node, child) {
        take(term, tree_numbers(tree, child, COLUMN_PROBABILITY));
        fmpq_add(sum, sum, term);
    }
}

static bool sums_to_one(const saddle_tree *tree, node_id node, void (*take)(fmpq *, const fmpq *)) {
    LOCAL_RATIONAL(sum);
    add_up(sum, tree, node, take);
    return fmpq_is_one(sum);
}

/* With all the digits of a long decimal, which would otherwise be shown as a fraction. */
static rational_text shown(const fmpq *number, bool decimal) {
    enum { DIGITS = 20 };
    return decimal && decimal_places(number) >= FEWEST_PLACES
               ? saddle_rational_round(number, DIGITS)
               : saddle_rational_show(number, decimal);
}

static saddle_status refuse_sum(const saddle_tree *tree, node_id node, bool decimals,
                                saddle_error *error) {
    enum { MOST_LISTED = 8 };
    char buffer[256];
    saddle_text list = {.buffer = buffer, .size = sizeof buffer};
    int count = 0;
    FOR_OUTCOMES (tree, node, child) {
        const fmpq *probability = tree_numbers(tree, child, COLUMN_PROBABILITY);
        saddle_text_add(&list, "%s%s", count ? ", " : "",
                        count < MOST_LISTED ? shown(probability, decimals).text : "...");
        if (count++ == MOST_LISTED)
            break;
    }
    LOCAL_RATIONAL(sum);
    add_up(sum, tree, node, fmpq_set);
    rational_text total = shown(sum, decimals);
    return SADDLE_REFUSE(error, "the probabilities of this chance node (%s) sum to %s, not 1%s",
                         buffer, total.text, decimals ? "; fractions such as 1/3 are exact" : "");
}

void saddle_put_equal_probabilities(saddle_tree *tree, node_id node) {
    fmpq share = {1, 0};
    FOR_OUTCOMES (tree, node, child)
        share.den++;
    number_id equal = saddle_tree_add_number(tree, &share);
    FOR_OUTCOMES (tree, node, child)
        saddle_tree_put(tree, child, COLUMN_PROBABILITY, equal);
}

saddle_status saddle_check_probabilities(const saddle_tree *tree, node_id node, bool decimals,
                                         saddle_error *error) {
    FOR_OUTCOMES (tree, node, child) {
        const fmpq *probability = tree_numbers(tree, child, COLUMN_PROBABILITY);
        if (fmpq_sgn(probability) < 0)
            return SADDLE_REFUSE(error, "the probability %s is negative",
                                 saddle_rational_show(probability, decimals).text);
    }
    if (sums_to_one(tree, node, fmpq_set) || (decimals && sums_to_one(tree, node, unround)))
        return SADDLE_OK;
    return refuse_sum(tree, node, decimals, error);
}

static bool has_rounded_probabilities(const saddle_tree *tree) {
    for (node_id node = 0; tree->columns[COLUMN_PROBABILITY] && node < tree->count; node++)
        if (tree_mover(tree, node) == MOVER_CHANCE && !sums_to_one(tree, node, fmpq_set))
            return true;
    return false;
}

static void note_fraction(saddle_text *note, const fmpq *decimal, const fmpq *fraction) {
    enum { LONGEST = 200 };
    char pair[128];
    snprintf(pair, sizeof pair, " %s for %s", shown(decimal, true).text,
             saddle_rational_show(fraction, false).text);
    if (strstr(note->buffer, pair) || strstr(note->buffer, "others"))
        return;
    saddle_text_add(note, "%s%s", strchr(note->buffer, '/') ? "," : "",
                    note->length < LONGEST ? pair : " and others");
}

void saddle_unround_probabilities(saddle_tree *tree) {
    if (!has_rounded_probabilities(tree))
        return;
    char buffer[512] = "";
    saddle_text note = {.buffer = buffer, .size = sizeof buffer};
    saddle_text_add(&note, "Rounded probabilities were taken for fractions:");
    LOCAL_RATIONAL(fraction);
    /* A file that rounds some has rounded all, also where the errors happen to cancel. */
    for (node_id node = 0; node < tree->count; node++) {
        if (tree_mover(tree, node) != MOVER_CHANCE || !sums_to_one(tree, node, unround))
            continue;
        FOR_CHILDREN (tree, node, child) {
            fmpq *probability = tree->numbers.items + tree_get(tree, child, COLUMN_PROBABILITY);
            unround(fraction, probability);
            if (!fmpq_equal(fraction, probability))
                note_fraction(&note, probability, fraction);
            fmpq_swap(probability, fraction);
        }
    }
    saddle_text_add(&note, ".");
    tree->reading = saddle_tree_add_text(tree, buffer);
}
