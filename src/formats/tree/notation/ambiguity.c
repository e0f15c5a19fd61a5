#include "formats/tree/notation/ambiguity.h"

#include "text/words.h"

static bool is_valued(head_look look) {
    return look == LOOK_NUMBER || look == LOOK_VALUE;
}

static void note_child(ambiguity_check *check, const node_head *head, bool has_children,
                       long indent) {
    const saddle_tree *tree = check->draft->tree;
    open_node *parent = &array_last(check->open);
    if (parent->children++ == 0) {
        parent->step = indent ? indent - parent->indent : 0;
        parent->first_leaf = has_children ? LOOK_PLAIN : head->look;
    }
    parent->leaves += !has_children;
    parent->valued += has_children && is_valued(head->look);
    parent->has_plain_name |= has_children && head->is_named && open_mover(tree) == MOVER_NONE &&
                              !open_get(tree, COLUMN_MOVE);
    parent->quoted.moves |= head->move_is_quoted;
    check->quoted_firsts += head->is_quoted_number;
    check->quoted_irregularly |= head->is_quoted_number != (parent->children == 1);
    if (!has_children)
        check->calls_are_leaves |=
            !parent->is_call || head->is_named || open_get(tree, COLUMN_MOVE) != 0;
}

/* Whether the round bracket that opens the node's children could hold its payoffs instead. */
static bool is_call(const ambiguity_check *check, const node_head *head) {
    const tree_draft *draft = check->draft;
    bool is_formula = head->in_round_brackets || head->round_brackets_are_lists;
    return head->opener == '(' && check->open.count > 0 && open_mover(draft->tree) == MOVER_NONE &&
           (!is_formula || draft->players_listed || open_get(draft->tree, COLUMN_MOVE));
}

void saddle_ambiguity_open(ambiguity_check *check, const node_head *head, bool has_children,
                           long indent) {
    if (check->open.count > 0)
        note_child(check, head, has_children, indent);
    if (!has_children)
        return;
    open_node node = {.place = head->place,
                      .look = head->look,
                      .quoted = {.name = head->name_is_quoted},
                      .in_brackets = head->opens_children,
                      .is_call = is_call(check, head),
                      .vague_chance = head->vague_chance,
                      .indent = indent};
    array_xpush(check->open, node);
}

static bool refuse_stray(const ambiguity_check *check, text_place place, bool in_brackets) {
    return saddle_scan_fail(
        check->draft->in, place,
        "this looks like a leaf, yet %s; if it is no leaf, put its name in quotes, write its "
        "estimate as ~3, or give its probability under a 'chance' node",
        in_brackets ? "a bracket follows it with no comma between"
                    : "the next line is indented under it, perhaps by a stray space");
}

/* A stray space puts a leaf's siblings under it. Nodes that are numbered, or marked with
 * their values, look the same; but then their parent or all their siblings are so too. */
static bool check_leaf_look(ambiguity_check *check, const open_node *node, open_node *parent) {
    bool lone = node->children == 1;
    bool uneven = parent && parent->step && node->step && node->step != parent->step;
    bool is_number = node->look == LOOK_NUMBER && check->draft->width == 1;
    bool stray = false;
    if (!is_number && node->in_brackets)
        return true;
    if (node->look == LOOK_ESTIMATE) {
        stray = lone && uneven;
    } else if (node->look == LOOK_WORD_AND_NUMBER) {
        stray = node->first_leaf == LOOK_WORD_AND_NUMBER && (lone || uneven);
    } else if (is_number || node->look == LOOK_VALUE) {
        stray = uneven || (lone && (is_number || !parent));
        if (parent && !parent->suspect.line && (lone || !is_valued(parent->look)))
            parent->suspect = node->place;
    }
    return !stray || refuse_stray(check, node->place, node->in_brackets);
}

static void note_call(ambiguity_check *check, const open_node *node) {
    if (!node->is_call || node->leaves == 0)
        return;
    if (check->call_width == 0) {
        check->call_width = node->children;
        check->first_call = node->place;
    }
    check->calls_are_leaves |= node->leaves != node->children || node->leaves != check->call_width;
}

/* In {A: {B: [3, 5]}} the outer braces may only wrap the root, or be a move of their own. */
static bool is_wrapper(const ambiguity_check *check, const open_node *root) {
    const saddle_tree *tree = check->draft->tree;
    return root->in_brackets && root->children == 1 && root->has_plain_name &&
           tree_mover(tree, 0) == MOVER_NONE && !tree_get(tree, 0, COLUMN_NAME);
}

bool saddle_ambiguity_close(ambiguity_check *check) {
    tree_draft *draft = check->draft;
    const saddle_tree *tree = draft->tree;
    open_node node = check->open.items[--check->open.count];
    open_node *parent = check->open.count > 0 ? &array_last(check->open) : NULL;
    if (node.suspect.line && (node.children == 1 || node.valued < node.children))
        return refuse_stray(check, node.suspect, node.in_brackets);
    if (open_mover(tree) == MOVER_NONE && !check_leaf_look(check, &node, parent))
        return false;
    if (node.vague.line && node.has_plain_name)
        return saddle_scan_fail(draft->in, node.vague,
                                "is this a name, like those beside it, or a chance node? Put it in "
                                "quotes, or write 'chance'");
    if (parent && node.vague_chance && !tree_get(tree, tree->open + 1, COLUMN_PROBABILITY))
        parent->vague = node.place;
    if (!parent && is_wrapper(check, &node))
        return saddle_scan_fail(draft->in, node.place,
                                "do these brackets only wrap the root, or are they a move? Leave "
                                "them out, or write 'max' before them");
    note_call(check, &node);
    return saddle_draft_close_quoted(draft, node.place, node.quoted);
}

/* Payoffs are ruled out by another count of players; by Max or Min, who share one number; and by
 * three or more players with only the root to move at. */
static bool calls_must_be_leaves(const ambiguity_check *check) {
    const tree_draft *draft = check->draft;
    if (draft->players_listed)
        return (int)check->call_width != draft->tree->player_count;
    for (size_t i = 0; i < draft->mentions.count; i++)
        if (draft->mentions.items[i].kind >= MENTION_MAX)
            return true;
    size_t inner = 0;
    for (node_id node = 0; node < draft->tree->count; node++)
        inner += !tree_is_leaf(draft->tree, node);
    size_t calls = (draft->tree->count - inner) / check->call_width;
    return check->call_width > 2 && inner - calls == 1;
}

bool saddle_ambiguity_finish(const ambiguity_check *check) {
    const tree_draft *draft = check->draft;
    if (check->quoted_firsts > 1 && !check->quoted_irregularly)
        return saddle_scan_fail(draft->in, (text_place){1, 1},
                                "every list begins with a number in quotes, which could be a name "
                                "or a leaf; give names a letter, and leaves no quotes");
    if (check->calls_are_leaves || check->call_width < 2 || draft->width > 1 ||
        calls_must_be_leaves(check))
        return true;
    return saddle_scan_fail(draft->in, check->first_call, PAYOFFS_OR_LEAVES);
}

bool saddle_check_headline(saddle_scanner *in) {
    size_t length = strcspn(in->at, "\n#");
    int words = 0;
    bool has[3] = {false};
    bool moves = false;
    bool moves_first = false;
    for (const char *at = in->at; at < in->at + length; at += *at && *at != '\n') {
        size_t word = strcspn(at, " \t\n#:=,.()");
        int mover = saddle_mover_keyword(at, word);
        words += word > 0;
        moves_first |= moves && saddle_is_word(at, word, "first");
        moves = saddle_is_one_of(at, word, "moves goes plays");
        if (mover != MOVER_NONE)
            has[mover - MOVER_CHANCE] = true;
        at += word;
    }
    size_t first = strcspn(in->at, " :=\n");
    if ((saddle_is_word(in->at, first, "player") &&
         text_starts_with_any(after_blanks(in->at + first), ":=")) ||
        saddle_is_word(in->at, first, "players"))
        return SCAN_FAIL(in, "is this line a title, or the players? Begin it with 'title:' or "
                             "'players:'");
    bool names_mover =
        (has[MOVER_MIN - MOVER_CHANCE] || moves_first) && !has[MOVER_MAX - MOVER_CHANCE];
    return !(names_mover || (words == 1 && has[0])) ||
           SCAN_FAIL(in, "is this line a title, or does it say who moves first? Write 'title:' "
                         "before it, or put the mover on the root itself");
}
