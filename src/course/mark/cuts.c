/* What an answer says was cut, or read. A branch may be named by its top or by all its leaves, so
 * only the leaves that it leaves unread are compared. */
#include "course/mark/tree_parts.h"

static node_id follow_path(const tree_marking *tree, const answer_word *words, size_t count) {
    node_id node = 0;
    for (size_t i = 0; i < count && node != NO_NODE; i++) {
        int index = saddle_word_index(words[i].text);
        if (index < 0)
            node = i == 0 && saddle_find_node(tree, NO_NODE, words[i].text, false) == 0
                       ? 0
                       : saddle_find_child(tree, node, words[i].text, false);
        else
            node = child_by_index(tree, node, index);
    }
    return node;
}

static node_id child_called(const tree_marking *tree, node_id parent, const answer_word *word) {
    return parent == NO_NODE ? NO_NODE : saddle_find_child(tree, parent, word->text, false);
}

/* Reads one branch from `*at` on: "G", "9", "9 under E", "E → 9", or a path in a list or a group of
 * its own. */
static node_id read_branch(const tree_marking *tree, const word_list *words, size_t *at) {
    const answer_word *word = words->items + *at;
    size_t left = words->count - *at;
    size_t grouped = saddle_group_end(words, *at) - *at;
    bool is_path =
        grouped > 1 && grouped < words->count && (*at == 0 || word[-1].group != word->group);
    for (size_t i = 0; i < grouped; i++)
        is_path &= saddle_word_index(word[i].text) >= 0 && (i == 0 || word[i].joint == JOINT_SPACE);
    if (word->is_nested || is_path) {
        *at += grouped;
        return follow_path(tree, word, grouped);
    }
    if (left > 1 && word[1].joint == JOINT_UNDER) {
        *at += 2;
        return child_called(tree, saddle_find_node(tree, NO_NODE, word[1].text, false), word);
    }
    node_id node = saddle_find_node(tree, NO_NODE, word->text, true);
    for (++*at, word++; *at < words->count && word->joint == JOINT_ARROW; ++*at, word++)
        node = child_called(tree, node, word);
    return node;
}

/* For each node, the named one that it lies under, or NO_NODE. NULL if a name is unknown. */
static node_id *read_cuts(tree_marking *tree, const word_list *words) {
    const saddle_tree *nodes = tree->trace.tree;
    node_id *under = saddle_xcalloc(nodes->count, sizeof *under);
    memset(under, 0xff, nodes->count * sizeof *under);
    for (size_t first = 0, end = 0; first < words->count; first = end) {
        node_id node = read_branch(tree, words, &end);
        if (node == NO_NODE) {
            NOTE_UNREADABLE(
                tree->marks,
                "No one branch goes by %s. Name a node, or a leaf as in '9 under E', or give paths "
                "of indices from 0, as in [[1, 1], [0, 2]].",
                saddle_words_shown(&(word_list){words->items + first, end - first, 0}).text);
            free(under);
            return NULL;
        }
        under[node] = node;
    }
    for (node_id node = 1; node < nodes->count; node++)
        if (under[tree_parent(nodes, node)] != NO_NODE)
            under[node] = under[tree_parent(nodes, node)];
    return under;
}

/* The first leaf, in the order of the search, about which the answer is wrong; else NO_NODE. */
static node_id first_difference(const search_trace *trace, const node_id *under) {
    for (tree_walk walk = {.reversed = trace->search.right_to_left};
         saddle_tree_walk(trace->tree, &walk);) {
        if (walk.leaving || !textbook_stop(&trace->search, walk.node, walk.depth))
            continue;
        walk.skip_children = true;
        if ((under[walk.node] != NO_NODE) == (trace->marks[walk.node] & MARK_REACHED))
            return walk.node;
    }
    return NO_NODE;
}

static const char *other_convention(const tree_marking *tree, const node_id *under) {
    const char *remark = "";
    for (int turned = 0; turned < 2 && !*remark && trace_has_windows(&tree->trace); turned++) {
        saddle_explain_options options = tree->trace.options;
        bool *convention = turned ? &options.right_to_left : &options.strict_cuts;
        *convention = !*convention;
        search_trace other;
        if (saddle_trace_prepare(&other, tree->trace.tree, &options, NULL) == SADDLE_OK &&
            first_difference(&other, under) == NO_NODE)
            remark = turned        ? " The answer fits a search from the other side."
                     : *convention ? " The answer fits cutting only when α > β."
                                   : " The answer fits cutting when α ≥ β.";
        saddle_trace_release(&other);
    }
    return remark;
}

typedef struct window_at {
    const search_trace *trace;
    node_id node;
    phrase alpha, beta;
} window_at;

static void keep_window(void *context, const trace_step *step) {
    window_at *kept = context;
    if (step->event->node == kept->node && step->event->window.alpha) {
        kept->alpha = trace_number(kept->trace, step->event->window.alpha);
        kept->beta = trace_number(kept->trace, step->event->window.beta);
    }
}

static phrase why_no_cut(const tree_marking *tree, node_id node) {
    const search_trace *trace = &tree->trace;
    if (!trace_has_windows(trace) || node == 0)
        return saddle_phrase("%s", node ? "Only alpha-beta cuts." : "The search begins there.");
    window_at window = {trace, tree_parent(trace->tree, node), {""}, {""}};
    phrase parent = saddle_node_words(tree, window.node);
    if (tree_mover(trace->tree, window.node) == MOVER_CHANCE)
        return saddle_phrase("The average at %s could still matter.", parent.text);
    if (textbook_first(&trace->search, window.node) == node)
        return saddle_phrase("It is the first move at %s, which has been reached.", parent.text);
    saddle_trace_narrate(trace, tree->records[node].reached_at - 1, keep_window, &window);
    return saddle_phrase("At %s, α = %s is %s β = %s, so there is no cut.", parent.text,
                         window.alpha.text, trace->search.strict_cuts ? "not above" : "still below",
                         window.beta.text);
}

void saddle_mark_pruned(void *context, const json_t *given) {
    tree_marking *tree = context;
    word_list words = saddle_answer_words(given, &tree->marks->names);
    bool may_be_a_count = strcmp(tree->marks->key, "cuts") == 0 && words.count == 1 &&
                          !words.items[0].is_leaf && saddle_word_index(words.items[0].text) >= 0;
    if (may_be_a_count)
        NOTE_UNREADABLE(tree->marks,
                        "That could be a count or a leaf. List the branches as 'pruned'.");
    node_id *under = may_be_a_count ? NULL : read_cuts(tree, &words);
    saddle_words_release(&words);
    node_id leaf = under ? first_difference(&tree->trace, under) : NO_NODE;
    if (leaf != NO_NODE && under[leaf] != NO_NODE) {
        saddle_note_mistake(tree->marks, tree->records[under[leaf]].reached_at,
                            "The answer cuts %s, which is searched. %s%s",
                            saddle_node_words(tree, under[leaf]).text,
                            why_no_cut(tree, under[leaf]).text, other_convention(tree, under));
    } else if (leaf != NO_NODE) {
        size_t step = step_of_cut(tree, leaf);
        saddle_note_mistake(tree->marks, step, "The answer misses a cut, and reads %s. %s%s",
                            saddle_node_words(tree, leaf).text,
                            saddle_step_sentence(tree, step).text, other_convention(tree, under));
    }
    free(under);
}

static bool gives_leaf(const tree_marking *tree, const word_list *words, size_t *at, node_id leaf) {
    size_t width = (size_t)tree->trace.width;
    if (*at < words->count && saddle_word_index(words->items[*at].text) < 0 &&
        saddle_find_node(tree, tree_parent(tree->trace.tree, leaf), words->items[*at].text,
                         false) == leaf) {
        ++*at;
        return true;
    }
    bool gives = *at + width <= words->count;
    for (size_t i = 0; gives && i < width; i++)
        gives = saddle_word_is(words->items[*at + i].text, worth_of(tree, leaf) + i);
    *at += gives ? width : 0;
    return gives;
}

void saddle_mark_leaves_visited(void *context, const json_t *given) {
    tree_marking *tree = context;
    const search_trace *trace = &tree->trace;
    word_list words = saddle_answer_words(given, &tree->marks->names);
    size_t at = 0;
    size_t step = 0;
    node_id wrong = NO_NODE;
    for (tree_walk walk = {.reversed = trace->search.right_to_left};
         wrong == NO_NODE && saddle_tree_walk(trace->tree, &walk);) {
        if (walk.leaving)
            continue;
        const node_record *record = tree->records + walk.node;
        bool is_reached = trace->marks[walk.node] & MARK_REACHED;
        walk.skip_children = !is_reached || is_stop(tree, walk.node);
        /* A cut that came just before is the likelier cause. */
        if (!is_reached && !step)
            step = record->cut_at;
        else if (is_reached && walk.skip_children && gives_leaf(tree, &words, &at, walk.node))
            step = 0;
        else if (is_reached && walk.skip_children)
            wrong = walk.node;
    }
    if (wrong != NO_NODE || at < words.count) {
        step = step ? step : tree->records[wrong == NO_NODE ? 0 : wrong].valued_at;
        saddle_note_mistake(tree->marks, step,
                            "The answer reads %s next, where the search reads %s. %s",
                            at < words.count ? phrase_label(words.items[at].text).text : "nothing",
                            wrong == NO_NODE ? "no more" : saddle_node_words(tree, wrong).text,
                            saddle_step_sentence(tree, step).text);
    }
    saddle_words_release(&words);
}
