#include "matrix/rounding.h"

#include "text/simple_fraction.h"
#include <float.h>
#include <math.h>

static void set_decimal(fmpq *number, double value, int places) {
    /* In two halves, as the whole power may be past the range of a double. */
    int half = places / 2;
    fmpq_set_si(number, llrintl(value * powl(10, half) * powl(10, places - half)), 1);
    saddle_scale_by_power_of_ten(number, -places);
}

static int places_for(double value, int digits) {
    return value == 0 ? 0 : digits - 1 - (int)floor(log10(fabs(value)));
}

void saddle_round_to_digits(fmpq *number, double value, int digits) {
    set_decimal(number, value, places_for(value, digits));
}

/* What the last few roundings of a calculation can do. */
static bool is_faithful(const fmpq *number, double value) {
    return fabs(rational_to_double(number) - value) <= 1e-15 * fabs(value);
}

bool saddle_fraction_meant(fmpq *number, double value) {
    enum { LARGEST_DENOMINATOR = 100000, LEAST_PLACES = 2 };
    if (value == floor(value)) {
        fmpz_set_d(&number->num, value);
        fmpz_one(&number->den);
        /* Past this, a double has too few bits left to show that it was not whole. */
        return fabs(value) < 0x1p50;
    }
    double denominator = saddle_simple_denominator(value, 2e-14 * fabs(value), LARGEST_DENOMINATOR);
    if (denominator > 0) {
        fmpq_set_si(number, (slong)nearbyint(value * denominator), (ulong)denominator);
        return is_faithful(number, value);
    }
    int places = places_for(value, ROUNDING_DIGITS);
    set_decimal(number, value, FLINT_MAX(places, LEAST_PLACES));
    return places >= LEAST_PLACES && is_faithful(number, value);
}

static bool has_made_tie(const saddle_matrix *matrix, const double *values, slong first,
                         int player) {
    slong step = matrix->players[player].stride * matrix->player_count;
    slong start = first * matrix->player_count + player;
    slong end = start + step * matrix->players[player].count;
    slong best = start;
    for (slong at = start; at < end; at += step)
        best = values[at] > values[best] ? at : best;
    for (slong at = start; at < end; at += step)
        if (values[at] != values[best] && fmpq_equal(matrix->payoffs + at, matrix->payoffs + best))
            return true;
    return false;
}

bool saddle_rounding_made_tie(const saddle_matrix *matrix, const double *values) {
    for (int player = 0; player < matrix->player_count; player++) {
        slong stride = matrix->players[player].stride;
        slong block = stride * matrix->players[player].count;
        for (slong first = 0; first < matrix->cell_count; first += block)
            for (slong cell = first; cell < first + stride; cell++)
                if (has_made_tie(matrix, values, cell, player))
                    return true;
    }
    return false;
}
