/* The exact point that a basis gives, on one side of a linear program. */
#ifndef SADDLE_LINEAR_VERTEX_H
#define SADDLE_LINEAR_VERTEX_H

#include "linear/floats/float_program.h"

/* For COLUMNS, the values are y and the slacks are the rows'. For ROWS, they are x and the
 * columns'. All are over the denominator. */
typedef struct exact_vertex {
    slong value_count, slack_count;
    fmpz *values, *slacks;
    fmpz denominator;
    slong violations; /* how many of them are negative */
    bool degenerate;
} exact_vertex;

/* `likely_factor` of the denominator may be NULL. False if no point is found or the watch says
 * stop. Release it either way. */
bool saddle_vertex_find(exact_vertex *vertex, const linear_program *program,
                        const program_basis *basis, int side, const fmpz *likely_factor,
                        saddle_watch *watch);
void saddle_vertex_release(exact_vertex *vertex);

/* True only if the basis is not singular. A singular system can have a solution too. */
bool saddle_basis_is_regular(const linear_program *program, const program_basis *basis);

#endif
