/* A simplex tableau in floating point, which only guides the exact methods.
 *
 * A pivot needs just its own row and column. So its rank-one update of the other entries is
 * deferred, and dozens are applied at once by a matrix product, which is many times quicker than a
 * pass for each. */
#ifndef SADDLE_LINEAR_FLOATS_FLOAT_TABLEAU_H
#define SADDLE_LINEAR_FLOATS_FLOAT_TABLEAU_H

#include "linear/floats/float_program.h"

typedef struct float_tableau {
    const float_program *floats;
    saddle_watch *watch;
    slong *variable[SIDES]; /* basic in each row; nonbasic in each column */
    /* The values of the basic variables and the reduced costs, and a perturbation of each. */
    double *value[SIDES], *perturbation[SIDES];
    double *line[SIDES]; /* as last fetched: a column, which runs along the rows, and a row */

    double *entries;
    double *deferred[SIDES];
    slong deferred_count;
} float_tableau;

void saddle_float_tableau_init(float_tableau *table, const float_program *floats,
                               saddle_watch *watch);
/* Goes to y = 0. Call it before anything else. */
void saddle_float_tableau_restart(float_tableau *table);
void saddle_float_tableau_release(float_tableau *table);

/* Fetches row or column `index` of that side into line[!side], and returns it. */
const double *saddle_float_tableau_fetch(float_tableau *table, int side, slong index);
/* Both lines must have been fetched. */
void saddle_float_tableau_pivot(float_tableau *table, slong row, slong column);

void saddle_float_tableau_basis(const float_tableau *table, program_basis *basis);
void saddle_float_tableau_point(const float_tableau *table, float_point *point);

/* Crossover: restarts, and pivots to a crash basis of what a nearly optimal point uses most. */
void saddle_float_crash(float_tableau *table, const float_point *point);
/* Pivots from any basis to an optimal one. False if it gave up. */
bool saddle_float_simplex(float_tableau *table, uint64_t seed);

#endif
