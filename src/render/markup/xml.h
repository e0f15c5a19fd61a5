/* What SVG and HTML share. */
#ifndef SADDLE_RENDER_MARKUP_XML_H
#define SADDLE_RENDER_MARKUP_XML_H

#include <stdio.h>

/* For content or an attribute. It stops at `length` bytes or a NUL. XML has no escape for control
 * characters, so users' labels must first pass through text/phrase.h. */
void saddle_escape_xml(FILE *out, const char *text, size_t length);
/* Escapes the text, between two pieces of markup. */
void saddle_xml_element(FILE *out, const char *start, const char *text, const char *end);

/* The start of a page, up to its heading, with the header element left open. */
void saddle_html_begin(FILE *out, const char *title, const char *styles);

#endif
