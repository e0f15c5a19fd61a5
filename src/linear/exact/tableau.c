#include "linear/exact/tableau.h"

#include "base/compiler.h"
#include <math.h>
#include <string.h>

/* Words have 127 bits; the rest is a margin for the rounding in bounds. */
enum { MOST_BITS = 125, BIG_WORK = 12 };

SADDLE_INLINE saddle_uint128 magnitude(saddle_int128 word) {
    return (saddle_uint128)(word < 0 ? -word : word);
}

SADDLE_INLINE int bit_count(saddle_uint128 word) {
    uint64_t high = (uint64_t)(word >> 64);
    return high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)word | 1);
}

/* Within a few parts in 2^53, and much quicker than a cast. */
SADDLE_INLINE double word_to_double(saddle_int128 word) {
    if (word == (int64_t)word)
        return (double)(int64_t)word;
    return (double)(int64_t)(word >> 64) * 0x1p64 + (double)(int64_t)((uint64_t)word >> 1) * 2;
}

static void get_at(const tableau *table, slong at, fmpz *entry) {
    if (table->is_big)
        fmpz_set(entry, table->big + at);
    else
        fmpz_set_signed_uiui(entry, (ulong)((saddle_uint128)table->words[at] >> 64),
                             (ulong)table->words[at]);
}

void saddle_tableau_get(const tableau *table, slong row, slong column, fmpz *entry) {
    get_at(table, tableau_index(table, row, column), entry);
}

void saddle_tableau_determinant(const tableau *table, fmpz *determinant) {
    get_at(table, 0, determinant);
}

void saddle_tableau_release(tableau *table) {
    free(table->words);
    integers_free(table->big, table->capacity);
    free(table->basic);
    table->words = NULL;
    table->big = NULL;
    table->basic = NULL;
    table->capacity = table->variable_capacity = 0;
}

static void allocate_entries(tableau *table, bool big) {
    if (big && !table->big)
        table->big = integers_new(table->capacity);
    if (!big && !table->words)
        table->words = saddle_xcalloc(table->capacity, sizeof *table->words);
}

static void reshape(tableau *table, slong rows, slong columns, bool big) {
    slong capacity = 1 + rows * (columns + 1);
    slong variable_capacity = rows + columns + 1;
    if (capacity > table->capacity || variable_capacity > table->variable_capacity) {
        saddle_tableau_release(table);
        table->capacity = capacity;
        table->variable_capacity = variable_capacity;
        table->basic = saddle_xcalloc(variable_capacity, sizeof *table->basic);
    }
    table->rows = rows;
    table->columns = columns;
    table->stride = columns + 1;
    table->nonbasic = table->basic + rows;
    table->is_big = big;
    allocate_entries(table, big);
}

void saddle_tableau_init(tableau *table, slong rows, slong columns, saddle_watch *watch) {
    *table = (tableau){0};
    reshape(table, rows, columns, true);
    table->watch = watch;
    fmpz_one(table->big);
}

void saddle_tableau_copy(tableau *to, const tableau *from) {
    reshape(to, from->rows, from->columns, from->is_big);
    to->watch = from->watch;
    to->bits = from->bits;
    memcpy(to->basic, from->basic, (size_t)from->rows * sizeof *to->basic);
    memcpy(to->nonbasic, from->nonbasic, (size_t)to->stride * sizeof *to->nonbasic);
    for (slong row = NO_ROW; row < from->rows; row++) {
        slong source = row == NO_ROW ? 0 : tableau_index(from, row, 0);
        slong target = row == NO_ROW ? 0 : tableau_index(to, row, 0);
        slong length = row == NO_ROW ? 1 : to->stride;
        if (from->is_big)
            _fmpz_vec_set(to->big + target, from->big + source, length);
        else
            memcpy(to->words + target, from->words + source, (size_t)length * sizeof *to->words);
    }
    watch_spend(to->watch, (uint64_t)(to->rows * to->stride * (to->is_big ? BIG_WORK : 1) / 4));
}

static void convert_at(tableau *table, slong at) {
    if (table->is_big) {
        ulong high = 0;
        ulong low = 0;
        fmpz_get_signed_uiui(&high, &low, table->big + at);
        table->words[at] = (saddle_int128)((saddle_uint128)high << 64 | low);
    } else {
        get_at(table, at, table->big + at);
    }
}

static void convert(tableau *table) {
    allocate_entries(table, !table->is_big);
    convert_at(table, 0);
    for (slong row = 0; row < table->rows; row++)
        for (slong column = 0; column <= table->columns; column++)
            convert_at(table, tableau_index(table, row, column));
    table->is_big = !table->is_big;
}

void saddle_tableau_shrink(tableau *table) {
    /* Any nearer to the limit, and the next pivot would only move back. */
    enum { COMFORTABLE_BITS = MOST_BITS - 10 };
    slong bits = (slong)fmpz_bits(table->big);
    for (slong row = 0; row < table->rows && bits <= COMFORTABLE_BITS; row++) {
        slong in_row = labs(_fmpz_vec_max_bits(tableau_slot(table, row, 0), table->columns + 1));
        bits = FLINT_MAX(bits, in_row);
    }
    if (bits <= COMFORTABLE_BITS) {
        table->bits = (int)bits;
        convert(table);
    }
}

static int trailing_zeros(saddle_int128 word) {
    uint64_t low = (uint64_t)word;
    return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(word >> 64));
}

/* A new entry is (entry * pivot - across * down) / determinant. */
static bool pivot_fits(const tableau *table, slong row, slong column) {
    const saddle_int128 *pivot_row = table->words + tableau_index(table, row, 0);
    saddle_uint128 across = 0;
    saddle_uint128 down = 0;
    for (slong j = 0; j <= table->columns; j++)
        across |= magnitude(pivot_row[j]);
    for (slong i = 0; i < table->rows; i++)
        down |= magnitude(table->words[tableau_index(table, i, column)]);
    int scaled = table->bits + bit_count(magnitude(pivot_row[column]));
    int crossed = bit_count(across) + bit_count(down);
    int quotient = FLINT_MAX(scaled, crossed) + 2 - bit_count((saddle_uint128)table->words[0]);
    return quotient + trailing_zeros(table->words[0]) <= MOST_BITS;
}

/* Modulo 2^128. Each of Newton's steps doubles the bits that are right. */
static saddle_uint128 inverse_of_odd(saddle_uint128 odd) {
    uint64_t low = (uint64_t)odd;
    for (int step = 0; step < 5; step++)
        low *= 2 - (uint64_t)odd * low;
    return low * (2 - odd * low);
}

/* The products may wrap round: an exact division is a product with the inverse of the divisor's odd
 * part, and then a shift. */
static void pivot_words(tableau *table, slong row, slong column) {
    saddle_int128 *pivot_row = table->words + tableau_index(table, row, 0);
    saddle_int128 determinant = table->words[0];
    slong length = table->columns + 1;
    int sign = pivot_row[column] < 0 ? -1 : 1;
    saddle_uint128 seen = (saddle_uint128)determinant;
    for (slong j = 0; j < length; j++) {
        pivot_row[j] *= sign;
        seen |= magnitude(pivot_row[j]);
    }
    int twos = trailing_zeros(determinant);
    saddle_uint128 inverse = inverse_of_odd((saddle_uint128)(determinant >> twos));
    saddle_uint128 scale = (saddle_uint128)pivot_row[column] * inverse;
    for (slong i = 0; i < table->rows; i++) {
        if (i == row)
            continue;
        saddle_int128 *entries = table->words + tableau_index(table, i, 0);
        saddle_int128 down = entries[column];
        saddle_uint128 factor = (saddle_uint128)down * inverse;
        for (slong j = 0; j < length; j++) {
            saddle_int128 entry = (saddle_int128)((saddle_uint128)entries[j] * scale -
                                                  factor * (saddle_uint128)pivot_row[j]);
            entry >>= twos;
            entries[j] = entry;
            seen |= (saddle_uint128)(entry ^ (entry >> 127));
        }
        entries[column] = -sign * down;
        seen |= magnitude(down);
    }
    table->words[0] = pivot_row[column];
    pivot_row[column] = sign * determinant;
    table->bits = bit_count(seen + 1);
    watch_spend(table->watch, (uint64_t)(table->rows * length));
}

/* A pivot on a large table can take seconds, so a stop abandons it half done. */
static void pivot_big(tableau *table, slong row, slong column) {
    fmpz *pivot_row = tableau_slot(table, row, 0);
    slong length = table->columns + 1;
    int sign = fmpz_sgn(pivot_row + column);
    if (sign < 0)
        _fmpz_vec_neg(pivot_row, pivot_row, length);
    slong limbs = 1 + (slong)fmpz_size(pivot_row + column);
    uint64_t work = (uint64_t)(length * limbs * (BIG_WORK + FLINT_MIN(limbs, 200) / 2));
    LOCAL_INTEGER(product);
    for (slong i = 0; i < table->rows && !table->watch->stopped; i++) {
        if (i == row)
            continue;
        fmpz *entries = tableau_slot(table, i, 0);
        for (slong j = 0; j < length; j++) {
            if (j == column)
                continue;
            fmpz_mul(product, entries + j, pivot_row + column);
            fmpz_submul(product, entries + column, pivot_row + j);
            fmpz_divexact(entries + j, product, table->big);
        }
        fmpz_mul_si(entries + column, entries + column, -sign);
        watch_spend(table->watch, work);
        saddle_guard_poll(work);
    }
    fmpz_swap(table->big, pivot_row + column);
    fmpz_mul_si(pivot_row + column, pivot_row + column, sign);
}

void saddle_tableau_pivot(tableau *table, slong row, slong column) {
    if (!table->is_big && !pivot_fits(table, row, column))
        convert(table);
    if (table->is_big) {
        pivot_big(table, row, column);
        saddle_tableau_shrink(table);
    } else {
        pivot_words(table, row, column);
    }
    saddle_guard_poll((uint64_t)(table->rows * table->stride));
    slong leaving = table->basic[row];
    table->basic[row] = table->nonbasic[column];
    table->nonbasic[column] = leaving;
}

static void move_entry(tableau *table, slong to, slong from) {
    if (table->is_big)
        fmpz_swap(table->big + to, table->big + from);
    else
        table->words[to] = table->words[from];
}

void saddle_tableau_drop_row(tableau *table, slong row) {
    table->basic[row] = table->basic[--table->rows];
    for (slong j = 0; j <= table->columns; j++)
        move_entry(table, tableau_index(table, row, j), tableau_index(table, table->rows, j));
}

void saddle_tableau_drop_column(tableau *table, slong column) {
    slong last = table->columns--;
    table->nonbasic[column] = table->nonbasic[last];
    for (slong i = 0; i < table->rows; i++)
        move_entry(table, tableau_index(table, i, column), tableau_index(table, i, last));
}

slong saddle_tableau_row_of(const tableau *table, slong variable) {
    slong row = table->rows - 1;
    while (row != NO_ROW && table->basic[row] != variable)
        row--;
    return row;
}

slong saddle_tableau_column_of(const tableau *table, slong variable) {
    slong column = table->columns;
    while (column != NO_COLUMN && table->nonbasic[column] != variable)
        column--;
    return column;
}

static int compare_products(const tableau *table, const slong at[4]) {
    fmpz factors[4] = {0};
    for (int i = 0; i < 4; i++)
        get_at(table, at[i], factors + i);
    fmpz_fmms(factors, factors, factors + 1, factors + 2, factors + 3);
    int sign = fmpz_sgn(factors);
    for (int i = 0; i < 4; i++)
        fmpz_clear(factors + i);
    return sign;
}

int saddle_tableau_compare_ratios(const tableau *table, slong a, slong b, slong over, slong under) {
    const slong at[4] = {tableau_index(table, a, over), tableau_index(table, b, under),
                         tableau_index(table, b, over), tableau_index(table, a, under)};
    if (table->is_big)
        return compare_products(table, at);
    const saddle_int128 *words = table->words;
    if (table->bits < 63) {
        saddle_int128 difference = (saddle_int128)(int64_t)words[at[0]] * (int64_t)words[at[1]] -
                                   (saddle_int128)(int64_t)words[at[2]] * (int64_t)words[at[3]];
        return (difference > 0) - (difference < 0);
    }
    double left = word_to_double(words[at[0]]) * word_to_double(words[at[1]]);
    double right = word_to_double(words[at[2]]) * word_to_double(words[at[3]]);
    if (fabs(left - right) > 0x1p-45 * fabs(left))
        return left > right ? 1 : -1;
    return compare_products(table, at);
}

slong saddle_tableau_steepest(const tableau *table, slong row, int sign) {
    slong first = tableau_index(table, row, 0);
    slong best = NO_COLUMN;
    for (slong j = 1; j <= table->columns; j++) {
        if (tableau_sign(table, row, j) != sign)
            continue;
        if (best == NO_COLUMN ||
            (table->is_big
                 ? fmpz_cmpabs(table->big + first + j, table->big + first + best) > 0
                 : magnitude(table->words[first + j]) > magnitude(table->words[first + best])))
            best = j;
    }
    return best;
}

/* In units of about the determinant, so that even huge entries stay in range. */
static double big_to_double(const tableau *table, slong at) {
    enum { FARTHEST = 300 };
    slong exponent = 0;
    double mantissa = fmpz_get_d_2exp(&exponent, table->big + at);
    exponent -= (slong)fmpz_bits(table->big);
    return ldexp(mantissa, (int)FLINT_MAX(-FARTHEST, FLINT_MIN(FARTHEST, exponent)));
}

double saddle_tableau_distance(const tableau *table, slong row) {
    slong first = tableau_index(table, row, 0);
    double slope = 0;
    for (slong at = first + 1; at <= first + table->columns; at++) {
        double entry = table->is_big ? big_to_double(table, at) : word_to_double(table->words[at]);
        slope += entry > 0 ? entry : 0;
    }
    double value =
        table->is_big ? big_to_double(table, first) : word_to_double(table->words[first]);
    return value == 0 ? 0 : slope > 0 ? value / slope : INFINITY;
}
