/* An answer's moves and payoffs: right if some pure subgame-perfect equilibrium has them. */
#include "course/mark/tree_parts.h"
#include "tree/branch.h"
#include "tree/equilibrium_payoffs.h"

/* What the node may be worth, over every way of breaking ties below it. With a constant sum that is
 * one vector. So it is under a depth limit, or if they are too many to list. */
static payoff_list possible_payoffs(const tree_marking *tree, node_id node) {
    const saddle_tree *nodes = tree->trace.tree;
    payoff_list list = {0};
    saddle_tree *branch = NULL;
    bool is_listed = !tree_is_strictly_competitive(nodes) && !tree->trace.options.limit_depth &&
                     saddle_tree_branch(nodes, node, &branch, NULL) == SADDLE_OK &&
                     saddle_equilibrium_payoffs(branch, &list);
    saddle_tree_free(branch);
    if (is_listed)
        return list;
    saddle_payoff_list_release(&list);
    list = (payoff_list){0};
    for (int i = 0; i < nodes->player_count; i++) {
        array_xpush(list, (fmpq){0, 1});
        fmpq_set(&array_last(list), worth_of(tree, node) + i);
    }
    return list;
}

/* The move that is sure to give the mover most, with that much in `sure`. */
static node_id surest_move(const tree_marking *tree, node_id node, fmpq *sure) {
    const saddle_tree *nodes = tree->trace.tree;
    node_id best = NO_NODE;
    FOR_CHILDREN (nodes, node, child) {
        payoff_list list = possible_payoffs(tree, child);
        const fmpq *least = list.items + tree_mover(nodes, node);
        for (const fmpq *at = least; at < list.items + list.count; at += nodes->player_count)
            least = fmpq_cmp(at, least) < 0 ? at : least;
        if (best == NO_NODE || fmpq_cmp(least, sure) > 0) {
            best = child;
            fmpq_set(sure, least);
        }
        saddle_payoff_list_release(&list);
    }
    return best;
}

static void note_bad_move(tree_marking *tree, node_id child, const fmpq *payoffs, node_id better) {
    const search_trace *trace = &tree->trace;
    node_id node = tree_parent(trace->tree, child);
    int mover = tree_mover(trace->tree, node);
    size_t step = tree->records[node].valued_at;
    saddle_note_mistake(
        tree->marks, step,
        "At %s the answer takes %s, which is worth %s. %s does better with %s, worth %s.",
        saddle_node_words(tree, node).text,
        saddle_move_title(&trace->titles, child, trace->width).text,
        trace_payoffs(trace, payoffs).text, saddle_mover_title(trace, mover).text,
        saddle_move_title(&trace->titles, better, trace->width).text,
        trace_payoffs(trace, worth_of(tree, better)).text);
}

/* Whether nobody on the way from `top` to `end` can be sure of more than these payoffs. If `tells`,
 * it notes the lowest move that fails, since a wrong move there spoils those above it. */
static bool is_sustained(tree_marking *tree, node_id top, node_id end, const fmpq *payoffs,
                         bool tells) {
    const saddle_tree *nodes = tree->trace.tree;
    LOCAL_RATIONAL(sure);
    for (node_id child = end; child != top; child = tree_parent(nodes, child)) {
        int mover = tree_mover(nodes, tree_parent(nodes, child));
        if (mover == MOVER_CHANCE)
            return true;
        node_id better = surest_move(tree, tree_parent(nodes, child), sure);
        if (fmpq_cmp(sure, payoffs + mover) <= 0)
            continue;
        if (tells)
            note_bad_move(tree, child, payoffs, better);
        return false;
    }
    return true;
}

static bool are_payoffs(const tree_marking *tree, const answer_word *words, size_t count,
                        const fmpq *payoffs) {
    bool are = count == (size_t)tree->trace.tree->player_count;
    for (size_t i = 0; are && i < count; i++)
        are = saddle_word_is(words[i].text, payoffs + i);
    return are;
}

bool saddle_may_be_worth(const tree_marking *tree, node_id node, const answer_word *words,
                         size_t count) {
    payoff_list list = possible_payoffs(tree, node);
    bool may = false;
    for (size_t at = 0; !may && at < list.count; at += (size_t)tree->trace.tree->player_count)
        may = are_payoffs(tree, words, count, list.items + at);
    saddle_payoff_list_release(&list);
    return may;
}

/* With `claimed`, the moves must also lead to those payoffs. */
static bool mark_moves(tree_marking *tree, node_id top, node_id end, const word_list *claimed) {
    size_t width = (size_t)tree->trace.tree->player_count;
    payoff_list list = possible_payoffs(tree, end);
    bool is_right = false;
    bool fits = false;
    for (size_t at = 0; !fits && at < list.count; at += width) {
        bool holds =
            is_sustained(tree, top, end, list.items + at, !is_right && at + width == list.count);
        is_right |= holds;
        fits = holds &&
               (!claimed || are_payoffs(tree, claimed->items, claimed->count, list.items + at));
    }
    saddle_payoff_list_release(&list);
    if (is_right && !fits)
        saddle_note_mistake(
            tree->marks, 0,
            "The moves are those of one equilibrium, and the payoffs those of another.");
    return fits;
}

static bool is_lettered(const tree_marking *tree, node_id node) {
    const saddle_tree *nodes = tree->trace.tree;
    return !tree_get(nodes, node, COLUMN_NAME) && !tree_get(nodes, node, COLUMN_MOVE);
}

/* In `line` a number is an index, as `solve` writes it, but after a node's letter, or in typed text
 * after any name, it is a leaf's value. Returns where the line ends, or NO_NODE. */
static node_id follow_line(tree_marking *tree, const word_list *words, bool is_path,
                           bool is_typed) {
    node_id node = 0;
    bool by_index = true;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i].text;
        int index = saddle_word_index(word);
        node_id next = is_path ? child_by_index(tree, node, index) : NO_NODE;
        if (next == NO_NODE)
            next = saddle_find_child(tree, node, word, by_index && !words->items[i].is_leaf);
        if (next == NO_NODE && i == 0 && saddle_find_node(tree, NO_NODE, word, false) == 0) {
            by_index = false;
            continue;
        }
        if (next == NO_NODE) {
            NOTE_UNREADABLE(tree->marks, "No move at %s is called %s.",
                            saddle_node_words(tree, node).text, phrase_label(word).text);
            return NO_NODE;
        }
        by_index &= index >= 0 || !(is_typed || is_lettered(tree, next));
        node = next;
    }
    return node;
}

void saddle_mark_line(void *context, const json_t *given) {
    tree_marking *tree = context;
    const saddle_tree *nodes = tree->trace.tree;
    word_list words = saddle_answer_words(given, &tree->marks->names);
    node_id end =
        follow_line(tree, &words, strcmp(tree->marks->key, "path") == 0, json_is_string(given));
    saddle_words_release(&words);
    if (end == NO_NODE)
        return;
    /* Each stretch between moves of chance stands by itself. */
    word_list claimed = saddle_answer_words(json_object_get(tree->marks->answer, "payoffs"), NULL);
    bool is_claimed =
        !nodes->has_chance && saddle_may_be_worth(tree, 0, claimed.items, claimed.count);
    bool is_right = true;
    for (node_id node = end; is_right && node > 0; node = tree_parent(nodes, node))
        if (node == end || tree_mover(nodes, node) == MOVER_CHANCE)
            is_right = mark_moves(tree, 0, node, is_claimed ? &claimed : NULL);
    saddle_words_release(&claimed);
    bool goes_on = !is_stop(tree, end) && tree_mover(nodes, end) != MOVER_CHANCE;
    if (is_right && goes_on && (end == 0 || strcmp(tree->marks->key, "best_move") != 0))
        saddle_note_mistake(tree->marks, 0, "The answer gives no move at %s.",
                            saddle_node_words(tree, end).text);
}

static node_id chosen_in(const tree_marking *tree, const json_t *choice) {
    const saddle_tree *nodes = tree->trace.tree;
    const json_t *number = json_object_get(choice, "node");
    const char *name = json_string_value(json_object_get(choice, "name"));
    const json_t *index = json_object_get(choice, "choice");
    const char *move = json_string_value(json_object_get(choice, "move"));
    json_int_t node = json_is_integer(number)
                          ? json_integer_value(number)
                          : saddle_find_node(tree, NO_NODE, name ? name : "", false);
    if (node < 0 || node >= nodes->count || tree_mover(nodes, (node_id)node) < 0 ||
        is_stop(tree, (node_id)node))
        return NO_NODE;
    if (!json_is_integer(index))
        return saddle_find_child(tree, (node_id)node, move ? move : "", true);
    return child_by_index(tree, (node_id)node, json_integer_value(index));
}

/* Puts what the answer's own choices make of each node in place of its worth, from the leaves up,
 * and holds each choice against that. There is one at every decision. */
static void mark_choices(tree_marking *tree, const node_id *chosen) {
    const saddle_tree *nodes = tree->trace.tree;
    for (node_id node = nodes->count; node-- > 0;) {
        int mover = tree_mover(nodes, node);
        if (is_stop(tree, node) || tree->records[node].level > tree->trace.search.depth_limit)
            continue;
        fmpq *worth = (fmpq *)worth_of(tree, node);
        node_id best = chosen[node];
        for (int i = 0; i < nodes->player_count; i++)
            fmpq_zero(worth + i);
        FOR_CHILDREN (nodes, node, child) {
            for (int i = 0; mover == MOVER_CHANCE && i < nodes->player_count; i++)
                fmpq_addmul(worth + i, tree_numbers(nodes, child, COLUMN_PROBABILITY),
                            worth_of(tree, child) + i);
            if (mover != MOVER_CHANCE &&
                fmpq_cmp(worth_of(tree, child) + mover, worth_of(tree, best) + mover) > 0)
                best = child;
        }
        if (best != chosen[node])
            note_bad_move(tree, chosen[node], worth_of(tree, chosen[node]), best);
        for (int i = 0; mover != MOVER_CHANCE && i < nodes->player_count; i++)
            fmpq_set(worth + i, worth_of(tree, best) + i);
    }
}

/* Objects as `solve` writes them, or each node's name and then its move. Returns how many, or 0. */
static size_t read_choices(const tree_marking *tree, const json_t *given, node_id *chosen) {
    word_list words =
        saddle_answer_words(json_is_string(given) ? given : NULL, &tree->marks->names);
    size_t count =
        json_is_string(given) ? words.count / 2 * (words.count % 2 == 0) : json_array_size(given);
    for (size_t i = 0; i < count; i++) {
        node_id node =
            words.count ? saddle_find_node(tree, NO_NODE, words.items[2 * i].text, false) : NO_NODE;
        node_id child = node == NO_NODE || tree_mover(tree->trace.tree, node) < 0
                            ? chosen_in(tree, json_array_get(given, i))
                            : saddle_find_child(tree, node, words.items[2 * i + 1].text, false);
        if (child == NO_NODE)
            count = 0;
        else
            chosen[tree_parent(tree->trace.tree, child)] = child;
    }
    saddle_words_release(&words);
    return count;
}

void saddle_mark_strategy(void *context, const json_t *given) {
    tree_marking own = *(tree_marking *)context;
    const saddle_tree *nodes = own.trace.tree;
    slong numbers = (slong)nodes->count * nodes->player_count;
    node_id *chosen = saddle_xcalloc(nodes->count, sizeof *chosen);
    size_t count = read_choices(&own, given, chosen);
    bool is_whole = true;
    for (node_id node = 0; node < nodes->count; node++)
        is_whole &= chosen[node] || tree_mover(nodes, node) < 0 ||
                    own.records[node].level >= own.trace.search.depth_limit;
    own.worth = rationals_new(numbers);
    for (slong i = 0; i < numbers; i++)
        fmpq_set(own.worth + i, ((tree_marking *)context)->worth + i);
    if (is_whole)
        mark_choices(&own, chosen);
    else if (count == 0)
        NOTE_UNREADABLE(own.marks,
                        "A strategy gives each node's name and then its move, as in 'A: B, B: D'.");
    for (node_id node = 0; !is_whole && count > 0 && node < nodes->count; node++)
        if (chosen[node])
            mark_moves(&own, node, chosen[node], NULL);
    rationals_free(own.worth, numbers);
    free(chosen);
}

void saddle_mark_tree_payoffs(void *context, const json_t *given) {
    tree_marking *tree = context;
    word_list words = saddle_answer_words(given, NULL);
    size_t step = tree->records[0].valued_at;
    if (!saddle_may_be_worth(tree, 0, words.items, words.count))
        saddle_note_mistake(
            tree->marks, step,
            "The answer has the payoffs %s, which no pure subgame-perfect equilibrium gives. %s",
            saddle_words_shown(&words).text, saddle_step_sentence(tree, step).text);
    saddle_words_release(&words);
}
