/* A linear program in floating point, with its rows and columns scaled by powers of two.
 *
 * The problem and its dual are mirror images, so what belongs to the rows and what belongs to the
 * columns are kept in pairs. */
#ifndef SADDLE_LINEAR_FLOATS_FLOAT_PROGRAM_H
#define SADDLE_LINEAR_FLOATS_FLOAT_PROGRAM_H

#include "linear/exact/program.h"

enum { ROWS, COLUMNS, SIDES };

typedef struct float_program {
    slong size[SIDES];
    double *entries;        /* row by row */
    double *limit[SIDES];   /* b and -c: the slacks at zero */
    slong *exponent[SIDES]; /* each was divided by two to that power */
    bool distorted;         /* its bases are a guide to the true program, but its numbers are not */
} float_program;

void saddle_float_program_init(float_program *floats, const linear_program *program);
void saddle_float_program_release(float_program *floats);

/* The multipliers x and the variables y, with the slacks b - A y and x A - c. */
typedef struct float_point {
    double *value[SIDES], *slack[SIDES];
} float_point;

void saddle_float_point_init(float_point *point, const float_program *floats);
void saddle_float_point_release(float_point *point);
/* Whole numbers in proportion to one side's values, as they are without the scaling. */
void saddle_float_point_round(const float_point *point, const float_program *floats, int side,
                              fmpz *rounded);

/* Comes near the middle of the optimal face, by Mehrotra's predictor-corrector method. */
void saddle_interior_point(const float_program *floats, saddle_watch *watch, float_point *point);

/* From the variable that is basic in each row of a tableau, and nonbasic in each column. */
void saddle_basis_of_variables(program_basis *basis, const slong size[SIDES],
                               slong *const variable[SIDES]);

/* The number over two to that power, kept far from overflow and from zero. */
double saddle_scaled_double(const fmpz *number, slong exponent);

#endif
