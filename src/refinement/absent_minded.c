/* Each action but a set's last has a variable: its share of what the earlier ones leave. The payoff
 * is a polynomial in those, whose Bernstein coefficients over a box bound it there. Branch and
 * bound splits boxes at simple fractions, so a best strategy that is one is often proven exactly.
 */
#include "refinement/absent_minded.h"

#include "base/error.h"
#include "sequence/reduced_table.h"

enum { MOST_COEFFICIENTS = 1 << 16, MOST_TERMS = 1 << 25 };

/* How often a path takes a variable's action, and passes over it. */
typedef struct exponents {
    slong taken, passed;
} exponents;

typedef struct polynomial_box {
    fmpq *coefficients; /* and then each variable's two ends */
    slong top;          /* the place of the largest */
} polynomial_box;

typedef struct optimiser {
    const decision_map *map;
    slong variables; /* one for each sequence, of which some have the degree 0 */
    slong *degrees, *strides, size;
    exponents *path;
    ARRAY(polynomial_box) boxes;
    fmpq *best; /* the point, and then its payoff */
    const fmpq *point;
    fmpq sum;
} optimiser;

/* Moves `node` up to the player's last decision before it, and gives that set and the action taken.
 * NULL if there is none. */
static const decision *previous_move(const decision_map *map, node_id *node, uint32_t *action) {
    while (*node > 0) {
        node_id child = *node;
        *node = tree_parent(map->tree, child);
        saddle_guard_poll(8);
        if (tree_mover(map->tree, *node) >= 0) {
            *action = saddle_tree_child_index(map->tree, child);
            return map->players->decisions.items + map->decision_at[*node];
        }
    }
    return NULL;
}

static void trace_path(optimiser *run, node_id node) {
    memset(run->path, 0, (size_t)run->variables * sizeof *run->path);
    uint32_t action = 0;
    for (const decision *set; (set = previous_move(run->map, &node, &action));) {
        run->path[set->first_sequence + action].taken += action + 1 < set->action_count;
        while (action-- > 0)
            run->path[set->first_sequence + action].passed++;
    }
    saddle_guard_poll((uint64_t)run->variables);
}

static void note_degrees(void *context, const leaf_visit *leaf) {
    optimiser *run = context;
    trace_path(run, leaf->node);
    for (slong i = 0; i < run->variables; i++)
        run->degrees[i] = FLINT_MAX(run->degrees[i], run->path[i].taken + run->path[i].passed);
}

/* Adds the leaf's term to the coefficients, for each index of this variable and the later ones. */
static void add_term(const optimiser *run, slong variable, fmpq *coefficients, const fmpq *factor) {
    while (variable < run->variables && run->degrees[variable] == 0)
        variable++;
    if (variable == run->variables) {
        fmpq_add(coefficients, coefficients, factor);
        return;
    }
    exponents own = run->path[variable];
    slong degree = run->degrees[variable];
    LOCAL_RATIONAL(share);
    for (slong k = own.taken; k + own.passed <= degree; k++) {
        saddle_guard_poll(8);
        fmpz_bin_uiui(&share->num, (ulong)(degree - own.taken - own.passed),
                      (ulong)(k - own.taken));
        fmpz_bin_uiui(&share->den, (ulong)degree, (ulong)k);
        fmpq_canonicalise(share);
        fmpq_mul(share, share, factor);
        add_term(run, variable + 1, coefficients + k * run->strides[variable], share);
    }
}

static void add_leaf(void *context, const leaf_visit *leaf) {
    optimiser *run = context;
    LOCAL_RATIONAL(term);
    fmpq_mul(term, leaf->chance, leaf->payoffs);
    trace_path(run, leaf->node);
    add_term(run, 0, run->boxes.items->coefficients, term);
}

static void add_payoff(void *context, const leaf_visit *leaf) {
    optimiser *run = context;
    LOCAL_RATIONAL(term);
    LOCAL_RATIONAL(power);
    fmpq_mul(term, leaf->chance, leaf->payoffs);
    trace_path(run, leaf->node);
    for (slong i = 0; i < run->variables; i++) {
        fmpq_pow_si(power, run->point + i, run->path[i].taken);
        fmpq_mul(term, term, power);
        fmpq_sub(power, &(fmpq){1, 1}, run->point + i);
        fmpq_pow_si(power, power, run->path[i].passed);
        fmpq_mul(term, term, power);
    }
    fmpq_add(&run->sum, &run->sum, term);
}

static fmpq *ends_of(const optimiser *run, polynomial_box box, slong variable) {
    return box.coefficients + run->size + 2 * variable;
}

static slong box_length(const optimiser *run) {
    return run->size + 2 * run->variables;
}

/* Finds its largest coefficient, and tries the simplest point near that one's place. */
static void examine(optimiser *run, polynomial_box *box) {
    for (slong i = box->top = 0; i < run->size; i++)
        box->top = fmpq_cmp(box->coefficients + i, box->coefficients + box->top) > 0 ? i : box->top;
    fmpq *point = rationals_new(run->variables + 3);
    fmpq *near = point + run->variables + 1;
    for (slong i = 0; i < run->variables; i++) {
        slong degree = run->degrees[i];
        slong k = box->top / run->strides[i] % (degree + 1);
        const fmpq *ends = ends_of(run, *box, i);
        for (int side = 0; side < 2 && degree > 0; side++) {
            fmpq_sub(point + i, ends + 1, ends);
            fmpq_set_si(near + side, 2 * k + (k % degree ? 2 * side - 1 : 0), 2 * (ulong)degree);
            fmpq_mul(near + side, near + side, point + i);
            fmpq_add(near + side, near + side, ends);
        }
        if (degree > 0)
            fmpq_simplest_between(point + i, near, near + 1);
    }
    fmpq_zero(&run->sum);
    run->point = point;
    saddle_visit_leaves(run->map, add_payoff, run);
    fmpq_swap(point + run->variables, &run->sum);
    if (!run->best || fmpq_cmp(point + run->variables, run->best + run->variables) > 0) {
        fmpq *old = run->best;
        run->best = point;
        point = old;
    }
    rationals_free(point, run->variables + 3);
}

/* A variable of the first degree is best at an end, which the coefficients show as they are. */
static slong widest_variable(const optimiser *run, polynomial_box box) {
    slong widest = 0;
    double most = -1;
    for (slong i = 0; i < run->variables; i++) {
        double width =
            rational_to_double(ends_of(run, box, i) + 1) - rational_to_double(ends_of(run, box, i));
        if (run->degrees[i] > 1 && width > most) {
            widest = i;
            most = width;
        }
    }
    return widest;
}

/* By de Casteljau's algorithm: at the best point if that is inside, and else near the middle. */
static void split(optimiser *run, polynomial_box *lower, polynomial_box *upper) {
    slong variable = widest_variable(run, *lower);
    slong stride = run->strides[variable];
    slong degree = run->degrees[variable];
    fmpq *ends = ends_of(run, *lower, variable);
    LOCAL_RATIONAL(width);
    LOCAL_RATIONAL(cut);
    LOCAL_RATIONAL(step);
    fmpq_sub(width, ends + 1, ends);
    fmpq_div_2exp(step, width, 2);
    fmpq_add(cut, ends, step);
    fmpq_sub(step, ends + 1, step);
    fmpq_simplest_between(cut, cut, step);
    if (fmpq_cmp(ends, run->best + variable) < 0 && fmpq_cmp(run->best + variable, ends + 1) < 0)
        fmpq_set(cut, run->best + variable);
    *upper = (polynomial_box){rationals_new(box_length(run)), 0};
    for (slong i = 0; i < box_length(run); i++)
        fmpq_set(upper->coefficients + i, lower->coefficients + i);
    fmpq_set(ends_of(run, *upper, variable), cut);
    fmpq_set(ends + 1, cut);
    fmpq_sub(cut, cut, ends);
    fmpq_div(cut, cut, width);
    for (slong first = 0; first < run->size; first++) {
        fmpq *line = upper->coefficients + first;
        for (slong round = 1; round <= degree && first / stride % (degree + 1) == 0; round++) {
            saddle_guard_poll(16 * (uint64_t)degree);
            for (slong k = 0; k + round <= degree; k++) {
                fmpq_sub(step, line + (k + 1) * stride, line + k * stride);
                fmpq_addmul(line + k * stride, step, cut);
            }
            fmpq_set(lower->coefficients + first + round * stride, line);
        }
    }
}

static const fmpq *bound_of(polynomial_box box) {
    return box.coefficients + box.top;
}

/* Leaves the box with the highest bound first, and drops those that cannot beat the best point. */
static void sort_out(optimiser *run) {
    polynomial_box *boxes = run->boxes.items;
    size_t kept = 0;
    for (size_t i = 0; i < run->boxes.count; i++) {
        polynomial_box box = boxes[i];
        if (fmpq_cmp(bound_of(box), run->best + run->variables) <= 0) {
            rationals_free(box.coefficients, box_length(run));
            continue;
        }
        bool is_highest = kept > 0 && fmpq_cmp(bound_of(box), bound_of(*boxes)) > 0;
        boxes[kept++] = is_highest ? *boxes : box;
        *boxes = is_highest ? box : *boxes;
    }
    run->boxes.count = kept;
}

static void optimise(optimiser *run, saddle_watch *watch, fmpq *gain) {
    enum { PRECISION_BITS = 70, BUDGET = 1000 * 1000 * 1000 };
    array_xpush(run->boxes, (polynomial_box){rationals_new(box_length(run)), 0});
    for (slong i = 0; i < run->variables; i++)
        fmpq_one(ends_of(run, *run->boxes.items, i) + 1);
    saddle_visit_leaves(run->map, add_leaf, run);
    examine(run, run->boxes.items);
    LOCAL_RATIONAL(enough);
    fmpq_sub(enough, bound_of(*run->boxes.items), run->best + run->variables);
    fmpq_div_2exp(enough, enough, PRECISION_BITS);
    watch->stage = "bounding the payoff";
    watch_set_budget(watch, BUDGET);
    for (sort_out(run); run->boxes.count > 0; sort_out(run)) {
        fmpq_sub(gain, bound_of(*run->boxes.items), run->best + run->variables);
        slong work = run->size * (1 + run->degrees[widest_variable(run, *run->boxes.items)]) +
                     (slong)run->map->tree->leaf_count * run->variables + (slong)run->boxes.count;
        if (fmpq_cmp(gain, enough) < 0 || !watch_spend(watch, 200 * (uint64_t)work))
            break;
        array_xpush(run->boxes, (polynomial_box){0});
        split(run, run->boxes.items, &array_last(run->boxes));
        examine(run, run->boxes.items);
        examine(run, &array_last(run->boxes));
    }
    watch_set_budget(watch, 0);
    if (run->boxes.count == 0)
        fmpq_zero(gain);
    for (size_t i = 0; i < run->boxes.count; i++)
        rationals_free(run->boxes.items[i].coefficients, box_length(run));
    free(run->boxes.items);
}

static void take_best_point(const optimiser *run, exact_profile *profile) {
    const player_view *view = run->map->players;
    LOCAL_RATIONAL(left);
    for (const decision *set = view->decisions.items; set <= &array_last(view->decisions); set++) {
        fmpq *shares = run->best + set->first_sequence;
        fmpq_one(left);
        fmpq_one(shares + set->action_count - 1);
        for (uint32_t action = 0; action < set->action_count; action++) {
            fmpq_mul(shares + action, shares + action, left);
            fmpq_sub(left, left, shares + action);
        }
        array_xpush(*profile->behaviours, saddle_mix_of_fractions(shares, set->action_count));
    }
    fmpq_set(profile->payoffs, run->best + run->variables);
}

/* If no path meets a set twice, the payoff is linear in each, and some fixed plan is best. */
static saddle_status take_best_plan(const decision_map *map, exact_profile *profile,
                                    saddle_error *error) {
    reduced_table table;
    saddle_status status = saddle_reduced_table_make(&table, map, &(saddle_watch){0}, error);
    slong best = 0;
    for (slong plan = 0; status == SADDLE_OK && plan < table.matrix->cell_count; plan++)
        best =
            fmpq_cmp(table.matrix->payoffs + plan, table.matrix->payoffs + best) > 0 ? plan : best;
    if (status == SADDLE_OK) {
        mix plan = saddle_mix_pure(table.matrix->cell_count, best);
        for (size_t set = 0; set < map->players->decisions.count; set++)
            array_xpush(*profile->behaviours, saddle_reduced_behaviour(&table, map, 0, &plan, set));
        fmpq_set(profile->payoffs, table.matrix->payoffs + best);
        saddle_mix_release(&plan);
    }
    saddle_reduced_table_release(&table);
    return status;
}

saddle_status saddle_best_behaviour(sequence_solution *solved, const decision_map *map,
                                    saddle_watch *watch, saddle_error *error) {
    slong count = map->players->sequence_count;
    optimiser run = {map,
                     count,
                     saddle_xcalloc(2 * count, sizeof(slong)),
                     .size = 1,
                     .path = saddle_xcalloc(count, sizeof(exponents)),
                     .sum = {0, 1}};
    run.strides = run.degrees + count;
    saddle_visit_leaves(map, note_degrees, &run);
    bool is_absent_minded = false;
    for (slong i = 0; i < count; i++) {
        is_absent_minded |= run.degrees[i] > 1;
        run.strides[i] = run.size;
        run.size = FLINT_MIN(MOST_COEFFICIENTS + 1, run.size * (run.degrees[i] + 1));
    }
    saddle_exact_profile_init(&solved->profile, 1);
    saddle_status status = SADDLE_OK;
    if (!is_absent_minded) {
        status = take_best_plan(map, &solved->profile, error);
    } else if (run.size > MOST_COEFFICIENTS || run.size * map->tree->leaf_count > MOST_TERMS) {
        status = SADDLE_REFUSE(error, "play can meet one information set twice, and the tree is "
                                      "past the limit for that: about 15 choices in all");
    } else {
        optimise(&run, watch, solved->profile.gains);
        take_best_point(&run, &solved->profile);
    }
    solved->method = BY_BRANCH_AND_BOUND;
    solved->exact = fmpq_is_zero(solved->profile.gains);
    rationals_free(run.best, count + 3);
    fmpq_clear(&run.sum);
    free(run.degrees);
    free(run.path);
    return status;
}

typedef struct lone_test {
    const decision_map *map;
    const fmpq *probabilities;
    fmpq *payoff, *extremes; /* the least, and then the greatest */
    bool has_leaf;
} lone_test;

static void test_leaf(void *context, const leaf_visit *leaf) {
    lone_test *run = context;
    LOCAL_RATIONAL(reach);
    fmpq_set(reach, leaf->chance);
    node_id node = leaf->node;
    uint32_t action = 0;
    for (const decision *set; (set = previous_move(run->map, &node, &action));)
        fmpq_mul(reach, reach, run->probabilities + set->first_sequence + action);
    fmpq_addmul(run->payoff, reach, leaf->payoffs);
    for (int side = 0; side < 2; side++)
        if (!run->has_leaf || (fmpq_cmp(leaf->payoffs, run->extremes + side) > 0) == side)
            fmpq_set(run->extremes + side, leaf->payoffs);
    run->has_leaf = true;
}

void saddle_test_lone_behaviour(sequence_solution *solved, const decision_map *map,
                                const fmpq *probabilities, fmpq *range) {
    exact_profile *profile = &solved->profile;
    for (size_t i = 0; i < map->players->decisions.count; i++) {
        const decision *set = map->players->decisions.items + i;
        saddle_mix_release(profile->behaviours->items + i);
        profile->behaviours->items[i] =
            saddle_mix_of_fractions(probabilities + set->first_sequence, set->action_count);
    }
    fmpq_add(profile->gains, profile->gains, profile->payoffs);
    fmpq_zero(profile->payoffs);
    lone_test run = {map, probabilities, profile->payoffs, rationals_new(2), false};
    saddle_visit_leaves(map, test_leaf, &run);
    fmpq_sub(profile->gains, profile->gains, profile->payoffs);
    fmpq_sub(range, run.extremes + 1, run.extremes);
    rationals_free(run.extremes, 2);
    solved->method = BY_GIVEN_STRATEGY;
}
