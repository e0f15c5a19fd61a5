#include "learn/weights/fit.h"

#include "linear/dense/factors.h"
#include <math.h>
#include <string.h>

bool saddle_fitter_init(fitter *fit) {
    fit->hessian = malloc(fit->count * fit->count * sizeof(double));
    fit->step = calloc(3 * fit->count, sizeof(double));
    if (!fit->hessian || !fit->step)
        return false;
    fit->ridge = fit->step + fit->count;
    fit->trial = fit->ridge + fit->count;
    return true;
}

void saddle_fitter_release(fitter *fit) {
    free(fit->hessian);
    free(fit->step);
}

/* Goes through the rows of all the sets. Zeroed, with its list, it is about to start. */
typedef struct row_cursor {
    sample_list list;
    size_t set, next_row, next_entry;
    const uint16_t *features;
    const float *amounts;
    sample_row row;
} row_cursor;

static inline bool next_row(row_cursor *cursor) {
    while (cursor->set < cursor->list.count &&
           cursor->next_row == cursor->list.sets[cursor->set].rows.count) {
        cursor->set++;
        cursor->next_row = cursor->next_entry = 0;
    }
    if (cursor->set == cursor->list.count)
        return false;
    const sample_set *set = &cursor->list.sets[cursor->set];
    cursor->row = set->rows.items[cursor->next_row++];
    cursor->features = set->features.items + cursor->next_entry;
    cursor->amounts = set->amounts.items + cursor->next_entry;
    cursor->next_entry += cursor->row.length;
    return true;
}

static inline double predict(const row_cursor *cursor, const double *weights) {
    double sum = 0;
    for (uint32_t i = 0; i < cursor->row.length; i++)
        sum += weights[cursor->features[i]] * cursor->amounts[i];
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
    for (row_cursor cursor = {.list = samples}; next_row(&cursor); ++*rows)
        loss += row_loss(fit, predict(&cursor, weights), cursor.row.target);
    return loss;
}

double saddle_fit_loss(const fitter *fit, sample_list samples, const double *weights) {
    double rows = 0;
    double loss = total_loss(fit, samples, weights, &rows);
    if (rows == 0)
        return NAN;
    return fit->logistic ? loss / rows : sqrt(2 * loss / rows);
}

static double ridge_loss(const fitter *fit, const double *weights) {
    double loss = 0;
    for (size_t i = 0; i < fit->count; i++)
        loss += fit->ridge[i] * (weights[i] - fit->start[i]) * (weights[i] - fit->start[i]) / 2;
    return loss;
}

/* Leaves the descent direction in `step` and the Hessian's upper half, and returns the loss. */
static double differentiate(fitter *fit, sample_list samples, const double *weights) {
    size_t count = fit->count;
    /* Among hundreds of features, many are seen in only a few games, and need holding back. */
    double ridge_in_rows = fmax(0.1, fmin(30, (double)(count * count) / 25000));
    double *occurrences = fit->trial;
    memset(fit->hessian, 0, count * count * sizeof(double));
    memset(fit->step, 0, 3 * count * sizeof(double));
    double loss = 0;
    for (row_cursor cursor = {.list = samples};
         next_row(&cursor) &&
         watch_spend(fit->watch, 50 + cursor.row.length * cursor.row.length / 2);) {
        double sum = predict(&cursor, weights);
        double expected = fit->logistic ? 1 / (1 + exp(-sum)) : sum;
        double curvature = fit->logistic ? expected * (1 - expected) : 1;
        loss += row_loss(fit, sum, cursor.row.target);
        for (uint32_t i = 0; i < cursor.row.length; i++) {
            size_t feature = cursor.features[i];
            double amount = cursor.amounts[i];
            fit->step[feature] += (cursor.row.target - expected) * amount;
            fit->ridge[feature] += amount * amount;
            occurrences[feature]++;
            double *line = fit->hessian + feature * count;
            for (uint32_t j = i; j < cursor.row.length; j++)
                line[cursor.features[j]] += curvature * amount * cursor.amounts[j];
        }
    }
    for (size_t i = 0; i < count; i++) {
        fit->ridge[i] = occurrences[i] > 0 ? ridge_in_rows * fit->ridge[i] / occurrences[i] : 1;
        fit->hessian[i * count + i] += fit->ridge[i];
        fit->step[i] += fit->ridge[i] * (fit->start[i] - weights[i]);
    }
    return loss + ridge_loss(fit, weights);
}

static bool solve_for_step(fitter *fit) {
    if (!saddle_cholesky_factor(fit->hessian, (long)fit->count, 1, false))
        return false;
    saddle_cholesky_solve(fit->hessian, (long)fit->count, fit->step);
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
        double after = total_loss(fit, samples, fit->trial, &rows) + ridge_loss(fit, fit->trial);
        if (after < before)
            memcpy(weights, fit->trial, fit->count * sizeof *weights);
        if (after <= before * (1 + converged))
            return fit->logistic && before - after > converged * before;
    }
    return false;
}
