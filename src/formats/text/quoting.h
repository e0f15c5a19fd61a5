/* Writing users' text and numbers in the formats that are not JSON. */
#ifndef SADDLE_FORMATS_TEXT_QUOTING_H
#define SADDLE_FORMATS_TEXT_QUOTING_H

#include "exact/rational.h"

/* In double quotes, as Gambit's formats and .tree files have it. */
void saddle_write_quoted(FILE *out, const char *text);
/* The same without the quotes. */
void saddle_write_escaped(FILE *out, const char *text);

void saddle_write_numbers(FILE *out, const fmpq *numbers, int count, const char *separator,
                          bool decimal);

/* Whether a spreadsheet would run the text, or would once the apostrophes before it were gone. */
bool saddle_looks_like_formula(const char *text);
/* A cell of CSV, with an apostrophe before it if it looks like a formula. */
void saddle_write_csv_text(FILE *out, const char *text);

/* The text of such a cell, without that apostrophe. */
static inline const char *csv_text_of(const char *cell) {
    return cell + (*cell == '\'' && saddle_looks_like_formula(cell));
}

#endif
