#include "formats/tree/draft/draft.h"

#include "formats/tree/draft/stray_probabilities.h"
#include <strings.h>

/* Until the movers are resolved, a player's place in the mover column holds a mention's index. */
enum { MOST_MENTIONS = 4 * TREE_MAX_PLAYERS };

tree_draft saddle_draft_new(saddle_scanner *in, saddle_tree *tree) {
    return (tree_draft){.in = in, .tree = tree, .numbers = _fmpq_vec_init(TREE_MAX_PLAYERS)};
}

void saddle_draft_release(tree_draft *draft) {
    _fmpq_vec_clear(draft->numbers, TREE_MAX_PLAYERS);
    free(draft->mentions.items);
    free(draft->claims.items);
    free(draft->implicit.items);
}

bool saddle_draft_add_player(tree_draft *draft, const char *name, size_t length) {
    saddle_tree *tree = draft->tree;
    if (tree->player_count == TREE_MAX_PLAYERS)
        return SCAN_FAIL(draft->in, "more than %d players", TREE_MAX_PLAYERS);
    tree->players[tree->player_count++] = saddle_tree_add_label(tree, name, length);
    draft->players_listed = true;
    return true;
}

static bool put_mover(tree_draft *draft, text_place place, int mover) {
    int known = open_mover(draft->tree);
    tree_put_mover(draft->tree, draft->tree->open, mover);
    return known == MOVER_NONE || known == mover ||
           saddle_scan_fail(draft->in, place, "this node already has a mover");
}

static bool put_mention(tree_draft *draft, mention wanted, const char *name, size_t length) {
    size_t index = 0;
    wanted.node = draft->tree->open;
    for (; index < draft->mentions.count; index++) {
        mention known = draft->mentions.items[index];
        const char *known_name = tree_label(draft->tree, known.name);
        if (known.kind == wanted.kind && known.player == wanted.player &&
            strncmp(known_name, name, length) == 0 && !known_name[length])
            break;
    }
    if (index == MOST_MENTIONS)
        return saddle_scan_fail(draft->in, wanted.place, "more than %d players", TREE_MAX_PLAYERS);
    if (index == draft->mentions.count) {
        wanted.name = saddle_tree_add_label(draft->tree, name, length);
        array_xpush(draft->mentions, wanted);
    }
    draft->mentions.items[index].node = FLINT_MIN(draft->mentions.items[index].node, wanted.node);
    return put_mover(draft, wanted.place, (int)index);
}

bool saddle_draft_mover_named(tree_draft *draft, text_place place, const char *name,
                              size_t length) {
    return put_mention(draft, (mention){MENTION_NAME, 0, -1, place, 0}, name, length);
}

bool saddle_draft_mover_numbered(tree_draft *draft, text_place place, int player) {
    if (player < 0 || player >= TREE_MAX_PLAYERS)
        return saddle_scan_fail(draft->in, place, "there is no player with that number");
    return put_mention(draft, (mention){MENTION_NUMBER, 0, player, place, 0}, "", 0);
}

bool saddle_draft_mover_word(tree_draft *draft, text_place place, const char *word, size_t length) {
    int mover = saddle_mover_keyword(word, length);
    if (mover == MOVER_NONE)
        return saddle_draft_mover_named(draft, place, word, length);
    if (mover == MOVER_CHANCE)
        return put_mover(draft, place, MOVER_CHANCE);
    mention_kind kind = mover == MOVER_MAX ? MENTION_MAX : MENTION_MIN;
    return put_mention(draft, (mention){kind, 0, mover, place, 0}, word, length);
}

bool saddle_draft_value(tree_draft *draft, text_place place, tree_column column, int count) {
    saddle_tree *tree = draft->tree;
    if (draft->width == 0) {
        draft->width = count;
        draft->single_numbers = count == 1 && tree->player_count != 1;
        draft->first_value = place;
    }
    if (count != draft->width)
        return saddle_scan_fail(
            draft->in, place, "expected %s, as at line %ld, column %ld, but found %d",
            saddle_phrase_count((uint64_t)draft->width, "number", "payoffs").text,
            draft->first_value.line, draft->first_value.column, count);
    if (open_get(tree, column))
        return saddle_scan_fail(draft->in, place, "this node already has a value");
    if (draft->single_numbers)
        tree_put_open(tree, column, saddle_tree_add_zero_sum(tree, draft->numbers));
    else
        put_numbers(tree, column, draft->numbers, count);
    return saddle_tree_read_on(draft->in, tree);
}

void saddle_draft_claim_set(tree_draft *draft, set_claim claim) {
    claim.node = draft->tree->open;
    array_xpush(draft->claims, claim);
}

static bool close_leaf(tree_draft *draft, text_place place) {
    saddle_tree *tree = draft->tree;
    number_id estimate = open_get(tree, COLUMN_ESTIMATE);
    tree_put_mover(tree, tree->open, MOVER_NONE);
    if (open_get(tree, COLUMN_PAYOFFS)) {
        tree_put_open(tree, COLUMN_ESTIMATE, 0);
        return true;
    }
    tree_put_open(tree, COLUMN_PAYOFFS, estimate);
    if (estimate)
        return true;
    const char *name = tree_text(tree, tree->open, COLUMN_NAME);
    if (!*name)
        return saddle_scan_fail(draft->in, place, "expected a value or children for this node");
    bool infinite = strstr(name, "∞") || !strncasecmp(name + strspn(name, "+-"), "inf", 3);
    return saddle_scan_fail(draft->in, place, "expected a value or children for '%.*s'%s",
                            SADDLE_QUOTED(name),
                            infinite ? "; for infinity, write a large number" : "");
}

static bool close_inner_node(tree_draft *draft, text_place place, bool has_probabilities) {
    saddle_tree *tree = draft->tree;
    node_id node = tree->open;
    bool chance = tree_mover(tree, node) == MOVER_CHANCE;
    if (!tree_get(tree, node, COLUMN_PAYOFFS))
        tree_put_open(tree, COLUMN_OUTCOME, 0);
    if (!chance && !tree->columns[COLUMN_PROBABILITY])
        return true;
    ulong count = 0;
    ulong given = 0;
    FOR_OUTCOMES (tree, node, child) {
        count++;
        given += tree_get(tree, child, COLUMN_PROBABILITY) != 0;
    }
    if (given > 0 && !chance && tree_mover(tree, node) != MOVER_NONE)
        return saddle_scan_fail(draft->in, place,
                                "the moves of this node have probabilities, but a player chooses");
    if (given > 0 && given < count)
        return saddle_scan_fail(draft->in, place,
                                "only %lu of the %lu moves of this chance node have a probability",
                                given, count);
    if (given > 0) {
        tree_put_mover(tree, node, MOVER_CHANCE);
        return saddle_scan_check_probabilities(draft->in, place, tree);
    }
    bool leaves_are_pairs = draft->width == 2 && !draft->players_listed;
    if (chance && saddle_pairs_hold_probabilities(tree, leaves_are_pairs, draft->numbers))
        return saddle_scan_fail(draft->in, place,
                                "is one number of each pair a probability? Give each move of this "
                                "chance node its own, as in '1/2 -> 3', or (0.5, 3) in Python");
    if (chance && has_probabilities)
        return saddle_scan_fail(draft->in, place,
                                "the names of these moves seem to hold their probabilities; give "
                                "each move its own, as in 'heads 1/4 -> 3'");
    if (chance)
        saddle_put_equal_probabilities(tree, node);
    return true;
}

bool saddle_draft_close_quoted(tree_draft *draft, text_place place, quoted_labels quoted) {
    saddle_tree *tree = draft->tree;
    if (tree->open == 0 && tree_get(tree, 0, COLUMN_PROBABILITY))
        return saddle_scan_fail(draft->in, place, "the root cannot have a probability");
    /* No move leads to the root, so such a name is the root's own. */
    if (tree->open == 0 && !tree_get(tree, 0, COLUMN_NAME))
        tree_put_open(tree, COLUMN_NAME, tree_get(tree, 0, COLUMN_MOVE));
    if (tree->open == 0)
        tree_put_open(tree, COLUMN_MOVE, 0);
    bool leaf = !open_has_children(tree);
    bool has_probabilities = !leaf && !quoted.moves && open_mover(tree) < 0 &&
                             !tree_get(tree, tree->open + 1, COLUMN_PROBABILITY) &&
                             saddle_labels_hold_probabilities(tree, draft->numbers);
    if (leaf ? !close_leaf(draft, place) : !close_inner_node(draft, place, has_probabilities))
        return false;
    if (!leaf && open_mover(tree) == MOVER_NONE &&
        (has_probabilities || open_get(tree, COLUMN_NAME)))
        array_xpush(draft->implicit,
                    (implicit_mover){tree->open, quoted.name, has_probabilities, place});
    saddle_tree_close_node(tree);
    return saddle_tree_read_on(draft->in, tree);
}
