/* Which labels may be left as mathematics. */
#ifndef SADDLE_RENDER_MARKUP_LATEX_MATH_H
#define SADDLE_RENDER_MARKUP_LATEX_MATH_H

#include <stddef.h>

/* The length of the formula that the text begins with: $...$, or a word with _, ^ or \ in it. It is
 * 0 if there is none, or if it has anything but plain mathematics in it. */
size_t saddle_latex_formula(const char *text, size_t length);

#endif
