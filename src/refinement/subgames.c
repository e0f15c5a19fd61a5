#include "refinement/subgames.h"

/* A subgame holds the whole of each information set that it touches. */
void saddle_subgames_find(subgame_list *subgames, const decision_map *map) {
    const saddle_tree *tree = map->tree;
    *subgames = (subgame_list){map, .numbers = saddle_xcalloc(tree->count, sizeof(uint32_t))};
    node_id *lasts = saddle_xcalloc((slong)tree->sets.count + 1, sizeof *lasts);
    struct span {
        node_id first, last;
    } *spans = saddle_xcalloc(tree->count, sizeof *spans);
    node_id first_decision = NO_NODE;
    for (node_id node = 0; node < tree->count; node++) {
        lasts[tree_get(tree, node, COLUMN_SET)] = node;
        if (first_decision == NO_NODE && tree_mover(tree, node) >= 0)
            first_decision = node;
    }
    /* The last is 0 where nobody moves. */
    for (node_id node = tree->count; node-- > 0;) {
        const information_set *set = tree_set_of(tree, node);
        struct span *own = spans + node;
        saddle_guard_poll(4);
        *own = (struct span){set ? set->first : node, set ? lasts[tree_get(tree, node, COLUMN_SET)]
                                                      : tree_mover(tree, node) >= 0 ? node
                                                                                    : 0};
        FOR_CHILDREN (tree, node, child)
            *own = (struct span){FLINT_MIN(own->first, spans[child].first),
                                 FLINT_MAX(own->last, spans[child].last)};
    }
    for (node_id node = 0; node < tree->count; node++) {
        bool is_whole = spans[node].first == node && spans[node].last < tree_end(tree, node);
        if (node > 0 && (spans[node].last == 0 || !is_whole))
            continue;
        array_xpush(subgames->roots, node);
        subgames->numbers[node] = (uint32_t)subgames->roots.count;
        subgames->has_proper |= node > first_decision;
    }
    free(lasts);
    free(spans);
}

void saddle_subgames_release(subgame_list *subgames) {
    free(subgames->roots.items);
    free(subgames->numbers);
    *subgames = (subgame_list){0};
}

/* Of a node on the path. */
typedef struct open_node {
    fmpq chance;
    int mover;              /* among the part's, or NOBODY */
    uint32_t earlier, next; /* the mover's sequence here, and after the next child */
} open_node;

typedef struct part_walk {
    subgame_part *part;
    const subgame_list *subgames;
    tree_walk walk;
    ARRAY(open_node) path;
    uint32_t sequences[TREE_MAX_PLAYERS];
    decision_list own[TREE_MAX_PLAYERS];
    ARRAY(uint32_t) leaf_sequences;
    fmpq *sums;
} part_walk;

static int mover_in(part_walk *at, int player) {
    subgame_part *part = at->part;
    for (size_t i = 0; i < part->movers.count; i++)
        if (part->movers.items[i].player == player)
            return (int)i;
    array_xpush(part->movers, (part_player){.player = player});
    at->own[part->movers.count - 1].sequence_count = 1;
    return (int)part->movers.count - 1;
}

/* A player's sets are numbered as they first appear, in the part as in the tree. */
static uint32_t first_sequence_at(part_walk *at, node_id node, int mover) {
    part_player *owner = at->part->movers.items + mover;
    decision_list *own = at->own + mover;
    uint32_t set = at->subgames->map->decision_at[node];
    size_t place = 0;
    for (size_t end = owner->sets.count; place < end;) {
        size_t middle = (place + end) / 2;
        *(owner->sets.items[middle] < set ? &place : &end) =
            middle + (owner->sets.items[middle] < set);
    }
    if (place == owner->sets.count) {
        uint32_t actions =
            at->subgames->map->players[owner->player].decisions.items[set].action_count;
        array_xpush(owner->sets, set);
        array_xpush(own->sets,
                    (decision){node, actions, own->sequence_count, at->sequences[mover]});
        own->sequence_count += actions;
    }
    return own->sets.items[place].first_sequence;
}

static void add_leaf(part_walk *at, const fmpq *chance, const fmpq *below) {
    subgame_part *part = at->part;
    array_xpush(part->chances, (fmpq){0, 1});
    fmpq_set(&array_last(part->chances), chance);
    for (int player = 0; player < part->players; player++) {
        array_xpush(at->leaf_sequences, at->sequences[player]);
        array_xpush(part->payoffs, (fmpq){0, 1});
        fmpq_add(&array_last(part->payoffs), at->sums + player,
                 below ? below + player : &(fmpq){0, 1});
    }
}

static void enter(part_walk *at, const fmpq *values) {
    const saddle_tree *tree = at->subgames->map->tree;
    node_id node = at->walk.node;
    open_node here = {{1, 1}, NOBODY, 0, 0};
    if (at->path.count > 0) {
        open_node *above = &array_last(at->path);
        const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
        fmpq_mul(&here.chance, &above->chance, probability ? probability : &(fmpq){1, 1});
        if (above->mover != NOBODY)
            at->sequences[above->mover] = above->next++;
    }
    uint32_t subgame = at->path.count > 0 ? at->subgames->numbers[node] : 0;
    at->walk.skip_children = subgame != 0;
    if (subgame) {
        add_leaf(at, &here.chance, values + (size_t)(subgame - 1) * (size_t)tree->player_count);
    } else if (tree_is_leaf(tree, node)) {
        add_leaf(at, &here.chance, tree_numbers(tree, node, COLUMN_PAYOFFS));
    } else if (tree_mover(tree, node) >= 0) {
        here.mover = mover_in(at, tree_mover(tree, node));
        here.earlier = at->sequences[here.mover];
        here.next = first_sequence_at(at, node, here.mover);
    }
    tree_gather_payoffs(tree, node, false, at->sums);
    array_xpush(at->path, here);
}

static void leave(part_walk *at) {
    open_node *here = at->path.items + --at->path.count;
    if (here->mover != NOBODY)
        at->sequences[here->mover] = here->earlier;
    fmpq_clear(&here->chance);
    tree_gather_payoffs(at->subgames->map->tree, at->walk.node, true, at->sums);
}

void saddle_part_pose(subgame_part *part, const subgame_list *subgames, size_t index,
                      const fmpq *values) {
    const saddle_tree *tree = subgames->map->tree;
    part->players = tree->player_count;
    part_walk at = {part,
                    subgames,
                    {.top = subgames->roots.items[index]},
                    .sums = rationals_new(part->players)};
    while (saddle_tree_walk(tree, &at.walk)) {
        if (at.walk.leaving && at.path.count > 0)
            leave(&at);
        else
            enter(&at, values);
    }
    int columns[TREE_MAX_PLAYERS];
    for (size_t i = 0; i < part->movers.count; i++)
        columns[i] = part->movers.items[i].player;
    leaf_table leaves = {part->chances.count,
                         (size_t)part->players,
                         part->chances.items,
                         part->payoffs.items,
                         columns,
                         at.leaf_sequences.items};
    if (part->movers.count > 0)
        saddle_pose_leaves(&part->game, (int)part->movers.count, at.own, &leaves);
    for (size_t i = 0; i < part->movers.count; i++)
        free(at.own[i].sets.items);
    free(at.path.items);
    free(at.leaf_sequences.items);
    rationals_free(at.sums, part->players);
}

void saddle_part_release(subgame_part *part) {
    saddle_posed_release(&part->game);
    for (size_t i = 0; i < part->movers.count; i++)
        free(part->movers.items[i].sets.items);
    free(part->movers.items);
    rationals_free(part->chances.items, (slong)part->chances.count);
    rationals_free(part->payoffs.items, (slong)part->payoffs.count);
    *part = (subgame_part){0};
}

void saddle_part_value(const subgame_part *part, const exact_profile *profile, fmpq *value) {
    const sequence_form *form = posed_form(&part->game);
    fmpq *plans[TREE_MAX_PLAYERS];
    for (int mover = 0; mover < form->players; mover++)
        plans[mover] = saddle_exact_plan(form->own[mover], profile->behaviours[mover].items);
    LOCAL_RATIONAL(reach);
    for (size_t leaf = 0; leaf < part->chances.count; leaf++) {
        saddle_guard_poll(8);
        fmpq_set(reach, part->chances.items + leaf);
        for (int mover = 0; mover < form->players; mover++)
            fmpq_mul(reach, reach, plans[mover] + form_sequences(form, leaf)[mover]);
        for (int player = 0; player < part->players && !fmpq_is_zero(reach); player++)
            fmpq_addmul(value + player, reach,
                        part->payoffs.items + leaf * (size_t)part->players + player);
    }
    for (int mover = 0; mover < form->players; mover++)
        rationals_free(plans[mover], form->own[mover].sequence_count);
}
