/* saddle_tree_explain: traces a textbook search, and shows it in the format asked for. */
#include "analysis/memory_limits.h"
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "render/tree/trace_formats.h"
#include "text/setting.h"

static void draw(scene *picture, FILE *out) {
    saddle_format format = picture->trace->options.format;
    if (format == SADDLE_FORMAT_SVG)
        saddle_scene_svg(picture, false, out);
    else if (format == SADDLE_FORMAT_HTML)
        saddle_scene_html(picture, out);
    else if (format == SADDLE_FORMAT_DOT)
        saddle_scene_dot(picture, out);
    else if (format == SADDLE_FORMAT_LATEX)
        saddle_scene_latex(picture, out);
    else
        saddle_trace_text(picture->trace, picture, NULL, out);
}

static saddle_status show(const search_trace *trace, FILE *out, saddle_error *error) {
    saddle_format format = trace->options.format;
    if (format > SADDLE_FORMAT_LATEX)
        return SADDLE_REFUSE(error,
                             "the working is written as text, json, svg, html, dot or latex");
    if (format == SADDLE_FORMAT_JSON && trace->options.blank)
        return SADDLE_REFUSE(error, "%s makes a picture; %s gives a tree as JSON", SETTING("blank"),
                             COMMAND("convert"));
    saddle_error too_large;
    if (format == SADDLE_FORMAT_JSON) {
        saddle_trace_json(trace, out);
    } else if (saddle_scene_fits(trace, &too_large)) {
        scene picture = saddle_scene_make(trace);
        draw(&picture, out);
        free(picture.nodes.items);
    } else if (format == SADDLE_FORMAT_TEXT && !trace->options.blank) {
        /* The steps and the result are worth having without the drawing. */
        saddle_trace_text(trace, NULL, too_large.message, out);
    } else {
        return SADDLE_REFUSE(error, "%s", too_large.message);
    }
    return SADDLE_OK;
}

saddle_status saddle_tree_explain(const saddle_tree *tree, const saddle_explain_options *options,
                                  FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    saddle_explain_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_WITHIN(chosen.memory, error);
    saddle_guard_hold_game(&guard, NULL, tree);
    search_trace trace;
    status = saddle_trace_prepare(&trace, tree, &chosen, error);
    if (status == SADDLE_OK)
        status = show(&trace, out, error);
    saddle_trace_release(&trace);
    return status;
}
