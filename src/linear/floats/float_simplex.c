/* From a nearly optimal point to an optimal basis, in floating point. */
#include "base/random.h"
#include "linear/floats/float_tableau.h"
#include <math.h>

static const double least_pivot = 1e-9;

typedef struct candidate {
    double weight;
    slong index;
} candidate;

static int heaviest_first(const void *a, const void *b) {
    const candidate *left = a;
    const candidate *right = b;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

/* Those whose value outweighs their slack, each measured against the mean of its kind. */
static candidate *list_candidates(const float_point *point, int side, slong size, slong *count) {
    double values = 0;
    double slacks = 0;
    for (slong i = 0; i < size; i++) {
        values += point->value[side][i];
        slacks += point->slack[side][i];
    }
    candidate *list = saddle_xcalloc(size, sizeof *list);
    *count = 0;
    for (slong i = 0; i < size; i++) {
        double ratio = point->value[side][i] / (point->slack[side][i] + 1e-300);
        if (ratio * fmax(slacks, 1e-3 * (double)size) > values)
            list[(*count)++] = (candidate){sqrt(ratio), i};
    }
    qsort(list, (size_t)*count, sizeof *list, heaviest_first);
    return list;
}

/* The place in the list of a row that is heavy and safe to pivot on, or -1. */
static slong choose_row(const double *column, const candidate *rows, slong count) {
    static const double independent = 1e-7;
    static const double stable = 0.01;
    double largest = 0;
    for (slong i = 0; i < count; i++)
        largest = fmax(largest, fabs(column[rows[i].index]));
    slong best = -1;
    double best_merit = 0;
    for (slong i = 0; i < count && largest > independent; i++) {
        double size = fabs(column[rows[i].index]);
        if (size >= stable * largest && size * rows[i].weight > best_merit) {
            best = i;
            best_merit = size * rows[i].weight;
        }
    }
    return best;
}

void saddle_float_crash(float_tableau *table, const float_point *point) {
    const slong *size = table->floats->size;
    slong row_count = 0;
    slong column_count = 0;
    candidate *rows = list_candidates(point, ROWS, size[ROWS], &row_count);
    candidate *columns = list_candidates(point, COLUMNS, size[COLUMNS], &column_count);
    saddle_float_tableau_restart(table);
    for (slong j = 0; j < column_count && row_count > 0 && watch_allows(table->watch); j++) {
        const double *column = saddle_float_tableau_fetch(table, COLUMNS, columns[j].index);
        slong chosen = choose_row(column, rows, row_count);
        if (chosen < 0)
            continue;
        saddle_float_tableau_fetch(table, ROWS, rows[chosen].index);
        saddle_float_tableau_pivot(table, rows[chosen].index, columns[j].index);
        rows[chosen] = rows[--row_count];
    }
    free(rows);
    free(columns);
}

/* Dantzig's parametric self-dual method. Every value and reduced cost is raised by a random amount
 * times a parameter that starts high enough to make the basis optimal, and is brought down to zero.
 * The randomness also breaks the ties of a degenerate program. */

typedef struct breakpoint {
    int side;
    slong index; /* -1 if there is none */
    double parameter;
} breakpoint;

static breakpoint next_breakpoint(const float_tableau *table, const double tolerance[SIDES]) {
    breakpoint next = {.index = -1};
    for (int side = 0; side < SIDES; side++) {
        const double *value = table->value[side];
        const double *perturbation = table->perturbation[side];
        for (slong i = 0; i < table->floats->size[side]; i++)
            if (value[i] < -tolerance[side] && perturbation[i] > 0 &&
                -value[i] > next.parameter * perturbation[i])
                next = (breakpoint){side, i, -value[i] / perturbation[i]};
    }
    return next;
}

/* Harris's ratio test: of the entries that block almost first, take the largest. */
static slong harris_ratio_test(const float_tableau *table, breakpoint met, double tolerance) {
    int side = !met.side;
    const double *line = table->line[side];
    double sign = side == ROWS ? 1 : -1;
    double farthest = INFINITY;
    slong best = -1;
    for (int pass = 0; pass < 2; pass++) {
        for (slong i = 0; i < table->floats->size[side]; i++) {
            double entry = sign * line[i];
            if (entry < least_pivot)
                continue;
            double room = table->value[side][i] + met.parameter * table->perturbation[side][i];
            room = room > 0 ? room : 0;
            if (pass == 0 && room + tolerance < farthest * entry)
                farthest = (room + tolerance) / entry;
            if (pass == 1 && room <= farthest * entry && (best < 0 || entry > sign * line[best]))
                best = i;
        }
    }
    return best;
}

/* Returns the size below which a negative number is taken for rounding. */
static double perturb(float_tableau *table, int side, uint64_t *seed) {
    static const double rounding = 1e-11;
    slong size = table->floats->size[side];
    double mean = 0;
    for (slong i = 0; i < size; i++)
        mean += fabs(table->value[side][i]) / (double)size;
    for (slong i = 0; i < size; i++)
        table->perturbation[side][i] = mean * (1 + random_fraction(seed));
    return rounding * mean;
}

bool saddle_float_simplex(float_tableau *table, uint64_t seed) {
    enum { PIVOTS_PER_LINE = 30 };
    const slong *size = table->floats->size;
    double tolerance[SIDES];
    for (int side = 0; side < SIDES; side++)
        tolerance[side] = perturb(table, side, &seed);
    slong most = PIVOTS_PER_LINE * (size[ROWS] + size[COLUMNS]);
    for (slong pivots = 0; pivots < most && watch_allows(table->watch); pivots++) {
        breakpoint met = next_breakpoint(table, tolerance);
        if (met.index < 0)
            return true;
        saddle_float_tableau_fetch(table, met.side, met.index);
        slong partner = harris_ratio_test(table, met, tolerance[!met.side]);
        if (partner < 0) {
            /* The program has a solution, so this one is negative only by rounding. */
            table->value[met.side][met.index] = 0;
            continue;
        }
        saddle_float_tableau_fetch(table, !met.side, partner);
        saddle_float_tableau_pivot(table, met.side == ROWS ? met.index : partner,
                                   met.side == ROWS ? partner : met.index);
    }
    return false;
}
