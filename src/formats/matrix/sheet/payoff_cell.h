/* The text of one cell of a spreadsheet, as a payoff or a pair of them. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_PAYOFF_CELL_H
#define SADDLE_FORMATS_MATRIX_SHEET_PAYOFF_CELL_H

#include "exact/rational.h"
#include <saddle/open.h>

typedef struct cell_reading {
    int count; /* of payoffs; 0 if it is not a number or a pair */
    bool decimal;
    const char *fault; /* why a number has no value, or NULL */
} cell_reading;

/* How a table writes its numbers. */
typedef struct cell_style {
    saddle_comma comma; /* a pair, a decimal or thousands */
    bool slash_pairs;   /* 3/5 is two payoffs */
    bool accounting;    /* (5) and 5- are losses, and a dash is zero */
} cell_style;

cell_reading saddle_cell_read(const char *text, cell_style style, fmpq payoffs[2]);
int saddle_cell_count_as(const char *text, cell_style style);

/* How many payoffs it has in the first style that fits. A dash has none, as it may be a label. */
int saddle_cell_payoff_count(const char *text);

/* Alone, or beside a currency sign. */
bool saddle_cell_is_dash(const char *text);
bool saddle_cell_has_currency(const char *text);
/* Whether the point or comma at `mark` could separate thousands. */
bool saddle_cell_may_group(const char *text, const char *mark);

/* Whether it may be the first half of a pair such as (3,3), cut at its comma. */
static inline bool cell_opens_pair(const char *text) {
    return *text == '(' && saddle_cell_payoff_count(text + 1) > 0;
}

#endif
