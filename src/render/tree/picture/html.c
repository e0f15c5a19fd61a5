/* One page that needs nothing else: the picture, its frames, and assets/viewer.js to show them. */
#include "render/assets/assets.h"
#include "render/markup/xml.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"

typedef struct page_writer {
    const scene *picture;
    json_writer *json;
} page_writer;

/* Only the nodes that change are listed, but the first frame has them all. */
static void write_frame(void *context, const scene_frame *frame) {
    const page_writer *page = context;
    json_writer *json = page->json;
    json_break_line(json, 0);
    saddle_json_object(json, NULL);
    saddle_json_string(json, "status", frame->status.text);
    saddle_json_string(json, "text", frame->caption);
    saddle_json_integer(json, "focus", (int64_t)frame->focus);
    saddle_json_array(json, "changes");
    for (size_t at = 0; at < page->picture->nodes.count; at++) {
        const scene_node *shown = page->picture->nodes.items + at;
        if (frame->number > 0 && !saddle_looks_differ(shown, frame->before + at))
            continue;
        saddle_json_array(json, NULL);
        saddle_json_integer(json, NULL, (int64_t)at);
        saddle_json_string(json, NULL, saddle_svg_classes(shown).text);
        saddle_json_string(json, NULL, shown->value.text);
        saddle_json_string(json, NULL, shown->window.text);
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
    saddle_json_end_object(json);
}

static void write_controls(scene *picture, FILE *out) {
    fputs("<div class=\"controls\">\n<p class=\"status\"></p>\n"
          "<p class=\"sentence\" aria-live=\"polite\"></p>\n<nav aria-label=\"Steps\">\n"
          "<button name=\"first\">First</button>\n<button name=\"back\">Back</button>\n"
          "<button name=\"next\">Next</button>\n<button name=\"last\">Last</button>\n"
          "<button name=\"zoom\">Zoom</button>\n"
          "<input type=\"range\" min=\"0\" aria-label=\"Step\">\n</nav>\n</div>\n"
          "<script type=\"application/json\">",
          out);
    json_writer *json = &(json_writer){.out = out, .in_script = true};
    saddle_json_array(json, NULL);
    saddle_scene_play(picture, write_frame, &(page_writer){picture, json});
    saddle_json_end_array(json);
    fputs("</script>\n", out);
}

void saddle_scene_html(scene *picture, FILE *out) {
    const search_trace *trace = picture->trace;
    saddle_html_begin(out, saddle_summary_title(trace).text, saddle_asset_page_css);
    saddle_xml_element(out, "<p>", saddle_summary_method(trace).text, "</p>\n</header>\n");
    fprintf(out, "<style>\n%s</style>\n<main class=\"viewer\">\n<div class=\"stage\">\n",
            saddle_asset_viewer_css);
    picture->is_live = true;
    saddle_scene_svg(picture, NULL, PICTURE_ALONE, out);
    fputs("</div>\n", out);
    if (trace->options.blank) {
        saddle_xml_element(out, "<div class=\"controls\">", saddle_summary_result(trace).text,
                           "</div>\n</main>\n");
    } else {
        write_controls(picture, out);
        fprintf(out,
                "</main>\n<script type=\"module\">\n%s"
                "view(document.querySelector(\"main\"), document, Number(location.hash.slice(1)));"
                "\n</script>\n",
                saddle_asset_viewer_js);
    }
    fputs("</body>\n</html>\n", out);
}
