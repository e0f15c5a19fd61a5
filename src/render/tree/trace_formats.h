/* The formats in which a trace is shown. Each is in the file that is named for it. */
#ifndef SADDLE_RENDER_TREE_TRACE_FORMATS_H
#define SADDLE_RENDER_TREE_TRACE_FORMATS_H

#include "render/tree/picture/frames.h"

void saddle_trace_json(const search_trace *trace, FILE *out);
/* Without a picture, `reason` says why there is none. */
void saddle_trace_text(const search_trace *trace, scene *picture, const char *reason, FILE *out);

/* The tree alone, with its key, for a terminal. */
void saddle_scene_text(scene *picture, FILE *out);
/* A picture that is alone leaves the title and the summary to the page around it. */
typedef enum picture_words { PICTURE_ALONE, PICTURE_WITH_WORDS } picture_words;
/* The words are those of `frame`, unless that is NULL. */
void saddle_scene_svg(scene *picture, const scene_frame *frame, picture_words words, FILE *out);
/* What picture.css goes by. */
phrase saddle_svg_classes(const scene_node *shown);
void saddle_scene_html(scene *picture, FILE *out);
void saddle_scene_dot(const scene *picture, FILE *out);
void saddle_scene_latex(scene *picture, FILE *out);
/* The picture alone, for LaTeX that has begun. Returns its width in points. */
double saddle_scene_tikz(scene *picture, FILE *out);
struct document;
void saddle_scene_figure(scene *picture, struct document *page);

#endif
