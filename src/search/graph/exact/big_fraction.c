#include "search/graph/exact/big_fraction.h"

#include "base/random.h"
#include <float.h>
#include <math.h>
#include <string.h>

/* A fraction's words are its sign, the lengths of its two terms, and their digits. */
enum { HEAD_WORDS = 3, MOST_DIGITS = 1 << 12, REGISTER_DIGITS = 4 * MOST_DIGITS };
/* The first two registers hold the accumulator. */
enum { TOP, BOTTOM, A, B, C, D, E };

static natural top_of(const big_pool *pool, big_fraction number) {
    uint32_t *words = pool->words.items + number - 1;
    return (natural){words + HEAD_WORDS, words[1]};
}

static natural bottom_of(const big_pool *pool, big_fraction number) {
    uint32_t *words = pool->words.items + number - 1;
    return (natural){words + HEAD_WORDS + words[1], words[2]};
}

int saddle_big_sign(const big_pool *pool, big_fraction number) {
    return (int)pool->words.items[number - 1] - 1;
}

size_t saddle_big_pool_bytes(const big_pool *pool) {
    return pool->words.count * sizeof(uint32_t) + hash_table_bytes(&pool->index, 0);
}

void saddle_big_pool_release(big_pool *pool) {
    free(pool->words.items);
    hash_table_release(&pool->index);
    free(pool->room);
    *pool = (big_pool){0};
}

static bool is_ready(big_pool *pool) {
    if (pool->room)
        return true;
    pool->room = malloc((size_t)BIG_REGISTERS * REGISTER_DIGITS * sizeof *pool->room);
    for (size_t i = 0; pool->room && i < BIG_REGISTERS; i++)
        pool->registers[i].digits = pool->room + i * REGISTER_DIGITS;
    pool->failure = pool->room ? pool->failure : BIG_NO_MEMORY;
    return pool->room != NULL;
}

static bool make_room(big_pool *pool, size_t words) {
    size_t all_words = pool->words.count + words;
    bool fits =
        all_words < UINT32_MAX &&
        all_words * sizeof(uint32_t) + hash_table_bytes(&pool->index, 1) <= pool->most_bytes;
    if (fits && array_reserve(pool->words, words) && hash_table_reserve(&pool->index, 1))
        return true;
    pool->failure = fits ? BIG_NO_MEMORY : BIG_FULL;
    return false;
}

/* Interns the accumulator, which is in lowest terms. */
static big_fraction keep(big_pool *pool, int sign) {
    natural top = pool->registers[TOP];
    natural bottom = pool->registers[BOTTOM];
    size_t length = HEAD_WORDS + top.length + bottom.length;
    if (!make_room(pool, length))
        return 0;
    uint32_t *words = pool->words.items + pool->words.count;
    words[0] = (uint32_t)(top.length ? 1 + sign : 1);
    words[1] = (uint32_t)top.length;
    words[2] = (uint32_t)bottom.length;
    memcpy(words + HEAD_WORDS, top.digits, top.length * sizeof *words);
    memcpy(words + HEAD_WORDS + top.length, bottom.digits, bottom.length * sizeof *words);
    size_t size = length * sizeof *words;
    hash_probe probe =
        hash_table_probe(&pool->index, random_hash_bytes((const unsigned char *)words, size));
    while (hash_probe_next(&probe))
        if (memcmp(pool->words.items + probe.value - 1, words, size) == 0)
            return probe.value;
    big_fraction number = (big_fraction)pool->words.count + 1;
    hash_table_insert(&pool->index, &probe, number);
    pool->words.count += length;
    return number;
}

static void swap(natural *a, natural *b) {
    natural first = *a;
    *a = *b;
    *b = first;
}

/* Puts the accumulator in lowest terms, and returns whether it is then short enough. */
static bool reduce(big_pool *pool) {
    enum { OVERHEAD = 8 };
    natural *at = pool->registers;
    pool->work += (at[TOP].length + OVERHEAD) * (at[BOTTOM].length + OVERHEAD);
    saddle_natural_copy(at + A, at[TOP]);
    saddle_natural_copy(at + B, at[BOTTOM]);
    saddle_natural_gcd(at + A, at + B);
    for (int term = TOP; term <= BOTTOM; term++) {
        saddle_natural_divide(at + term, at[A], at + B);
        swap(at + term, at + B);
    }
    return at[TOP].length <= MOST_DIGITS && at[BOTTOM].length <= MOST_DIGITS;
}

big_fraction saddle_big_make(big_pool *pool, int64_t numerator, int64_t denominator) {
    if (!is_ready(pool))
        return 0;
    saddle_natural_set(pool->registers + TOP,
                       numerator < 0 ? -(uint64_t)numerator : (uint64_t)numerator);
    saddle_natural_set(pool->registers + BOTTOM, (uint64_t)denominator);
    if (denominator > 1)
        reduce(pool);
    return keep(pool, numerator < 0 ? -1 : 1);
}

/* Adds to the accumulator, and returns its new sign. */
static int add_product(big_pool *pool, int sign, big_product product) {
    natural *at = pool->registers;
    int other = saddle_big_sign(pool, product.left) * saddle_big_sign(pool, product.right);
    saddle_natural_multiply(at + A, top_of(pool, product.left), top_of(pool, product.right));
    saddle_natural_multiply(at + B, bottom_of(pool, product.left), bottom_of(pool, product.right));
    saddle_natural_multiply(at + C, at[TOP], at[B]);
    saddle_natural_multiply(at + D, at[A], at[BOTTOM]);
    saddle_natural_multiply(at + E, at[B], at[BOTTOM]);
    bool outweighs = saddle_natural_compare(at[D], at[C]) > 0;
    if (outweighs)
        swap(at + C, at + D);
    (other == sign ? saddle_natural_add : saddle_natural_subtract)(at + C, at[D]);
    swap(at + TOP, at + C);
    swap(at + BOTTOM, at + E);
    return outweighs ? other : sign;
}

big_fraction saddle_big_sum(big_pool *pool, const big_product *products, size_t count) {
    if (!is_ready(pool))
        return 0;
    int sign = 1;
    saddle_natural_set(pool->registers + TOP, 0);
    saddle_natural_set(pool->registers + BOTTOM, 1);
    for (const big_product *product = products; product < products + count; product++) {
        if (!product->left || !product->right)
            return 0;
        sign = add_product(pool, sign, *product);
        if (!reduce(pool)) {
            pool->failure = BIG_TOO_LONG;
            return 0;
        }
    }
    return keep(pool, sign);
}

big_fraction saddle_big_geometric_sum(big_pool *pool, big_fraction number) {
    if (!number)
        return 0;
    saddle_natural_copy(pool->registers + TOP, bottom_of(pool, number));
    saddle_natural_copy(pool->registers + BOTTOM, bottom_of(pool, number));
    saddle_natural_subtract(pool->registers + BOTTOM, top_of(pool, number));
    return keep(pool, 1);
}

int saddle_big_compare(big_pool *pool, big_fraction a, big_fraction b) {
    int sign = saddle_big_sign(pool, a);
    if (a == b || sign != saddle_big_sign(pool, b))
        return (sign > saddle_big_sign(pool, b)) - (sign < saddle_big_sign(pool, b));
    natural *at = pool->registers;
    saddle_natural_multiply(at + A, top_of(pool, a), bottom_of(pool, b));
    saddle_natural_multiply(at + B, top_of(pool, b), bottom_of(pool, a));
    pool->work += at[A].length * at[B].length / 2;
    return sign * saddle_natural_compare(at[A], at[B]);
}

static bool fit_in_62_bits(natural number, int64_t *value) {
    if (number.length > 2 || (number.length == 2 && number.digits[1] >> 30))
        return false;
    *value = 0;
    for (size_t i = number.length; i-- > 0;)
        *value = *value << 32 | number.digits[i];
    return true;
}

bool saddle_big_terms(const big_pool *pool, big_fraction number, int64_t *numerator,
                      int64_t *denominator) {
    int64_t top = 0;
    if (!fit_in_62_bits(top_of(pool, number), &top) ||
        !fit_in_62_bits(bottom_of(pool, number), denominator))
        return false;
    *numerator = saddle_big_sign(pool, number) * top;
    return true;
}

/* The number over 2^32 to the power of its length. */
static double mantissa(natural number) {
    double value = 0;
    for (size_t i = number.length > 3 ? number.length - 3 : 0; i < number.length; i++)
        value = (value + number.digits[i]) * 0x1p-32;
    return value;
}

void saddle_big_bounds(const big_pool *pool, big_fraction number, double *low, double *high) {
    natural top = top_of(pool, number);
    natural bottom = bottom_of(pool, number);
    double size =
        ldexp(mantissa(top) / mantissa(bottom), 32 * ((int)top.length - (int)bottom.length));
    bool is_whole = top.length <= 1 && bottom.length == 1 && bottom.digits[0] == 1;
    /* There were five roundings, each of half an epsilon, and perhaps an underflow. */
    double slack = is_whole ? 0 : 4 * DBL_EPSILON * size + DBL_MIN;
    *low = saddle_big_sign(pool, number) * size - slack;
    *high = saddle_big_sign(pool, number) * size + slack;
}

/* Writes backwards from `end`, and returns where the digits begin. */
static char *write_digits(big_pool *pool, natural number, char *end) {
    natural *at = pool->registers;
    saddle_natural_copy(at + A, number);
    saddle_natural_set(at + C, 10);
    do {
        saddle_natural_divide(at + A, at[C], at + B);
        *--end = (char)('0' + (at[A].length ? at[A].digits[0] : 0));
        swap(at + A, at + B);
    } while (at[A].length > 0);
    return end;
}

char *saddle_big_text(big_pool *pool, big_fraction number) {
    natural top = top_of(pool, number);
    natural bottom = bottom_of(pool, number);
    size_t size = 10 * (top.length + bottom.length) + sizeof "-0/";
    char *text = calloc(size, 1);
    if (!text)
        return NULL;
    char *start = text + size - 1;
    if (bottom.length > 1 || bottom.digits[0] > 1) {
        start = write_digits(pool, bottom, start);
        *--start = '/';
    }
    start = write_digits(pool, top, start);
    if (saddle_big_sign(pool, number) < 0)
        *--start = '-';
    return memmove(text, start, strlen(start) + 1);
}
