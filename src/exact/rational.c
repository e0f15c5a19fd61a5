#include "exact/rational.h"

#include "base/platform/locale.h"
#include "base/text.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_DIGITS = 18, MOST_PLACES = 12, MOST_SHOWN = 15, ROUNDED_DIGITS = 7 };

const fmpq saddle_plus_infinity = {1, 0};
const fmpq saddle_minus_infinity = {-1, 0};

/* Word processors turn a minus into U+2212 or an en dash. */
static size_t read_sign(const char *text, bool *negative) {
    bool typeset = *text == '\xe2' && (!strncmp(text, "−", 3) || !strncmp(text, "–", 3));
    *negative = typeset || *text == '-';
    return typeset ? 3 : *text == '-' || *text == '+';
}

/* Reads `count` digits from the `length` bytes of `text`, passing over a decimal point. */
static void read_digits(fmpz *number, const char *text, size_t length, size_t count) {
    if (count <= WORD_DIGITS) {
        ulong value = 0;
        for (size_t i = 0; i < length; i++)
            if (text[i] >= '0')
                value = value * 10 + (ulong)(text[i] - '0');
        fmpz_set_ui(number, value);
        return;
    }
    char *digits = flint_calloc(count + 1, 1);
    for (size_t i = 0, used = 0; i < length; i++)
        if (text[i] >= '0')
            digits[used++] = text[i];
    fmpz_set_str(number, digits, 10);
    flint_free(digits);
}

void saddle_scale_by_power_of_ten(fmpq *number, long exponent) {
    fmpz_t power;
    fmpz_init_set_ui(power, 10);
    fmpz_pow_ui(power, power, (ulong)labs(exponent));
    (exponent < 0 ? fmpq_div_fmpz : fmpq_mul_fmpz)(number, number, power);
    fmpz_clear(power);
}

void saddle_rational_of_double(fmpq *number, double value) {
    int exponent = 0;
    fmpq_set_si(number, (slong)ldexp(frexp(value, &exponent), DBL_MANT_DIG), 1);
    rational_mul_2exp(number, number, exponent - DBL_MANT_DIG);
}

static rational_reading read_unsigned(const char *text, char point, fmpq *number) {
    size_t whole = saddle_digit_count(text);
    size_t places = text[whole] == point ? saddle_digit_count(text + whole + 1) : 0;
    if (whole + places == 0)
        return (rational_reading){0};
    /* NumPy prints 3 as "3.", but a comma with no digit after it is a separator. */
    bool has_point = places > 0 || (point == '.' && text[whole] == '.');
    rational_reading reading = {.length = whole + has_point + places, .decimal = places > 0};
    read_digits(fmpq_numref(number), text, reading.length, whole + places);
    fmpz_one(fmpq_denref(number));

    long exponent = 0;
    const char *rest = text + reading.length;
    if (*rest == 'e' || *rest == 'E') {
        bool negative = false;
        int size = 0;
        size_t sign = read_sign(rest + 1, &negative);
        size_t digits = saddle_read_number(rest + 1 + sign, &size);
        reading.length += digits ? 1 + sign + digits : 0;
        exponent = negative ? -(long)size : size;
    }
    if (labs(exponent) > RATIONAL_MAX_EXPONENT)
        reading.fault = "has an exponent past the limit of 1000";
    else if (exponent != (long)places)
        saddle_scale_by_power_of_ten(number, exponent - (long)places);
    return reading;
}

static void read_denominator(const char *text, char point, fmpq *number,
                             rational_reading *reading) {
    fmpq_t under;
    fmpq_init(under);
    rational_reading rest = read_unsigned(text + reading->length + 1, point, under);
    if (rest.length > 0) {
        reading->length += 1 + rest.length;
        if (rest.fault || fmpq_is_zero(under))
            reading->fault = rest.fault ? rest.fault : "divides by zero";
        else
            fmpq_div(number, number, under);
    }
    fmpq_clear(under);
}

rational_reading saddle_rational_read(const char *text, char point, fmpq *number) {
    bool negative = false;
    size_t sign = read_sign(text, &negative);
    rational_reading reading = read_unsigned(text + sign, point, number);
    if (reading.length == 0)
        return reading;
    reading.length += sign;
    if (text[reading.length] == '/') {
        read_denominator(text, point, number, &reading);
    } else if (text[reading.length] == '%') {
        saddle_scale_by_power_of_ten(number, -2);
        reading.length++;
        reading.decimal = true;
    }
    if (negative)
        fmpq_neg(number, number);
    return reading;
}

const char *saddle_rational_read_all(const char *text, fmpq *number) {
    rational_reading reading = saddle_rational_read(text, '.', number);
    return reading.fault || (reading.length > 0 && !text[reading.length]) ? reading.fault
                                                                          : "is not a number";
}

/* False if the number is too large for machine words. */
static bool spell_small(const fmpq *number, bool decimal, rational_text *spelled) {
    if (!fmpz_fits_si(fmpq_numref(number)) || !fmpz_fits_si(fmpq_denref(number)))
        return false;
    int64_t over = fmpz_get_si(fmpq_numref(number));
    int64_t under = fmpz_get_si(fmpq_denref(number));
    saddle_text text = {.buffer = spelled->text, .size = sizeof spelled->text};
    if (under == 1) {
        saddle_text_add(&text, "%" PRId64, over);
        return true;
    }
    int64_t power = 10;
    for (int places = 1; decimal && places <= MOST_PLACES; places++, power *= 10) {
        if (power % under == 0) {
            saddle_text_add(&text, "%s%jd.%0*jd", over < 0 ? "-" : "", imaxabs(over / under),
                            places, imaxabs(over % under) * (power / under));
            return true;
        }
    }
    saddle_text_add(&text, "%" PRId64 "/%" PRId64, over, under);
    return true;
}

void saddle_rational_write(FILE *out, const fmpq *number, bool decimal) {
    rational_text spelled;
    if (spell_small(number, decimal, &spelled)) {
        fputs(spelled.text, out);
        return;
    }
    char *digits = fmpq_get_str(NULL, 10, number);
    fputs(digits, out);
    flint_free(digits);
}

rational_text saddle_rational_round(const fmpq *number, int digits) {
    IN_C_LOCALE;
    enum { BITS = 128 };
    mpq_t exact;
    mpf_t rounded;
    mpq_init(exact);
    mpf_init2(rounded, BITS);
    fmpq_get_mpq(exact, number);
    mpf_set_q(rounded, exact);
    rational_text spelled;
    gmp_snprintf(spelled.text, sizeof spelled.text, "%.*Fg", digits, rounded);
    mpf_clear(rounded);
    mpq_clear(exact);
    return spelled;
}

rational_text saddle_shortest_decimal(double value) {
    IN_C_LOCALE;
    rational_text spelled;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(spelled.text, sizeof spelled.text, "%.*g", digits, value + 0.0);
        if (strtod(spelled.text, NULL) == value)
            break;
    }
    return spelled;
}

rational_text saddle_rational_show(const fmpq *number, bool decimal) {
    if (!rational_is_finite(number))
        return fmpq_sgn(number) > 0 ? (rational_text){"+∞"} : (rational_text){"-∞"};
    rational_text spelled;
    if (spell_small(number, decimal, &spelled) &&
        (strlen(spelled.text) <= MOST_SHOWN || !strchr(spelled.text, '/')))
        return spelled;
    snprintf(spelled.text, sizeof spelled.text, "≈%.40s",
             saddle_rational_round(number, ROUNDED_DIGITS).text);
    return spelled;
}
