#include "render/markup/svg.h"

#include "render/assets/assets.h"
#include "render/markup/xml.h"
#include <math.h>
#include <string.h>

static double character_ems(const char *text) {
    if (character_length(text) > 1)
        return saddle_columns(text, 1) > 1 ? 1.05 : 0.8 * saddle_columns(text, 1);
    if (strchr(" !'(),-./:;I[]fijlrt|", *text))
        return 0.38;
    if (strchr("%@MWmw", *text))
        return 0.98;
    return (*text >= 'A' && *text <= 'Z') || strchr("#&+<=>^~", *text) ? 0.76 : 0.63;
}

double saddle_svg_width(const char *text, size_t length, double font) {
    double ems = 0;
    for (size_t at = 0; at < length && text[at]; at += character_length(text + at))
        ems += character_ems(text + at);
    return ems * font;
}

svg_block saddle_svg_measure(const char *text, int columns, double font) {
    svg_block block = {0};
    FOR_LINES (line, text, columns) {
        block.width = fmax(block.width, saddle_svg_width(line.start, line.length, font));
        block.height += SVG_LINE;
    }
    return block;
}

void saddle_svg_line(FILE *out, const char *text, size_t length, const char *class, double x,
                     double y) {
    fprintf(out, "<text class=\"%s\" x=\"%ld\" y=\"%ld\">", class, lround(x), lround(y));
    saddle_escape_xml(out, text, length);
    fputs("</text>", out);
}

void saddle_svg_text(FILE *out, const char *text, const char *class, double x, double y) {
    saddle_svg_line(out, text, SIZE_MAX, class, x, y);
}

void saddle_svg_lines(FILE *out, const char *text, int columns, const char *class, double x,
                      double bottom) {
    enum { DESCENT = 5 };
    double y = bottom - saddle_svg_measure(text, columns, SVG_FONT).height - DESCENT;
    FOR_LINES (line, text, columns) {
        y += SVG_LINE;
        saddle_svg_line(out, line.start, line.length, class, x, y);
    }
}

void saddle_svg_begin(FILE *out, double width, double height, const char *title) {
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"saddle\" role=\"img\" width=\"%ld\" "
            "height=\"%ld\" viewBox=\"0 0 %ld %ld\">\n",
            lround(width), lround(height), lround(width), lround(height));
    saddle_xml_element(out, "<title>", title, "</title>\n");
    fprintf(out,
            "<style>\n%s</style>\n<rect class=\"ground\" width=\"100%%\" height=\"100%%\" "
            "fill=\"#fff\"/>\n",
            saddle_asset_picture_css);
}
