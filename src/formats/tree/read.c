#include "formats/tree/read.h"

#include "formats/gambit/tokens.h"
#include "formats/tree/draft/resolve.h"
#include "formats/tree/python/detect.h"
#include "formats/tree/readers.h"
#include "text/setting.h"

/* An object opens with a quoted key. It may come after some lists and numbers. */
static bool starts_json(const char *text) {
    const char *brace = *text == '[' ? strchr(text, '{') : text;
    return brace && *brace == '{' && saddle_starts_quoted(brace + 1 + strspn(brace + 1, " \t\n"));
}

static bool check_root(saddle_scanner *in, const saddle_tree *tree, saddle_root root) {
    node_id first = 0;
    while (tree_mover(tree, first) == MOVER_CHANCE)
        first++;
    int mover = tree_mover(tree, first);
    if (root == SADDLE_ROOT_AS_GIVEN || mover == MOVER_NONE ||
        mover == (root == SADDLE_ROOT_MIN ? MOVER_MIN : MOVER_MAX))
        return true;
    const char *name = tree_player(tree, mover);
    return SCAN_REFUSE(in, "%s says that '%.*s' moves first, so leave out %s", in->name,
                       SADDLE_QUOTED(name), SETTING("root"));
}

static bool check_turn_hint(const tree_draft *draft) {
    return !draft->turn_hint_place.line || draft->mentions.count > 0 ||
           saddle_scan_fail(draft->in, draft->turn_hint_place,
                            "with '%.*s', the program may not mean that Max moves first and Min "
                            "replies; say who moves first, or leave this statement out",
                            SADDLE_QUOTED(draft->turn_hint.text));
}

static bool read_draft(bool (*reader)(tree_draft *), saddle_scanner *in, saddle_root root,
                       saddle_tree *tree) {
    tree_draft draft = saddle_draft_new(in, tree);
    bool min_first = root == SADDLE_ROOT_MIN;
    bool read = reader(&draft) && (root != SADDLE_ROOT_AS_GIVEN || check_turn_hint(&draft)) &&
                (!*in->at || saddle_scan_expected(in, "the end, since the tree is complete")) &&
                saddle_draft_resolve_movers(&draft, min_first) &&
                saddle_draft_check_movers(&draft, min_first) && saddle_draft_resolve_sets(&draft);
    saddle_draft_release(&draft);
    return read;
}

static bool read_any_format(saddle_scanner *in, saddle_root root, saddle_tree *tree) {
    const char *start = saddle_content_of(in);
    if (saddle_gambit_starts(start, "EFG"))
        return saddle_efg_read(in, tree);
    python_signs signs = saddle_python_signs(in->at);
    return read_draft(is_python_tree(signs)                      ? saddle_tree_python_read
                      : signs.has_node_key || starts_json(start) ? saddle_tree_json_read
                                                                 : saddle_tree_notation_read,
                      in, root, tree);
}

saddle_status saddle_tree_read(saddle_scanner *in, saddle_root root, saddle_tree **tree) {
    *tree = NULL;
    saddle_tree *read = saddle_tree_new();
    xalloc_check(read != NULL);
    read->allowance = in->allowance;
    bool done = read_any_format(in, root, read);
    if (done && in->saw_decimal && read->status == SADDLE_OK)
        saddle_unround_probabilities(read);
    if (done && saddle_tree_read_on(in, read) && check_root(in, read, root)) {
        read->decimals = in->saw_decimal;
        return saddle_tree_finish(read, tree, in->error);
    }
    saddle_tree_free(read);
    return in->status;
}
