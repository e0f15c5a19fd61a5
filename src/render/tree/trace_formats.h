/* The formats in which a trace is shown. Each is in the file that is named for it. */
#ifndef SADDLE_RENDER_TREE_TRACE_FORMATS_H
#define SADDLE_RENDER_TREE_TRACE_FORMATS_H

#include "render/tree/picture/scene.h"

void saddle_trace_json(const search_trace *trace, FILE *out);
/* Without a picture, `reason` says why there is none. */
void saddle_trace_text(const search_trace *trace, scene *picture, const char *reason, FILE *out);

/* The tree alone, with its key, for a terminal. */
void saddle_scene_text(scene *picture, FILE *out);
/* An `embedded` picture leaves the title and the summary to the page around it. */
void saddle_scene_svg(scene *picture, bool embedded, FILE *out);
void saddle_scene_html(scene *picture, FILE *out);
void saddle_scene_dot(const scene *picture, FILE *out);
void saddle_scene_latex(scene *picture, FILE *out);

#endif
