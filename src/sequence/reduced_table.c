#include "sequence/reduced_table.h"

#include "base/error.h"

#include <saddle/equilibria.h>

enum {
    MOST_STRATEGIES = 100 * 1000,
    MOST_PLANNED_ACTIONS = 20 * 1000 * 1000,
    MOST_CELLS = 4 * 1000 * 1000,
    MOST_VISITS = 400 * 1000 * 1000,
};

/* Goes through a player's reduced strategies, or plans, in lexicographic order. */
typedef struct planner {
    const player_view *view;
    uint32_t *plan;
    bool *chosen;           /* by sequence */
    ARRAY(uint32_t) placed; /* the approaches at which sets got their actions */
} planner;

/* Takes the first action wherever the plan so far leads. */
static void complete_plan(planner *at, uint32_t first_approach) {
    for (uint32_t i = first_approach; i < at->view->approaches.count; i++) {
        approach way = at->view->approaches.items[i];
        if (at->plan[way.decision] == UNREACHED && at->chosen[way.sequence]) {
            at->plan[way.decision] = 0;
            at->chosen[at->view->decisions.items[way.decision].first_sequence] = true;
            array_xpush(at->placed, i);
        }
    }
}

static bool next_plan(planner *at) {
    for (; at->placed.count > 0; at->placed.count--) {
        uint32_t set = at->view->approaches.items[array_last(at->placed)].decision;
        const decision *choice = at->view->decisions.items + set;
        at->chosen[choice->first_sequence + at->plan[set]] = false;
        if (++at->plan[set] < choice->action_count) {
            at->chosen[choice->first_sequence + at->plan[set]] = true;
            complete_plan(at, array_last(at->placed) + 1);
            return true;
        }
        at->plan[set] = UNREACHED;
    }
    return false;
}

/* Returns how many there are, or 0 if they are too many. */
static slong list_plans(reduced_table *table, const player_view *view, int player) {
    size_t sets = view->decisions.count;
    planner at = {.view = view,
                  .plan = saddle_xcalloc((slong)sets, sizeof *at.plan),
                  .chosen = saddle_xcalloc(view->sequence_count, sizeof *at.chosen)};
    memset(at.plan, 0xff, sets * sizeof *at.plan);
    at.chosen[0] = true;
    complete_plan(&at, 0);
    slong count = 0;
    bool fits = true;
    do {
        saddle_guard_poll(view->approaches.count);
        for (size_t set = 0; set < sets; set++)
            array_xpush(table->plans[player], at.plan[set]);
        fits = ++count <= MOST_STRATEGIES &&
               (size_t)count * view->approaches.count <= MOST_PLANNED_ACTIONS;
    } while (fits && next_plan(&at));
    free(at.plan);
    free(at.chosen);
    free(at.placed.items);
    return fits ? count : 0;
}

static const uint32_t *plan_of(const reduced_table *table, const decision_map *map, int player,
                               slong strategy) {
    size_t sets = map->players[player].decisions.count;
    return sets ? table->plans[player].items + (size_t)strategy * sets : NULL;
}

/* Actions of one character are run together, as is the custom. */
static const char *joint_for(const saddle_tree *tree, const player_view *view) {
    for (size_t set = 0; set < view->decisions.count; set++)
        FOR_CHILDREN (tree, view->decisions.items[set].node, child)
            if (strlen(action_name(tree, child)) > 1 || view->decisions.items[set].action_count > 9)
                return "/";
    return "";
}

static void label_strategies(reduced_table *table, const decision_map *map, int player) {
    const saddle_tree *tree = map->tree;
    const player_view *view = map->players + player;
    const char *joint = joint_for(tree, view);
    for (slong strategy = 0; strategy < table->matrix->players[player].count; strategy++) {
        const uint32_t *plan = plan_of(table, map, player, strategy);
        char *label = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&label, &size);
        xalloc_check(out != NULL);
        for (size_t set = 0; plan && set < view->decisions.count; set++) {
            const char *name =
                plan[set] == UNREACHED
                    ? "*"
                    : action_name(tree,
                                  tree_child_at(tree, view->decisions.items[set].node, plan[set]));
            saddle_guard_poll(WORK_OF_A_PHRASE);
            fprintf(out, "%s%s", set ? joint : "", name);
            if (!*name)
                fprintf(out, "%u", plan[set] + 1);
        }
        xalloc_check(fclose(out) == 0);
        saddle_matrix_set_label(table->matrix, player, strategy, label);
        free(label);
    }
    saddle_matrix_set_text(&table->matrix->players[player].name, tree_player(tree, player));
}

typedef struct filler {
    const decision_map *map;
    uint32_t *first_weighted; /* by leaf */
    ARRAY(fmpq) weighted;     /* payoffs times their chance */
    fmpz *numerators;         /* of those, over one denominator, so that adding them is quick */
    fmpz denominator;
    ARRAY(node_id) waiting;
} filler;

static void weigh_leaf(void *context, const leaf_visit *leaf) {
    filler *fill = context;
    fill->first_weighted[leaf->node] = (uint32_t)fill->weighted.count;
    for (int player = 0; player < fill->map->tree->player_count; player++) {
        array_xpush(fill->weighted, (fmpq){0, 1});
        fmpq_mul(&array_last(fill->weighted), leaf->chance, leaf->payoffs + player);
    }
}

/* Returns the number of nodes visited. */
static slong fill_cell(filler *fill, const reduced_table *table, slong cell) {
    const saddle_tree *tree = fill->map->tree;
    const uint32_t *plans[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < tree->player_count; player++)
        plans[player] =
            plan_of(table, fill->map, player, matrix_strategy(table->matrix, cell, player));
    fmpq *payoffs = matrix_cell(table->matrix, cell);
    slong visits = 0;
    array_xpush(fill->waiting, 0);
    for (; fill->waiting.count > 0; visits++) {
        node_id node = fill->waiting.items[--fill->waiting.count];
        int mover = tree_mover(tree, node);
        for (; mover >= 0; mover = tree_mover(tree, node), visits++)
            node = tree_child_at(tree, node, plans[mover][fill->map->decision_at[node]]);
        FOR_CHILDREN (tree, node, child)
            array_xpush(fill->waiting, child);
        for (int player = 0; mover == MOVER_NONE && player < tree->player_count; player++)
            fmpz_add(fmpq_numref(payoffs + player), fmpq_numref(payoffs + player),
                     fill->numerators + fill->first_weighted[node] + player);
    }
    for (int player = 0; player < tree->player_count; player++)
        fmpq_div_fmpz(payoffs + player, payoffs + player, &fill->denominator);
    return visits;
}

static bool fill_cells(const reduced_table *table, const decision_map *map, saddle_watch *watch) {
    filler fill = {.map = map,
                   .first_weighted = saddle_xcalloc(map->tree->count, sizeof(uint32_t))};
    saddle_visit_leaves(map, weigh_leaf, &fill);
    slong cells = table->matrix->cell_count;
    slong cell = 0;
    fill.numerators = integers_new((slong)fill.weighted.count);
    _fmpq_vec_get_fmpz_vec_fmpz(fill.numerators, &fill.denominator, fill.weighted.items,
                                (slong)fill.weighted.count);
    watch->stage = "making the reduced table";
    for (slong visits = 0;
         cell < cells && visits / FLINT_MAX(cell, 16) <= MOST_VISITS / cells && !watch->stopped;
         cell++) {
        slong more = fill_cell(&fill, table, cell);
        visits += more;
        saddle_guard_poll(4 * (uint64_t)more);
        watch_spend(watch, 4 * (uint64_t)more);
    }
    integers_free(fill.numerators, (slong)fill.weighted.count);
    fmpz_clear(&fill.denominator);
    free(fill.first_weighted);
    rationals_free(fill.weighted.items, (slong)fill.weighted.count);
    free(fill.waiting.items);
    return cell == cells;
}

saddle_status saddle_reduced_table_make(reduced_table *table, const decision_map *map,
                                        saddle_watch *watch, saddle_error *error) {
    const saddle_tree *tree = map->tree;
    *table = (reduced_table){0};
    if (tree->player_count > MATRIX_MAX_PLAYERS)
        return SADDLE_REFUSE(error, "a table has at most %d players", MATRIX_MAX_PLAYERS);
    slong counts[MATRIX_MAX_PLAYERS];
    slong cells = 1;
    for (int player = 0; player < tree->player_count; player++) {
        counts[player] = list_plans(table, map->players + player, player);
        cells *= counts[player];
        if (cells == 0 || cells > MOST_CELLS)
            return SADDLE_REFUSE(error, "the tree's reduced table is past the limit of 100,000 "
                                        "strategies a player or 4 million cells");
    }
    saddle_status status = saddle_matrix_make(tree->player_count, counts, &table->matrix, error);
    if (status != SADDLE_OK)
        return status;
    bool filled = fill_cells(table, map, watch);
    if (watch->stopped) {
        saddle_reduced_table_release(table);
        return SADDLE_OK;
    }
    if (!filled)
        return SADDLE_REFUSE(error,
                             "the tree's reduced table has %ld cells, which are too many for "
                             "a tree of %u nodes",
                             cells, tree->count);
    for (int player = 0; player < tree->player_count; player++)
        label_strategies(table, map, player);
    saddle_matrix_set_text(&table->matrix->title, tree_label(tree, tree->title));
    table->matrix->decimals = tree->decimals;
    table->matrix->reading = tree->reading ? tree_label(tree, tree->reading) : NULL;
    if (tree->has_unfinished_leaves)
        saddle_matrix_set_text(&table->matrix->approximation,
                               "Some of the tree's leaves are estimates.");
    saddle_matrix_finish(table->matrix, false);
    return SADDLE_OK;
}

void saddle_reduced_table_release(reduced_table *table) {
    saddle_matrix_free(table->matrix);
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++)
        free(table->plans[player].items);
    *table = (reduced_table){0};
}

mix saddle_reduced_behaviour(const reduced_table *table, const decision_map *map, int player,
                             const mix *strategy, size_t set) {
    mix behaviour = saddle_mix_new(map->players[player].decisions.items[set].action_count);
    for (slong i = 0; i < strategy->count; i++) {
        uint32_t action =
            table->plans[player].items[(size_t)i * map->players[player].decisions.count + set];
        if (action != UNREACHED)
            fmpz_add(behaviour.weights + action, behaviour.weights + action, strategy->weights + i);
    }
    saddle_mix_normalise_or_first(&behaviour);
    return behaviour;
}

mix saddle_reduced_mix(const reduced_table *table, const decision_map *map, int player,
                       const mix *behaviour) {
    slong count = table->matrix->players[player].count;
    fmpq *shares = rationals_new(count);
    LOCAL_RATIONAL(share);
    for (slong i = 0; i < count; i++) {
        const uint32_t *plan = plan_of(table, map, player, i);
        fmpq_one(shares + i);
        for (size_t set = 0;
             set < map->players[player].decisions.count && !fmpq_is_zero(shares + i); set++) {
            if (plan[set] != UNREACHED) {
                mix_probability(behaviour + set, plan[set], share);
                fmpq_mul(shares + i, shares + i, share);
            }
        }
    }
    mix strategy = saddle_mix_of_fractions(shares, count);
    rationals_free(shares, count);
    return strategy;
}

double saddle_reduced_cell_count(const decision_map *map) {
    double cells = 1;
    for (const player_view *view = map->players; view < map->players + map->tree->player_count;
         view++) {
        double *plans = saddle_xcalloc(view->sequence_count, sizeof *plans);
        for (uint32_t sequence = 0; sequence < view->sequence_count; sequence++)
            plans[sequence] = 1;
        for (size_t i = view->decisions.count; i-- > 0;) {
            const decision *set = view->decisions.items + i;
            double sum = 0;
            for (uint32_t action = 0; action < set->action_count; action++)
                sum += plans[set->first_sequence + action];
            plans[set->parent_sequence] *= sum;
        }
        cells *= *plans;
        free(plans);
    }
    return cells;
}

saddle_status saddle_tree_to_matrix(const saddle_tree *tree, saddle_matrix **matrix,
                                    saddle_error *error) {
    GUARDED_MAKING(matrix, 0, error);
    decision_map map;
    reduced_table table;
    saddle_decisions_find(&map, tree);
    saddle_status status = saddle_reduced_table_make(&table, &map, &(saddle_watch){0}, error);
    *matrix = NULL;
    if (status == SADDLE_OK) {
        *matrix = table.matrix;
        table.matrix = NULL;
        (*matrix)->reading = NULL; /* it lies in the tree, which the table may outlive */
    }
    saddle_reduced_table_release(&table);
    saddle_decisions_release(&map);
    return status;
}
