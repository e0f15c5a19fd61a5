/* Large linear programs with few entries: maximise c z, where each row of A z is at most its b, or
 * equal to it, and z is at least 0. Clp finds a basis in floating point, and KLU's
 * factors of it lead to the exact solution. A build without them has absent.c instead. */
#ifndef SADDLE_LINEAR_SPARSE_SPARSE_PROGRAM_H
#define SADDLE_LINEAR_SPARSE_SPARSE_PROGRAM_H

#include "base/limits/watch.h"
#include "exact/xalloc.h"

typedef struct sparse_entry {
    int row, column;
    fmpz value;
} sparse_entry;

typedef struct sparse_program {
    int rows, columns;
    int inequalities;            /* the first rows; the rest are equations */
    ARRAY(sparse_entry) entries; /* by column and then by row, with none twice */
    fmpz *right, *objective;
    slong exponent; /* over two to this power, the largest entries are about 1 */

    /* A guess at the solution, and at the basis: which columns are in use, and which rows are
     * tight. */
    double *guess;
    bool *is_used, *is_tight;
} sparse_program;

extern const bool saddle_has_sparse_solver;

/* Gives z and the rows' multipliers, each in proportion. The caller must check them: floating point
 * may have stopped at a basis that is not quite the best. With `strictly` it tries harder. False if
 * it found none, or the watch said stop. It updates the guess. */
bool saddle_sparse_solve(sparse_program *program, bool strictly, saddle_watch *watch, fmpz *primal,
                         fmpz *dual);

#endif
