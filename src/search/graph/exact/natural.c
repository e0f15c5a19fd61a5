/* Long division and Lehmer's gcd are as in Knuth's Seminumerical Algorithms, 4.3.1 and 4.5.2. */
#include "search/graph/exact/natural.h"

#include "base/bits.h"
#include <stdbool.h>
#include <string.h>

static void trim(natural *number) {
    while (number->length > 0 && number->digits[number->length - 1] == 0)
        number->length--;
}

/* 0 past either end: an index below zero has wrapped round. */
static uint64_t digit_at(natural number, size_t index) {
    return index < number.length ? number.digits[index] : 0;
}

/* The 64 bits that end `gap` bits below the top of that digit. */
static uint64_t leading_bits(natural number, size_t index, int gap) {
    uint64_t two = digit_at(number, index) << 32 | digit_at(number, index - 1);
    return two << gap | digit_at(number, index - 2) >> (32 - gap);
}

static int gap_above(natural number) {
    return 32 - bits_needed(number.digits[number.length - 1]);
}

void saddle_natural_set(natural *number, uint64_t value) {
    for (number->length = 0; value > 0; value >>= 32)
        number->digits[number->length++] = (uint32_t)value;
}

void saddle_natural_copy(natural *number, natural value) {
    memcpy(number->digits, value.digits, value.length * sizeof *value.digits);
    number->length = value.length;
}

int saddle_natural_compare(natural a, natural b) {
    if (a.length != b.length)
        return a.length > b.length ? 1 : -1;
    for (size_t i = a.length; i-- > 0;)
        if (a.digits[i] != b.digits[i])
            return a.digits[i] > b.digits[i] ? 1 : -1;
    return 0;
}

/* These two work on so many digits, and return whether they overflowed. */
static bool add_digits(uint32_t *digits, size_t length, natural more) {
    uint64_t carry = 0;
    for (size_t i = 0; i < length; i++, carry >>= 32) {
        carry += digits[i] + digit_at(more, i);
        digits[i] = (uint32_t)carry;
    }
    return carry > 0;
}

static bool subtract_multiple(uint32_t *digits, size_t length, natural less, uint64_t times) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < length; i++) {
        uint64_t taken = times * digit_at(less, i) + borrow;
        borrow = (taken >> 32) + (digits[i] < (uint32_t)taken);
        digits[i] -= (uint32_t)taken;
    }
    return borrow > 0;
}

void saddle_natural_add(natural *sum, natural more) {
    do
        sum->digits[sum->length++] = 0;
    while (sum->length <= more.length);
    add_digits(sum->digits, sum->length, more);
    trim(sum);
}

void saddle_natural_subtract(natural *rest, natural less) {
    subtract_multiple(rest->digits, rest->length, less, 1);
    trim(rest);
}

void saddle_natural_multiply(natural *product, natural a, natural b) {
    product->length = a.length + b.length;
    memset(product->digits, 0, product->length * sizeof *product->digits);
    for (size_t i = 0; i < a.length; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < b.length; j++, carry >>= 32) {
            carry += (uint64_t)a.digits[i] * b.digits[j] + product->digits[i + j];
            product->digits[i + j] = (uint32_t)carry;
        }
        product->digits[i + b.length] = (uint32_t)carry;
    }
    trim(product);
}

void saddle_natural_divide(natural *rest, natural divisor, natural *quotient) {
    size_t places = rest->length < divisor.length ? 0 : rest->length - divisor.length + 1;
    int gap = gap_above(divisor);
    /* Its top bit is set already, which static analysis cannot see. */
    uint64_t lead = leading_bits(divisor, divisor.length - 1, gap) >> 32 | UINT64_C(1) << 31;
    rest->digits[rest->length++] = 0;
    for (size_t place = places; place-- > 0;) {
        /* The guess is never too small, and at most 2 too large. */
        uint64_t guess = leading_bits(*rest, place + divisor.length, gap) / lead;
        guess = guess < UINT32_MAX ? guess : UINT32_MAX;
        uint32_t *window = rest->digits + place;
        for (bool over = subtract_multiple(window, divisor.length + 1, divisor, guess); over;
             guess--)
            over = !add_digits(window, divisor.length + 1, divisor);
        if (quotient)
            quotient->digits[place] = (uint32_t)guess;
    }
    trim(rest);
    if (quotient) {
        quotient->length = places;
        trim(quotient);
    }
}

/* Takes as many of Euclid's steps at once as the leading bits are sure of. False if none. */
static bool take_sure_steps(natural *a, natural *b) {
    int64_t x = (int64_t)(leading_bits(*a, a->length - 1, gap_above(*a)) >> 2);
    int64_t y = (int64_t)(leading_bits(*b, a->length - 1, gap_above(*a)) >> 2);
    int64_t first[2] = {1, 0};
    int64_t second[2] = {0, 1};
    while (y + second[0] > 0 && y + second[1] > 0) {
        int64_t times = (x + first[0]) / (y + second[0]);
        if (times != (x + first[1]) / (y + second[1]))
            break;
        int64_t rest = x - times * y;
        x = y;
        y = rest;
        for (int i = 0; i < 2; i++) {
            int64_t next = first[i] - times * second[i];
            first[i] = second[i];
            second[i] = next;
        }
    }
    if (first[1] == 0)
        return false;
    saddle_int128 carries[2] = {0, 0};
    for (size_t i = 0; i < a->length; i++, carries[0] >>= 32, carries[1] >>= 32) {
        saddle_int128 digits[2] = {a->digits[i], digit_at(*b, i)};
        carries[0] += first[0] * digits[0] + first[1] * digits[1];
        carries[1] += second[0] * digits[0] + second[1] * digits[1];
        a->digits[i] = (uint32_t)carries[0];
        b->digits[i] = (uint32_t)carries[1];
    }
    b->length = a->length;
    trim(a);
    trim(b);
    return true;
}

void saddle_natural_gcd(natural *a, natural *b) {
    while (b->length > 0) {
        if (saddle_natural_compare(*a, *b) > 0 && take_sure_steps(a, b))
            continue;
        saddle_natural_divide(a, *b, NULL);
        natural rest = *a;
        *a = *b;
        *b = rest;
    }
}
