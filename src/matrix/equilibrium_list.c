#include "matrix/equilibrium_list.h"

#include "base/random.h"
#include "exact/stoppable.h"

void saddle_list_release(equilibrium_list *list) {
    for (size_t i = 0; i < list->strategies.count; i++)
        saddle_mix_release(list->strategies.items + i);
    free(list->strategies.items);
    free(list->owners.items);
    free(list->members.items);
    rationals_free(list->payoffs.items, (slong)list->payoffs.count);
    rationals_free(list->gains.items, (slong)list->gains.count);
    free(list->equilibria.items);
    hash_table_release(&list->strategy_index);
    hash_table_release(&list->equilibrium_index);
}

size_t saddle_list_strategy(equilibrium_list *list, int player, mix strategy) {
    uint64_t hash = (uint64_t)player;
    for (slong i = 0; i < strategy.count; i++)
        if (mix_uses(&strategy, i))
            hash = random_mix(hash + (uint64_t)i) + fmpz_get_ui(strategy.weights + i);
    xalloc_check(hash_table_reserve(&list->strategy_index, 1));
    hash_probe lookup = hash_table_probe(&list->strategy_index, random_mix(hash));
    while (hash_probe_next(&lookup)) {
        if (list->owners.items[lookup.value] == player &&
            _fmpz_vec_equal(list->strategies.items[lookup.value].weights, strategy.weights,
                            strategy.count)) {
            saddle_mix_release(&strategy);
            return lookup.value;
        }
    }
    size_t index = list->strategies.count;
    hash_table_insert(&list->strategy_index, &lookup, (uint32_t)index);
    array_xpush(list->strategies, strategy);
    array_xpush(list->owners, player);
    list->weights_kept += (size_t)strategy.count;
    return index;
}

static void keep(equilibrium_list *list, const size_t *members, const player_regret *regrets,
                 bool is_exact) {
    int players = list->matrix->player_count;
    uint64_t hash = 0;
    for (int player = 0; player < players; player++)
        hash = random_mix(hash + SADDLE_GOLDEN_RATIO + members[player]);
    xalloc_check(hash_table_reserve(&list->equilibrium_index, 1));
    hash_probe lookup = hash_table_probe(&list->equilibrium_index, hash);
    while (hash_probe_next(&lookup))
        if (memcmp(list->members.items + lookup.value, members,
                   (size_t)players * sizeof *members) == 0)
            return;
    hash_table_insert(&list->equilibrium_index, &lookup, (uint32_t)list->members.count);
    array_xpush(list->equilibria,
                (listed_equilibrium){.first = list->members.count, .is_exact = is_exact});
    for (int player = 0; player < players; player++) {
        array_xpush(list->members, members[player]);
        array_xpush(list->payoffs, (fmpq){0, 1});
        fmpq_set(&array_last(list->payoffs), &regrets[player].payoff);
        array_xpush(list->gains, (fmpq){0, 1});
        fmpq_set(&array_last(list->gains), &regrets[player].gain);
    }
}

bool saddle_list_add(equilibrium_list *list, const size_t *members, bool is_exact) {
    int players = list->matrix->player_count;
    const mix *profile[MATRIX_MAX_PLAYERS];
    player_regret regrets[MATRIX_MAX_PLAYERS] = {0};
    for (int player = 0; player < players; player++)
        profile[player] = list->strategies.items + members[player];
    bool passes = true;
    for (int player = 0; player < players; player++) {
        regrets[player] = saddle_regret_of(list->matrix, profile, player, NULL);
        passes &= !is_exact || fmpq_is_zero(&regrets[player].gain);
    }
    if (passes)
        keep(list, members, regrets, is_exact);
    list->faulty |= !passes;
    for (int player = 0; player < players; player++)
        saddle_regret_release(regrets + player);
    return passes;
}

void saddle_list_add_cell(equilibrium_list *list, slong cell) {
    const saddle_matrix *matrix = list->matrix;
    size_t members[MATRIX_MAX_PLAYERS] = {0};
    player_regret borrowed[MATRIX_MAX_PLAYERS] = {0};
    for (int player = 0; player < matrix->player_count; player++) {
        members[player] = saddle_list_strategy(
            list, player,
            saddle_mix_pure(matrix->players[player].count, matrix_strategy(matrix, cell, player)));
        borrowed[player] = (player_regret){matrix_cell(matrix, cell)[player], {0, 1}, 0};
    }
    keep(list, members, borrowed, true);
}

typedef struct sort_item {
    const equilibrium_list *list;
    listed_equilibrium equilibrium;
} sort_item;

/* Earlier strategies, and then higher probabilities, come first. */
static int compare_mixes(const mix *a, const mix *b) {
    for (slong i = 0; a != b && i < a->count; i++)
        if (mix_uses(a, i) != mix_uses(b, i))
            return mix_uses(a, i) ? -1 : 1;
    int sign = 0;
    fmpz_t difference;
    fmpz_init(difference);
    for (slong i = 0; a != b && i < a->count && sign == 0; i++) {
        fmpz_fmms(difference, b->weights + i, &a->total, a->weights + i, &b->total);
        sign = fmpz_sgn(difference);
    }
    fmpz_clear(difference);
    return sign;
}

static int simplest_first(const void *a, const void *b) {
    const sort_item *left = a;
    const sort_item *right = b;
    saddle_guard_poll(32);
    if (left->equilibrium.component != right->equilibrium.component)
        return left->equilibrium.component < right->equilibrium.component ? -1 : 1;
    const equilibrium_list *list = left->list;
    const size_t *ours = list->members.items + left->equilibrium.first;
    const size_t *theirs = list->members.items + right->equilibrium.first;
    slong order = 0;
    for (int player = 0; player < list->matrix->player_count; player++)
        order += list->strategies.items[ours[player]].support -
                 list->strategies.items[theirs[player]].support;
    for (int player = 0; player < list->matrix->player_count && order == 0; player++)
        order = compare_mixes(list->strategies.items + ours[player],
                              list->strategies.items + theirs[player]);
    return (order > 0) - (order < 0);
}

static void sort(equilibrium_list *list) {
    size_t count = list->equilibria.count;
    sort_item *items = saddle_xcalloc((slong)count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = (sort_item){list, list->equilibria.items[i]};
    guarded_sort(items, count, sizeof *items, simplest_first, NULL);
    for (size_t i = 0; i < count; i++)
        list->equilibria.items[i] = items[i].equilibrium;
    free(items);
}

static size_t root_of(size_t *parents, size_t strategy) {
    while (parents[strategy] != strategy)
        strategy = parents[strategy] = parents[parents[strategy]];
    return strategy;
}

/* By union-find. Two players' extreme equilibria are connected exactly when a chain of shared
 * strategies links them. With more players, nothing is claimed, and each stands alone. */
static void number_components(equilibrium_list *list) {
    size_t *parents = saddle_xcalloc((slong)list->strategies.count, sizeof *parents);
    size_t *numbers = saddle_xcalloc((slong)list->strategies.count, sizeof *numbers);
    int players = list->matrix->player_count;
    for (size_t i = 0; i < list->strategies.count; i++)
        parents[i] = players == 1 ? 0 : i;
    for (size_t i = 0; i < list->equilibria.count && players == 2; i++) {
        size_t root = root_of(parents, list_member(list, i, 1));
        parents[root_of(parents, list_member(list, i, 0))] = root;
    }
    for (size_t i = 0; i < list->equilibria.count; i++) {
        size_t *number = numbers + root_of(parents, list_member(list, i, 0));
        if (*number == 0 || players > 2)
            *number = ++list->component_count;
        list->equilibria.items[i].component = *number - 1;
    }
    free(parents);
    free(numbers);
}

void saddle_list_arrange(equilibrium_list *list) {
    if (list->equilibria.count <= 1) {
        list->component_count = list->equilibria.count;
        return;
    }
    sort(list);
    number_components(list);
    if (list->component_count > 1 && list->component_count < list->equilibria.count)
        sort(list);
}
