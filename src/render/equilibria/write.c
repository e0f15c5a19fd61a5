/* Writing equilibria, in each of their formats. */
#include "base/error.h"
#include "base/platform/locale.h"
#include "render/board/position_report.h"
#include "render/continuous/continuous_report.h"
#include "render/equilibria/concept_report.h"
#include "render/equilibria/equilibria_json.h"
#include "render/equilibria/equilibria_report.h"
#include "render/equilibria/gap_curve.h"
#include "render/equilibria/introduction.h"
#include "render/equilibria/strategy_table.h"
#include "render/matrix/pure_report.h"
#include "text/setting.h"

static void introduce_table(document *page, const solved_game *solved) {
    enum { MOST_ROWS = 20, MOST_COLUMNS = 10, MOST_SLICES = 4 };
    const saddle_matrix *matrix = solved->table.matrix;
    document_title(page, matrix->title);
    saddle_view_introduce(page, matrix);
    table_view view = {.matrix = matrix, .marks = &solved->table.pure, .margins = true};
    if (matrix->players[ROW_PLAYER].count <= MOST_ROWS &&
        matrix_column_count(matrix) <= MOST_COLUMNS && matrix_slice_count(matrix) <= MOST_SLICES) {
        saddle_view_show(page, view);
        saddle_view_key(page, view);
    }
    document_gap(page);
    saddle_report_pure(page, solved);
    saddle_report_pareto(page, solved);
}

static void report_continuous(document *page, const solved_game *solved) {
    document_title(page, solved->continuous->matrix->title);
    saddle_continuous_introduce(page, solved->continuous);
    if (solved->options.survey >= SADDLE_SURVEY_STRICT)
        saddle_say(page,
                   "Dominance is not sought in a continuous game. %s gives the table of its grid.",
                   COMMAND("convert"));
    document_gap(page);
    saddle_continuous_report(page, solved->continuous, most_named(solved));
}

static saddle_status write_as(const solved_game *solved, saddle_format format, FILE *out,
                              saddle_error *error) {
    GUARDED(error);
    const saddle_equilibria *equilibria = &solved->public;
    if (format == SADDLE_FORMAT_JSON) {
        json_writer json = {.out = out};
        saddle_json_object(&json, NULL);
        saddle_json_equilibria(&json, solved);
        saddle_compiled_json(&json, solved->rules.graph.game);
        saddle_json_end_object(&json);
        putc('\n', out);
        return SADDLE_OK;
    }
    if (format == SADDLE_FORMAT_CSV && has_behaviour(solved) && equilibria->count > 0) {
        saddle_write_strategy_table(solved, out);
        return SADDLE_OK;
    }
    if (format == SADDLE_FORMAT_SVG && solved->sequence.method == BY_REGRET) {
        saddle_write_gap_curve(solved, out);
        return SADDLE_OK;
    }
    if (format == SADDLE_FORMAT_SVG && solved_logit_path(solved)) {
        saddle_write_logit_graph(solved, out);
        return SADDLE_OK;
    }
    if (format == SADDLE_FORMAT_SVG && solved->method)
        return SADDLE_REFUSE(error,
                             "this answer needed no regret minimisation, so it has no curve");
    if (format != SADDLE_FORMAT_TEXT)
        return SADDLE_REFUSE(error,
                             "these equilibria are written as text or json; for a picture, use %s",
                             COMMAND("explain"));
    document page = {.for_terminal = true};
    if (equilibria->continuous) {
        report_continuous(&page, solved);
    } else {
        (solved->game.map.tree || solved->game.rules ? saddle_introduce_extensive_form
                                                     : introduce_table)(&page, solved);
        saddle_report_dominance(&page, solved, false);
        document_gap(&page);
        saddle_report_equilibria(&page, solved, false);
    }
    document_finish(&page, SADDLE_FORMAT_TEXT, out);
    return SADDLE_OK;
}

/* The names come from the rules, which may fail even now. */
saddle_status saddle_equilibria_write(const saddle_equilibria *equilibria, saddle_format format,
                                      FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    const solved_game *solved = (const solved_game *)equilibria;
    saddle_status status = write_as(solved, format, out, error);
    return status == SADDLE_OK && solved->game.rules
               ? saddle_game_status(solved->rules.graph.game, error)
               : status;
}
