#include "linear/lemke.h"

#include "base/random.h"
#include "linear/exact/simplex.h"
#include "linear/floats/float_tableau.h"
#include "linear/vertex.h"
#include <math.h>

static slong complement(const linear_program *problem, slong variable) {
    return variable < problem->rows ? variable + problem->columns : variable - problem->columns;
}

static bool is_covered(const linear_program *problem, slong row) {
    return !fmpz_is_zero(program_entry(problem, row, problem->rows));
}

static slong column_of_power(const linear_program *problem, slong power) {
    return power ? problem->rows + power : problem->columns;
}

/* The covered row whose right-hand side is least, or NO_ROW if none is negative. */
static slong most_negative(const linear_program *problem) {
    const fmpz zero = 0;
    slong least = NO_ROW;
    for (slong row = 0; row < problem->rows; row++) {
        int sign = 0;
        for (slong power = 0; power < lemke_powers(problem) && sign == 0; power++) {
            slong column = column_of_power(problem, power);
            sign = fmpz_cmp(program_entry(problem, row, column),
                            least == NO_ROW ? &zero : program_entry(problem, least, column));
        }
        if (is_covered(problem, row) && (sign < 0 || (sign == 0 && least != NO_ROW)))
            least = row;
    }
    return least;
}

static bool follow_exactly(const linear_program *problem, saddle_watch *watch, fmpz *solution) {
    slong size = problem->rows;
    tableau table;
    saddle_program_tableau(problem, false, watch, &table);
    slong *order = saddle_xcalloc(problem->columns, sizeof *order);
    for (slong i = 0; i + 1 < problem->columns; i++)
        order[i] = size + 1 + i;
    for (slong row = most_negative(problem), column = size + 1;
         row != NO_ROW && watch_allows(watch);) {
        slong leaving = table.basic[row];
        saddle_tableau_pivot(&table, row, column);
        if (leaving == size)
            break;
        column = saddle_tableau_column_of(&table, complement(problem, leaving));
        row = saddle_simplex_leaving(&table, column, order, problem->columns - 1);
    }
    for (slong power = 0; power < lemke_powers(problem) && watch_allows(watch); power++) {
        fmpz *terms = solution + power * (size + 1);
        for (slong row = 0; row < size; row++)
            if (table.basic[row] < size)
                saddle_tableau_get(&table, row, power ? size + 1 + power : VALUE,
                                   terms + table.basic[row]);
        saddle_tableau_determinant(&table, terms + size);
    }
    free(order);
    saddle_tableau_release(&table);
    return watch_allows(watch);
}

/* The ratio test goes by perturbed values, which have no ties. */
static slong leaving_row(float_tableau *table, slong column, bool is_first) {
    const double least_pivot = 1e-8;
    const double *entries = saddle_float_tableau_fetch(table, COLUMNS, column);
    const double *values = table->perturbation[ROWS];
    slong best = NO_ROW;
    double least = is_first ? 0 : INFINITY;
    for (slong row = 0; row < table->floats->size[ROWS]; row++) {
        double entry = is_first ? -entries[row] : entries[row];
        if (entry > least_pivot && values[row] < least * entry) {
            least = values[row] / entry;
            best = row;
        }
    }
    return best;
}

static bool follow_in_floats(const linear_program *problem, float_tableau *table, double nudge,
                             uint64_t seed) {
    enum { PIVOTS_PER_ROW = 200 };
    slong size = problem->rows;
    saddle_float_tableau_restart(table);
    for (slong row = 0; row < size; row++)
        table->perturbation[ROWS][row] =
            table->value[ROWS][row] + nudge * (1 + random_fraction(&seed));
    slong column = size;
    for (slong pivots = 0; pivots < PIVOTS_PER_ROW * size && watch_allows(table->watch); pivots++) {
        slong row = leaving_row(table, column, pivots == 0);
        if (row == NO_ROW)
            return pivots == 0;
        slong leaving = table->variable[ROWS][row];
        saddle_float_tableau_fetch(table, ROWS, row);
        saddle_float_tableau_pivot(table, row, column);
        if (leaving == size)
            return true;
        for (column = 0; table->variable[COLUMNS][column] != complement(problem, leaving);)
            column++;
    }
    return false;
}

/* Floating point follows the path, and its end is solved exactly. Too large a perturbation ends at
 * a wrong basis, and too small a one is lost in rounding. */
static bool follow_guided(const linear_program *problem, saddle_watch *watch, fmpz *solution) {
    static const double nudges[] = {1e-8, 1e-6, 1e-10, 1e-7, 1e-9, 1e-5};
    float_program floats;
    float_tableau table;
    saddle_float_program_init(&floats, problem);
    saddle_float_tableau_init(&table, &floats, watch);
    program_basis basis = saddle_basis_new(problem);
    bool is_solved = false;
    for (size_t try = 0; try < SADDLE_LENGTH(nudges) && !is_solved && watch_allows(watch); try++) {
        if (!follow_in_floats(problem, &table, nudges[try], try))
            continue;
        saddle_float_tableau_basis(&table, &basis);
        exact_vertex end;
        is_solved =
            saddle_vertex_find(&end, problem, &basis, COLUMNS, NULL, watch) && end.violations == 0;
        if (is_solved) {
            _fmpz_vec_swap(solution, end.values, problem->rows);
            fmpz_swap(solution + problem->rows, &end.denominator);
        }
        saddle_vertex_release(&end);
    }
    free(basis.rows);
    saddle_float_tableau_release(&table);
    saddle_float_program_release(&floats);
    return is_solved;
}

bool saddle_lemke(const linear_program *problem, saddle_watch *watch, fmpz *solution) {
    enum { MOST_PIVOTED_ROWS = 30 };
    watch->stage = "following Lemke's path";
    return (problem->rows > MOST_PIVOTED_ROWS && lemke_powers(problem) == 1 &&
            follow_guided(problem, watch, solution)) ||
           (watch_allows(watch) && follow_exactly(problem, watch, solution));
}
