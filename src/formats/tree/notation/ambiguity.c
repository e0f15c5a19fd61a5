#include "formats/tree/notation/ambiguity.h"

#include "base/text.h"

static bool is_valued(head_look look) {
    return look == LOOK_NUMBER || look == LOOK_VALUE;
}

static void note_child(notation_doubts *doubts, const node_head *head, bool has_children,
                       long indent) {
    const saddle_tree *tree = doubts->draft->tree;
    open_doubts *parent = &array_last(doubts->open);
    if (parent->children++ == 0) {
        parent->step = indent ? indent - parent->indent : 0;
        parent->first_leaf = has_children ? LOOK_PLAIN : head->look;
    }
    parent->leaves += !has_children;
    parent->valued += has_children && is_valued(head->look);
    parent->has_plain_name |= has_children && head->is_named &&
                              tree_mover(tree, tree->open) == MOVER_NONE &&
                              !tree_get(tree, tree->open, COLUMN_MOVE);
    parent->moves_quoted |= head->move_is_quoted;
    doubts->quoted_firsts += head->is_quoted_number;
    doubts->quoted_irregularly |= head->is_quoted_number != (parent->children == 1);
    if (!has_children)
        doubts->calls_are_leaves |=
            !parent->is_call || head->is_named || tree_get(tree, tree->open, COLUMN_MOVE) != 0;
}

/* Whether the round bracket that opens the node's children could hold its payoffs instead. */
static bool is_call(const notation_doubts *doubts, const node_head *head) {
    const tree_draft *draft = doubts->draft;
    bool is_formula = head->in_round_brackets || head->round_brackets_are_lists;
    return head->opener == '(' && doubts->open.count > 0 &&
           tree_mover(draft->tree, draft->tree->open) == MOVER_NONE &&
           (!is_formula || draft->players_listed ||
            tree_get(draft->tree, draft->tree->open, COLUMN_MOVE));
}

bool saddle_doubts_open(notation_doubts *doubts, const node_head *head, bool has_children,
                        long indent) {
    if (doubts->open.count > 0)
        note_child(doubts, head, has_children, indent);
    if (!has_children)
        return true;
    open_doubts node = {.place = head->place,
                        .look = head->look,
                        .quoted = head->name_is_quoted,
                        .in_brackets = head->opens_children,
                        .is_call = is_call(doubts, head),
                        .vague_chance = head->vague_chance,
                        .indent = indent};
    return array_push(doubts->open, node) || saddle_scan_out_of_memory(doubts->draft->in);
}

static bool refuse_stray(const notation_doubts *doubts, text_place place, bool in_brackets) {
    return saddle_scan_fail(
        doubts->draft->in, place,
        "this looks like a leaf, yet %s; if it is no leaf, put its name in quotes, write its "
        "estimate as ~3, or give its probability under a 'chance' node",
        in_brackets ? "a bracket follows it with no comma between"
                    : "the next line is indented under it, perhaps by a stray space");
}

/* A slip in indenting puts a leaf's siblings under it. Nodes that are numbered, or marked with
 * their values, look the same; but then their parent or all their siblings are so too. */
static bool question_leaf_look(notation_doubts *doubts, const open_doubts *node,
                               open_doubts *parent) {
    bool lone = node->children == 1;
    bool uneven = parent && parent->step && node->step && node->step != parent->step;
    bool is_number = node->look == LOOK_NUMBER && doubts->draft->width == 1;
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
    return !stray || refuse_stray(doubts, node->place, node->in_brackets);
}

static void note_call(notation_doubts *doubts, const open_doubts *node) {
    if (!node->is_call || node->leaves == 0)
        return;
    if (doubts->call_width == 0) {
        doubts->call_width = node->children;
        doubts->first_call = node->place;
    }
    doubts->calls_are_leaves |=
        node->leaves != node->children || node->leaves != doubts->call_width;
}

/* In {A: {B: [3, 5]}} the outer braces may only wrap the root, or be a move of their own. */
static bool is_wrapper(const notation_doubts *doubts, const open_doubts *root) {
    const saddle_tree *tree = doubts->draft->tree;
    return root->in_brackets && root->children == 1 && root->has_plain_name &&
           tree_mover(tree, 0) == MOVER_NONE && !tree_get(tree, 0, COLUMN_NAME);
}

bool saddle_doubts_close(notation_doubts *doubts) {
    tree_draft *draft = doubts->draft;
    const saddle_tree *tree = draft->tree;
    open_doubts node = doubts->open.items[--doubts->open.count];
    open_doubts *parent = doubts->open.count > 0 ? &array_last(doubts->open) : NULL;
    mover_hints hints = {.quoted = node.quoted, .moves_quoted = node.moves_quoted};
    if (node.suspect.line && (node.children == 1 || node.valued < node.children))
        return refuse_stray(doubts, node.suspect, node.in_brackets);
    if (tree_mover(tree, tree->open) == MOVER_NONE && !question_leaf_look(doubts, &node, parent))
        return false;
    if (node.vague.line && node.has_plain_name)
        return saddle_scan_fail(draft->in, node.vague,
                                "is this a name, like those beside it, or a chance node? Put it in "
                                "quotes, or write 'chance'");
    if (parent && node.vague_chance && !tree_get(tree, tree->open + 1, COLUMN_PROBABILITY))
        parent->vague = node.place;
    if (!parent && is_wrapper(doubts, &node))
        return saddle_scan_fail(draft->in, node.place,
                                "do these brackets only wrap the root, or are they a move? Leave "
                                "them out, or write 'max' before them");
    note_call(doubts, &node);
    return saddle_draft_close_hinted(draft, node.place, hints);
}

/* Max and Min have one number between them, and three players need more than the root to move at.
 */
static bool calls_must_be_leaves(const notation_doubts *doubts) {
    const tree_draft *draft = doubts->draft;
    if (draft->players_listed)
        return (int)doubts->call_width != draft->tree->player_count;
    for (size_t i = 0; i < draft->mentions.count; i++)
        if (draft->mentions.items[i].kind >= MENTION_MAX)
            return true;
    size_t inner = 0;
    for (node_id node = 0; node < draft->tree->count; node++)
        inner += !tree_is_leaf(draft->tree, node);
    size_t calls = (draft->tree->count - inner) / doubts->call_width;
    return doubts->call_width > 2 && inner - calls == 1;
}

bool saddle_doubts_finish(const notation_doubts *doubts) {
    const tree_draft *draft = doubts->draft;
    if (doubts->quoted_firsts > 1 && !doubts->quoted_irregularly)
        return saddle_scan_fail(draft->in, (text_place){1, 1},
                                "every list begins with a number in quotes, which could be a name "
                                "or a leaf; give names a letter, and leaves no quotes");
    if (doubts->calls_are_leaves || doubts->call_width < 2 || draft->width > 1 ||
        calls_must_be_leaves(doubts))
        return true;
    return saddle_scan_fail(draft->in, doubts->first_call, PAYOFFS_OR_LEAVES);
}

bool saddle_doubts_headline(saddle_scanner *in) {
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
        moves = saddle_is_word(at, word, "moves") || saddle_is_word(at, word, "goes") ||
                saddle_is_word(at, word, "plays");
        if (mover != MOVER_NONE)
            has[mover - MOVER_CHANCE] = true;
        at += word;
    }
    size_t first = strcspn(in->at, " :=\n");
    if ((saddle_is_word(in->at, first, "player") &&
         text_starts_with_any(after_blanks(in->at + first), ":=")) ||
        saddle_is_word(in->at, first, "players"))
        return saddle_scan_fail(in, in->place,
                                "is this line a title, or the players? Begin it with 'title:' or "
                                "'players:'");
    bool names_mover =
        (has[MOVER_MIN - MOVER_CHANCE] || moves_first) && !has[MOVER_MAX - MOVER_CHANCE];
    return !(names_mover || (words == 1 && has[0])) ||
           saddle_scan_fail(in, in->place,
                            "is this line a title, or does it say who moves first? Write 'title:' "
                            "before it, or put the mover on the root itself");
}
