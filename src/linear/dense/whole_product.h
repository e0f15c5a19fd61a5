/* A matrix of small whole numbers times a vector of long ones, exactly. The long ones are cut into
 * digits so short that no sum is rounded, which makes it one product in floating point. */
#ifndef SADDLE_LINEAR_DENSE_WHOLE_PRODUCT_H
#define SADDLE_LINEAR_DENSE_WHOLE_PRODUCT_H

#include "exact/xalloc.h"

typedef struct whole_matrix {
    slong rows, columns;
    /* NULL if it is no whole number. */
    const fmpz *(*entry)(const void *context, slong row, slong column);
    const void *context;
} whole_matrix;

/* The vector must not be negative. False, with nothing done, where plain sums would be as quick, or
 * an entry does not suit. */
bool saddle_whole_product(const whole_matrix *matrix, const fmpz *vector, fmpz *product);

#endif
