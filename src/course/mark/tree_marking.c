/* A tree's answer: its parts, and the values of its nodes. */
#include "base/error.h"
#include "course/mark/tree_parts.h"
#include "text/setting.h"
#include <strings.h>

/* The true value is right, and so is what the search returned, with a bound's sign or without. */
static bool is_right_value(const tree_marking *tree, node_id node, const answer_word *words,
                           size_t count) {
    const node_record *record = tree->records + node;
    bool at_least = count == 2 && strcmp(words[0].text, "≥") == 0;
    bool at_most = count == 2 && strcmp(words[0].text, "≤") == 0;
    if (at_least || at_most)
        return node > 0 && (at_least ? record->at_least : record->at_most) &&
               saddle_word_is(words[1].text, tree->returned + node);
    if (count != 1)
        return saddle_may_be_worth(tree, node, words, count);
    return tree_is_strictly_competitive(tree->trace.tree) &&
           (saddle_word_is(words[0].text, worth_of(tree, node)) ||
            (record->valued_at && saddle_word_is(words[0].text, tree->returned + node)));
}

static void mark_value_at(tree_marking *tree, node_id node, const answer_word *words,
                          size_t count) {
    enum { MOST_TOLD = 40 };
    const search_trace *trace = &tree->trace;
    size_t step = tree->records[node].valued_at;
    if ((count == 0 && !step) || is_right_value(tree, node, words, count) ||
        tree->marks->mistakes.count >= MOST_TOLD)
        return;
    phrase given = saddle_words_shown(&(word_list){(answer_word *)words, count, count});
    phrase name = saddle_node_words(tree, node);
    if (!step) {
        saddle_note_mistake(tree->marks, step_of_cut(tree, node),
                            "The answer has %s at %s, which is cut, and so gets no value.",
                            given.text, name.text);
        return;
    }
    int mover = is_stop(tree, node) ? MOVER_NONE : tree_mover(trace->tree, node);
    saddle_note_mistake(tree->marks, step, "The answer has %s at %s%s. %s", given.text, name.text,
                        mover == MOVER_CHANCE
                            ? ", where chance weighs its moves by their probabilities"
                        : mover == MOVER_NONE || trace_is_induction(trace) ? ""
                        : mover == MOVER_MAX ? ", where Max takes the greatest of its moves"
                                             : ", where Min takes the least of its moves",
                        saddle_step_sentence(tree, step).text);
}

static void mark_node(tree_marking *tree, node_id node, const json_t *given) {
    bool is_crossed_out =
        !tree->records[node].valued_at && strcasecmp(saddle_answer_shown(given).text, "x") == 0;
    bool takes_one =
        tree_is_strictly_competitive(tree->trace.tree) || tree->trace.tree->player_count == 1;
    if (is_crossed_out || (takes_one && saddle_answer_is(given, worth_of(tree, node))) ||
        saddle_lacks_number(tree->marks, given))
        return;
    word_list words = saddle_answer_words(given, NULL);
    mark_value_at(tree, node, words.items, words.count);
    saddle_words_release(&words);
}

static bool mark_named_node(void *context, const char *name, const json_t *given) {
    node_id node = saddle_find_node(context, NO_NODE, name, false);
    phrase spaced = saddle_phrase("%s", name);
    for (char *at = spaced.text; (at = strchr(at, '_'));)
        *at = ' ';
    node = node == NO_NODE ? saddle_find_node(context, NO_NODE, spaced.text, false) : node;
    if (node != NO_NODE)
        mark_node(context, node, given);
    return node != NO_NODE;
}

static void refuse_name(tree_marking *tree, const char *name) {
    NOTE_UNREADABLE(tree->marks, "No one node is called %s.", phrase_label(name).text);
}

/* {"B": 3, "C": "≤ 2"}, or "B = 3, C ≤ 2". */
static void mark_values(void *context, const json_t *given) {
    tree_marking *tree = context;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)given, name, value) {
        if (!mark_named_node(tree, name, value))
            refuse_name(tree, name);
    }
    word_list words =
        saddle_answer_words(json_is_object(given) ? NULL : given, &tree->marks->names);
    if (words.count == 0 && json_object_size(given) == 0)
        saddle_note_mistake(tree->marks, 0, "No values are given.");
    for (size_t first = 0, end = 0; first < words.count; first = end) {
        node_id node = saddle_find_node(tree, NO_NODE, words.items[first].text, false);
        if (node == NO_NODE) {
            refuse_name(tree, words.items[first].text);
            break;
        }
        for (end = first + 1; end < words.count; end++)
            if (saddle_find_node(tree, NO_NODE, words.items[end].text, false) != NO_NODE)
                break;
        mark_value_at(tree, node, words.items + first + 1, end - first - 1);
    }
    saddle_words_release(&words);
}

static void mark_value(void *context, const json_t *given) {
    const tree_marking *tree = context;
    if (tree_is_strictly_competitive(tree->trace.tree))
        mark_node(context, 0, given);
    else
        saddle_mark_tree_payoffs(context, given);
}

static void mark_steps(void *context, const json_t *given) {
    tree_marking *tree = context;
    const json_t *steps = json_object_get(tree->marks->reference, "steps");
    size_t count = json_array_size(steps);
    size_t at = 0;
    while (at < count && json_is_object(json_array_get(given, at)) &&
           saddle_answer_agrees(json_array_get(given, at), json_array_get(steps, at)))
        at++;
    if (at < count)
        saddle_note_mistake(tree->marks, at + 1, "This step %s. %s",
                            at < json_array_size(given) ? "differs" : "is missing",
                            saddle_step_sentence(tree, at + 1).text);
    else if (json_array_size(given) > count)
        saddle_note_mistake(tree->marks, count, "The search ends with this step.");
}

static saddle_status write_reference(void *context, FILE *out) {
    const tree_marking *tree = context;
    saddle_explain_options options = tree->trace.options;
    options.format = SADDLE_FORMAT_JSON;
    saddle_tree_solution *solution = NULL;
    saddle_error *error = tree->marks->error;
    saddle_status status = saddle_tree_explain(tree->trace.tree, &options, out, error);
    if (status == SADDLE_OK)
        status = saddle_tree_solve(tree->trace.tree, &solution, error);
    if (status == SADDLE_OK)
        status = saddle_tree_solution_write(solution, SADDLE_FORMAT_JSON, false, out, error);
    saddle_tree_solution_free(solution);
    return status;
}

saddle_status saddle_mark_tree(marking *marks, const saddle_tree *nodes) {
    enum { MOST_NODES = 100 * 1000 };
    static const answer_part parts[] = {
        {"value", mark_value},
        {"values", mark_values},
        {"payoffs", saddle_mark_tree_payoffs},
        {"best_move line best_line path", saddle_mark_line},
        {"strategy", saddle_mark_strategy},
        {"pruned cuts", saddle_mark_pruned},
        {"leaves_visited", saddle_mark_leaves_visited},
        {"steps", mark_steps},
        {"nodes leaves branching depth unique all_payoffs subgame_perfect", NULL},
    };
    if (nodes->count > MOST_NODES)
        return SADDLE_REFUSE(
            marks->error,
            "the tree is past the limit of 100,000 nodes for marking; %s or %s makes it smaller",
            SETTING("depth"), SETTING("moves"));
    tree_marking tree = {.marks = marks};
    saddle_status status = saddle_trace_prepare(&tree.trace, nodes, &marks->options, marks->error);
    if (status == SADDLE_OK) {
        saddle_record_search(&tree);
        status = saddle_mark_parts(
            marks, &(marking_scheme){parts, SADDLE_LENGTH(parts), write_reference, mark_named_node},
            &tree);
        free(tree.records);
        rationals_free(tree.returned, nodes->count);
        rationals_free(tree.worth, (slong)nodes->count * nodes->player_count);
    }
    saddle_trace_release(&tree.trace);
    return status;
}
