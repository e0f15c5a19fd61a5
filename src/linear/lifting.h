/* Solving a square system of whole numbers exactly, from a factorisation in floating point. */
#ifndef SADDLE_LINEAR_LIFTING_H
#define SADDLE_LINEAR_LIFTING_H

#include "base/limits/watch.h"
#include "exact/xalloc.h"

enum { LIFTING_DIGIT_BITS = 50 };

/* What was factored is the matrix with each column shifted left, and each row over two to its
 * exponent. */
typedef struct factored_system {
    slong size;
    const fmpz *right;
    const slong *row_exponents, *column_shifts;
    uint64_t work; /* of one step */
    const void *context;
    /* Turns a right-hand side into the solution. */
    void (*solve)(const void *context, double *vector);
    /* Takes the shifted matrix times the digits from the residual. */
    void (*subtract)(const void *context, const int64_t *digits, fmpz *residual);
    /* A row of the matrix itself, times the vector. The rows are asked for in order. */
    void (*multiply_row)(const void *context, slong row, const fmpz *vector, fmpz *product);
} factored_system;

/* Gives numerators over a positive denominator, not always the least. On entry, `denominator` is a
 * likely factor of it, or 1. False if the system is too ill-conditioned, or the watch says stop.
 * The caller must check the result, which is right only with overwhelming probability. */
bool saddle_lift(const factored_system *system, fmpz *numerators, fmpz *denominator,
                 saddle_watch *watch);

#endif
