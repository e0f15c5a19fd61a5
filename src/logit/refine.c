#include "logit/refine.h"

#include "linear/dense/factors.h"
#include <math.h>

enum { MOST_BITS = 640, SURE_BITS = 100 };

/* That an action is worth the same as its set's reference. */
typedef struct equation {
    slong action, reference;
} equation;

/* Weights are in proportion to their set's reference, whose own is 1. */
typedef struct refiner {
    const agent_form *form;
    const rough_profile *rough;
    saddle_watch *watch;
    slong *references;
    equation *equations; /* the first `rank` are solved for as many of the first unknowns */
    slong *unknowns;
    slong equation_count, unknown_count, rank;
    double *logs, *values, *change, *slopes, *jacobian;
    long *pivots;
    fmpq *ratios, *exact_values;
} refiner;

/* The simplest fraction within that share of the positive number, which it may be. */
static void simplest_near(fmpq *simplest, const fmpq *number, double share) {
    LOCAL_RATIONAL(low);
    LOCAL_RATIONAL(high);
    saddle_rational_of_double(high, share);
    fmpq_mul(high, high, number);
    fmpq_sub(low, number, high);
    fmpq_add(high, number, high);
    fmpq_simplest_between(simplest, low, high);
}

static void normalise(const agent_form *form, const fmpq *ratios, trembling_profile *profile) {
    LOCAL_RATIONAL(total);
    for (slong set = 0; set < form->set_count; set++) {
        fmpq_zero(total);
        FOR_ACTIONS (form, set, action)
            if (profile->orders[action] == 0)
                fmpq_add(total, total, ratios + action);
        FOR_ACTIONS (form, set, action)
            fmpq_div(profile->weights + action, ratios + action, total);
    }
}

static void set_ratio(fmpq *ratio, double log) {
    saddle_rational_of_double(ratio, exp(fmax(-600, fmin(600, log))));
}

void saddle_take_logs(const agent_form *form, const double *logs, const slong *orders,
                      trembling_profile *found) {
    for (slong action = 0; action < form->action_count; action++) {
        found->orders[action] = orders[action];
        set_ratio(found->weights + action, logs[action]);
    }
    normalise(form, found->weights, found);
}

/* The first so many equations, in the first so many unknowns. */
static bool linearise(refiner *run, slong rows, slong columns) {
    slong count = run->form->action_count;
    saddle_normalise_logs(run->form, run->logs, run->rough->orders, NULL);
    saddle_agents_evaluate(run->form, run->logs, run->rough->orders, run->values, run->slopes);
    for (slong i = 0; i < rows; i++) {
        equation tie = run->equations[i];
        run->change[i] = run->values[tie.reference] - run->values[tie.action];
        for (slong j = 0; j < columns; j++)
            run->jacobian[i * columns + j] = run->slopes[tie.action * count + run->unknowns[j]] -
                                             run->slopes[tie.reference * count + run->unknowns[j]];
    }
    return watch_spend(run->watch, run->form->work + (uint64_t)(rows * rows * columns / 16));
}

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        type swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

/* By elimination with complete pivoting. */
static void find_rank(refiner *run) {
    slong rows = run->equation_count;
    slong columns = run->unknown_count;
    double *entries = run->jacobian;
    for (slong k = 0; k < rows && k < columns; k = ++run->rank) {
        slong best = k * columns + k;
        for (slong i = k; i < rows; i++)
            for (slong at = i * columns + k; at < (i + 1) * columns; at++)
                best = fabs(entries[at]) > fabs(entries[best]) ? at : best;
        if (!(fabs(entries[best]) > run->rough->least_slope))
            return;
        saddle_guard_poll((uint64_t)(rows * columns));
        SWAP(equation, run->equations[k], run->equations[best / columns]);
        SWAP(slong, run->unknowns[k], run->unknowns[best % columns]);
        for (slong j = k; j < columns; j++)
            SWAP(double, entries[k * columns + j], entries[best - best % columns + j]);
        for (slong i = k; i < rows; i++)
            SWAP(double, entries[i * columns + k], entries[i * columns + best % columns]);
        for (slong i = k + 1; i < rows; i++) {
            double factor = entries[i * columns + k] / entries[k * columns + k];
            for (slong j = k + 1; j < columns && factor != 0; j++)
                entries[i * columns + j] -= factor * entries[k * columns + j];
        }
    }
}

static void take_ratios(refiner *run) {
    for (slong set = 0; set < run->form->set_count; set++)
        FOR_ACTIONS (run->form, set, action)
            if (fmpq_is_zero(run->ratios + action))
                set_ratio(run->ratios + action,
                          run->logs[action] - run->logs[run->references[set]]);
}

/* The other ratios are left at zero. */
static void fix_free_weights(refiner *run) {
    take_ratios(run);
    for (slong j = 0; j < run->unknown_count; j++) {
        fmpq *ratio = run->ratios + run->unknowns[j];
        double before = rational_to_double(ratio);
        if (j < run->rank) {
            fmpq_zero(ratio);
            continue;
        }
        simplest_near(ratio, ratio, run->rough->leeway);
        run->logs[run->unknowns[j]] += log(rational_to_double(ratio) / before);
    }
}

/* Returns the largest share by which a weight is to change. */
static double solve_for_change(refiner *run) {
    saddle_lu_solve(run->jacobian, run->rank, run->pivots, run->change);
    double largest = 0;
    for (slong j = 0; j < run->rank; j++)
        largest = run->change[j] > -1 ? fmax(largest, fabs(run->change[j])) : INFINITY;
    return largest;
}

static bool converge_in_floats(refiner *run) {
    enum { MOST_STEPS = 12 };
    const double rounding = 1e-9;
    double size = INFINITY;
    for (int step = 0; size > rounding; step++) {
        if (step == MOST_STEPS || !linearise(run, run->rank, run->rank) ||
            !saddle_lu_factor(run->jacobian, run->rank, run->pivots, run->watch->threads) ||
            !isfinite(size = solve_for_change(run)))
            return false;
        for (slong j = 0; j < run->rank; j++)
            run->logs[run->unknowns[j]] += log1p(run->change[j]);
    }
    if (!linearise(run, run->rank, run->rank))
        return false;
    for (slong set = 0; set < run->form->set_count; set++) {
        FOR_ACTIONS (run->form, set, action) {
            double loss = run->values[run->references[set]] - run->values[action];
            if (loss < -rounding || (loss > rounding && run->rough->orders[action] == 0))
                return false;
        }
    }
    return saddle_lu_factor(run->jacobian, run->rank, run->pivots, run->watch->threads);
}

/* Leaves in `worst` the most that any action is worth more than one that is played. */
static void evaluate_exactly(refiner *run, const fmpq *ratios, trembling_profile *found,
                             fmpq *worst) {
    const agent_form *form = run->form;
    const fmpq *values = run->exact_values;
    normalise(form, ratios, found);
    form->evaluate_exactly(form, found, run->exact_values);
    LOCAL_RATIONAL(loss);
    fmpq_zero(worst);
    for (slong set = 0; set < form->set_count; set++) {
        const fmpq *best = values + run->references[set];
        const fmpq *played = best;
        FOR_ACTIONS (form, set, action) {
            best = fmpq_cmp(values + action, best) > 0 ? values + action : best;
            if (found->orders[action] == 0 && fmpq_cmp(values + action, played) < 0)
                played = values + action;
        }
        fmpq_sub(loss, best, played);
        if (fmpq_cmp(loss, worst) > 0)
            fmpq_swap(loss, worst);
    }
    watch_spend(run->watch, 20 * form->work);
}

/* Only a fraction far simpler than the precision would give by chance is worth a trial. */
static bool has_fractions(refiner *run, double error, trembling_profile *found) {
    enum { MARGIN_BITS = 6 };
    slong count = run->form->action_count;
    fmpq *ratios = rationals_new(count + 1);
    for (slong action = 0; action < count; action++)
        fmpq_set(ratios + action, run->ratios + action);
    bool is_simple = true;
    for (slong j = 0; j < run->rank && is_simple; j++) {
        fmpq *ratio = ratios + run->unknowns[j];
        simplest_near(ratio, ratio, error);
        is_simple =
            (double)(fmpz_bits(&ratio->num) + fmpz_bits(&ratio->den) + MARGIN_BITS) < -log2(error);
    }
    if (is_simple)
        evaluate_exactly(run, ratios, found, ratios + count);
    bool is_exact = is_simple && fmpq_is_zero(ratios + count);
    rationals_free(ratios, count + 1);
    return is_exact;
}

/* The residuals are exact and the slopes are not, so each step gains some forty bits. */
static double step_exactly(refiner *run) {
    LOCAL_RATIONAL(number);
    for (slong i = 0; i < run->rank; i++) {
        fmpq_sub(number, run->exact_values + run->equations[i].reference,
                 run->exact_values + run->equations[i].action);
        run->change[i] = rational_to_double(number);
    }
    double size = solve_for_change(run);
    for (slong j = 0; j < run->rank && isfinite(size); j++) {
        fmpq *ratio = run->ratios + run->unknowns[j];
        slong bits = 64 + (slong)fmpz_bits(&ratio->den) - (slong)fmpz_bits(&ratio->num) -
                     ilogb(size + 0x1p-1000);
        saddle_rational_of_double(number, run->change[j]);
        fmpq_addmul(ratio, number, ratio);
        fmpq_mul_2exp(number, ratio, (ulong)FLINT_MAX(0, bits));
        fmpz_cdiv_q(&ratio->num, &number->num, &number->den);
        fmpz_one(&ratio->den);
        fmpq_div_2exp(ratio, ratio, (ulong)FLINT_MAX(0, bits));
    }
    return size;
}

static refinement converge_exactly(refiner *run, trembling_profile *found) {
    enum { LARGE_WORK = 500 * 1000 };
    double goal = ldexp(1, run->form->work > LARGE_WORK ? -2 * SURE_BITS : -MOST_BITS);
    LOCAL_RATIONAL(worst);
    take_ratios(run);
    for (double error = 1e-11; watch_allows(run->watch);) {
        if (has_fractions(run, error, found))
            return REFINED_EXACTLY;
        evaluate_exactly(run, run->ratios, found, worst);
        if (fmpq_is_zero(worst))
            return REFINED_EXACTLY;
        double size = error > goal ? step_exactly(run) : INFINITY;
        if (!(size < (error < 1e-11 ? error / 16 : 1e-6)))
            return rational_to_double(worst) < ldexp(1, -SURE_BITS) ? REFINED_NEARLY
                                                                    : REFINED_NOTHING;
        error = fmax(goal, fmin(size, 0.9e-11));
    }
    return REFINED_NOTHING;
}

refinement saddle_refine(const agent_form *form, const rough_profile *rough,
                         trembling_profile *found, saddle_watch *watch) {
    slong count = form->action_count;
    refiner run = {form,
                   rough,
                   watch,
                   .references = saddle_xcalloc(count, sizeof(slong)),
                   .equations = saddle_xcalloc(count, sizeof(equation)),
                   .logs = saddle_xcalloc(count * (3 + 2 * count), sizeof(double)),
                   .pivots = saddle_xcalloc(count, sizeof(long)),
                   .ratios = rationals_new(2 * count)};
    run.unknowns = run.references + form->set_count;
    run.values = run.logs + count;
    run.change = run.values + count;
    run.slopes = run.change + count;
    run.jacobian = run.slopes + count * count;
    run.exact_values = run.ratios + count;
    memcpy(run.logs, rough->logs, (size_t)count * sizeof(double));
    memcpy(found->orders, rough->orders, (size_t)count * sizeof(slong));
    saddle_normalise_logs(form, run.logs, rough->orders, run.references);
    for (slong set = 0; set < form->set_count; set++) {
        FOR_ACTIONS (form, set, action) {
            if (action != run.references[set])
                run.unknowns[run.unknown_count++] = action;
            if (action != run.references[set] &&
                (!rough->orders[action] || (rough->is_tied && rough->is_tied[action])))
                run.equations[run.equation_count++] = (equation){action, run.references[set]};
        }
    }
    linearise(&run, run.equation_count, run.unknown_count);
    find_rank(&run);
    fix_free_weights(&run);
    refinement result = converge_in_floats(&run) ? converge_exactly(&run, found) : REFINED_NOTHING;
    free(run.references);
    free(run.equations);
    free(run.logs);
    free(run.pivots);
    rationals_free(run.ratios, 2 * count);
    return result;
}
