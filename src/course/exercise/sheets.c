/* A set of exercises on paper. Each is opened from its GAME, so the key is that of what was set. */
#include "course/exercise/exercise.h"
#include "formats/text/quoting.h"
#include "render/equilibria/equilibria_report.h"
#include "render/matrix/indifference.h"
#include "render/matrix/pure_report.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"
#include <inttypes.h>
#include <saddle/open.h>

static void add_cuts(document *page, const search_trace *trace) {
    size_t count = 0;
    for (node_id node = 0; node < trace->tree->count; node++)
        if (trace->marks[node] & MARK_CUT)
            saddle_add(page, "%s%s",
                       count++ ? ", " : " Cut: ", saddle_move_title(&trace->titles, node, 1).text);
    saddle_add(page, "%s", count ? "." : " Nothing is cut.");
}

static saddle_status add_tree(document *page, const saddle_tree *tree,
                              const saddle_explain_options *options, saddle_error *error) {
    search_trace trace;
    saddle_status status = saddle_trace_prepare(&trace, tree, options, error);
    if (status == SADDLE_OK) {
        scene picture = saddle_scene_make(&trace);
        saddle_scene_figure(&picture, page);
        free(picture.nodes.items);
    }
    if (status == SADDLE_OK && !options->blank) {
        saddle_say(page, "%s", saddle_summary_result(&trace).text);
        if (trace_has_windows(&trace))
            add_cuts(page, &trace);
    }
    saddle_trace_release(&trace);
    return status;
}

static saddle_status add_table(document *page, const exercise_kind *kind,
                               const saddle_matrix *matrix, bool blank, saddle_error *error) {
    table_view view = {.matrix = matrix, .margins = kind != EXERCISE_KIND(DOMINANCE)};
    if (blank) {
        saddle_view_show(page, view);
        return SADDLE_OK;
    }
    saddle_equilibria_options wanted = {.size = sizeof wanted, .survey = SADDLE_SURVEY_STRICT};
    saddle_equilibria *found = NULL;
    saddle_status status = saddle_matrix_equilibria(matrix, &wanted, &found, error);
    if (status != SADDLE_OK)
        return status;
    const solved_game *solved = (const solved_game *)found;
    view.marks = view.margins ? &solved->table.pure : NULL;
    saddle_view_show(page, view);
    if (view.margins)
        saddle_report_pure(page, solved);
    else
        saddle_report_dominance(page, solved, true);
    if (kind == EXERCISE_KIND(MIXED)) {
        saddle_report_equilibria(page, solved, false);
        saddle_report_indifference(page, solved);
    }
    saddle_equilibria_free(found);
    return SADDLE_OK;
}

static phrase title_of(const exercise_set *set, bool blank) {
    const char *title = set->title ? set->title : set->exercises.items[0].kind->title;
    return saddle_phrase("%s%s", saddle_phrase_clipped(title, 2 * PAGE_COLUMNS).text,
                         blank ? "" : ": key");
}

static saddle_status write_pages(const exercise_set *set, saddle_explain_options options, FILE *out,
                                 saddle_error *error) {
    document page = {title_of(set, options.blank),
                     .for_terminal = options.format == SADDLE_FORMAT_TEXT};
    if (!options.blank)
        saddle_say(&page, "The seed is %" PRIu64 ".", set->seed);
    saddle_status status = SADDLE_OK;
    for (size_t i = 0; i < set->exercises.count && status == SADDLE_OK; i++) {
        const exercise *each = set->exercises.items + i;
        if (each->number == 1 && i > 0)
            saddle_document_new_page(&page);
        if (each->number == 1 && *each->student)
            saddle_say(&page, "For %s", phrase_label(each->student).text);
        saddle_document_heading(&page, saddle_phrase("Exercise %d", each->number).text);
        if (options.blank)
            saddle_say(&page, "%s", each->kind->task);
        options.algorithm = each->kind->algorithm;
        saddle_input *input = NULL;
        status = saddle_open(each->game, NULL, &input, error);
        if (status == SADDLE_OK)
            status = input->tree
                         ? add_tree(&page, input->tree, &options, error)
                         : add_table(&page, each->kind, input->matrix, options.blank, error);
        saddle_input_free(input);
    }
    if (status == SADDLE_OK)
        document_finish_with(&page, &options, out);
    else
        saddle_document_release(&page);
    return status;
}

static saddle_status write_answer(json_writer *json, const exercise *each, saddle_error *error) {
    saddle_explain_options options = {sizeof options, SADDLE_FORMAT_JSON,
                                      .algorithm = each->kind->algorithm};
    saddle_input *input = NULL;
    saddle_status status = saddle_open(each->game, NULL, &input, error);
    FILE *out = saddle_json_value(json, "answer");
    if (status == SADDLE_OK)
        status = input->tree ? saddle_tree_explain(input->tree, &options, out, error)
                             : saddle_matrix_explain(input->matrix, &options, out, NULL, error);
    saddle_input_free(input);
    return status;
}

static saddle_status write_json(const exercise_set *set, bool blank, FILE *out,
                                saddle_error *error) {
    json_writer *json = &(json_writer){.out = out};
    saddle_status status = SADDLE_OK;
    saddle_json_object(json, NULL);
    saddle_json_array(json, "exercises");
    for (size_t i = 0; i < set->exercises.count && status == SADDLE_OK; i++) {
        const exercise *each = set->exercises.items + i;
        saddle_json_object(json, NULL);
        saddle_json_string(json, "student", *each->student ? each->student : NULL);
        saddle_json_integer(json, "number", each->number);
        saddle_json_string(json, "kind", each->kind->name);
        saddle_json_string(json, "game", each->game);
        saddle_json_string(json, "task", each->kind->task);
        saddle_json_strings(json, "asks", each->kind->asks, count_asked(each->kind));
        status = blank ? SADDLE_OK : write_answer(json, each, error);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
    saddle_json_string(json, "title", title_of(set, blank).text);
    if (!blank)
        saddle_json_string(json, "seed", saddle_phrase("%" PRIu64, set->seed).text);
    saddle_json_end_object(json);
    putc('\n', out);
    return status;
}

static void write_spreadsheet(const exercise_set *set, FILE *out) {
    const exercise_kind *kind = set->exercises.items[0].kind;
    fputs("student,exercise", out);
    for (size_t i = 0; i < count_asked(kind); i++)
        fprintf(out, ",%s", kind->asks[i]);
    for (size_t i = 0; i < set->exercises.count; i++) {
        putc('\n', out);
        saddle_write_csv_text(out, set->exercises.items[i].student);
        fprintf(out, ",%d%.*s", set->exercises.items[i].number, (int)count_asked(kind), ",,,");
    }
    putc('\n', out);
}

saddle_status saddle_exercises_write(const exercise_set *set, const saddle_explain_options *options,
                                     FILE *out, saddle_error *error) {
    if (options->format == SADDLE_FORMAT_JSON)
        return write_json(set, options->blank, out, error);
    if (options->format != SADDLE_FORMAT_CSV)
        return write_pages(set, *options, out, error);
    write_spreadsheet(set, out);
    return SADDLE_OK;
}
