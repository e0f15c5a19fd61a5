#include "render/markup/xml.h"

#include <stdint.h>
#include <string.h>

void saddle_escape_xml(FILE *out, const char *text, size_t length) {
    static const char specials[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (size_t at = 0; at < length && text[at]; at++) {
        const char *special = strchr(specials, text[at]);
        if (special)
            fputs(entities[special - specials], out);
        else
            putc(text[at], out);
    }
}

void saddle_xml_element(FILE *out, const char *start, const char *text, const char *end) {
    fputs(start, out);
    saddle_escape_xml(out, text, SIZE_MAX);
    fputs(end, out);
}

void saddle_html_begin(FILE *out, const char *title, const char *styles) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          out);
    saddle_xml_element(out, "<title>", title, "</title>\n");
    fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n<header>\n", styles);
    saddle_xml_element(out, "<h1>", title, "</h1>\n");
}
