/* Writing text so that it stays text in each picture format. It must have no control characters:
 * pass users' labels through words.h first. Each stops at `length` bytes or a NUL. */
#ifndef SADDLE_RENDER_DOCUMENT_ESCAPE_H
#define SADDLE_RENDER_DOCUMENT_ESCAPE_H

#include <stdint.h>
#include <stdio.h>

#define WHOLE_TEXT SIZE_MAX

/* For SVG and HTML, in content or in an attribute. */
void saddle_escape_xml(FILE *out, const char *text, size_t length);
/* The inside of a quoted label. */
void saddle_escape_dot(FILE *out, const char *text, size_t length);
/* For text mode, with the T1 encoding. */
void saddle_escape_latex(FILE *out, const char *text, size_t length);

/* About how many points wide that text is at 10 points, and seldom too few. */
double saddle_latex_width(const char *text, size_t length);

/* TeX has no length past 16,383 points, and viewers no page past 14,400. This leaves a margin. */
#define LATEX_LARGEST_SHEET 13000.0

/* The start of a LaTeX document, up to its packages. Each `sheet` environment in it makes a page as
 * large as its contents. */
void saddle_latex_begin(FILE *out);

#endif
