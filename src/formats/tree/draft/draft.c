#include "formats/tree/draft/draft.h"

#include "base/text.h"
#include <strings.h>

/* Until the draft is finished, a player's place in the mover column holds a mention's index. */
enum { MOST_MENTIONS = 4 * TREE_MAX_PLAYERS };

tree_draft saddle_draft_new(saddle_scanner *in, saddle_tree *tree) {
    return (tree_draft){.in = in, .tree = tree, .numbers = _fmpq_vec_init(TREE_MAX_PLAYERS)};
}

void saddle_draft_release(tree_draft *draft) {
    _fmpq_vec_clear(draft->numbers, TREE_MAX_PLAYERS);
    free(draft->mentions.items);
    free(draft->claims.items);
    free(draft->unsaid.items);
}

int saddle_mover_keyword(const char *word, size_t length) {
    static const struct {
        const char *word;
        int mover;
    } keywords[] = {
        {"max", MOVER_MAX},        {"min", MOVER_MIN},       {"chance", MOVER_CHANCE},
        {"maximizer", MOVER_MAX},  {"minimizer", MOVER_MIN}, {"nature", MOVER_CHANCE},
        {"maximiser", MOVER_MAX},  {"minimiser", MOVER_MIN}, {"random", MOVER_CHANCE},
        {"average", MOVER_CHANCE}, {"avg", MOVER_CHANCE},    {"expect", MOVER_CHANCE},
        {"exp", MOVER_CHANCE},     {"mean", MOVER_CHANCE},
    };
    for (size_t i = 0; length > 0 && i < SADDLE_LENGTH(keywords); i++)
        if (saddle_is_word(word, length, keywords[i].word))
            return keywords[i].mover;
    return MOVER_NONE;
}

bool saddle_is_plain_keyword(const char *word, size_t length) {
    int mover = saddle_mover_keyword(word, length);
    return mover >= 0 || saddle_is_word(word, length, "chance") ||
           saddle_is_word(word, length, "nature");
}

bool saddle_draft_add_player(tree_draft *draft, const char *name, size_t length) {
    saddle_tree *tree = draft->tree;
    if (tree->player_count == TREE_MAX_PLAYERS)
        return saddle_scan_fail(draft->in, draft->in->place, "more than %d players",
                                TREE_MAX_PLAYERS);
    tree->players[tree->player_count++] = saddle_tree_add_label(tree, name, length);
    draft->players_listed = true;
    return true;
}

static bool put_mover(tree_draft *draft, text_place place, int mover) {
    int known = tree_mover(draft->tree, draft->tree->open);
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
        if (!array_push(draft->mentions, wanted))
            return saddle_scan_out_of_memory(draft->in);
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
        return saddle_scan_fail(draft->in, place,
                                "expected %d %s, as at line %ld, column %ld, but found %d",
                                draft->width, draft->width == 1 ? "number" : "payoffs",
                                draft->first_value.line, draft->first_value.column, count);
    if (tree_get(tree, tree->open, column))
        return saddle_scan_fail(draft->in, place, "this node already has a value");
    tree_put_open(tree, column, (number_id)tree->numbers.count);
    if (draft->single_numbers)
        saddle_tree_add_zero_sum(tree, draft->numbers);
    else
        for (int i = 0; i < count; i++)
            saddle_tree_add_number(tree, draft->numbers + i);
    return saddle_tree_read_on(draft->in, tree);
}

bool saddle_draft_claim_set(tree_draft *draft, set_claim claim) {
    claim.node = draft->tree->open;
    return array_push(draft->claims, claim) || saddle_scan_out_of_memory(draft->in);
}

static bool close_leaf(tree_draft *draft, text_place place) {
    saddle_tree *tree = draft->tree;
    number_id estimate = tree_get(tree, tree->open, COLUMN_ESTIMATE);
    tree_put_mover(tree, tree->open, MOVER_NONE);
    if (tree_get(tree, tree->open, COLUMN_PAYOFFS)) {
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
                            saddle_quotable(name, strlen(name)), name,
                            infinite ? "; for infinity, write a large number" : "");
}

static bool close_inner_node(tree_draft *draft, text_place place, bool has_odds) {
    saddle_tree *tree = draft->tree;
    node_id node = tree->open;
    bool chance = tree_mover(tree, node) == MOVER_CHANCE;
    if (!tree_get(tree, node, COLUMN_PAYOFFS))
        tree_put_open(tree, COLUMN_OUTCOME, 0);
    if (!chance && !tree->columns[COLUMN_PROBABILITY])
        return true;
    ulong count = 0;
    ulong given = 0;
    for (node_id child = node + 1; child < tree->count; child = tree_end(tree, child), count++)
        given += tree_get(tree, child, COLUMN_PROBABILITY) != 0;
    if (given > 0 && !chance && tree_mover(tree, node) != MOVER_NONE)
        return saddle_scan_fail(draft->in, place,
                                "the moves of this node have probabilities, but a player chooses");
    if (given > 0 && given < count)
        return saddle_scan_fail(draft->in, place,
                                "only %lu of the %lu moves of this chance node have a probability",
                                given, count);
    if (given > 0) {
        tree_put_mover(tree, node, MOVER_CHANCE);
        return saddle_check_probabilities(draft->in, place, tree, node);
    }
    if (chance && saddle_draft_has_weighted_pairs(draft))
        return saddle_scan_fail(draft->in, place,
                                "is one number of each pair a probability? Give each move of this "
                                "chance node its own, as in '1/2 -> 3', or (0.5, 3) in Python");
    if (chance && has_odds)
        return saddle_scan_fail(draft->in, place,
                                "the names of these moves seem to hold their probabilities; give "
                                "each move its own, as in 'heads 1/4 -> 3'");
    if (chance) {
        fmpq_set_si(draft->numbers, 1, count);
        number_id even = saddle_tree_add_number(tree, draft->numbers);
        for (node_id child = node + 1; child < tree->count; child = tree_end(tree, child))
            saddle_tree_put(tree, child, COLUMN_PROBABILITY, even);
    }
    return true;
}

bool saddle_draft_close(tree_draft *draft, text_place place) {
    return saddle_draft_close_hinted(draft, place, (mover_hints){0});
}

bool saddle_draft_close_hinted(tree_draft *draft, text_place place, mover_hints hints) {
    saddle_tree *tree = draft->tree;
    if (tree->open == 0 && tree_get(tree, 0, COLUMN_PROBABILITY))
        return saddle_scan_fail(draft->in, place, "the root cannot have a probability");
    /* No move leads to the root, so such a name is the root's own. */
    if (tree->open == 0 && !tree_get(tree, 0, COLUMN_NAME))
        tree_put_open(tree, COLUMN_NAME, tree_get(tree, 0, COLUMN_MOVE));
    if (tree->open == 0)
        tree_put_open(tree, COLUMN_MOVE, 0);
    bool leaf = tree->open + 1 == tree->count;
    bool has_odds = !leaf && !hints.moves_quoted && tree_mover(tree, tree->open) < 0 &&
                    !tree_get(tree, tree->open + 1, COLUMN_PROBABILITY) &&
                    saddle_draft_has_odds(draft);
    if (leaf ? !close_leaf(draft, place) : !close_inner_node(draft, place, has_odds))
        return false;
    if (!leaf && tree_mover(tree, tree->open) == MOVER_NONE &&
        (has_odds || tree_get(tree, tree->open, COLUMN_NAME)) &&
        !array_push(draft->unsaid, (unsaid_mover){tree->open, hints.quoted, has_odds, place}))
        return saddle_scan_out_of_memory(draft->in);
    saddle_tree_close_node(tree);
    return saddle_tree_read_on(draft->in, tree);
}

bool saddle_draft_finish(tree_draft *draft, saddle_root root) {
    return saddle_draft_settle_movers(draft, root) && saddle_draft_settle_sets(draft);
}
