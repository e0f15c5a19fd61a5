/* The formats in which a lesson is shown. Each is false if memory ran out. */
#ifndef SADDLE_RENDER_TREE_LESSON_FORMATS_H
#define SADDLE_RENDER_TREE_LESSON_FORMATS_H

#include "render/tree/picture/scene.h"

bool saddle_lesson_json(const lesson *taught, FILE *out);
/* Without a picture, `apology` says why there is none. */
bool saddle_lesson_text(const lesson *taught, scene *picture, const char *apology, FILE *out);

/* The tree alone, with its key, for a terminal. */
bool saddle_scene_text(scene *picture, FILE *out);
/* An `embedded` picture leaves the title and the summary to the page around it. */
bool saddle_scene_svg(scene *picture, bool embedded, FILE *out);
bool saddle_scene_html(scene *picture, FILE *out);
void saddle_scene_dot(const scene *picture, FILE *out);
bool saddle_scene_latex(scene *picture, FILE *out);

#endif
