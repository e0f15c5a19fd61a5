/* Writing users' text as a string of some format. */
#ifndef SADDLE_FORMATS_TEXT_QUOTING_H
#define SADDLE_FORMATS_TEXT_QUOTING_H

#include "exact/rational.h"

/* In double quotes, as Gambit's formats and .tree files have it. */
void saddle_write_quoted(FILE *out, const char *text);
/* The same without the quotes. */
void saddle_write_escaped(FILE *out, const char *text);

void saddle_write_json_string(FILE *out, const char *text);
/* Numbers go in strings, so that no reader rounds them: "1/3", and ["1/3", "2"]. */
void saddle_write_json_number(FILE *out, const fmpq *number);
void saddle_write_json_numbers(FILE *out, const fmpq *numbers, size_t count);
/* For a game's own file, which people edit: a small whole number goes bare. */
void saddle_write_json_payoff(FILE *out, const fmpq *number, bool decimal);

/* Whether a spreadsheet would run the text, or would once the apostrophes before it were gone. */
bool saddle_looks_like_formula(const char *text);

#endif
