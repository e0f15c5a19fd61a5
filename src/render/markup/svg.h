/* Pieces of any SVG picture. Lengths are in pixels. */
#ifndef SADDLE_RENDER_MARKUP_SVG_H
#define SADDLE_RENDER_MARKUP_SVG_H

#include "text/phrase.h"

/* These agree with picture.css. */
enum { SVG_FONT = 13, SVG_SMALL_FONT = 11, SVG_TITLE_FONT = 16, SVG_LINE = 15, SVG_MARGIN = 16 };

/* A generous guess at the width of text in a sans-serif font, since none is at hand to measure. */
double saddle_svg_width(const char *text, size_t length, double font);

typedef struct svg_block {
    double width, height;
} svg_block;

/* The size of text that is broken into lines of so many columns. */
svg_block saddle_svg_measure(const char *text, int columns, double font);
/* Writes those lines, so that the block ends at `bottom`. */
void saddle_svg_lines(FILE *out, const char *text, int columns, const char *class, double x,
                      double bottom);
/* Each writes one line on the baseline y, even if it is empty. */
void saddle_svg_line(FILE *out, const char *text, size_t length, const char *class, double x,
                     double y);
void saddle_svg_text(FILE *out, const char *text, const char *class, double x, double y);

/* Opens the picture, with its styles and a white ground. */
void saddle_svg_begin(FILE *out, double width, double height, const char *title);

#endif
