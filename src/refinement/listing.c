#include "refinement/listing.h"

#include "base/string_set.h"

void saddle_add_strategies(tree_equilibrium *found, const reduced_table *table,
                           const decision_map *map) {
    found->strategies = saddle_xcalloc(found->profile.players, sizeof(mix));
    for (int player = 0; player < found->profile.players; player++)
        found->strategies[player] =
            saddle_reduced_mix(table, map, player, found->profile.behaviours[player].items);
}

/* Numbers a mix by what it pays every player against each pure profile of the others. */
static uint32_t class_of(string_set *classes, const saddle_matrix *matrix, int player,
                         const mix *strategy) {
    char *key = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&key, &size);
    xalloc_check(out != NULL);
    LOCAL_RATIONAL(sum);
    LOCAL_RATIONAL(share);
    slong stride = matrix->players[player].stride;
    fprintf(out, "%d", player);
    for (slong block = 0; block < matrix->cell_count; block += stride * strategy->count) {
        for (const fmpq *first = matrix_cell(matrix, block);
             first < matrix_cell(matrix, block + stride); first++) {
            fmpq_zero(sum);
            for (slong own = 0; own < strategy->count; own++) {
                if (!mix_uses(strategy, own))
                    continue;
                mix_probability(strategy, own, share);
                fmpq_addmul(sum, share, first + own * stride * matrix->player_count);
            }
            putc(' ', out);
            saddle_rational_write(out, sum, false);
        }
    }
    xalloc_check(fclose(out) == 0);
    uint32_t number = string_set_add(classes, key, size);
    xalloc_check(number != STRING_SET_NONE);
    free(key);
    return number;
}

static tree_equilibrium from_table(const reduced_table *table, const decision_map *map,
                                   const equilibrium_list *list, size_t index) {
    int players = map->tree->player_count;
    tree_equilibrium found = {.is_exact = list->equilibria.items[index].is_exact,
                              .is_extreme = true,
                              .component = list->equilibria.items[index].component};
    saddle_exact_profile_init(&found.profile, players);
    for (int player = 0; player < players; player++) {
        fmpq_set(found.profile.gains + player, list_gains(list, index) + player);
        for (size_t set = 0; set < map->players[player].decisions.count; set++)
            array_xpush(
                found.profile.behaviours[player],
                saddle_reduced_behaviour(table, map, player, list_mix(list, index, player), set));
    }
    return found;
}

typedef struct lister {
    tree_equilibrium_list *found;
    perfecter *job;
    const reduced_table *table;
    const equilibrium_list *list;
    string_set classes, profiles;
    uint32_t *class_numbers; /* of the list's strategies, plus 1 */
} lister;

/* Of two that are alike, the first is kept, unless only the second is subgame-perfect. */
static saddle_status take(lister *run, size_t index, saddle_error *error) {
    const equilibrium_list *list = run->list;
    int players = list->matrix->player_count;
    uint32_t classes[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < players; player++) {
        uint32_t *number = run->class_numbers + list_member(list, index, player);
        if (!*number)
            *number =
                1 + class_of(&run->classes, list->matrix, player, list_mix(list, index, player));
        classes[player] = *number;
    }
    uint32_t place = string_set_add(&run->profiles, classes, (size_t)players * sizeof *classes);
    xalloc_check(place != STRING_SET_NONE);
    if (place == run->found->count)
        array_xpush(*run->found, (tree_equilibrium){0});
    tree_equilibrium *kept = run->found->items + place;
    if (kept->is_perfect)
        return SADDLE_OK;
    tree_equilibrium found = from_table(run->table, &run->job->game->map, list, index);
    perfecter job = *run->job;
    job.tolerance = found.is_exact ? NULL : job.tolerance;
    saddle_status status = saddle_perfect(&job, &found, MEND_AVOIDED_SETS, error);
    if (kept->strategies && !found.is_perfect) {
        tree_equilibrium_release(&found);
        return status;
    }
    tree_equilibrium_release(kept);
    found.strategies = saddle_xcalloc(players, sizeof(mix));
    for (int player = 0; player < players; player++)
        found.strategies[player] = saddle_mix_copy(list_mix(list, index, player));
    *kept = found;
    return status;
}

static bool is_equilibrium(const saddle_matrix *matrix, const mix *row, const mix *column) {
    bool holds = true;
    for (int player = 0; player < 2 && holds; player++) {
        player_regret regret = saddle_regret_of(matrix, (const mix *[]){row, column}, player, NULL);
        holds = fmpq_is_zero(&regret.gain);
        saddle_regret_release(&regret);
    }
    return holds;
}

/* Two players' equilibrium is a mixture of extreme ones, whose strategies it can swap for its own.
 */
static size_t component_of(const lister *run, const mix *strategies) {
    const equilibrium_list *list = run->list;
    for (size_t i = 0; i < list->equilibria.count && list->matrix->player_count == 2; i++)
        if (is_equilibrium(list->matrix, strategies, list_mix(list, i, 1)) &&
            is_equilibrium(list->matrix, list_mix(list, i, 0), strategies + 1))
            return list->equilibria.items[i].component;
    return list->component_count + run->found->count;
}

static bool has_perfect_one(const tree_equilibrium_list *found, const fmpq *payoffs) {
    for (size_t i = 0; i < found->count; i++) {
        const tree_equilibrium *each = found->items + i;
        if (each->is_perfect &&
            (!payoffs || rationals_equal(each->profile.payoffs, payoffs, each->profile.players)))
            return true;
    }
    return false;
}

/* Begins from a listed equilibrium, or with none, from nothing. */
static saddle_status add_perfect_one(lister *run, const tree_equilibrium *start,
                                     saddle_error *error) {
    tree_equilibrium made = {.is_exact = true};
    if (start)
        saddle_exact_profile_copy(&made.profile, &start->profile);
    perfecter job = *run->job;
    job.tolerance = NULL;
    saddle_status status =
        saddle_perfect(&job, &made, start ? MEND_BY_SOLVING : SOLVE_EVERY_PART, error);
    if (status != SADDLE_OK || job.falls_short ||
        has_perfect_one(run->found, made.is_exact ? made.profile.payoffs : NULL)) {
        tree_equilibrium_release(&made);
        return status;
    }
    saddle_exact_profile_evaluate(&made.profile, job.game);
    saddle_add_strategies(&made, run->table, &job.game->map);
    made.component = component_of(run, made.strategies);
    array_xpush(*run->found, made);
    return SADDLE_OK;
}

static void put_perfect_first(tree_equilibrium_list *found) {
    tree_equilibrium_list sorted = {0};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < found->count; i++)
            if (found->items[i].is_perfect == (pass == 0))
                array_xpush(sorted, found->items[i]);
    free(found->items);
    *found = sorted;
}

/* So that components are numbered in the order in which they are listed. */
static void renumber_components(tree_equilibrium_list *found) {
    size_t most = 0;
    for (size_t i = 0; i < found->count; i++)
        most = FLINT_MAX(most, found->items[i].component);
    size_t *numbers = saddle_xcalloc((slong)most + 1, sizeof *numbers);
    for (size_t i = 0, used = 0; i < found->count; i++) {
        size_t *number = numbers + found->items[i].component;
        *number = *number ? *number : ++used;
        found->items[i].component = *number - 1;
    }
    free(numbers);
}

saddle_status saddle_list_tree_equilibria(tree_equilibrium_list *found, perfecter *job,
                                          const reduced_table *table, const equilibrium_list *list,
                                          saddle_error *error) {
    enum { MOST_STARTS = 200, MOST_AFTER_A_STOP = 100 };
    lister run = {found, job, table, list,
                  .class_numbers = saddle_xcalloc((slong)list->strategies.count, sizeof(uint32_t))};
    saddle_status status = SADDLE_OK;
    for (size_t i = 0; i < list->equilibria.count && status == SADDLE_OK &&
                       (!job->watch->stopped || i < MOST_AFTER_A_STOP);
         i++)
        status = take(&run, i, error);
    for (size_t i = 0, listed = found->count;
         i < listed && i < MOST_STARTS && status == SADDLE_OK && !job->watch->stopped; i++)
        if (!found->items[i].is_perfect)
            status = add_perfect_one(&run, found->items + i, error);
    if (status == SADDLE_OK && !has_perfect_one(found, NULL) && !job->watch->stopped)
        status = add_perfect_one(&run, NULL, error);
    put_perfect_first(found);
    renumber_components(found);
    string_set_release(&run.classes);
    string_set_release(&run.profiles);
    free(run.class_numbers);
    return status;
}
