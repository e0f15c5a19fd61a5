/* One page that needs nothing else: the picture, the steps, and assets/stepper.js to play them. */
#include "render/assets.h"
#include "render/document/escape.h"
#include "render/document/svg.h"
#include "render/tree/lesson_formats.h"
#include "render/tree/steps.h"
#include "render/tree/summary.h"

typedef struct page_writer {
    const scene *picture;
    FILE *out;
} page_writer;

static void write_string(FILE *out, const char *key, const char *text) {
    fprintf(out, ", \"%s\": \"", key);
    saddle_escape_script(out, text, WHOLE_TEXT);
    putc('"', out);
}

static phrase status_of(const lesson *taught, const trace_event *event) {
    phrase name =
        saddle_phrase_clipped(saddle_title(&taught->titles, event->node).text, LABEL_COLUMNS);
    if (event->kind == TRACE_FINISH)
        return (phrase){""};
    if (!event->window.alpha)
        return saddle_phrase(" · at %s", name.text);
    return saddle_phrase(" · at %s · α = %s, β = %s", name.text,
                         lesson_number(taught, event->window.alpha).text,
                         lesson_number(taught, event->window.beta).text);
}

/* The children whose edges take on their final look at this step. */
static void write_marks(const page_writer *page, const trace_event *event) {
    const scene *picture = page->picture;
    size_t here = saddle_scene_find(picture, event->node);
    const char *comma = "";
    fputs(", \"marks\": [", page->out);
    FOR_SCENE_CHILDREN (picture, here, child) {
        node_id node = picture->nodes.items[child].node;
        bool later =
            picture->taught->search.right_to_left ? node < event->child : node > event->child;
        bool skipped = event->kind == TRACE_CUT &&
                       (node == event->child || (later && event->reason != CUT_IMPOSSIBLE));
        if (skipped || event->kind == TRACE_DECIDE) {
            fprintf(page->out, "%s%zu", comma, child);
            comma = ", ";
        }
    }
    putc(']', page->out);
}

static void write_step(void *context, const lesson_step *step) {
    const page_writer *page = context;
    const lesson *taught = page->picture->taught;
    FILE *out = page->out;
    fprintf(out, "%s\n{\"node\": %zu", step->number > 1 ? "," : "",
            saddle_scene_find(page->picture, step->event->node));
    if (step->valued != NO_NODE) {
        fprintf(out, ", \"valued\": %zu", saddle_scene_find(page->picture, step->valued));
        write_string(out, "value", step->value.text);
    }
    if (*step->so_far.text)
        write_string(out, "soFar", step->so_far.text);
    write_marks(page, step->event);
    write_string(out, "status", status_of(taught, step->event).text);
    if (step->event->kind == TRACE_FINISH) {
        fputs(", \"text\": \"", out);
        saddle_escape_script(out, saddle_summary_result(taught).text, WHOLE_TEXT);
        putc(' ', out);
        saddle_escape_script(out, saddle_summary_cost(taught).text, WHOLE_TEXT);
        putc('"', out);
    } else {
        write_string(out, "text", step->sentence.text);
    }
    putc('}', out);
}

static bool write_stepper(const scene *picture, FILE *out) {
    fputs("<footer><div>\n<p id=\"status\"></p>\n<p id=\"sentence\" aria-live=\"polite\"></p>\n"
          "<nav>\n<button id=\"first\">First</button>\n<button id=\"back\">Back</button>\n"
          "<button id=\"next\">Next</button>\n<button id=\"last\">Last</button>\n"
          "<button id=\"fit\">Fit</button>\n"
          "<input id=\"slider\" type=\"range\" min=\"0\" aria-label=\"Step\">\n</nav>\n"
          "</div></footer>\n<script id=\"trace\" type=\"application/json\">{\"ends\": [",
          out);
    for (size_t at = 0; at < picture->nodes.count; at++)
        fprintf(out, "%s%zu", at ? ", " : "", picture->nodes.items[at].end);
    fputs("], \"steps\": [", out);
    page_writer page = {picture, out};
    bool told = saddle_steps_tell(picture->taught, SIZE_MAX, write_step, &page, NULL);
    fprintf(out, "\n]}</script>\n<script>\n%s</script>\n", saddle_asset_stepper_js);
    return told;
}

bool saddle_scene_html(scene *picture, FILE *out) {
    const lesson *taught = picture->taught;
    saddle_html_begin(out, saddle_summary_title(taught).text, saddle_asset_page_css);
    fputs("<p>", out);
    saddle_escape_xml(out, saddle_summary_method(taught).text, WHOLE_TEXT);
    fputs("</p>\n</header>\n<main>\n", out);
    bool written = saddle_scene_svg(picture, true, out);
    fputs("</main>\n", out);
    if (taught->options.blank)
        fprintf(out, "<footer><div>%s</div></footer>\n", saddle_summary_result(taught).text);
    else
        written = written && write_stepper(picture, out);
    fputs("</body>\n</html>\n", out);
    return written;
}
