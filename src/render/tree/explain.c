/* saddle_tree_explain: traces a textbook search, and shows it in the format asked for. */
#include "render/tree/explain.h"

#include "analysis/memory_limits.h"
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "render/markup/latex.h"
#include "render/tree/steps.h"
#include "render/tree/trace_formats.h"
#include "text/setting.h"

typedef struct still {
    scene *picture;
    FILE *out;
} still;

static void draw_still(void *context, const scene_frame *frame) {
    const still *wanted = context;
    if (frame->number == (size_t)wanted->picture->trace->options.step)
        saddle_scene_svg(wanted->picture, frame, PICTURE_WITH_WORDS, wanted->out);
}

static void draw(scene *picture, FILE *out) {
    saddle_format format = picture->trace->options.format;
    if (format == SADDLE_FORMAT_SVG && picture->trace->options.step)
        saddle_scene_play(picture, draw_still, &(still){picture, out});
    else if (format == SADDLE_FORMAT_SVG)
        saddle_scene_svg(picture, NULL, PICTURE_WITH_WORDS, out);
    else if (format == SADDLE_FORMAT_HTML)
        saddle_scene_html(picture, out);
    else if (format == SADDLE_FORMAT_DOT)
        saddle_scene_dot(picture, out);
    else if (is_latex(format))
        saddle_scene_latex(picture, out);
    else
        saddle_trace_text(picture->trace, picture, NULL, out);
}

static saddle_status check_step_count(size_t count, saddle_error *error) {
    enum { MOST = 500 };
    if (count <= MOST)
        return SADDLE_OK;
    return SADDLE_REFUSE(error,
                         "%s pictures are past the limit of %d; %s keeps to the top of the tree",
                         saddle_phrase_number(count).text, MOST, SETTING_TO("levels", "N"));
}

static saddle_status check_steps(const search_trace *trace, saddle_error *error) {
    const saddle_explain_options *options = &trace->options;
    bool is_slides = options->format == SADDLE_FORMAT_BEAMER;
    bool is_all = is_slides || options->step == SADDLE_EVERY_STEP;
    if (!is_slides && !options->step)
        return SADDLE_OK;
    if (options->blank)
        return SADDLE_REFUSE(error, "with %s there are no steps to show", SETTING("blank"));
    if (options->step && options->format != SADDLE_FORMAT_LATEX &&
        (is_all || options->format != SADDLE_FORMAT_SVG))
        return SADDLE_REFUSE(error,
                             "%s is for latex, and for svg one picture at a time; html and "
                             "beamer have every step",
                             SETTING("step"));
    size_t count = trace_step_count(trace);
    if (!is_all && (size_t)options->step > count)
        return SADDLE_REFUSE(error, "there are only %zu steps", count);
    return is_all ? check_step_count(count, error) : SADDLE_OK;
}

static saddle_status show(const search_trace *trace, FILE *out, saddle_error *error) {
    saddle_format format = trace->options.format;
    if (format > SADDLE_FORMAT_LATEX && format != SADDLE_FORMAT_BEAMER)
        return SADDLE_REFUSE(
            error, "the working is written as text, json, svg, html, dot, latex or beamer");
    if (check_steps(trace, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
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

saddle_status saddle_tree_count_steps(const saddle_tree *tree,
                                      const saddle_explain_options *options, size_t *count,
                                      saddle_error *error) {
    GUARDED_WITHIN(options->memory, error);
    search_trace trace;
    saddle_status status = saddle_trace_prepare(&trace, tree, options, error);
    *count = status == SADDLE_OK ? trace_step_count(&trace) : 0;
    saddle_trace_release(&trace);
    return status == SADDLE_OK ? check_step_count(*count, error) : status;
}
