#include "formats/tree/readers.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/gambit/tokens.h"
#include "formats/tree/python/parser.h"

/* An object opens with a quoted key. It may come after some lists and numbers. */
static bool starts_json(const char *text) {
    const char *brace = *text == '[' ? strchr(text, '{') : text;
    return brace && *brace == '{' && saddle_starts_quoted(brace + 1 + strspn(brace + 1, " \t\n"));
}

bool saddle_tree_read_on(saddle_scanner *in, const saddle_tree *tree) {
    saddle_error cause;
    if (tree->status == SADDLE_SYSTEM_FAILURE)
        return saddle_scan_out_of_memory(in);
    if (tree->status == SADDLE_STOPPED && in->status == SADDLE_OK)
        in->status = saddle_tree_check(tree, in->error);
    if (tree->status == SADDLE_BAD_INPUT && saddle_tree_check(tree, &cause) != SADDLE_OK)
        return saddle_scan_fail(in, in->place, "%s", cause.message);
    return in->status == SADDLE_OK;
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
    in->status = SADDLE_REFUSE(in->error, "%s says that '%.*s' moves first, so leave out --root",
                               in->name, saddle_quotable(name, strlen(name)), name);
    return false;
}

static bool read_any_format(saddle_scanner *in, saddle_root root, saddle_tree *tree) {
    const char *start = saddle_content_of(in);
    if (saddle_gambit_starts(start, "EFG"))
        return saddle_efg_read(in, tree);
    python_signs signs = saddle_python_signs(in->at);
    if (is_python_tree(signs))
        return saddle_tree_python_read(in, root, tree);
    return signs.has_node_key || starts_json(start) ? saddle_tree_json_read(in, root, tree)
                                                    : saddle_tree_notation_read(in, root, tree);
}

saddle_status saddle_tree_read(saddle_scanner *in, saddle_root root, saddle_tree **tree) {
    *tree = NULL;
    saddle_tree *read = saddle_tree_new();
    if (!read)
        return SADDLE_OUT_OF_MEMORY(in->error);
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

bool saddle_set_numbering_init(set_numbering *numbering, const saddle_tree *tree) {
    *numbering = (set_numbering){.of_set = calloc(tree->sets.count, sizeof *numbering->of_set)};
    return numbering->of_set != NULL;
}

uint32_t saddle_set_numbering_next(set_numbering *numbering, const saddle_tree *tree,
                                   node_id node) {
    uint32_t set = tree_get(tree, node, COLUMN_SET);
    if (set == 0 || numbering->of_set[set] == 0)
        numbering->of_set[set] = ++numbering->last[tree_mover(tree, node) - MOVER_CHANCE];
    return numbering->of_set[set];
}

saddle_status saddle_tree_write(const saddle_tree *tree, saddle_format format, FILE *out,
                                saddle_error *error) {
    GUARDED(error);
    bool written = false;
    if (format == SADDLE_FORMAT_TREE)
        written = saddle_tree_notation_write(tree, out);
    else if (format == SADDLE_FORMAT_JSON)
        written = saddle_tree_json_write(tree, out);
    else if (format == SADDLE_FORMAT_EFG)
        written = saddle_efg_write(tree, out);
    else
        return SADDLE_REFUSE(error, "a tree is written as tree, json or efg; for a picture, use "
                                    "'saddle explain --blank'");
    return written ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
}
