/* Writing text so that it stays text in each picture format. It must have no control characters:
 * pass users' labels through words.h first. Each stops at `length` bytes or a NUL. */
#ifndef SADDLE_RENDER_ESCAPE_H
#define SADDLE_RENDER_ESCAPE_H

#include <stdint.h>
#include <stdio.h>

#define WHOLE_TEXT SIZE_MAX

/* For SVG and HTML, in content or in an attribute. */
void saddle_escape_xml(FILE *out, const char *text, size_t length);
/* The inside of a JSON string that is itself inside a script element. */
void saddle_escape_script(FILE *out, const char *text, size_t length);
/* The inside of a quoted label. */
void saddle_escape_dot(FILE *out, const char *text, size_t length);
/* For text mode, with the T1 encoding. */
void saddle_escape_latex(FILE *out, const char *text, size_t length);

/* The start of a LaTeX document that is as large as its contents, up to its packages. */
void saddle_latex_begin(FILE *out);

#endif
