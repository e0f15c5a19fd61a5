/* The players of a draft, and who moves at each node. */
#include "formats/tree/draft/resolve.h"
#include <strings.h>

static bool resolve_player_count(tree_draft *draft) {
    saddle_tree *tree = draft->tree;
    /* In JSON, the players may come after the payoffs. */
    draft->single_numbers &= !draft->players_listed || tree->player_count != 1;
    int count = draft->single_numbers ? 2 : draft->width;
    if (draft->players_listed && tree->player_count != count)
        return saddle_scan_fail(draft->in, draft->first_value,
                                "expected a payoff for each of the %d players, but found %d",
                                tree->player_count, draft->width);
    tree->player_count = count;
    return true;
}

/* The order of players who were not listed, as their names and numbers give it. */
typedef struct player_order {
    int first_number; /* 0 if there is a "Player 0", and else 1 */
    const mention *named[TREE_MAX_PLAYERS];
    bool numbered[TREE_MAX_PLAYERS];
} player_order;

static bool refuse_order(const tree_draft *draft, const mention *named) {
    return saddle_scan_fail(draft->in, named->place,
                            "cannot tell which payoff belongs to '%.*s'; list the players in the "
                            "order of their payoffs, as in 'players: Ann, Bob'",
                            SADDLE_QUOTED(tree_label(draft->tree, named->name)));
}

/* Players who were not listed take their places as they first move. */
static bool admit_player(tree_draft *draft, player_order *order, mention *mover) {
    saddle_tree *tree = draft->tree;
    const char *name = tree_label(tree, mover->name);
    for (int player = 0; player < tree->player_count && mover->player < 0; player++) {
        if (order->named[player] && saddle_is_typo(name, tree_player(tree, player)))
            return saddle_scan_fail(draft->in, mover->place,
                                    "did you mean '%.*s'? If '%.*s' is another player, list them "
                                    "all, as in 'players: Ann, Bob'",
                                    SADDLE_QUOTED(tree_player(tree, player)), SADDLE_QUOTED(name));
        if (!order->named[player] && !order->numbered[player]) {
            tree->players[player] = mover->name;
            mover->player = player;
            order->named[player] = mover;
        }
    }
    return true;
}

static bool resolve_mention(tree_draft *draft, player_order *order, mention *mover) {
    saddle_tree *tree = draft->tree;
    const char *name = tree_label(tree, mover->name);
    int listed = mover->kind == MENTION_NUMBER ? -1 : saddle_find_player(tree, name);
    if (listed >= 0) {
        mover->player = listed;
        return true;
    }
    if (mover->kind == MENTION_NAME && saddle_player_number(name) >= 0)
        mover->player = saddle_player_number(name) - order->first_number;
    if (mover->player >= 0 && mover->player < tree->player_count) {
        order->numbered[mover->player] = true;
        return !order->named[mover->player] || refuse_order(draft, order->named[mover->player]);
    }
    if (mover->player < 0 && !draft->players_listed && draft->single_numbers)
        return saddle_scan_fail(draft->in, mover->place,
                                "is '%.*s' Max or Min? List the players, Max first, as in "
                                "'players: Ann, Bob'",
                                SADDLE_QUOTED(name));
    if (!draft->players_listed && !admit_player(draft, order, mover))
        return false;
    if (mover->player >= 0 && mover->player < tree->player_count)
        return true;
    int meant = saddle_player_like(tree, name, -1);
    return meant >= 0
               ? saddle_scan_fail(draft->in, mover->place,
                                  "'%.*s' is not one of the players; did you mean '%.*s'?",
                                  SADDLE_QUOTED(name), SADDLE_QUOTED(tree_player(tree, meant)))
               : saddle_scan_fail(draft->in, mover->place,
                                  "this mover is not one of the %d players", tree->player_count);
}

/* In the order of the nodes, which in JSON need not be that of the text. */
static bool resolve_mentions(tree_draft *draft, player_order *order) {
    for (size_t i = 0; i < draft->mentions.count; i++)
        if (saddle_player_number(tree_label(draft->tree, draft->mentions.items[i].name)) == 0)
            order->first_number = 0;
    for (node_id from = 0;;) {
        mention *next = NULL;
        for (size_t i = 0; i < draft->mentions.count; i++) {
            mention *other = draft->mentions.items + i;
            if (other->node >= from && (!next || other->node < next->node))
                next = other;
        }
        if (!next)
            return true;
        if (!resolve_mention(draft, order, next))
            return false;
        from = next->node + 1;
    }
}

static void name_other_players(const tree_draft *draft, const player_order *order) {
    saddle_tree *tree = draft->tree;
    for (int player = 0; player < tree->player_count && !draft->players_listed; player++) {
        char name[24];
        snprintf(name, sizeof name, "Player %d", player + order->first_number);
        if (tree->players[player] == 0)
            tree->players[player] = saddle_tree_add_text(tree, !draft->single_numbers ? name
                                                               : player == MOVER_MAX  ? "Max"
                                                                                      : "Min");
    }
}

/* "Player 0" among the names of nodes shifts the numbers, as it does among the movers. */
static bool has_player_zero(const tree_draft *draft) {
    for (size_t i = 0; i < draft->implicit.count; i++)
        if (strcasecmp(tree_text(draft->tree, draft->implicit.items[i].node, COLUMN_NAME),
                       "Player 0") == 0)
            return true;
    return false;
}

/* A node that bears a player's name is theirs. At any other, the turn passes on. */
static bool resolve_turns(tree_draft *draft, const player_order *order, bool min_first) {
    saddle_tree *tree = draft->tree;
    uint8_t *next = saddle_xcalloc(tree->count, 1); /* whose turn it is below each node */
    for (node_id node = 0; node < tree->count; node++) {
        if (tree_is_leaf(tree, node))
            continue;
        int turn = node ? next[tree_parent(tree, node)] : min_first;
        int mover = tree_mover(tree, node);
        const char *name = tree_text(tree, node, COLUMN_NAME);
        int named = mover == MOVER_NONE && *name ? saddle_find_player(tree, name) : -1;
        if (named >= 0) {
            saddle_tree_put(tree, node, COLUMN_NAME, 0);
            mover = named;
        } else if (mover >= 0) {
            mover = draft->mentions.items[mover].player;
        } else if (mover == MOVER_NONE) {
            mover = turn % tree->player_count;
            /* Someone moved before the player who was given this place for moving first. */
            if (order->named[mover] && order->named[mover]->node > node)
                refuse_order(draft, order->named[mover]);
        }
        tree_put_mover(tree, node, mover);
        next[node] = (uint8_t)(mover == MOVER_CHANCE ? turn : (mover + 1) % tree->player_count);
    }
    free(next);
    return saddle_tree_read_on(draft->in, tree);
}

static bool bears_no_player(const saddle_tree *tree, node_id node) {
    const char *name = tree_text(tree, node, COLUMN_NAME);
    return tree_mover(tree, node) == MOVER_NONE && (!*name || saddle_find_player(tree, name) < 0);
}

bool saddle_draft_resolve_movers(tree_draft *draft, bool min_first) {
    saddle_tree *tree = draft->tree;
    player_order order = {.first_number = !has_player_zero(draft)};
    if (!resolve_player_count(draft) || !resolve_mentions(draft, &order))
        return false;
    name_other_players(draft, &order);
    size_t kept = 0;
    for (size_t i = 0; i < draft->implicit.count; i++)
        if (bears_no_player(tree, draft->implicit.items[i].node))
            draft->implicit.items[kept++] = draft->implicit.items[i];
    draft->implicit.count = kept;
    for (size_t i = 0; i < draft->claims.count; i++)
        draft->claims.items[i].by_turn = bears_no_player(tree, draft->claims.items[i].node);
    return resolve_turns(draft, &order, min_first);
}
