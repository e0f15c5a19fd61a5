#include "linear/sparse/float_basis.h"

#include "base/platform/mutex.h"
#include "base/platform/pages.h"
#include "linear/floats/float_program.h"
#include <Clp_C_Interface.h>
#include <float.h>

/* As Clp_C_Interface.h numbers them. */
enum { BASIC = 1, AT_UPPER_BOUND = 2, AT_LOWER_BOUND = 3, FIXED = 5 };
enum { OPTIMAL = 0, OUT_OF_ITERATIONS = 3 };

typedef struct float_copy {
    CoinBigIndex *starts;
    int *rows;
    double *values;
    double *lowest, *highest, *costs; /* of the columns, and then of the rows */
    unsigned char *statuses;
} float_copy;

static float_copy copy_in_floats(const sparse_program *program) {
    slong count = (slong)program->entries.count;
    slong lines = (slong)program->columns + program->rows;
    float_copy copy = {saddle_xcalloc(program->columns + 1, sizeof(CoinBigIndex)),
                       saddle_xcalloc(count, sizeof(int)),
                       saddle_xcalloc(count + 3 * lines, sizeof(double)),
                       .statuses = saddle_xcalloc(lines, 1)};
    copy.lowest = copy.values + count;
    copy.highest = copy.lowest + lines;
    copy.costs = copy.highest + lines;
    for (slong i = 0; i < count; i++) {
        const sparse_entry *entry = program->entries.items + i;
        copy.starts[entry->column + 1]++;
        copy.rows[i] = entry->row;
        copy.values[i] = saddle_scaled_double(&entry->value, program->exponent);
    }
    for (int j = 0; j < program->columns; j++) {
        copy.starts[j + 1] += copy.starts[j];
        copy.highest[j] = DBL_MAX;
        copy.costs[j] = -saddle_scaled_double(program->objective + j, program->exponent);
        copy.statuses[j] = program->is_used[j] ? BASIC : AT_LOWER_BOUND;
    }
    for (int i = 0, at = program->columns; i < program->rows; i++, at++) {
        copy.highest[at] = saddle_scaled_double(program->right + i, program->exponent);
        copy.lowest[at] = i < program->inequalities ? -DBL_MAX : copy.highest[at];
        copy.statuses[at] = !program->is_tight[i]       ? BASIC
                            : i < program->inequalities ? AT_UPPER_BOUND
                                                        : FIXED;
    }
    return copy;
}

static void load(Clp_Simplex *model, const sparse_program *program, bool strictly) {
    enum { PERTURBED = 50, UNPERTURBED = 100 };
    float_copy copy = copy_in_floats(program);
    int columns = program->columns;
    Clp_setLogLevel(model, 0);
    Clp_loadProblem(model, columns, program->rows, copy.starts, copy.rows, copy.values, copy.lowest,
                    copy.highest, copy.costs, copy.lowest + columns, copy.highest + columns);
    Clp_copyinStatus(model, copy.statuses);
    Clp_setColSolution(model, program->guess);
    Clp_setPerturbation(model, strictly ? UNPERTURBED : PERTURBED);
    Clp_setPrimalTolerance(model, strictly ? 1e-12 : 1e-9);
    Clp_setDualTolerance(model, strictly ? 1e-12 : 1e-9);
    free(copy.starts);
    free(copy.rows);
    free(copy.values);
    free(copy.statuses);
}

/* At first, from values that need not be a vertex. */
static void take_primal_steps(void *model) {
    Clp_primal(model, Clp_status(model) != OUT_OF_ITERATIONS);
}

static void take_dual_steps(void *model) {
    Clp_dual(model, 0);
}

/* Clp calls the system's LAPACK. If that is a serial OpenBLAS, all threads share one buffer, which
 * it tries for ever to map. */
static saddle_mutex lock = SADDLE_MUTEX_INITIALIZER;
enum { OPENBLAS_BUFFER = 129 << 20 };

/* The method may cycle, so it is not followed for ever. */
static bool optimise(Clp_Simplex *model, void (*take_steps)(void *model), uint64_t work_a_step,
                     saddle_watch *watch) {
    int64_t steps_left = 100 * (int64_t)Clp_numberRows(model);
    do {
        mutex_lock(&lock);
        take_steps(model);
        mutex_unlock(&lock);
        steps_left -= 1 + Clp_numberIterations(model);
    } while (watch_spend(watch, (uint64_t)Clp_numberIterations(model) * work_a_step) &&
             Clp_status(model) == OUT_OF_ITERATIONS && steps_left > 0);
    return Clp_status(model) == OPTIMAL;
}

/* Where there are many optima, the primal method may leave variables that are not basic between
 * their bounds. Moving them there keeps the basis feasible for the dual method. */
static void move_to_vertex(Clp_Simplex *model, const sparse_program *program) {
    for (int j = 0; j < program->columns; j++)
        if (Clp_getColumnStatus(model, j) != BASIC)
            Clp_setColumnStatus(model, j, AT_LOWER_BOUND);
    for (int i = 0; i < program->inequalities; i++)
        if (Clp_getRowStatus(model, i) != BASIC)
            Clp_setRowStatus(model, i, AT_UPPER_BOUND);
}

static void free_model(void *model) {
    Clp_deleteModel(model);
}

/* Clp can be neither stopped nor told that memory has run out. So it gets a few steps at a time,
 * and only once the guard has shown that there is room. */
bool saddle_find_float_basis(sparse_program *program, bool strictly, saddle_watch *watch) {
    enum { WORK_AT_A_TIME = 200 * 1000 * 1000, FEWEST_STEPS = 200, BYTES_AN_ENTRY = 200 };
    size_t work_a_step = program->entries.count + (size_t)program->rows;
    void *volatile room = malloc(BYTES_AN_ENTRY * (work_a_step + 8 * (size_t)program->rows));
    free(room);
    saddle_pages buffer = saddle_pages_map(OPENBLAS_BUFFER);
    xalloc_check(buffer.start != NULL);
    saddle_pages_unmap(&buffer);
    Clp_Simplex *model = Clp_newModel();
    ON_UNWIND(free_model, model);
    load(model, program, strictly);
    Clp_setMaximumIterations(model, FEWEST_STEPS + (int)(WORK_AT_A_TIME / work_a_step));
    bool is_optimal = optimise(model, take_primal_steps, work_a_step, watch);
    if (is_optimal) {
        move_to_vertex(model, program);
        is_optimal = optimise(model, take_dual_steps, work_a_step, watch);
    }
    memcpy(program->guess, Clp_getColSolution(model), (size_t)program->columns * sizeof(double));
    for (int j = 0; j < program->columns; j++)
        program->is_used[j] = Clp_getColumnStatus(model, j) == BASIC;
    for (int i = 0; i < program->rows; i++)
        program->is_tight[i] = Clp_getRowStatus(model, i) != BASIC;
    free_model(model);
    return is_optimal;
}
