#include "learn/weights/fit.h"

#include "linear/blas.h"
#include <math.h>
#include <string.h>

bool saddle_fitter_init(fitter *fit) {
    fit->hessian = malloc(fit->count * fit->count * sizeof(double));
    fit->step = calloc(3 * fit->count, sizeof(double));
    if (!fit->hessian || !fit->step || !saddle_blas_prepare())
        return false;
    fit->pull = fit->step + fit->count;
    fit->trial = fit->pull + fit->count;
    return true;
}

void saddle_fitter_release(fitter *fit) {
    free(fit->hessian);
    free(fit->step);
}

/* Goes through the rows of all the sets. Zeroed, with its list, it is about to start. */
typedef struct row_walk {
    sample_list list;
    size_t set, next_row, next_entry;
    const uint16_t *features;
    const float *amounts;
    sample_row row;
} row_walk;

static inline bool walk_on(row_walk *walk) {
    while (walk->set < walk->list.count &&
           walk->next_row == walk->list.sets[walk->set].rows.count) {
        walk->set++;
        walk->next_row = walk->next_entry = 0;
    }
    if (walk->set == walk->list.count)
        return false;
    const sample_set *set = &walk->list.sets[walk->set];
    walk->row = set->rows.items[walk->next_row++];
    walk->features = set->features.items + walk->next_entry;
    walk->amounts = set->amounts.items + walk->next_entry;
    walk->next_entry += walk->row.length;
    return true;
}

static inline double predict(const row_walk *walk, const double *weights) {
    double sum = 0;
    for (uint32_t i = 0; i < walk->row.length; i++)
        sum += weights[walk->features[i]] * walk->amounts[i];
    return sum;
}

static inline double row_loss(const fitter *fit, double sum, double target) {
    if (!fit->logistic)
        return (sum - target) * (sum - target) / 2;
    return (sum > 0 ? sum : 0) - sum * target + log1p(exp(-fabs(sum)));
}

static double total_loss(const fitter *fit, sample_list samples, const double *weights,
                         double *rows) {
    double loss = 0;
    *rows = 0;
    for (row_walk walk = {.list = samples}; walk_on(&walk); ++*rows)
        loss += row_loss(fit, predict(&walk, weights), walk.row.target);
    return loss;
}

double saddle_fit_loss(const fitter *fit, sample_list samples, const double *weights) {
    double rows = 0;
    double loss = total_loss(fit, samples, weights, &rows);
    if (rows == 0)
        return NAN;
    return fit->logistic ? loss / rows : sqrt(2 * loss / rows);
}

static double pull_loss(const fitter *fit, const double *weights) {
    double loss = 0;
    for (size_t i = 0; i < fit->count; i++)
        loss += fit->pull[i] * (weights[i] - fit->start[i]) * (weights[i] - fit->start[i]) / 2;
    return loss;
}

/* Leaves the descent direction in `step` and the Hessian's lower half, and returns the loss. */
static double differentiate(fitter *fit, sample_list samples, const double *weights) {
    size_t count = fit->count;
    /* Among hundreds of features, many are seen in only a few games, and need holding back. */
    double pull_in_rows = fmax(0.1, fmin(30, (double)(count * count) / 25000));
    double *occurrences = fit->trial;
    memset(fit->hessian, 0, count * count * sizeof(double));
    memset(fit->step, 0, 3 * count * sizeof(double));
    double loss = 0;
    for (row_walk walk = {.list = samples};
         walk_on(&walk) && watch_spend(fit->watch, 50 + walk.row.length * walk.row.length / 2);) {
        double sum = predict(&walk, weights);
        double expected = fit->logistic ? 1 / (1 + exp(-sum)) : sum;
        double curvature = fit->logistic ? expected * (1 - expected) : 1;
        loss += row_loss(fit, sum, walk.row.target);
        for (uint32_t i = 0; i < walk.row.length; i++) {
            size_t feature = walk.features[i];
            double amount = walk.amounts[i];
            fit->step[feature] += (walk.row.target - expected) * amount;
            fit->pull[feature] += amount * amount;
            occurrences[feature]++;
            double *line = fit->hessian + feature * count;
            for (uint32_t j = 0; j <= i; j++)
                line[walk.features[j]] += curvature * amount * walk.amounts[j];
        }
    }
    for (size_t i = 0; i < count; i++) {
        fit->pull[i] = occurrences[i] > 0 ? pull_in_rows * fit->pull[i] / occurrences[i] : 1;
        fit->hessian[i * count + i] += fit->pull[i];
        fit->step[i] += fit->pull[i] * (fit->start[i] - weights[i]);
    }
    return loss + pull_loss(fit, weights);
}

/* To LAPACK our lower half is the upper one. */
static bool solve_for_step(fitter *fit) {
    if (!saddle_cholesky_factor(fit->hessian, (long)fit->count, UPPER_HALF))
        return false;
    saddle_cholesky_solve(fit->hessian, (long)fit->count, UPPER_HALF, fit->step);
    return true;
}

bool saddle_fit_step(fitter *fit, sample_list samples, double *weights) {
    enum { MOST_HALVINGS = 40 };
    const double converged = 1e-7;
    double before = differentiate(fit, samples, weights);
    if (!watch_allows(fit->watch) || !solve_for_step(fit))
        return false;
    for (int halvings = 0; halvings < MOST_HALVINGS && watch_spend(fit->watch, 1 << 20);
         halvings++) {
        for (size_t i = 0; i < fit->count; i++)
            fit->trial[i] = weights[i] + ldexp(fit->step[i], -halvings);
        double rows = 0;
        double after = total_loss(fit, samples, fit->trial, &rows) + pull_loss(fit, fit->trial);
        if (after < before)
            memcpy(weights, fit->trial, fit->count * sizeof *weights);
        if (after <= before * (1 + converged))
            return fit->logistic && before - after > converged * before;
    }
    return false;
}
