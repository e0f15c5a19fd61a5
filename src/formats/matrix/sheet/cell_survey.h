/* Inferring from all of a table's cells what its commas, points, slashes and dashes mean. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_CELL_SURVEY_H
#define SADDLE_FORMATS_MATRIX_SHEET_CELL_SURVEY_H

#include "formats/matrix/hints.h"
#include "formats/matrix/sheet/cells.h"

/* Cells such as 1,500 or 1.500, whose mark may separate thousands. */
typedef struct group_survey {
    const char *example;
    size_t cells, ending_in_zero;
} group_survey;

/* The numbers on either side of the comma, in cells such as 3,5. */
typedef struct halves_survey {
    int most[2];
    size_t longest[2], shortest_second;
    uint64_t digest[2]; /* a hash of each side's numbers that ignores their order */
    long sum, first;    /* of the first cell */
    size_t cells, negatives, equals;
    bool sums_differ, firsts_differ, ends_in_zero, ends_in_tens, not_quarters, has_unit, has_zeros;
} halves_survey;

typedef struct slash_survey {
    const char *example;                      /* one that is odd as a fraction, if there is any */
    size_t cells, odd, impossible, unreduced; /* such as 5/1, 3/0 and 2/4 */
    int denominator;
    bool denominators_differ;
} slash_survey;

void saddle_survey_slash(slash_survey *slashes, const char *text);
/* Whether a table of so many cells could have a pair such as 3/5 in each. */
bool saddle_slashes_may_pair(const slash_survey *slashes, size_t cells);

/* A zeroed one has seen no cells. */
typedef struct cell_survey {
    size_t cells, comma_cells, plain_cells, inner_plain_cells;
    bool not_pair, not_decimal, not_thousands;
    bool has_decimal_point, has_whole_number, has_hundreds, has_millions, has_spaced_thousands;
    bool has_currency, has_minus, has_bracketed_loss, has_long_loss;
    const char *example; /* a cell with a comma */
    group_survey commas, points;
    halves_survey halves;
    slash_survey slashes;
} cell_survey;

/* `at_edge` says that the cell is in a first row or column that could yet be labels. The text must
 * outlive the survey. */
void saddle_survey_cell(cell_survey *survey, const char *text, bool at_edge);

/* If two styles stay open, it refuses and names the settings that would decide. */
bool saddle_survey_style(saddle_scanner *in, const cell_survey *survey, table_hints hints,
                         const sheet *grid, cell_style *style);

#endif
