/* The working for a table, and the table alone: the public calls that lay one out on a page. */
#include "render/equilibria/table_working.h"

#include "analysis/memory_limits.h"
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "formats/write.h"
#include "render/continuous/continuous_explanation.h"
#include "render/equilibria/equilibria_json.h"
#include "render/equilibria/equilibria_report.h"
#include "render/matrix/graphical_solution.h"
#include "render/matrix/indifference.h"
#include "render/matrix/pure_report.h"
#include "text/setting.h"

bool saddle_fits_a_page(const saddle_matrix *matrix) {
    enum { MOST_STRATEGIES = 30, MOST_CELLS = 900, MOST_SLICES = 27 };
    return matrix->players[ROW_PLAYER].count <= MOST_STRATEGIES &&
           matrix_column_count(matrix) <= MOST_STRATEGIES && matrix->cell_count <= MOST_CELLS &&
           matrix_slice_count(matrix) <= MOST_SLICES;
}

static saddle_status refuse_size(const char *instead, saddle_error *error) {
    return SADDLE_REFUSE(error,
                         "the table is too large for a page, which takes 30 rows, 30 columns, 27 "
                         "choices of the other players and 900 cells; %s",
                         instead);
}

static void list_responses(document *page, const matrix_solution *table, int player) {
    const saddle_matrix *matrix = table->matrix;
    saddle_say(page, "%s does best:", saddle_player_words(matrix, player).text);
    for (slong other = 0; other < matrix->players[!player].count; other++) {
        saddle_document_item(
            page, saddle_phrase("against %s", saddle_strategy_words(matrix, !player, other).text));
        const fmpq *payoff = NULL;
        for (slong own = 0; own < matrix->players[player].count; own++) {
            slong cell = matrix_meeting(matrix, player, own, other);
            if (!is_best_response(&table->pure, cell, player))
                continue;
            saddle_add(page, "%s %s", payoff ? " or" : "with",
                       saddle_strategy_words(matrix, player, own).text);
            payoff = matrix_cell(matrix, cell) + player;
        }
        saddle_add(page, ", for %s", payoff_words(matrix, payoff).text);
    }
}

void saddle_write_table_working(document *page, const solved_game *solved) {
    const matrix_solution *table = &solved->table;
    const saddle_matrix *matrix = table->matrix;
    table_view view = {.matrix = matrix, .marks = &table->pure, .margins = true};
    saddle_view_show(page, view);
    saddle_view_key(page, view);

    saddle_document_heading(page, matrix_is_strictly_competitive(matrix) ? "Maximin and minimax"
                                                                         : "Best responses");
    for (int player = 0; player < 2 && matrix->player_count == 2 && !matrix->constant_sum; player++)
        list_responses(page, table, player);
    if (!matrix_is_strictly_competitive(matrix))
        saddle_say(page, "A cell in which every payoff is marked is an equilibrium, since nobody "
                         "gains by changing alone.");
    saddle_report_pure(page, solved);
    saddle_report_pareto(page, solved);

    saddle_document_heading(page, "Dominance");
    saddle_report_dominance(page, solved, true);
    if (solved->options.solution_concept < SADDLE_CONCEPT_CORRELATED)
        saddle_report_graph(page, solved);

    saddle_document_heading(page, "Solution");
    saddle_report_equilibria(page, solved, true);
    if (matrix->player_count == 2 && solved->options.solution_concept < SADDLE_CONCEPT_CORRELATED)
        saddle_report_indifference(page, solved);
}

/* Without a solution, it is an exercise. */
static saddle_status write_page(document *page, const saddle_matrix *matrix,
                                const solved_game *solved, saddle_error *error) {
    if (solved && solved->continuous)
        return saddle_continuous_explain(page, solved->continuous, error);
    saddle_view_introduce(page, matrix);
    if (solved) {
        saddle_write_table_working(page, solved);
        return SADDLE_OK;
    }
    saddle_view_show(page, (table_view){.matrix = matrix, .margins = true});
    saddle_say(
        page,
        matrix_is_strictly_competitive(matrix)
            ? "Fill in the margins. Is there a saddle point? Find the value and optimal strategies."
            : "Mark the best responses. Which strategies are dominated? Find the equilibria.");
    return SADDLE_OK;
}

static void write_json(const document *page, const solved_game *solved, FILE *out) {
    static const char *const kinds[] = {
        [BLOCK_HEADING] = "heading", [BLOCK_TEXT] = "text", [BLOCK_ITEM] = "item"};
    json_writer *json = &(json_writer){.out = out};
    saddle_json_object(json, NULL);
    saddle_json_equilibria(json, solved);
    saddle_json_array(json, "steps");
    for (size_t i = 0; i < page->blocks.count; i++) {
        const block *part = page->blocks.items + i;
        if (part->table || part->graph)
            continue;
        saddle_json_object(json, NULL);
        saddle_json_string(json, "kind", kinds[part->kind]);
        if (part->lead)
            saddle_json_string(json, "lead", part->lead);
        saddle_json_string(json, "text", part->text.items);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
    saddle_json_end_object(json);
    putc('\n', out);
}

void saddle_working_finish(document *page, const solved_game *solved,
                           const saddle_explain_options *options, FILE *out) {
    if (options->format != SADDLE_FORMAT_JSON) {
        document_finish_with(page, options, out);
        return;
    }
    write_json(page, solved, out);
    saddle_document_release(page);
}

saddle_status saddle_matrix_explain(const saddle_matrix *matrix,
                                    const saddle_explain_options *given, FILE *out, bool *stopped,
                                    saddle_error *error) {
    IN_C_LOCALE;
    saddle_explain_options options;
    saddle_status status = saddle_options_read(&options, sizeof options, given, error);
    if (status != SADDLE_OK)
        return status;
    GUARDED_WITHIN(options.memory, error);
    saddle_guard_hold_game(&guard, matrix, NULL);
    bool json = options.format == SADDLE_FORMAT_JSON;
    if (json ? options.blank : options.format >= SADDLE_FORMAT_DOT && !is_latex(options.format))
        return SADDLE_REFUSE(error, "%s is written as text, %ssvg, html, latex or beamer",
                             options.blank ? "an exercise" : "the working for a table",
                             options.blank ? "" : "json, ");
    if (!saddle_fits_a_page(matrix) && (!matrix->continuous || options.blank))
        return refuse_size(saddle_phrase("%s takes any size", COMMAND("solve")).text, error);
    saddle_equilibria_options wanted = {.size = sizeof wanted,
                                        .seconds = options.seconds,
                                        .solution_concept = options.solution_concept,
                                        .survey = options.weak_dominance ? SADDLE_SURVEY_WEAK
                                                                         : SADDLE_SURVEY_STRICT};
    saddle_equilibria *found = NULL;
    status = options.blank ? SADDLE_OK : saddle_matrix_equilibria(matrix, &wanted, &found, error);
    if (status != SADDLE_OK)
        return status;

    if (stopped)
        *stopped = found && found->stopped;
    document page = {.for_terminal = options.format == SADDLE_FORMAT_TEXT};
    document_title(&page, matrix->title || page.for_terminal ? matrix->title : "A payoff table");
    status = write_page(&page, matrix, (const solved_game *)found, error);
    if (status == SADDLE_OK)
        saddle_working_finish(&page, (const solved_game *)found, &options, out);
    else
        saddle_document_release(&page);
    saddle_equilibria_free(found);
    return status;
}

/* TeX keeps a whole table in a memory of fixed size, and has no type below a certain size. */
static bool digits_fit_latex(const saddle_matrix *matrix) {
    enum { MOST_IN_A_CELL = 5000, MOST_IN_ALL = 500 * 1000 };
    size_t all = 0;
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        size_t digits = 0;
        for (int player = 0; player < matrix->player_count; player++) {
            const fmpq *payoff = matrix_cell(matrix, cell) + player;
            digits +=
                fmpz_sizeinbase(fmpq_numref(payoff), 10) + fmpz_sizeinbase(fmpq_denref(payoff), 10);
        }
        all += digits;
        if (digits > MOST_IN_A_CELL || all > MOST_IN_ALL)
            return false;
    }
    return true;
}

saddle_status saddle_matrix_write_latex(const saddle_matrix *matrix,
                                        const saddle_explain_options *options, FILE *out,
                                        saddle_error *error) {
    GUARDED(error);
    if (!saddle_fits_a_page(matrix))
        return refuse_size("csv, json, nfg and markdown take any size", error);
    if (!digits_fit_latex(matrix))
        return SADDLE_REFUSE(error, "the payoffs are past LaTeX's limit of 5,000 digits a cell or "
                                    "500,000 in all; csv, json, nfg and markdown take any size");
    document page = {0};
    document_title(&page, matrix->title);
    if (matrix->approximation)
        saddle_say(&page, "The payoffs are approximate. %s", matrix->approximation);
    saddle_view_show(&page, (table_view){.matrix = matrix, .whole = true});
    document_finish_with(&page, options, out);
    return SADDLE_OK;
}

saddle_status saddle_matrix_write(const saddle_matrix *matrix, saddle_format format, FILE *out,
                                  saddle_error *error) {
    GUARDED(error);
    saddle_explain_options options = {.format = format};
    return format == SADDLE_FORMAT_LATEX ? saddle_matrix_write_latex(matrix, &options, out, error)
                                         : saddle_matrix_write_file(matrix, format, out, error);
}
