/* Solving a square system of whole numbers exactly. */
#ifndef SADDLE_LINEAR_DENSE_SYSTEM_H
#define SADDLE_LINEAR_DENSE_SYSTEM_H

#include "base/limits/watch.h"
#include "exact/xalloc.h"
#include <flint/fmpz_mat.h>

/* Gives numerators over a positive denominator, not always the least. On entry, `denominator` is a
 * likely factor of it, or 1. False if the matrix is singular or the watch says stop. The caller
 * must check the result, which is right only with overwhelming probability. */
bool saddle_solve_system(const fmpz_mat_t matrix, const fmpz *right, fmpz *numerators,
                         fmpz *denominator, saddle_watch *watch);

#endif
