/* Mehrotra's predictor-corrector method (1992). Each step solves the normal equations of the
 * shorter side, so a lopsided program is cheap.
 *
 * With M the matrix that gives a side's slacks from the other side's values (-A for the rows, and A
 * transposed for the columns), Newton's step dv satisfies, on each side,
 *     (slack / value) dv + M dv_other = target / value - residual. */
#include "linear/dense/factors.h"
#include "linear/dense/product.h"
#include "linear/floats/float_program.h"
#include <math.h>
#include <string.h>

enum { MOST_STEPS = 60, PANEL = 320 };

typedef struct interior {
    const float_program *floats;
    saddle_watch *watch;
    float_point *point;
    float_point step;
    float_point wanted;  /* the target of value * slack, less what it is; and the residual */
    int shorter, longer; /* sides */
    double *normal, *panel;
    bool is_rough; /* the normal equations are in single precision, for as long as that serves */
} interior;

/* into += factor * M other */
static void add_m_times(const float_program *floats, int side, double factor, const double *other,
                        double *into) {
    saddle_add_product(into, side == ROWS ? -factor : factor, floats->entries, floats->size[ROWS],
                       floats->size[COLUMNS], side == COLUMNS, other);
}

/* Copies some of the longer side's vectors, each times the root of its weight. */
static void fill_panel(interior *run, slong first, slong count) {
    const float_program *floats = run->floats;
    slong size = floats->size[run->shorter];
    slong columns = floats->size[COLUMNS];
    double roots[PANEL];
    for (slong k = 0; k < count; k++)
        roots[k] = sqrt(run->point->value[run->longer][first + k] /
                        run->point->slack[run->longer][first + k]);
    if (run->shorter == ROWS) {
        for (slong i = 0; i < size; i++)
            for (slong k = 0; k < count; k++)
                run->panel[i * count + k] = roots[k] * floats->entries[i * columns + first + k];
    } else {
        for (slong k = 0; k < count; k++)
            for (slong i = 0; i < size; i++)
                run->panel[k * size + i] = roots[k] * floats->entries[(first + k) * columns + i];
    }
}

static bool factor_normal_equations(interior *run) {
    /* Keeps the matrix positive definite where rows repeat. */
    double regularisation = 1 + (run->is_rough ? 1e-7 : 1e-13);
    slong size = run->floats->size[run->shorter];
    slong length = run->floats->size[run->longer];
    memset(run->normal, 0, (size_t)(size * size) * sizeof(double));
    for (slong first = 0; first < length; first += PANEL) {
        slong count = FLINT_MIN(PANEL, length - first);
        fill_panel(run, first, count);
        dense_view a = run->shorter == ROWS ? (dense_view){run->panel, count, 1}
                                            : (dense_view){run->panel, 1, size};
        saddle_multiply(&(dense_product){run->normal,
                                         size,
                                         size,
                                         size,
                                         count,
                                         1,
                                         a,
                                         {a.at, a.across, a.down},
                                         true,
                                         run->watch->threads,
                                         run->is_rough});
        uint64_t work = (uint64_t)(size * size * count / 32 + size * count);
        saddle_guard_poll(work);
        if (!watch_spend(run->watch, work))
            return false;
    }
    for (slong i = 0; i < size; i++) {
        double *diagonal = run->normal + i * size + i;
        *diagonal = *diagonal * regularisation +
                    run->point->slack[run->shorter][i] / run->point->value[run->shorter][i];
    }
    if (saddle_cholesky_factor(run->normal, size, run->watch->threads, run->is_rough))
        return true;
    bool was_rough = run->is_rough;
    run->is_rough = false;
    return was_rough && factor_normal_equations(run);
}

static void solve_for_step(interior *run) {
    const float_program *floats = run->floats;
    const float_point *point = run->point;
    double *const *change = run->step.value;
    int shorter = run->shorter;
    int longer = run->longer;
    for (int side = 0; side < SIDES; side++)
        for (slong i = 0; i < floats->size[side]; i++)
            change[side][i] =
                run->wanted.value[side][i] / point->value[side][i] - run->wanted.slack[side][i];

    double *weighted = run->step.slack[longer];
    for (slong i = 0; i < floats->size[longer]; i++)
        weighted[i] = change[longer][i] * point->value[longer][i] / point->slack[longer][i];
    add_m_times(floats, shorter, -1, weighted, change[shorter]);
    saddle_cholesky_solve(run->normal, floats->size[shorter], change[shorter]);
    add_m_times(floats, longer, -1, change[shorter], change[longer]);
    for (slong i = 0; i < floats->size[longer]; i++)
        change[longer][i] *= point->value[longer][i] / point->slack[longer][i];

    for (int side = 0; side < SIDES; side++)
        for (slong i = 0; i < floats->size[side]; i++)
            run->step.slack[side][i] =
                (run->wanted.value[side][i] - point->slack[side][i] * change[side][i]) /
                point->value[side][i];
}

static double longest_step(const double *at, const double *step, slong count, double most) {
    for (slong i = 0; i < count; i++)
        if (at[i] + most * step[i] < 0)
            most = -at[i] / step[i];
    return most;
}

/* One side's values and the other's slacks move together. */
static void choose_lengths(const interior *run, double share, double lengths[SIDES]) {
    const slong *size = run->floats->size;
    for (int side = 0; side < SIDES; side++) {
        double most =
            longest_step(run->point->value[side], run->step.value[side], size[side], 1 / share);
        lengths[side] = share * longest_step(run->point->slack[!side], run->step.slack[!side],
                                             size[!side], most);
    }
}

static double gap_after(const interior *run, const double lengths[SIDES]) {
    double gap = 0;
    for (int side = 0; side < SIDES; side++)
        for (slong i = 0; i < run->floats->size[side]; i++)
            gap += (run->point->value[side][i] + lengths[side] * run->step.value[side][i]) *
                   (run->point->slack[side][i] + lengths[!side] * run->step.slack[side][i]);
    return gap;
}

/* Sets the residuals, and returns what they add to the error in the objective. */
static double measure_residuals(interior *run) {
    const float_program *floats = run->floats;
    double error = 0;
    for (int side = 0; side < SIDES; side++) {
        double *residual = run->wanted.slack[side];
        for (slong i = 0; i < floats->size[side]; i++)
            residual[i] = floats->limit[side][i] - run->point->slack[side][i];
        add_m_times(floats, side, 1, run->point->value[!side], residual);
        for (slong i = 0; i < floats->size[side]; i++)
            error += fabs(residual[i]) * run->point->value[side][i];
    }
    return error;
}

/* The predictor aims at zero; the corrector at the centre, less the predictor's second-order term.
 */
static void set_targets(interior *run, double centre, bool correcting) {
    for (int side = 0; side < SIDES; side++)
        for (slong i = 0; i < run->floats->size[side]; i++)
            run->wanted.value[side][i] =
                centre - run->point->value[side][i] * run->point->slack[side][i] -
                (correcting ? run->step.value[side][i] * run->step.slack[side][i] : 0);
}

static bool has_converged(const interior *run, double error) {
    /* The simplex method finishes the job, and this is where its pivots get cheaper than steps. */
    double tolerance = run->floats->distorted ? 1e-6 : 2e-3;
    double objective = 0;
    for (slong i = 0; i < run->floats->size[ROWS]; i++)
        objective += run->floats->limit[ROWS][i] * run->point->value[ROWS][i];
    return error <= tolerance * objective;
}

static bool take_step(interior *run) {
    static const double fraction_to_boundary = 0.995;
    const slong *size = run->floats->size;
    double lengths[SIDES] = {0};
    double gap = gap_after(run, lengths);
    if (has_converged(run, gap + measure_residuals(run)) || !factor_normal_equations(run))
        return false;
    set_targets(run, 0, false);
    solve_for_step(run);
    choose_lengths(run, 1, lengths);
    double progress = gap_after(run, lengths) / gap;
    double centre = pow(progress, 3) * gap / (double)(size[ROWS] + size[COLUMNS]);
    set_targets(run, centre, true);
    solve_for_step(run);
    choose_lengths(run, fraction_to_boundary, lengths);
    if (!isnormal(gap_after(run, lengths)))
        return false;
    for (int side = 0; side < SIDES; side++) {
        for (slong i = 0; i < size[side]; i++) {
            run->point->value[side][i] += lengths[side] * run->step.value[side][i];
            run->point->slack[side][i] += lengths[!side] * run->step.slack[side][i];
        }
    }
    return true;
}

/* Values of a size that uses up a typical slack. */
static void choose_start(const float_program *floats, float_point *point) {
    double total = 0;
    for (slong i = 0; i < floats->size[ROWS] * floats->size[COLUMNS]; i++)
        total += fabs(floats->entries[i]) < 4 ? fabs(floats->entries[i]) : 4;
    for (int side = 0; side < SIDES; side++) {
        for (slong i = 0; i < floats->size[side]; i++) {
            point->value[side][i] = 1 / fmax(1, total / (double)floats->size[!side]);
            point->slack[side][i] = 1;
        }
    }
}

void saddle_interior_point(const float_program *floats, saddle_watch *watch, float_point *point) {
    int shorter = floats->size[ROWS] <= floats->size[COLUMNS] ? ROWS : COLUMNS;
    slong size = floats->size[shorter];
    interior run = {.floats = floats,
                    .watch = watch,
                    .point = point,
                    .shorter = shorter,
                    .longer = !shorter,
                    .is_rough = !floats->distorted && size > PANEL,
                    .normal = saddle_xcalloc(size * size, sizeof(double)),
                    .panel = saddle_xcalloc(size * PANEL, sizeof(double))};
    saddle_float_point_init(&run.step, floats);
    saddle_float_point_init(&run.wanted, floats);
    choose_start(floats, point);
    for (int steps = 0; steps < MOST_STEPS; steps++)
        if (!take_step(&run))
            break;
    saddle_float_point_release(&run.step);
    saddle_float_point_release(&run.wanted);
    free(run.normal);
    free(run.panel);
}
