/* Linear programs of the form: maximise c y, where A y <= b and y >= 0. No b may be negative, and
 * the maximum must be finite. The dual has a multiplier x >= 0 for each row.
 *
 * Variable j < columns is y[j], and variable columns + i is the slack of row i. */
#ifndef SADDLE_LINEAR_EXACT_PROGRAM_H
#define SADDLE_LINEAR_EXACT_PROGRAM_H

#include "linear/exact/tableau.h"

typedef struct linear_program {
    slong rows, columns;
    /* Each row of A with its b, times its scale to make whole numbers. The last row is c. */
    fmpz *entries, *scales;
} linear_program;

void saddle_program_init(linear_program *program, slong rows, slong columns);
/* Takes columns + 1 numbers. Row `rows` is the objective. */
void saddle_program_set_row(linear_program *program, slong row, const fmpq *numbers);
void saddle_program_release(linear_program *program);

static inline fmpz *program_entry(const linear_program *program, slong row, slong column) {
    return program->entries + row * (program->columns + 1) + column;
}

/* The tableau at y = 0, with or without a last row for the objective. */
void saddle_program_tableau(const linear_program *program, bool objective, saddle_watch *watch,
                            tableau *table);

/* A vertex, by its tight rows and as many columns that may be positive. */
typedef struct program_basis {
    slong size;
    slong *rows, *columns;
} program_basis;

/* An empty one, with room for any. free() releases `rows`. */
program_basis saddle_basis_new(const linear_program *program);

typedef enum program_method {
    METHOD_NONE, /* it was stopped with nothing to show */
    METHOD_FLOATS,
    METHOD_GUIDED, /* the basis was found in floating point, and is proven optimal */
    METHOD_PIVOTS,
} program_method;

/* Both vectors are in proportion to the solution, without their denominators. */
typedef struct program_solution {
    program_method method;
    fmpz *primal, *dual;
    bool unique; /* there is proof that no other is optimal */
} program_solution;

static inline bool is_exact_solution(const program_solution *solution) {
    return solution->method >= METHOD_GUIDED;
}

/* METHOD_NONE leaves the choice among the exact methods open. If it is stopped, it gives the
 * nearest solution in floating point that it had. */
void saddle_program_solve(const linear_program *program, program_method wanted, saddle_watch *watch,
                          program_solution *solution);
void saddle_program_solution_release(const linear_program *program, program_solution *solution);

#endif
