/* The exact solution at a basis: the columns in use, on the tight rows, make a square system. */
#include "linear/floats/float_program.h"
#include "linear/lifting.h"
#include "linear/sparse/float_basis.h"
#include <klu.h>

const bool saddle_has_sparse_solver = true;

typedef struct basis_system {
    const sparse_program *program;
    int size;
    int *rows, *columns; /* the program's, by their places here */
    int *places;         /* here, of the program's rows; -1 for none */

    /* By columns. */
    int *starts, *indices;
    const fmpz **entries;
    double *values;

    klu_common settings;
    klu_symbolic *order;
    klu_numeric *factors;
    bool is_transposed;
    fmpz *products;
} basis_system;

static bool gather(basis_system *basis) {
    const sparse_program *program = basis->program;
    int tight = 0;
    int count = 0;
    for (int i = 0; i < program->rows; i++) {
        basis->places[i] = program->is_tight[i] ? tight : -1;
        basis->rows[tight] = i;
        tight += program->is_tight[i];
    }
    const sparse_entry *entry = program->entries.items;
    const sparse_entry *end = entry + program->entries.count;
    for (int j = 0; j < program->columns; j++) {
        for (; entry < end && entry->column == j; entry++) {
            if (!program->is_used[j] || basis->places[entry->row] < 0)
                continue;
            basis->indices[count] = basis->places[entry->row];
            basis->entries[count] = &entry->value;
            basis->values[count++] = saddle_scaled_double(&entry->value, program->exponent);
        }
        basis->columns[basis->size] = j;
        basis->size += program->is_used[j];
        basis->starts[basis->size] = count;
    }
    return tight == basis->size && tight > 0;
}

static void free_factors(void *context) {
    basis_system *basis = context;
    klu_free_numeric(&basis->factors, &basis->settings);
    klu_free_symbolic(&basis->order, &basis->settings);
}

static bool factor(basis_system *basis) {
    basis->settings.tol = 0.1;
    basis->order = klu_analyze(basis->size, basis->starts, basis->indices, &basis->settings);
    if (basis->order)
        basis->factors = klu_factor(basis->starts, basis->indices, basis->values, basis->order,
                                    &basis->settings);
    return basis->factors != NULL;
}

static void solve(const void *context, double *vector) {
    basis_system *basis = (basis_system *)context;
    (basis->is_transposed ? klu_tsolve : klu_solve)(basis->order, basis->factors, basis->size, 1,
                                                    vector, &basis->settings);
}

static void subtract(const void *context, const int64_t *digits, fmpz *residual) {
    const basis_system *basis = context;
    for (int j = 0; j < basis->size; j++) {
        for (int at = basis->starts[j]; at < basis->starts[j + 1]; at++) {
            int64_t digit = digits[basis->is_transposed ? basis->indices[at] : j];
            if (digit != 0)
                (digit > 0 ? fmpz_submul_ui : fmpz_addmul_ui)(
                    residual + (basis->is_transposed ? j : basis->indices[at]), basis->entries[at],
                    (ulong)llabs(digit));
        }
    }
}

/* The rows are asked for in order, so the first finds them all. */
static void multiply_row(const void *context, slong row, const fmpz *vector, fmpz *product) {
    const basis_system *basis = context;
    if (row == 0)
        _fmpz_vec_zero(basis->products, basis->size);
    for (int j = 0; row == 0 && j < basis->size; j++)
        for (int at = basis->starts[j]; at < basis->starts[j + 1]; at++)
            fmpz_addmul(basis->products + (basis->is_transposed ? j : basis->indices[at]),
                        basis->entries[at],
                        vector + (basis->is_transposed ? basis->indices[at] : j));
    fmpz_set(product, basis->products + row);
}

static bool lift_side(basis_system *basis, bool is_dual, saddle_watch *watch, fmpz *solution) {
    const sparse_program *program = basis->program;
    slong size = basis->size;
    slong *exponents = saddle_xcalloc(2 * size, sizeof *exponents);
    fmpz *right = integers_new(2 * size);
    for (slong i = 0; i < size; i++) {
        exponents[i] = program->exponent;
        fmpz_set(right + i, is_dual ? program->objective + basis->columns[i]
                                    : program->right + basis->rows[i]);
    }
    basis->is_transposed = is_dual;
    factored_system system = {size,
                              right,
                              exponents,
                              exponents + size,
                              (uint64_t)(20 * (basis->starts[size] + 2 * size)),
                              basis,
                              solve,
                              subtract,
                              multiply_row};
    LOCAL_INTEGER(denominator);
    fmpz_one(denominator);
    bool solved = saddle_lift(&system, right + size, denominator, watch);
    _fmpz_vec_zero(solution, is_dual ? program->rows : program->columns);
    for (slong i = 0; i < size; i++)
        fmpz_swap(solution + (is_dual ? basis->rows : basis->columns)[i], right + size + i);
    integers_free(right, 2 * size);
    free(exponents);
    return solved;
}

bool saddle_sparse_solve(sparse_program *program, bool strictly, saddle_watch *watch, fmpz *primal,
                         fmpz *dual) {
    if (!saddle_find_float_basis(program, strictly, watch))
        return false;
    slong count = (slong)program->entries.count;
    basis_system basis = {program,
                          .rows = saddle_xcalloc(program->rows + 1, sizeof(int)),
                          .columns = saddle_xcalloc(program->columns + 1, sizeof(int)),
                          .places = saddle_xcalloc(program->rows, sizeof(int)),
                          .starts = saddle_xcalloc(program->columns + 1, sizeof(int)),
                          .indices = saddle_xcalloc(count, sizeof(int)),
                          .entries = saddle_xcalloc(count, sizeof(const fmpz *)),
                          .values = saddle_xcalloc(count, sizeof(double)),
                          .products = integers_new(program->rows)};
    klu_defaults(&basis.settings);
    ON_UNWIND(free_factors, &basis);
    bool solved = gather(&basis) && factor(&basis) && lift_side(&basis, false, watch, primal) &&
                  lift_side(&basis, true, watch, dual);
    free_factors(&basis);
    void *blocks[] = {basis.rows,    basis.columns,         basis.places, basis.starts,
                      basis.indices, (void *)basis.entries, basis.values};
    for (size_t i = 0; i < SADDLE_LENGTH(blocks); i++)
        free(blocks[i]);
    integers_free(basis.products, program->rows);
    return solved;
}
