/* Passing pictures to the programs that users would open them with. A test is skipped if its
 * program is not installed. Each returns what the program printed, until the next run. */
#ifndef SADDLE_TESTS_VIEWERS_H
#define SADDLE_TESTS_VIEWERS_H

#include "support/program.h"

void require_installed(const char *program);

/* The text of an XML document, without its tags. */
const char *view_xml_text(const char *xml);
/* The same for the SVG that Graphviz makes. */
const char *view_dot_text(const char *dot);
/* The text of the PDF that pdflatex makes. */
const char *view_latex_text(const char *latex);
/* Opens the page in a frame the size of a phone in headless Chromium, runs a script from
 * tests/support on it, and gives the outer document. */
const char *view_page(const char *html, const char *script);

#endif
