#include "exact/rational_json.h"

#include "exact/guard.h"

static void write_as_string(FILE *out, const fmpq *number, bool decimal) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    putc('"', out);
    if (rational_is_finite(number))
        saddle_rational_write(out, number, decimal);
    else
        fputs(fmpq_sgn(number) < 0 ? "-inf" : "inf", out);
    putc('"', out);
}

void saddle_json_rational(json_writer *json, const char *key, const fmpq *number) {
    if (number)
        write_as_string(saddle_json_value(json, key), number, false);
    else
        saddle_json_null(json, key);
}

void saddle_json_rationals(json_writer *json, const char *key, const fmpq *numbers, size_t count) {
    saddle_json_amounts(json, key, numbers, count, true);
}

void saddle_json_amount(json_writer *json, const char *key, const fmpq *number, bool exact) {
    if (exact)
        saddle_json_rational(json, key, number);
    else
        saddle_json_string(json, key, saddle_rational_round(number, RATIONAL_INEXACT_DIGITS).text);
}

void saddle_json_amounts(json_writer *json, const char *key, const fmpq *numbers, size_t count,
                         bool exact) {
    saddle_json_array(json, key);
    for (size_t i = 0; i < count; i++)
        saddle_json_amount(json, NULL, numbers + i, exact);
    saddle_json_end_array(json);
}

void saddle_json_payoff(json_writer *json, const char *key, const fmpq *number, bool decimal) {
    FILE *out = saddle_json_value(json, key);
    if (fmpz_is_one(fmpq_denref(number)) && rational_is_short(number))
        saddle_rational_write(out, number, decimal);
    else
        write_as_string(out, number, decimal);
}
