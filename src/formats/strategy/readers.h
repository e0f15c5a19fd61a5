#ifndef SADDLE_FORMATS_STRATEGY_READERS_H
#define SADDLE_FORMATS_STRATEGY_READERS_H

#include "formats/text/scanner.h"
#include "sequence/given_strategy.h"

/* Each takes the whole text of `in`. */
void saddle_read_strategy_table(saddle_scanner *in, const char *text, given_strategy *given);
void saddle_read_strategy_json(saddle_scanner *in, const char *text, given_strategy *given);

/* Whether the text is a number from 0 to 1, with either kind of decimal point. A long decimal is
 * not taken to be exact. */
static inline bool read_probability(const char *text, fmpq *number, bool *is_rounded) {
    enum { LONGEST_EXACT = 6 };
    rational_reading reading = saddle_rational_read(text, strchr(text, ',') ? ',' : '.', number);
    *is_rounded = !strchr(text, '/') && fmpz_sizeinbase(fmpq_denref(number), 10) > LONGEST_EXACT;
    return reading.length > 0 && !text[reading.length] && !reading.fault && fmpq_sgn(number) >= 0 &&
           fmpz_cmp(fmpq_numref(number), fmpq_denref(number)) <= 0;
}

#endif
