/* One page that needs nothing else: the picture, the steps, and assets/stepper.js to play them. */
#include "render/assets/assets.h"
#include "render/markup/xml.h"
#include "render/tree/steps.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"

typedef struct page_writer {
    const scene *picture;
    json_writer *json;
} page_writer;

static phrase status_of(const search_trace *trace, const trace_event *event) {
    phrase name =
        saddle_phrase_clipped(saddle_title(&trace->titles, event->node).text, LABEL_COLUMNS);
    if (event->kind == TRACE_FINISH)
        return (phrase){""};
    if (!event->window.alpha)
        return saddle_phrase(" · at %s", name.text);
    return saddle_phrase(" · at %s · α = %s, β = %s", name.text,
                         trace_number(trace, event->window.alpha).text,
                         trace_number(trace, event->window.beta).text);
}

/* The children whose edges take on their final look at this step. */
static void write_marks(const page_writer *page, const trace_event *event) {
    const scene *picture = page->picture;
    size_t here = saddle_scene_find(picture, event->node);
    saddle_json_array(page->json, "marks");
    FOR_SCENE_CHILDREN (picture, here, child) {
        node_id node = picture->nodes.items[child].node;
        bool later =
            picture->trace->search.right_to_left ? node < event->child : node > event->child;
        bool skipped = event->kind == TRACE_CUT &&
                       (node == event->child || (later && event->reason != CUT_IMPOSSIBLE));
        if (skipped || event->kind == TRACE_DECIDE)
            saddle_json_integer(page->json, NULL, (int64_t)child);
    }
    saddle_json_end_array(page->json);
}

static void write_conclusion(json_writer *json, const char *key, const search_trace *trace) {
    char text[2 * sizeof(paragraph)];
    snprintf(text, sizeof text, "%s %s", saddle_summary_result(trace).text,
             saddle_summary_cost(trace).text);
    saddle_json_string(json, key, text);
}

static void write_step(void *context, const trace_step *step) {
    const page_writer *page = context;
    const search_trace *trace = page->picture->trace;
    json_writer *json = page->json;
    json_break_line(json, 0);
    saddle_json_object(json, NULL);
    saddle_json_integer(json, "node", (int64_t)saddle_scene_find(page->picture, step->event->node));
    if (step->valued != NO_NODE) {
        saddle_json_integer(json, "valued",
                            (int64_t)saddle_scene_find(page->picture, step->valued));
        saddle_json_string(json, "value", step->value.text);
    }
    if (*step->so_far.text)
        saddle_json_string(json, "soFar", step->so_far.text);
    write_marks(page, step->event);
    saddle_json_string(json, "status", status_of(trace, step->event).text);
    if (step->event->kind == TRACE_FINISH)
        write_conclusion(json, "text", trace);
    else
        saddle_json_string(json, "text", step->sentence.text);
    saddle_json_end_object(json);
}

static void write_stepper(const scene *picture, FILE *out) {
    fputs("<footer><div>\n<p id=\"status\"></p>\n<p id=\"sentence\" aria-live=\"polite\"></p>\n"
          "<nav>\n<button id=\"first\">First</button>\n<button id=\"back\">Back</button>\n"
          "<button id=\"next\">Next</button>\n<button id=\"last\">Last</button>\n"
          "<button id=\"fit\">Fit</button>\n"
          "<input id=\"slider\" type=\"range\" min=\"0\" aria-label=\"Step\">\n</nav>\n"
          "</div></footer>\n<script id=\"trace\" type=\"application/json\">",
          out);
    json_writer *json = &(json_writer){.out = out, .in_script = true};
    saddle_json_object(json, NULL);
    saddle_json_array(json, "ends");
    for (size_t at = 0; at < picture->nodes.count; at++)
        saddle_json_integer(json, NULL, (int64_t)picture->nodes.items[at].end);
    saddle_json_end_array(json);
    saddle_json_array(json, "steps");
    saddle_trace_narrate(picture->trace, SIZE_MAX, write_step, &(page_writer){picture, json});
    json_break_line(json, 0);
    saddle_json_end_array(json);
    saddle_json_end_object(json);
    fprintf(out, "</script>\n<script>\n%s</script>\n", saddle_asset_stepper_js);
}

void saddle_scene_html(scene *picture, FILE *out) {
    const search_trace *trace = picture->trace;
    saddle_html_begin(out, saddle_summary_title(trace).text, saddle_asset_page_css);
    saddle_xml_element(out, "<p>", saddle_summary_method(trace).text, "</p>\n</header>\n<main>\n");
    saddle_scene_svg(picture, true, out);
    fputs("</main>\n", out);
    if (trace->options.blank)
        fprintf(out, "<footer><div>%s</div></footer>\n", saddle_summary_result(trace).text);
    else
        write_stepper(picture, out);
    fputs("</body>\n</html>\n", out);
}
