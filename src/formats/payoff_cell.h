/* The text of one cell of a spreadsheet, as a payoff or a pair of them. */
#ifndef SADDLE_FORMATS_PAYOFF_CELL_H
#define SADDLE_FORMATS_PAYOFF_CELL_H

#include "exact/rational.h"
#include <saddle/open.h>

typedef struct cell_reading {
    int count; /* of payoffs; 0 if it is not a number or a pair */
    bool decimal;
    const char *fault; /* why a number has no value, or NULL */
} cell_reading;

/* SADDLE_COMMA_AUTOMATIC takes a comma in any way that makes sense. */
cell_reading saddle_cell_read(const char *text, saddle_comma comma, fmpq payoffs[2]);

/* The same without the numbers. */
int saddle_cell_payoff_count(const char *text);

/* Whether it may be the first half of a pair such as (3,3), cut at its comma. */
static inline bool cell_opens_pair(const char *text) {
    return *text == '(' && saddle_cell_payoff_count(text + 1) > 0;
}

/* What the commas in a table's cells could be. A zeroed one has seen no cells. */
typedef struct comma_survey {
    size_t plain_cells, comma_cells;
    bool not_pair, not_decimal, not_thousands, has_decimal_point;
    const char *example;     /* a cell with a comma */
    const char *dotted_cell; /* one such as 1.234, which may be a thousand and more */
} comma_survey;

void saddle_survey_cell(comma_survey *survey, const char *text);

/* Gives their meaning, or else SADDLE_COMMA_AUTOMATIC and the reason. */
saddle_comma saddle_survey_verdict(const comma_survey *survey, bool semicolons,
                                   saddle_error *doubt);

#endif
