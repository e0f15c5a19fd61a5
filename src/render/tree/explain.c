#include "analysis/footprint.h"
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "render/tree/lesson_formats.h"
#include "text/setting.h"

static bool draw(scene *picture, FILE *out) {
    switch (picture->taught->options.format) {
    case SADDLE_FORMAT_SVG:
        return saddle_scene_svg(picture, false, out);
    case SADDLE_FORMAT_HTML:
        return saddle_scene_html(picture, out);
    case SADDLE_FORMAT_DOT:
        saddle_scene_dot(picture, out);
        return true;
    case SADDLE_FORMAT_LATEX:
        return saddle_scene_latex(picture, out);
    default:
        return saddle_lesson_text(picture->taught, picture, NULL, out);
    }
}

static saddle_status show(const lesson *taught, FILE *out, saddle_error *error) {
    saddle_format format = taught->options.format;
    if (format > SADDLE_FORMAT_LATEX)
        return SADDLE_REFUSE(error,
                             "the working is written as text, json, svg, html, dot or latex");
    if (format == SADDLE_FORMAT_JSON && taught->options.blank)
        return SADDLE_REFUSE(error, "%s makes a picture; %s gives a tree as JSON", SETTING("blank"),
                             COMMAND("convert"));
    if (format == SADDLE_FORMAT_JSON)
        return saddle_lesson_json(taught, out) ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);

    scene picture;
    saddle_error cause;
    saddle_status status = saddle_scene_build(&picture, taught, &cause);
    bool shown = true;
    if (status == SADDLE_OK) {
        shown = draw(&picture, out);
    } else if (status == SADDLE_BAD_INPUT && format == SADDLE_FORMAT_TEXT &&
               !taught->options.blank) {
        /* The steps and the result are worth having without the drawing. */
        shown = saddle_lesson_text(taught, NULL, cause.message, out);
        status = SADDLE_OK;
    } else {
        saddle_error_set(error, "%s", cause.message);
    }
    saddle_scene_release(&picture);
    if (!shown)
        return SADDLE_OUT_OF_MEMORY(error);
    return status;
}

saddle_status saddle_tree_explain(const saddle_tree *tree, const saddle_explain_options *options,
                                  FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    saddle_explain_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_OR(chosen.memory, return saddle_guard_status(&guard, error));
    saddle_guard_hold_game(&guard, NULL, tree);
    lesson taught;
    status = saddle_lesson_prepare(&taught, tree, options, error);
    if (status == SADDLE_OK)
        status = show(&taught, out, error);
    saddle_lesson_release(&taught);
    return status;
}
