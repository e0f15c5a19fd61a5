/* A small program is solved by the exact simplex method. For a large one, floating point proposes a
 * basis and exact arithmetic verifies it. A wrong basis's violations are scaled up and handed back
 * (iterative refinement: Gleixner, Steffy and Wolter, 2016), which settles differences far below
 * the precision of a double. Failing that, longer floats go on from the best basis so far, and at
 * last exact pivots. */
#include "linear/exact/simplex.h"
#include "linear/floats/float_tableau.h"
#include "linear/floats/long_simplex.h"
#include "linear/vertex.h"
#include <math.h>

enum { MOST_PIVOTED_ENTRIES = 200, MOST_PROPOSALS = 12 };

static void enter_basis(tableau *table, const program_basis *basis, slong columns) {
    for (slong k = 0; k < basis->size && watch_allows(table->watch); k++) {
        slong column = saddle_tableau_column_of(table, basis->columns[k]);
        for (slong i = 0; i < basis->size; i++) {
            slong row = basis->rows[i];
            if (table->basic[row] >= columns && tableau_sign(table, row, column) != 0) {
                saddle_tableau_pivot(table, row, column);
                break;
            }
        }
    }
    for (slong row = 0; row + 1 < table->rows; row++)
        saddle_simplex_raise(table, row, UNTIL_FEASIBLE);
}

static void read_optimum(const linear_program *program, const tableau *table,
                         program_solution *solution) {
    _fmpz_vec_zero(solution->primal, program->columns + program->rows);
    solution->method = METHOD_PIVOTS;
    solution->unique = true;
    for (slong i = 0; i < program->rows; i++) {
        solution->unique &= tableau_sign(table, i, VALUE) > 0;
        if (table->basic[i] < program->columns)
            saddle_tableau_get(table, i, VALUE, solution->primal + table->basic[i]);
    }
    for (slong j = 1; j <= program->columns; j++) {
        solution->unique &= tableau_sign(table, program->rows, j) > 0;
        if (table->nonbasic[j] >= program->columns)
            saddle_tableau_get(table, program->rows, j,
                               solution->dual + table->nonbasic[j] - program->columns);
    }
}

static void solve_by_pivots(const linear_program *program, const program_basis *start,
                            saddle_watch *watch, program_solution *solution) {
    tableau table;
    saddle_program_tableau(program, true, watch, &table);
    enter_basis(&table, start, program->columns);
    if (saddle_simplex_raise(&table, program->rows, UNTIL_BEST))
        read_optimum(program, &table, solution);
    saddle_tableau_release(&table);
}

/* One side of the tableau holds the values of the other side's vertex, and its slacks. */
static const fmpz *exact_value(const float_tableau *table, const exact_vertex *vertex, int side,
                               slong index, slong *exponent) {
    const float_program *floats = table->floats;
    slong variable = table->variable[side][index];
    int owner = variable < floats->size[COLUMNS] ? COLUMNS : ROWS;
    slong at = owner == COLUMNS ? variable : variable - floats->size[COLUMNS];
    *exponent = owner == side ? floats->exponent[owner][at] : -floats->exponent[owner][at];
    return (owner == side ? vertex->slacks : vertex->values) + at;
}

/* Replaces one side's values by the exact ones, in units of the worst violation. Those that are
 * then huge cannot matter, and are capped so that they swamp nothing. */
static void scale_up_violations(float_tableau *table, const exact_vertex *vertex, int side) {
    static const double cap = 1e6;
    slong unit = WORD_MIN;
    slong exponent = 0;
    for (slong i = 0; i < table->floats->size[side]; i++) {
        const fmpz *value = exact_value(table, vertex, side, i, &exponent);
        if (fmpz_sgn(value) < 0 || (vertex->violations == 0 && !fmpz_is_zero(value)))
            unit = FLINT_MAX(unit, (slong)fmpz_bits(value) - exponent);
    }
    for (slong i = 0; i < table->floats->size[side]; i++) {
        const fmpz *value = exact_value(table, vertex, side, i, &exponent);
        table->value[side][i] =
            fmpz_is_zero(value) ? 0 : fmin(cap, saddle_scaled_double(value, exponent + unit));
    }
}

/* Returns how many values and slacks are negative, or -1 if there is no vertex. `table` may be
 * NULL. */
static slong verify(const linear_program *program, float_tableau *table, const program_basis *basis,
                    saddle_watch *watch, program_solution *solution) {
    exact_vertex primal = {0};
    exact_vertex dual = {0};
    bool found = saddle_vertex_find(&primal, program, basis, COLUMNS, NULL, watch) &&
                 saddle_vertex_find(&dual, program, basis, ROWS, &primal.denominator, watch);
    slong violations = found ? primal.violations + dual.violations : -1;
    if (violations == 0) {
        _fmpz_vec_swap(solution->primal, primal.values, program->columns);
        _fmpz_vec_swap(solution->dual, dual.values, program->rows);
        solution->method = METHOD_GUIDED;
        solution->unique =
            !primal.degenerate && !dual.degenerate && saddle_basis_is_regular(program, basis);
    } else if (found && table) {
        scale_up_violations(table, &primal, ROWS);
        scale_up_violations(table, &dual, COLUMNS);
    }
    saddle_vertex_release(&primal);
    saddle_vertex_release(&dual);
    return violations;
}

/* Leaves in `best` the proposal with the fewest violations. */
static void propose(const linear_program *program, float_tableau *table, program_basis *best,
                    program_solution *solution) {
    program_basis basis = saddle_basis_new(program);
    slong fewest = WORD_MAX;
    for (uint64_t proposals = 1; proposals <= MOST_PROPOSALS; proposals++) {
        saddle_float_tableau_basis(table, &basis);
        slong violations = verify(program, table, &basis, table->watch, solution);
        if (violations > 0 && violations < fewest) {
            fewest = violations;
            saddle_float_tableau_basis(table, best);
        }
        if (violations <= 0 || !saddle_float_simplex(table, proposals))
            break;
    }
    free(basis.rows);
}

static void solve_by_long_floats(const linear_program *program, saddle_watch *watch,
                                 program_basis *basis, program_solution *solution) {
    enum { TRIES = 3, LEAST_BITS = 128 };
    slong bits = LEAST_BITS + 2 * labs(_fmpz_vec_max_bits(program->entries,
                                                          program->rows * (program->columns + 1)));
    for (int try = 0; try < TRIES && !is_exact_solution(solution) && watch_allows(watch); try++)
        if (saddle_long_simplex(program, bits << try, basis, watch))
            verify(program, NULL, basis, watch, solution);
}

static void keep_point(const float_program *floats, const float_point *point,
                       program_solution *solution) {
    saddle_float_point_round(point, floats, COLUMNS, solution->primal);
    saddle_float_point_round(point, floats, ROWS, solution->dual);
    solution->method = METHOD_FLOATS;
}

static void solve_by_floats(const linear_program *program, bool exactly, saddle_watch *watch,
                            program_basis *basis, program_solution *solution) {
    float_program floats;
    float_point point;
    float_tableau table;
    saddle_float_program_init(&floats, program);
    saddle_float_point_init(&point, &floats);
    saddle_interior_point(&floats, watch, &point);
    keep_point(&floats, &point, solution);

    saddle_float_tableau_init(&table, &floats, watch);
    saddle_float_crash(&table, &point);
    saddle_float_tableau_basis(&table, basis);
    if (saddle_float_simplex(&table, 0)) {
        saddle_float_tableau_point(&table, &point);
        keep_point(&floats, &point, solution);
        if (exactly || floats.distorted)
            propose(program, &table, basis, solution);
    }
    saddle_float_tableau_release(&table);
    saddle_float_point_release(&point);
    saddle_float_program_release(&floats);
}

void saddle_program_solve(const linear_program *program, program_method wanted, saddle_watch *watch,
                          program_solution *solution) {
    *solution = (program_solution){.primal = integers_new(program->columns + program->rows)};
    solution->dual = solution->primal + program->columns;
    if (wanted == METHOD_NONE)
        wanted =
            program->rows * program->columns > MOST_PIVOTED_ENTRIES ? METHOD_GUIDED : METHOD_PIVOTS;
    program_basis basis = {0};
    if (wanted != METHOD_PIVOTS) {
        basis = saddle_basis_new(program);
        solve_by_floats(program, wanted == METHOD_GUIDED, watch, &basis, solution);
    }
    if (wanted == METHOD_GUIDED)
        solve_by_long_floats(program, watch, &basis, solution);
    if (wanted != METHOD_FLOATS && !is_exact_solution(solution) && watch_allows(watch))
        solve_by_pivots(program, &basis, watch, solution);
    free(basis.rows);
    for (slong i = 0; i < program->rows; i++)
        fmpz_mul(solution->dual + i, solution->dual + i, program->scales + i);
}

void saddle_program_solution_release(const linear_program *program, program_solution *solution) {
    integers_free(solution->primal, program->columns + program->rows);
}
