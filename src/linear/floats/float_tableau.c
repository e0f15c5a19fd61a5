#include "linear/floats/float_tableau.h"

#include "linear/dense/product.h"
#include <string.h>

enum { MOST_DEFERRED = 48 };

/* A short side gains nothing from waiting longer than its length. */
static slong most_deferred(const float_program *floats) {
    return FLINT_MIN(MOST_DEFERRED, 1 + FLINT_MIN(floats->size[ROWS], floats->size[COLUMNS]) / 4);
}

void saddle_float_tableau_init(float_tableau *table, const float_program *floats,
                               saddle_watch *watch) {
    *table = (float_tableau){
        .floats = floats,
        .watch = watch,
        .entries = saddle_xcalloc(floats->size[ROWS] * floats->size[COLUMNS], sizeof(double))};
    for (int side = 0; side < SIDES; side++) {
        slong size = floats->size[side];
        table->variable[side] = saddle_xcalloc(size, sizeof(slong));
        table->value[side] = saddle_xcalloc((3 + most_deferred(floats)) * size, sizeof(double));
        table->perturbation[side] = table->value[side] + size;
        table->line[side] = table->perturbation[side] + size;
        table->deferred[side] = table->line[side] + size;
    }
}

void saddle_float_tableau_release(float_tableau *table) {
    free(table->entries);
    for (int side = 0; side < SIDES; side++) {
        free(table->variable[side]);
        free(table->value[side]);
    }
}

void saddle_float_tableau_restart(float_tableau *table) {
    const slong *size = table->floats->size;
    memcpy(table->entries, table->floats->entries,
           (size_t)(size[ROWS] * size[COLUMNS]) * sizeof(double));
    table->deferred_count = 0;
    for (int side = 0; side < SIDES; side++) {
        for (slong i = 0; i < size[side]; i++) {
            table->variable[side][i] = side == ROWS ? size[COLUMNS] + i : i;
            table->value[side][i] = table->floats->limit[side][i];
            table->perturbation[side][i] = 0;
        }
    }
    watch_spend(table->watch, (uint64_t)(size[ROWS] * size[COLUMNS] / 4));
}

typedef struct entry_line {
    double *first;
    slong step, length;
} entry_line;

static entry_line line_at(const float_tableau *table, int side, slong index) {
    const slong *size = table->floats->size;
    return side == ROWS ? (entry_line){table->entries + index * size[COLUMNS], 1, size[COLUMNS]}
                        : (entry_line){table->entries + index, size[COLUMNS], size[ROWS]};
}

const double *saddle_float_tableau_fetch(float_tableau *table, int side, slong index) {
    entry_line stored = line_at(table, side, index);
    double *line = table->line[!side];
    for (slong i = 0; i < stored.length; i++)
        line[i] = stored.first[i * stored.step];
    double factors[MOST_DEFERRED];
    for (slong k = 0; k < table->deferred_count; k++)
        factors[k] = table->deferred[side][k * table->floats->size[side] + index];
    saddle_add_product(line, -1, table->deferred[!side], table->deferred_count, stored.length, true,
                       factors);
    return line;
}

static void apply_deferred(float_tableau *table) {
    const slong *size = table->floats->size;
    saddle_multiply(&(dense_product){table->entries,
                                     size[COLUMNS],
                                     size[ROWS],
                                     size[COLUMNS],
                                     table->deferred_count,
                                     -1,
                                     {table->deferred[ROWS], 1, size[ROWS]},
                                     {table->deferred[COLUMNS], size[COLUMNS], 1},
                                     .threads = table->watch->threads});
    table->deferred_count = 0;
}

static void exchange(double *values, const double *line, slong length, slong at, double sign) {
    double step = values[at] / line[at];
    for (slong i = 0; i < length; i++)
        values[i] -= step * line[i];
    values[at] = sign * step;
}

void saddle_float_tableau_pivot(float_tableau *table, slong row, slong column) {
    const slong *size = table->floats->size;
    const slong at[SIDES] = {row, column};
    double inverse = 1 / table->line[ROWS][row];
    table->line[COLUMNS][column] = table->line[ROWS][row];
    slong count = ++table->deferred_count;
    for (int side = 0; side < SIDES; side++) {
        const double *line = table->line[side];
        double sign = side == ROWS ? 1 : -1;
        exchange(table->value[side], line, size[side], at[side], sign);
        exchange(table->perturbation[side], line, size[side], at[side], sign);

        /* The pivot's own row and column are written at once, and taken out of the deferred
         * updates. */
        double *waiting = table->deferred[side] + (count - 1) * size[side];
        entry_line stored = line_at(table, !side, at[!side]);
        for (slong i = 0; i < size[side]; i++) {
            waiting[i] = side == ROWS ? line[i] : line[i] * inverse;
            stored.first[i * stored.step] = -sign * line[i] * inverse;
        }
        for (slong k = 0; k < count; k++)
            table->deferred[side][k * size[side] + at[side]] = 0;
    }
    table->entries[row * size[COLUMNS] + column] = inverse;
    slong leaving = table->variable[ROWS][row];
    table->variable[ROWS][row] = table->variable[COLUMNS][column];
    table->variable[COLUMNS][column] = leaving;
    if (count == most_deferred(table->floats))
        apply_deferred(table);
    uint64_t work = (uint64_t)(size[ROWS] * size[COLUMNS] / 32 + 4 * (size[ROWS] + size[COLUMNS]));
    watch_spend(table->watch, work);
    saddle_guard_poll(work);
}

void saddle_float_tableau_basis(const float_tableau *table, program_basis *basis) {
    saddle_basis_of_variables(basis, table->floats->size, table->variable);
}

void saddle_float_tableau_point(const float_tableau *table, float_point *point) {
    const slong *size = table->floats->size;
    for (int side = 0; side < SIDES; side++) {
        for (slong i = 0; i < size[side]; i++) {
            slong variable = table->variable[side][i];
            int owner = variable < size[COLUMNS] ? COLUMNS : ROWS;
            slong index = owner == COLUMNS ? variable : variable - size[COLUMNS];
            point->value[owner][index] = owner == side ? 0 : table->value[side][i];
            point->slack[owner][index] = owner == side ? table->value[side][i] : 0;
        }
    }
}
