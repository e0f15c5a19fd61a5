#include "linear/dense/whole_product.h"

#include "base/bits.h"
#include "linear/dense/product.h"
#include <float.h>
#include <math.h>

enum { LEAST_ENTRIES = 2000, LEAST_BITS = 256 };

/* Returns the largest sum of a row's sizes, or infinity. */
static double copy_entries(const whole_matrix *matrix, double *to) {
    double largest = 1;
    for (slong i = 0; i < matrix->rows; i++) {
        double sum = 0;
        saddle_guard_poll((uint64_t)matrix->columns);
        for (slong j = 0; j < matrix->columns; j++) {
            const fmpz *entry = matrix->entry(matrix->context, i, j);
            if (!entry || COEFF_IS_MPZ(*entry))
                return INFINITY;
            sum += fabs(*to++ = (double)*entry);
        }
        largest = fmax(largest, sum);
    }
    return largest;
}

static void cut(const fmpz *number, ulong *limbs, slong limb_count, int width, double *digits,
                slong count) {
    fmpz_get_ui_array(limbs, limb_count, number);
    for (slong k = 0, bit = 0; k < count; k++, bit += width) {
        const ulong *at = limbs + bit / FLINT_BITS;
        digits[k] =
            (double)((ulong)(((saddle_uint128)at[1] << FLINT_BITS | at[0]) >> bit % FLINT_BITS) &
                     ((UWORD(1) << width) - 1));
    }
}

/* Carries upwards, so the last carry has the sign. */
static void join(const double *sums, slong count, int width, ulong *limbs, slong limb_count,
                 fmpz *number) {
    memset(limbs, 0, (size_t)limb_count * sizeof *limbs);
    slong carry = 0;
    for (slong k = 0, bit = 0; k < count; k++, bit += width) {
        carry += (slong)sums[k];
        saddle_uint128 digit = (saddle_uint128)((ulong)carry & ((UWORD(1) << width) - 1))
                               << bit % FLINT_BITS;
        limbs[bit / FLINT_BITS] |= (ulong)digit;
        limbs[bit / FLINT_BITS + 1] |= (ulong)(digit >> FLINT_BITS);
        carry >>= width;
    }
    LOCAL_INTEGER(top);
    fmpz_set_si(top, carry);
    fmpz_mul_2exp(top, top, (ulong)(count * width));
    fmpz_set_ui_array(number, limbs, limb_count);
    fmpz_add(number, number, top);
}

bool saddle_whole_product(const whole_matrix *matrix, const fmpz *vector, fmpz *product) {
    enum { NARROWEST_DIGIT = 8 };
    slong rows = matrix->rows;
    slong columns = matrix->columns;
    slong bits = rows * columns < LEAST_ENTRIES ? 0 : _fmpz_vec_max_bits(vector, columns);
    if (bits < LEAST_BITS)
        return false;
    double *entries = saddle_xcalloc(rows * columns, sizeof *entries);
    double largest = copy_entries(matrix, entries);
    int width = isfinite(largest) ? DBL_MANT_DIG - 1 - ilogb(largest) : 0;
    if (width >= NARROWEST_DIGIT) {
        slong count = bits / width + 1;
        slong limb_count = count * width / FLINT_BITS + 2;
        ulong *limbs = saddle_xcalloc(limb_count, sizeof *limbs);
        double *digits = saddle_xcalloc((columns + rows) * count, sizeof *digits);
        double *sums = digits + columns * count;
        for (slong j = 0; j < columns; j++)
            cut(vector + j, limbs, limb_count, width, digits + j * count, count);
        saddle_multiply(&(dense_product){sums,
                                         count,
                                         rows,
                                         count,
                                         columns,
                                         1,
                                         {entries, columns, 1},
                                         {digits, count, 1},
                                         .threads = 1});
        for (slong i = 0; i < rows; i++)
            join(sums + i * count, count, width, limbs, limb_count, product + i);
        free(digits);
        free(limbs);
    }
    free(entries);
    return width >= NARROWEST_DIGIT;
}
