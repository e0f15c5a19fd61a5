/* The reader of each format of strategies, and how they read a probability. */
#ifndef SADDLE_FORMATS_STRATEGY_READERS_H
#define SADDLE_FORMATS_STRATEGY_READERS_H

#include "formats/text/scanner.h"
#include "sequence/given_strategy.h"
#include <math.h>

/* Each takes the whole text of `in`. */
void saddle_read_strategy_table(saddle_scanner *in, const char *text, given_strategy *given);
void saddle_read_strategy_json(saddle_scanner *in, const char *text, given_strategy *given);

/* Whether all the text is a number, with either kind of decimal point. */
static inline bool read_as_number(const char *text, fmpq *number) {
    rational_reading reading = saddle_rational_read(text, strchr(text, ',') ? ',' : '.', number);
    return reading.length > 0 && !text[reading.length] && !reading.fault;
}

/* Whether the text is a number from 0 to 1. A long decimal is not taken to be exact, and its
 * `slack` is half a unit in its last place. */
static inline bool read_probability(const char *text, fmpq *number, double *slack) {
    enum { LONGEST_EXACT = 6 };
    bool is_number = read_as_number(text, number);
    const char *point = text + strcspn(text, ".,");
    double digits = (double)fmpz_sizeinbase(fmpq_denref(number), 10);
    double places = fmax(digits - 1, *point ? (double)strspn(point + 1, "0123456789") : 0);
    *slack = !strchr(text, '/') && digits > LONGEST_EXACT ? pow(10, -fmin(places, 300)) / 2 : 0;
    return is_number && fmpq_sgn(number) >= 0 &&
           fmpz_cmp(fmpq_numref(number), fmpq_denref(number)) <= 0;
}

#endif
