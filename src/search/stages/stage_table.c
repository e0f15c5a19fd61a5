/* With its payoffs brought between 1 and 2, the column player's weights maximise their sum where no
 * row earns more than 1 (Dantzig, 1951). The dual prices are the row player's weights. */
#include "search/stages/stage_table.h"

#include <math.h>
#include <string.h>

static const double TOLERANCE = 1e-11;

bool saddle_stage_table_resize(stage_table *table, size_t rows, size_t columns) {
    table->rows = rows;
    table->columns = columns;
    return array_reserve(table->entries, (rows + 1) * (columns + 1)) &&
           array_reserve(table->labels, rows + columns);
}

void saddle_stage_table_release(stage_table *table) {
    free(table->entries.items);
    free(table->labels.items);
    *table = (stage_table){0};
}

static void pivot(const stage_table *table, size_t row, size_t column) {
    double *restrict line = stage_entry(table, row, 0);
    double inverse = 1 / line[column];
    for (size_t j = 0; j <= table->columns; j++)
        line[j] *= inverse;
    line[column] = inverse;
    for (size_t i = 0; i <= table->rows; i++) {
        double *restrict other = stage_entry(table, i, 0);
        double factor = i == row ? 0 : other[column];
        if (factor == 0)
            continue;
        other[column] = 0;
        for (size_t j = 0; j <= table->columns; j++)
            other[j] -= factor * line[j];
    }
    size_t *labels = table->labels.items;
    size_t leaving = labels[table->columns + row];
    labels[table->columns + row] = labels[column];
    labels[column] = leaving;
}

/* The steepest; or by Bland's rule, which cannot cycle, the one with the least label. */
static size_t entering_column(const stage_table *table, bool by_bland) {
    const double *costs = stage_entry(table, table->rows, 0);
    size_t best = table->columns;
    for (size_t j = 0; j < table->columns; j++)
        if (costs[j] < -TOLERANCE && (best == table->columns ||
                                      (by_bland ? table->labels.items[j] < table->labels.items[best]
                                                : costs[j] < costs[best])))
            best = j;
    return best;
}

static size_t leaving_row(const stage_table *table, size_t column) {
    const size_t *labels = table->labels.items + table->columns;
    size_t best = table->rows;
    double least = INFINITY;
    for (size_t i = 0; i < table->rows; i++) {
        double entry = *stage_entry(table, i, column);
        if (entry <= 100 * TOLERANCE)
            continue;
        double ratio = fmax(0, *stage_entry(table, i, table->columns)) / entry;
        if (ratio < least || (ratio == least && best < table->rows && labels[i] < labels[best])) {
            least = ratio;
            best = i;
        }
    }
    return best;
}

static void normalise(double *weights, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i] = weights[i] > TOLERANCE ? weights[i] : 0;
    for (size_t i = 0; i < count; i++)
        weights[i] = total > 0 ? weights[i] / total : 1 / (double)count;
}

static void pose(const stage_table *table, double least, double range) {
    for (size_t i = 0; i <= table->rows; i++) {
        double *line = stage_entry(table, i, 0);
        for (size_t j = 0; j < table->columns; j++)
            line[j] = i < table->rows ? 1 + (line[j] - least) / range : -1;
        line[table->columns] = i < table->rows;
    }
    for (size_t k = 0; k < table->rows + table->columns; k++)
        table->labels.items[k] = k;
}

double saddle_stage_table_solve(stage_table *table, double *by_row, double *by_column,
                                uint64_t *work) {
    size_t rows = table->rows;
    size_t columns = table->columns;
    double least = INFINITY;
    double greatest = -INFINITY;
    for (size_t i = 0; i < rows * columns; i++) {
        least = fmin(least, *stage_entry(table, i / columns, i % columns));
        greatest = fmax(greatest, *stage_entry(table, i / columns, i % columns));
    }
    memset(by_row, 0, rows * sizeof *by_row);
    memset(by_column, 0, columns * sizeof *by_column);
    double value = least;
    if (greatest > least) {
        pose(table, least, greatest - least);
        for (size_t step = 0; step < 100 * (rows + columns); step++, *work += rows * columns / 4) {
            size_t column = entering_column(table, step > 10 * (rows + columns));
            size_t row = column < columns ? leaving_row(table, column) : rows;
            if (row == rows)
                break;
            pivot(table, row, column);
        }
        for (size_t k = 0; k < rows + columns; k++) {
            size_t label = table->labels.items[k];
            if (k < columns && label >= columns)
                by_row[label - columns] = *stage_entry(table, rows, k);
            if (k >= columns && label < columns)
                by_column[label] = *stage_entry(table, k - columns, columns);
        }
        value += (1 / *stage_entry(table, rows, columns) - 1) * (greatest - least);
    }
    normalise(by_row, rows);
    normalise(by_column, columns);
    return fmax(least, fmin(greatest, value));
}
