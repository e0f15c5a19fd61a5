#include "linear/vertex.h"

#include "linear/dense/whole_product.h"
#include "linear/dense_system.h"
#include <flint/nmod_mat.h>

/* Index `count` of either side is its b or c. */
static const fmpz *coefficient(const linear_program *program, int side, slong equation,
                               slong unknown) {
    return side == COLUMNS ? program_entry(program, equation, unknown)
                           : program_entry(program, unknown, equation);
}

static bool solve_basis(exact_vertex *vertex, const linear_program *program,
                        const program_basis *basis, int side, saddle_watch *watch) {
    const slong *unknowns = side == COLUMNS ? basis->columns : basis->rows;
    const slong *equations = side == COLUMNS ? basis->rows : basis->columns;
    slong size = basis->size;
    fmpz_mat_t matrix;
    fmpz_mat_init(matrix, size, size);
    fmpz *right = integers_new(size);
    fmpz *solution = integers_new(size);
    for (slong i = 0; i < size; i++) {
        for (slong j = 0; j < size; j++)
            fmpz_set(fmpz_mat_entry(matrix, i, j),
                     coefficient(program, side, equations[i], unknowns[j]));
        fmpz_set(right + i, coefficient(program, side, equations[i], vertex->value_count));
    }
    bool solved = saddle_solve_system(matrix, right, solution, &vertex->denominator, watch);
    for (slong j = 0; j < size; j++)
        fmpz_swap(vertex->values + unknowns[j], solution + j);
    fmpz_mat_clear(matrix);
    integers_free(right, size);
    integers_free(solution, size);
    return solved;
}

typedef struct basic_lines {
    const linear_program *program;
    int side;
    const slong *unknowns;
} basic_lines;

static const fmpz *basic_entry(const void *context, slong equation, slong place) {
    const basic_lines *lines = context;
    return coefficient(lines->program, lines->side, equation, lines->unknowns[place]);
}

static bool find_slacks(exact_vertex *vertex, const linear_program *program,
                        const program_basis *basis, int side, saddle_watch *watch) {
    const slong *unknowns = side == COLUMNS ? basis->columns : basis->rows;
    fmpz *borrowed = integers_new(basis->size);
    for (slong j = 0; j < basis->size; j++)
        borrowed[j] = vertex->values[unknowns[j]];
    bool is_summed =
        saddle_whole_product(&(whole_matrix){vertex->slack_count, basis->size, basic_entry,
                                             &(basic_lines){program, side, unknowns}},
                             borrowed, vertex->slacks);
    free(borrowed);
    uint64_t work =
        (uint64_t)basis->size * (4 + (is_summed ? 0 : (uint64_t)fmpz_size(&vertex->denominator)));
    for (slong i = 0; i < vertex->slack_count && watch_spend(watch, work); i++) {
        saddle_guard_poll(work);
        fmpz *slack = vertex->slacks + i;
        fmpz_submul(slack, &vertex->denominator,
                    coefficient(program, side, i, vertex->value_count));
        for (slong j = 0; j < basis->size && !is_summed; j++)
            fmpz_addmul(slack, vertex->values + unknowns[j],
                        coefficient(program, side, i, unknowns[j]));
        if (side == COLUMNS)
            fmpz_neg(slack, slack);
    }
    const slong *equations = side == COLUMNS ? basis->rows : basis->columns;
    for (slong i = 0; i < basis->size; i++)
        if (!fmpz_is_zero(vertex->slacks + equations[i]))
            return false;
    return watch_allows(watch);
}

bool saddle_vertex_find(exact_vertex *vertex, const linear_program *program,
                        const program_basis *basis, int side, const fmpz *likely_factor,
                        saddle_watch *watch) {
    slong total = program->rows + program->columns;
    *vertex = (exact_vertex){.value_count = side == COLUMNS ? program->columns : program->rows,
                             .values = integers_new(total),
                             .denominator = 1};
    vertex->slack_count = total - vertex->value_count;
    vertex->slacks = vertex->values + vertex->value_count;
    if (likely_factor)
        fmpz_set(&vertex->denominator, likely_factor);
    if (!solve_basis(vertex, program, basis, side, watch) ||
        !find_slacks(vertex, program, basis, side, watch))
        return false;
    slong positive = 0;
    for (slong i = 0; i < total; i++) {
        positive += fmpz_sgn(vertex->values + i) > 0;
        vertex->violations += fmpz_sgn(vertex->values + i) < 0;
    }
    vertex->degenerate = positive < vertex->slack_count;
    return true;
}

void saddle_vertex_release(exact_vertex *vertex) {
    integers_free(vertex->values, vertex->value_count + vertex->slack_count);
    fmpz_clear(&vertex->denominator);
}

bool saddle_basis_is_regular(const linear_program *program, const program_basis *basis) {
    /* FLINT is quickest with a prime small enough for sums of products to fit in a word. */
    static const ulong prime = 67108859;
    nmod_mat_t residues;
    nmod_mat_init(residues, basis->size, basis->size, prime);
    for (slong i = 0; i < basis->size; i++)
        for (slong j = 0; j < basis->size; j++)
            nmod_mat_entry(residues, i, j) =
                fmpz_fdiv_ui(program_entry(program, basis->rows[i], basis->columns[j]), prime);
    bool regular = nmod_mat_rank(residues) == basis->size;
    nmod_mat_clear(residues);
    return regular;
}
