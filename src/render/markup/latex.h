/* Pieces of any LaTeX. Text stops at `length` bytes or a NUL, and must have no control characters,
 * so users' labels must first pass through text/phrase.h. */
#ifndef SADDLE_RENDER_MARKUP_LATEX_H
#define SADDLE_RENDER_MARKUP_LATEX_H

#include <saddle/explain.h>

typedef struct latex_writer {
    FILE *out;
    bool slides;   /* for Beamer */
    bool fragment; /* to \input, and so with no preamble */
    bool math;     /* labels such as $a_1$ or \alpha are set as mathematics */
} latex_writer;

static inline latex_writer latex_writer_for(const saddle_explain_options *options, FILE *out) {
    return (latex_writer){out, options->format == SADDLE_FORMAT_BEAMER, options->fragment,
                          options->math_labels};
}

static inline bool is_latex(saddle_format format) {
    return format == SADDLE_FORMAT_LATEX || format == SADDLE_FORMAT_BEAMER;
}

/* For text mode, with the T1 encoding. */
void saddle_escape_latex(const latex_writer *latex, const char *text, size_t length);
/* Escapes the whole text, between two pieces of markup. */
void saddle_latex_group(const latex_writer *latex, const char *start, const char *text,
                        const char *end);

/* About how many points wide that text is at 10 points, and seldom too few. */
double saddle_latex_width(const char *text, size_t length);

/* TeX has no length past 16,383 points. This leaves a margin. */
#define LATEX_LARGEST_BOX 13000.0

/* Between these, \fitted{...} centres a box, and shrinks it if it is larger than the page. A page
 * lies on its side if the `widest` box, in points, would shrink much. */
void saddle_latex_begin(const latex_writer *latex, double widest);
void saddle_latex_end(const latex_writer *latex);

#endif
