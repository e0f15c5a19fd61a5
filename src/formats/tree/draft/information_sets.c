/* The information sets of a draft. */
#include "base/text.h"
#include "formats/text/json_map.h"
#include "formats/tree/draft/draft.h"
#include <limits.h>

static int by_node(const void *left, const void *right) {
    const set_claim *a = left;
    const set_claim *b = right;
    return (a->node > b->node) - (a->node < b->node);
}

/* Sets known only by name get keys above any number. 0 if there is no memory. */
static uint32_t key_of(const saddle_tree *tree, const set_claim *claim, json_t *names) {
    if (claim->number)
        return claim->number;
    const char *name = tree_label(tree, claim->key ? claim->key : claim->name);
    if (!json_object_get(names, name))
        json_object_set_new(
            names, name, json_integer((json_int_t)INT_MAX + (json_int_t)json_object_size(names)));
    return (uint32_t)json_integer_value(json_object_get(names, name));
}

/* Whether two nodes offer the same moves. The second may leave their names out. */
static bool match_moves(saddle_tree *tree, node_id first, node_id node) {
    if (saddle_tree_child_count(tree, first) != saddle_tree_child_count(tree, node))
        return false;
    node_id twin = first + 1;
    FOR_CHILDREN (tree, node, child) {
        const fmpq *probability = tree_numbers(tree, child, COLUMN_PROBABILITY);
        if (!tree_get(tree, child, COLUMN_MOVE))
            saddle_tree_put(tree, child, COLUMN_MOVE, tree_get(tree, twin, COLUMN_MOVE));
        if (strcmp(tree_text(tree, child, COLUMN_MOVE), tree_text(tree, twin, COLUMN_MOVE)) != 0 ||
            (probability && !fmpq_equal(probability, tree_numbers(tree, twin, COLUMN_PROBABILITY))))
            return false;
        twin = tree_end(tree, twin);
    }
    return true;
}

static bool has_same_moves(const saddle_tree *tree, node_id first, node_id node) {
    bool same = saddle_tree_child_count(tree, first) == saddle_tree_child_count(tree, node);
    for (node_id a = first + 1, b = node + 1; same && a < tree_end(tree, first);
         a = tree_end(tree, a), b = tree_end(tree, b))
        same = strcmp(tree_text(tree, a, COLUMN_MOVE), tree_text(tree, b, COLUMN_MOVE)) == 0;
    return same;
}

/* Two nodes that look alike and name the same set were meant to be in one. They would not be if
 * taking turns gave them to different players, or if one name had a capital. */
static bool question_claim(tree_draft *draft, const set_claim *claim, json_t *firsts) {
    enum { SHORTEST_WORD = 4 };
    const saddle_tree *tree = draft->tree;
    const char *name = tree_label(tree, claim->key ? claim->key : claim->name);
    char word[UINT8_MAX];
    if (claim->number || strlen(name) >= sizeof word)
        return true;
    snprintf(word, sizeof word, "%s", name);
    if (strspn(word + 1, "abcdefghijklmnopqrstuvwxyz ") >= SHORTEST_WORD - 1)
        *word = (char)tolower((unsigned char)*word);
    json_t *known = json_object_get(firsts, word);
    if (!known)
        return json_object_set_new(firsts, word, json_integer(claim - draft->claims.items)) == 0 ||
               saddle_scan_out_of_memory(draft->in);
    const set_claim *first = draft->claims.items + json_integer_value(known);
    bool same_mover = tree_mover(tree, first->node) == tree_mover(tree, claim->node);
    bool same_name = strcmp(name, tree_label(tree, first->key ? first->key : first->name)) == 0;
    if (same_mover == same_name || (same_name && !first->by_turn && !claim->by_turn) ||
        !has_same_moves(tree, first->node, claim->node))
        return true;
    return saddle_scan_fail(draft->in, claim->place,
                            "is this the information set of line %ld, column %ld? %s",
                            first->place.line, first->place.column,
                            same_name ? "By taking turns, another player moves here; say who "
                                        "moves at both nodes"
                                      : "Spell the two alike, or make them differ by more than a "
                                        "capital");
}

static bool settle_claim(tree_draft *draft, const set_claim *claim, id_map *sets, json_t *names) {
    saddle_tree *tree = draft->tree;
    if (tree_is_leaf(tree, claim->node))
        return saddle_scan_fail(draft->in, claim->place, "a leaf cannot be in an information set");
    if (tree_set_of(tree, claim->node))
        return saddle_scan_fail(draft->in, claim->place, "this node is in two information sets");
    uint32_t key = key_of(tree, claim, names);
    uint32_t *set =
        key ? saddle_id_map_at(&sets[tree_mover(tree, claim->node) - MOVER_CHANCE], key) : NULL;
    if (!set)
        return saddle_scan_out_of_memory(draft->in);
    information_set *joined = *set && tree->sets.items ? tree->sets.items + *set : NULL;
    if (joined && !match_moves(tree, joined->first, claim->node))
        return saddle_scan_fail(draft->in, claim->place,
                                "this node has other moves than the first of its information set");
    if (joined && joined->name && claim->name &&
        strcmp(tree_label(tree, joined->name), tree_label(tree, claim->name)) != 0)
        return saddle_scan_fail(draft->in, claim->place,
                                "this information set was called '%.*s' before; give two sets "
                                "different numbers, or put a whole name in quotes",
                                SADDLE_QUOTED(tree_label(tree, joined->name)));
    if (joined && !joined->name)
        joined->name = claim->name;
    *set = saddle_tree_join_set(tree, claim->node, *set, claim->number, claim->name);
    return saddle_tree_read_on(draft->in, tree);
}

bool saddle_draft_settle_sets(tree_draft *draft) {
    if (draft->claims.count == 0)
        return true;
    qsort(draft->claims.items, draft->claims.count, sizeof *draft->claims.items, by_node);
    id_map sets[TREE_MAX_PLAYERS + 1] = {0};
    json_t *names = json_object();
    ON_EXHAUSTION(release_json, &names);
    bool settled = true;
    for (size_t i = 0; settled && i < draft->claims.count; i++)
        settled = settle_claim(draft, draft->claims.items + i, sets, names);
    json_object_clear(names);
    for (size_t i = 0; settled && i < draft->claims.count; i++)
        settled = question_claim(draft, draft->claims.items + i, names);
    /* A set with no name of its own goes by its key. */
    for (size_t i = 0; settled && i < draft->claims.count; i++) {
        const set_claim *claim = draft->claims.items + i;
        information_set *set =
            draft->tree->sets.items + tree_get(draft->tree, claim->node, COLUMN_SET);
        set->name = set->name ? set->name : claim->key;
    }
    for (size_t i = 0; i < SADDLE_LENGTH(sets); i++)
        saddle_id_map_release(&sets[i]);
    json_decref(names);
    return settled;
}
