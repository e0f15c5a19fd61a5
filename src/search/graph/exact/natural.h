/* Whole numbers from zero up, of many digits, in room that the caller provides. The core library
 * has no FLINT, and needs these only where floating point cannot decide. */
#ifndef SADDLE_SEARCH_GRAPH_EXACT_NATURAL_H
#define SADDLE_SEARCH_GRAPH_EXACT_NATURAL_H

#include <stddef.h>
#include <stdint.h>

/* In base 2^32, lowest digit first. The highest is not 0, so zero has no digits. */
typedef struct natural {
    uint32_t *digits;
    size_t length;
} natural;

void saddle_natural_set(natural *number, uint64_t value);
void saddle_natural_copy(natural *number, natural value);
int saddle_natural_compare(natural a, natural b);

/* `sum` needs room for one digit more than the longer of the two. */
void saddle_natural_add(natural *sum, natural more);
/* `less` must not be the greater. */
void saddle_natural_subtract(natural *rest, natural less);
/* `product` is neither of the factors. */
void saddle_natural_multiply(natural *product, natural a, natural b);
/* Leaves the remainder in `rest`, which needs room for one more digit. `quotient` may be NULL. */
void saddle_natural_divide(natural *rest, natural divisor, natural *quotient);
/* Leaves the greatest common divisor in `a`. It uses up `b`, and may swap the two's room. */
void saddle_natural_gcd(natural *a, natural *b);

#endif
