#include "course/mark/tree_record.h"

#include <strings.h>

static void record_step(void *context, const trace_step *step) {
    tree_marking *tree = context;
    const trace_event *event = step->event;
    node_id node = step->valued == NO_NODE ? event->node : step->valued;
    node_record *record = tree->records + node;
    record->reached_at = record->reached_at ? record->reached_at : step->number;
    if (step->valued != NO_NODE && !record->valued_at) {
        record->valued_at = step->number;
        record->at_least = event->reply.at_least;
        record->at_most = event->reply.at_most;
        fmpq_set(tree->returned + node, event->reply.number);
    }
    for (node_id child = event->child; event->kind == TRACE_CUT && child != NO_NODE;
         child = textbook_next(&tree->trace.search, child))
        tree->records[child].cut_at = step->number;
}

static void set_worth(tree_marking *tree, node_id node, const fmpq *payoffs) {
    for (int i = 0; payoffs && i < tree->trace.tree->player_count; i++)
        fmpq_set((fmpq *)worth_of(tree, node) + i, payoffs + i);
}

static void record_worth(void *context, const trace_event *event) {
    if (event->kind == TRACE_DECIDE)
        set_worth(context, event->node, event->reply.number);
}

void saddle_record_search(tree_marking *tree) {
    const saddle_tree *nodes = tree->trace.tree;
    tree->records = saddle_xcalloc(nodes->count, sizeof *tree->records);
    tree->returned = rationals_new(nodes->count);
    tree->worth = rationals_new((slong)nodes->count * nodes->player_count);
    for (node_id node = 0; node < nodes->count; node++) {
        uint32_t level = node ? tree->records[tree_parent(nodes, node)].level + 1 : 0;
        tree->records[node].level = level;
        set_worth(tree, node, textbook_stop(&tree->trace.search, node, level));
        saddle_know_name(&tree->marks->names, tree_text(nodes, node, COLUMN_NAME));
        saddle_know_name(&tree->marks->names, tree_text(nodes, node, COLUMN_MOVE));
    }
    saddle_trace_narrate(&tree->trace, SIZE_MAX, record_step, tree);
    textbook_search search = tree->trace.search;
    search.listener = record_worth;
    search.context = tree;
    saddle_textbook_backward_induction(&search);
}

phrase saddle_node_words(const tree_marking *tree, node_id node) {
    const search_trace *trace = &tree->trace;
    phrase title = saddle_title(&trace->titles, node);
    if (*title.text || node == 0)
        return *title.text ? title : (phrase){"the root"};
    return saddle_phrase("%s under %s", saddle_move_title(&trace->titles, node, trace->width).text,
                         saddle_title(&trace->titles, tree_parent(trace->tree, node)).text);
}

static void keep_sentence(void *context, const trace_step *step) {
    memcpy(context, step->sentence.text, strlen(step->sentence.text) + 1);
}

paragraph saddle_step_sentence(const tree_marking *tree, size_t step) {
    paragraph sentence = {""};
    saddle_trace_narrate(&tree->trace, step, keep_sentence, sentence.text);
    return sentence;
}

enum { BY_NAME, BY_MOVE, BY_NAME_IN_ANY_CASE, BY_MOVE_IN_ANY_CASE, BY_VALUE };

static bool answers_to(const tree_marking *tree, node_id node, const char *word, int how) {
    const saddle_tree *nodes = tree->trace.tree;
    if (how == BY_VALUE)
        return is_stop(tree, node) && saddle_word_is(word, worth_of(tree, node));
    int (*compare)(const char *, const char *) = how <= BY_MOVE ? strcmp : strcasecmp;
    if (how == BY_MOVE || how == BY_MOVE_IN_ANY_CASE)
        return compare(word, tree_text(nodes, node, COLUMN_MOVE)) == 0;
    return compare(word, tree_text(nodes, node, COLUMN_NAME)) == 0 ||
           compare(word, saddle_title(&tree->trace.titles, node).text) == 0;
}

node_id saddle_find_node(const tree_marking *tree, node_id parent, const char *word,
                         bool by_value) {
    const saddle_tree *nodes = tree->trace.tree;
    bool anywhere = parent == NO_NODE;
    for (int how = BY_NAME; *word && how < BY_VALUE + by_value; how++) {
        node_id found = NO_NODE;
        size_t count = 0;
        for (node_id node = anywhere ? 0 : parent + 1;
             node < tree_end(nodes, anywhere ? 0 : parent);
             node = anywhere && !is_stop(tree, node) ? node + 1 : tree_end(nodes, node))
            if (answers_to(tree, node, word, how) && count++ == 0)
                found = node;
        /* Leaves of one parent that have one value are as good as each other. */
        if (count > 0)
            return count == 1 || (!anywhere && how == BY_VALUE) ? found : NO_NODE;
    }
    return NO_NODE;
}

node_id saddle_find_child(const tree_marking *tree, node_id parent, const char *word,
                          bool by_index) {
    if (is_stop(tree, parent))
        return NO_NODE;
    node_id child = saddle_find_node(tree, parent, word, !by_index);
    if (child == NO_NODE && by_index)
        child = child_by_index(tree, parent, saddle_word_index(word));
    return child == NO_NODE && by_index ? saddle_find_node(tree, parent, word, true) : child;
}
