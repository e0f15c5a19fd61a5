/* The information sets of a draft. */
#include "formats/text/maps.h"
#include "formats/tree/draft/resolve.h"
#include <limits.h>

static const char *word_of(const saddle_tree *tree, const set_claim *claim) {
    return tree_label(tree, claim->key ? claim->key : claim->name);
}

/* Sets known only by name get ids above any number. */
static uint32_t id_of(const saddle_tree *tree, const set_claim *claim, name_map *ids) {
    if (claim->number)
        return claim->number;
    uint32_t *id = saddle_name_map_at(ids, word_of(tree, claim));
    *id = *id ? *id : INT_MAX + (uint32_t)ids->values.count;
    return *id;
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
static bool check_claim(tree_draft *draft, const set_claim *claim, name_map *firsts) {
    enum { SHORTEST_WORD = 4 };
    const saddle_tree *tree = draft->tree;
    const char *name = word_of(tree, claim);
    char word[UINT8_MAX];
    if (claim->number || strlen(name) >= sizeof word)
        return true;
    snprintf(word, sizeof word, "%s", name);
    if (strspn(word + 1, "abcdefghijklmnopqrstuvwxyz ") >= SHORTEST_WORD - 1)
        *word = (char)tolower((unsigned char)*word);
    uint32_t *known = saddle_name_map_at(firsts, word);
    if (!*known) {
        *known = 1 + (uint32_t)(claim - draft->claims.items);
        return true;
    }
    const set_claim *first = draft->claims.items + *known - 1;
    bool same_mover = tree_mover(tree, first->node) == tree_mover(tree, claim->node);
    bool same_name = strcmp(name, word_of(tree, first)) == 0;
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

static bool resolve_claim(tree_draft *draft, const set_claim *claim, id_map *sets,
                          name_map *names) {
    saddle_tree *tree = draft->tree;
    if (tree_is_leaf(tree, claim->node))
        return saddle_scan_fail(draft->in, claim->place, "a leaf cannot be in an information set");
    if (tree_set_of(tree, claim->node))
        return saddle_scan_fail(draft->in, claim->place, "this node is in two information sets");
    id_map *own_sets = sets + (tree_mover(tree, claim->node) - MOVER_CHANCE);
    uint32_t id = id_of(tree, claim, names);
    uint32_t known = saddle_id_map_get(own_sets, id);
    information_set *joined = known && tree->sets.items ? tree->sets.items + known : NULL;
    if (joined && !saddle_tree_match_moves(tree, joined->first, claim->node))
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
    uint32_t set = saddle_tree_join_set(tree, claim->node, known, claim->number, claim->name);
    if (!known)
        saddle_id_map_put(own_sets, id, set);
    return saddle_tree_read_on(draft->in, tree);
}

bool saddle_draft_resolve_sets(tree_draft *draft) {
    if (draft->claims.count == 0)
        return true;
    qsort(draft->claims.items, draft->claims.count, sizeof *draft->claims.items, by_node);
    id_map sets[TREE_MAX_PLAYERS + 1] = {0};
    name_map names = {0};
    bool resolved = true;
    for (size_t i = 0; resolved && i < draft->claims.count; i++)
        resolved = resolve_claim(draft, draft->claims.items + i, sets, &names);
    saddle_name_map_release(&names);
    for (size_t i = 0; resolved && i < draft->claims.count; i++)
        resolved = check_claim(draft, draft->claims.items + i, &names);
    /* A set with no name of its own goes by its key. */
    for (size_t i = 0; resolved && i < draft->claims.count; i++) {
        const set_claim *claim = draft->claims.items + i;
        information_set *set =
            draft->tree->sets.items + tree_get(draft->tree, claim->node, COLUMN_SET);
        set->name = set->name ? set->name : claim->key;
    }
    for (size_t i = 0; i < SADDLE_LENGTH(sets); i++)
        saddle_id_map_release(&sets[i]);
    saddle_name_map_release(&names);
    return resolved;
}
