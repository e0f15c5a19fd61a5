/* A tree as a figure in a document. */
#include "render/document/document.h"
#include "render/tree/trace_formats.h"
#include <math.h>

void saddle_scene_figure(scene *picture, document *page) {
    saddle_format format = picture->trace->options.format;
    char *markup = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&markup, &size);
    xalloc_check(out != NULL);
    if (is_latex(format))
        page->widest_figure = fmax(page->widest_figure, saddle_scene_tikz(picture, out));
    else if (format == SADDLE_FORMAT_HTML)
        saddle_scene_svg(picture, NULL, PICTURE_ALONE, out);
    else
        saddle_scene_text(picture, out);
    xalloc_check(fclose(out) == 0);
    saddle_document_figure(page, markup);
    free(markup);
}
