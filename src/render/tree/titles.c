#include "render/tree/titles.h"

#include "exact/xalloc.h"
#include <string.h>

enum { LETTERS = 26, MOST_LETTERS = 6 };

static bool needs_letters(const saddle_tree *tree, node_id node) {
    return !tree_is_leaf(tree, node) && !tree_get(tree, node, COLUMN_NAME);
}

static int ascending(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* A name such as "AB" is a number in bijective base 26, as a spreadsheet's column is. */
static void note_taken_letters(node_titles *titles) {
    const saddle_tree *tree = titles->tree;
    for (node_id node = 0; tree->columns[COLUMN_NAME] && node < tree->count; node++) {
        saddle_guard_poll(1);
        const char *name = tree_text(tree, node, COLUMN_NAME);
        size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (length == 0 || length > MOST_LETTERS || name[length])
            continue;
        uint32_t place = 0;
        for (; *name; name++)
            place = place * LETTERS + (uint32_t)(*name - 'A' + 1);
        array_xpush(titles->taken, place - 1);
    }
    if (titles->taken.count == 0)
        return;
    qsort(titles->taken.items, titles->taken.count, sizeof(uint32_t), ascending);
    size_t kept = 1;
    for (size_t i = 1; i < titles->taken.count; i++)
        if (titles->taken.items[i] != titles->taken.items[kept - 1])
            titles->taken.items[kept++] = titles->taken.items[i];
    titles->taken.count = kept;
}

/* A counting sort by level. Until its last pass, `ranks` holds each node's level. */
node_titles saddle_titles_make(const saddle_tree *tree) {
    node_titles titles = {.tree = tree, .ranks = saddle_xcalloc(tree->count, sizeof(uint32_t))};
    uint32_t *next_rank = saddle_xcalloc((slong)tree->depth + 2, sizeof *next_rank);
    note_taken_letters(&titles);
    for (node_id node = 0; node < tree->count; node++) {
        saddle_guard_poll(1);
        titles.ranks[node] = node ? titles.ranks[tree_parent(tree, node)] + 1 : 0;
        next_rank[titles.ranks[node] + 1] += needs_letters(tree, node);
    }
    for (uint32_t level = 1; level <= tree->depth; level++)
        next_rank[level] += next_rank[level - 1];
    for (node_id node = 0; node < tree->count; node++)
        if (needs_letters(tree, node))
            titles.ranks[node] = next_rank[titles.ranks[node]]++;
    free(next_rank);
    return titles;
}

void saddle_titles_release(node_titles *titles) {
    free(titles->ranks);
    free(titles->taken.items);
}

phrase saddle_title(const node_titles *titles, node_id node) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    if (!needs_letters(titles->tree, node))
        return phrase_label(tree_text(titles->tree, node, COLUMN_NAME));
    size_t passed = 0; /* how many taken letters come before this node's */
    for (size_t end = titles->taken.count; passed < end;) {
        size_t middle = (passed + end) / 2;
        if (titles->taken.items[middle] - middle <= titles->ranks[node])
            passed = middle + 1;
        else
            end = middle;
    }
    char letters[2 * MOST_LETTERS] = "";
    char *first = letters + sizeof letters - 1;
    for (size_t place = titles->ranks[node] + passed + 1; place > 0; place = (place - 1) / LETTERS)
        *--first = (char)('A' + (place - 1) % LETTERS);
    return saddle_phrase("%s", first);
}

phrase saddle_move_title(const node_titles *titles, node_id node, int width) {
    const saddle_tree *tree = titles->tree;
    saddle_guard_poll(WORK_OF_A_PHRASE);
    if (tree_get(tree, node, COLUMN_MOVE))
        return phrase_label(tree_text(tree, node, COLUMN_MOVE));
    phrase title = saddle_title(titles, node);
    if (*title.text)
        return title;
    const fmpq *payoffs = tree_numbers(tree, node, COLUMN_PAYOFFS);
    return saddle_phrase("the leaf %s", saddle_phrase_vector(payoffs, width, tree->decimals).text);
}

phrase saddle_player_title(const saddle_tree *tree, int player) {
    return saddle_phrase_player(tree->players[player] ? phrase_label(tree_player(tree, player))
                                                      : saddle_phrase("%d", player + 1));
}

void saddle_json_tree_names(json_writer *json, const saddle_tree *tree) {
    saddle_json_string(json, "title", tree_label(tree, tree->title));
    saddle_json_array(json, "players");
    for (int player = 0; player < tree->player_count; player++)
        saddle_json_string(json, NULL, tree_player(tree, player));
    saddle_json_end_array(json);
    if (tree->reading)
        saddle_json_string(json, "note", tree_label(tree, tree->reading));
}

void saddle_json_move(json_writer *json, const char *key, const saddle_tree *tree, node_id node) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    const char *move = tree_text(tree, node, COLUMN_MOVE);
    const char *name = *move ? move : tree_text(tree, node, COLUMN_NAME);
    saddle_json_string(
        json, key, *name ? name : saddle_phrase("%u", saddle_tree_child_index(tree, node)).text);
}

void saddle_json_node(json_writer *json, const node_titles *titles, node_id node) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    saddle_json_integer(json, "node", node);
    saddle_json_string(json, "name",
                       needs_letters(titles->tree, node)
                           ? saddle_title(titles, node).text
                           : tree_text(titles->tree, node, COLUMN_NAME));
}

phrase saddle_phrase_vector(const fmpq *numbers, int count, bool decimal) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    paragraph list;
    saddle_text text = paragraph_start(&list);
    for (int i = 0; i < count; i++)
        saddle_text_add(&text, "%s%s", i ? ", " : "",
                        saddle_rational_show(numbers + i, decimal).text);
    return saddle_phrase(count > 1 ? "(%s)" : "%s", list.text);
}

phrase saddle_value_title(bool estimated, bool expected, bool several) {
    if (!estimated && !expected)
        return several ? (phrase){"Payoffs"} : (phrase){"Value"};
    return saddle_phrase("%s %s", estimated ? "Estimated" : "Expected",
                         several ? "payoffs" : "value");
}
