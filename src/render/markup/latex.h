/* Pieces of any LaTeX document. Text stops at `length` bytes or a NUL, and must have no control
 * characters, so users' labels must first pass through text/phrase.h. */
#ifndef SADDLE_RENDER_MARKUP_LATEX_H
#define SADDLE_RENDER_MARKUP_LATEX_H

#include <stdio.h>

/* For text mode, with the T1 encoding. */
void saddle_escape_latex(FILE *out, const char *text, size_t length);
/* Escapes the whole text, between two pieces of markup. */
void saddle_latex_group(FILE *out, const char *start, const char *text, const char *end);

/* About how many points wide that text is at 10 points, and seldom too few. */
double saddle_latex_width(const char *text, size_t length);

/* TeX has no length past 16,383 points, and viewers no page past 14,400. This leaves a margin. */
#define LATEX_LARGEST_SHEET 13000.0

/* The start of a LaTeX document, up to its packages. Each `sheet` environment in it makes a page as
 * large as its contents. */
void saddle_latex_begin(FILE *out);

#endif
