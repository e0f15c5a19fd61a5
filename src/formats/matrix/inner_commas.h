/* Commas that are not quoted, in a list that commas also split: 1,000, 2,500 or 3,3, 0,5.
 *
 * A run is a series of numbers with commas between them. A comma with no space after it may be
 * inside a cell, and the numbers that such commas join are a group. */
#ifndef SADDLE_FORMATS_MATRIX_INNER_COMMAS_H
#define SADDLE_FORMATS_MATRIX_INNER_COMMAS_H

#include "formats/text/scanner.h"
#include <saddle/open.h>

/* In rows such as "1,000, 2,500", some commas may be inside cells. Returns the first such cell, or
 * NULL. `sure` tells whether spaces show which commas they are. */
const char *saddle_find_inner_comma(const char *text, bool *sure);
/* Adds the text to `plain`, with those cells written as 1000, 1.000 or (1,000). */
void saddle_respell_inner_commas(const char *text, saddle_comma comma, text_buffer *plain);

#endif
