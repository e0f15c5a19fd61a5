/* Exact numbers, as people type and read them. */
#ifndef SADDLE_EXACT_RATIONAL_H
#define SADDLE_EXACT_RATIONAL_H

#include <stdbool.h>
#include <stdio.h>

/* FLINT declares its conversions only if these come first. */
#include <gmp.h>

#include <flint/fmpq.h>
#include <flint/fmpq_vec.h>

enum { RATIONAL_MAX_EXPONENT = 1000, RATIONAL_INEXACT_DIGITS = 15 };

typedef struct rational_reading {
    size_t length;     /* 0 if the text does not begin with a number */
    bool decimal;      /* it was written with a decimal point */
    const char *fault; /* why a number of that length has no value, or NULL */
} rational_reading;

/* Reads 12, -0.5, .5, 1/3, 1E+06, +2 or 50%, with any kind of minus. `point` is '.' or ','. */
rational_reading saddle_rational_read(const char *text, char point, fmpq *number);
/* Reads a text that is to hold one number and no more. Returns what is wrong with it, or NULL. */
const char *saddle_rational_read_all(const char *text, fmpq *number);

/* Writes every digit. With `decimal`, a number that has a short decimal form takes it. */
void saddle_rational_write(FILE *out, const fmpq *number, bool decimal);

/* Returned by value, so that a call can stand in printf's arguments. */
typedef struct rational_text {
    char text[48];
} rational_text;

/* The same for people: a number too long to take in is rounded, and marked with ≈. */
rational_text saddle_rational_show(const fmpq *number, bool decimal);
/* A decimal with that many significant digits, 20 at most. */
rational_text saddle_rational_round(const fmpq *number, int digits);
/* The fewest digits that tell it from every other double. */
rational_text saddle_shortest_decimal(double value);

/* Whether both its parts are doubles. */
static inline bool rational_is_short(const fmpq *number) {
    enum { MANTISSA_BITS = 53 };
    return fmpq_height_bits(number) <= MANTISSA_BITS;
}

/* FLINT rounds towards zero, so that its tenth is not 0.1. A division of doubles is right. */
static inline double rational_to_double(const fmpq *number) {
    return rational_is_short(number)
               ? fmpz_get_d(fmpq_numref(number)) / fmpz_get_d(fmpq_denref(number))
               : fmpq_get_d(number);
}

/* The double's own value, which must be finite. */
void saddle_rational_of_double(fmpq *number, double value);

/* In both, the exponent may be negative. */
void saddle_scale_by_power_of_ten(fmpq *number, long exponent);
static inline void rational_mul_2exp(fmpq *product, const fmpq *number, slong exponent) {
    (exponent < 0 ? fmpq_div_2exp : fmpq_mul_2exp)(product, number, (ulong)FLINT_ABS(exponent));
}

/* A denominator of zero stands for infinity. Only saddle_rational_show and the two functions below
 * understand that. */
extern const fmpq saddle_plus_infinity, saddle_minus_infinity;

static inline bool rational_is_finite(const fmpq *number) {
    return !fmpz_is_zero(fmpq_denref(number));
}

static inline int rational_compare(const fmpq *a, const fmpq *b) {
    if (rational_is_finite(a) && rational_is_finite(b))
        return fmpq_cmp(a, b);
    return (rational_is_finite(a) ? 0 : fmpq_sgn(a)) - (rational_is_finite(b) ? 0 : fmpq_sgn(b));
}

static inline void rationals_sum(fmpq *sum, const fmpq *numbers, slong count) {
    fmpq_zero(sum);
    for (slong i = 0; i < count; i++)
        fmpq_add(sum, sum, numbers + i);
}

static inline bool rationals_equal(const fmpq *a, const fmpq *b, int count) {
    for (int i = 0; i < count; i++)
        if (!fmpq_equal(a + i, b + i))
            return false;
    return true;
}

#endif
