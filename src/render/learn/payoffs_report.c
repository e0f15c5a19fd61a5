/* What learners made of a table: in words, as JSON, and as curves. */
#include "base/error.h"
#include "base/platform/locale.h"
#include "formats/matrix/json_writer.h"
#include "learn/payoffs/repeated_play.h"
#include "render/document/chart.h"
#include "render/matrix/json_parts.h"
#include "render/matrix/table_view.h"
#include "text/setting.h"

static const char *const method_names[][2] = {
    [SADDLE_LEARNING_UCB] = {"ucb", "UCB"},
    [SADDLE_LEARNING_EXP3] = {"exp3", "Exp3"},
    [SADDLE_LEARNING_REGRET_MATCHING] = {"regret-matching", "regret matching from sampled rewards"},
    [SADDLE_LEARNING_FICTITIOUS_PLAY] = {"fictitious-play", "fictitious play"},
};

static bool converges(const repeated_play *record) {
    int choosers = 0;
    for (int player = 0; player < record->matrix->player_count; player++)
        choosers += record->matrix->players[player].count > 1;
    return choosers <= 1 || matrix_is_strictly_competitive(record->matrix);
}

static const char *guarantee(const repeated_play *record) {
    if (matrix_is_strictly_competitive(record->matrix) && record->method != SADDLE_LEARNING_UCB)
        return "The game is zero-sum for two, so the average strategies approach an equilibrium as "
               "the rounds go on. The latest strategies need not.";
    if (converges(record))
        return "Only one player has a choice, so play approaches the best action as the rounds go "
               "on.";
    if (record->method == SADDLE_LEARNING_FICTITIOUS_PLAY)
        return "The game is not zero-sum for two, so the average strategies need not approach an "
               "equilibrium.";
    return "The game is not zero-sum for two, so the average strategies need not approach an "
           "equilibrium. All that is guaranteed is that no player's regret stays above zero.";
}

static const running_mean *observed(const repeated_play *record, slong cell, int player) {
    return record->observed + cell * record->matrix->player_count + player;
}

static void introduce(document *page, const repeated_play *record) {
    const saddle_matrix *matrix = record->matrix;
    page->title = phrase_label(matrix->title ? matrix->title : "");
    saddle_say(page, "%s%s of %s", record->public.complete ? "" : "Stopped after ",
               saddle_phrase_count(record->public.rounds, "round", "rounds").text,
               method_names[record->method][1]);
    if (record->noise > 0)
        saddle_add(page, ", with noise of standard deviation %g", record->noise);
    saddle_add(page, record->method == SADDLE_LEARNING_FICTITIOUS_PLAY
                         ? ". Each player knew the payoffs, and answered the others' past play."
                         : ". Each player saw only its own rewards.");
    if (matrix->approximation)
        saddle_add(page, " The true table is known only approximately. %s", matrix->approximation);
}

static void report_strategy(document *page, const repeated_play *record, int player) {
    enum { MOST_NAMED = 24 };
    const double rare = 0.0005;
    const saddle_matrix *matrix = record->matrix;
    slong count = matrix->players[player].count;
    int named = 0;
    double rest = 0;
    saddle_document_item(page, saddle_player_words(matrix, player));
    for (slong action = 0; action < count; action++) {
        double share = record->strategies[player][action];
        if (count <= MOST_NAMED || (share >= 1.0 / MOST_NAMED / 4 && named < 4 * MOST_NAMED))
            saddle_add(page, "%s%s %.3f", named++ ? ", " : "",
                       saddle_strategy_words(matrix, player, action).text, share);
        else
            rest += share;
    }
    if (rest >= rare)
        saddle_add(page, "%s %.3f in all", named ? ", and the rest" : "spread thinly,", rest);
}

static void report_cells(document *page, const repeated_play *record) {
    enum { MOST_LISTED = 64 };
    const saddle_matrix *matrix = record->matrix;
    document_gap(page);
    if (matrix->cell_count > MOST_LISTED) {
        saddle_say(page, "The estimated table is too large to show; %s has it.", SETTING("json"));
        return;
    }
    saddle_say(page, "The estimated table: each player's mean reward, with its 95%% interval.");
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        uint64_t count = observed(record, cell, 0)->count;
        saddle_document_item(page, saddle_cell_words(matrix, cell));
        for (int player = 0; count > 0 && player < matrix->player_count; player++) {
            const running_mean *seen = observed(record, cell, player);
            saddle_add(page, "%s%+.3f", player ? ", " : "", seen->mean);
            if (count > 1)
                saddle_add(page, " +/- %.3f", running_margin(seen));
        }
        saddle_add(page, count ? " in %s" : "%.0snever played",
                   saddle_phrase_count(count, "round", "rounds").text);
    }
}

static void report_in_words(document *page, const repeated_play *record) {
    const saddle_matrix *matrix = record->matrix;
    report_cells(page, record);
    document_gap(page);
    saddle_say(page, "Average strategies:");
    for (int player = 0; player < matrix->player_count; player++)
        report_strategy(page, record, player);
    document_gap(page);
    saddle_say(page, "Judged on the true table:");
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_document_item(page, saddle_player_words(matrix, player));
        saddle_add(
            page,
            "has a regret of %.4f a round, and could gain %.4f by leaving its average strategy",
            record->regrets[player], record->gains[player]);
    }
}

static void draw_convergence(document *page, const repeated_play *record) {
    chart drawn = {.titles = {"rounds", "the largest of any player's"},
                   .labels = {"regret a round", "gain from leaving the average"},
                   .styles = {STROKE_THIN, STROKE_BOLD},
                   .logarithmic = true,
                   .from_zero = true};
    for (size_t i = 0; i < record->curve.count; i++)
        array_xpush(drawn.samples,
                    (chart_sample){(double)record->curve.items[i].rounds,
                                   {record->curve.items[i].regret, record->curve.items[i].gain}});
    saddle_chart_add(page, &drawn);
}

static void write_numbers(json_writer *json, const char *key, const double *numbers, slong count) {
    enum { DIGITS = 9 };
    saddle_json_array(json, key);
    for (slong i = 0; i < count; i++) {
        if (isfinite(numbers[i]))
            saddle_json_decimal(json, NULL, numbers[i] + 0.0, DIGITS);
        else
            saddle_json_null(json, NULL);
    }
    saddle_json_end_array(json);
}

static void write_cell(json_writer *json, const repeated_play *record, slong cell) {
    const saddle_matrix *matrix = record->matrix;
    double means[MATRIX_MAX_PLAYERS] = {0};
    double margins[MATRIX_MAX_PLAYERS] = {0};
    for (int player = 0; player < matrix->player_count; player++) {
        const running_mean *seen = observed(record, cell, player);
        means[player] = seen->count ? seen->mean : NAN;
        margins[player] = running_margin(seen);
    }
    saddle_json_object(json, NULL);
    saddle_json_cell(json, "actions", matrix, cell);
    saddle_json_integer(json, "count", (int64_t)observed(record, cell, 0)->count);
    write_numbers(json, "means", means, matrix->player_count);
    write_numbers(json, "margins", margins, matrix->player_count);
    saddle_json_end_object(json);
}

static void write_json(FILE *out, const repeated_play *record) {
    const saddle_matrix *matrix = record->matrix;
    json_writer *json = &(json_writer){.out = out};
    saddle_json_object(json, NULL);
    saddle_json_matrix_names(json, matrix);
    saddle_json_string(json, "method", method_names[record->method][0]);
    saddle_json_integer(json, "rounds", (int64_t)record->public.rounds);
    saddle_json_bool(json, "complete", record->public.complete);
    saddle_json_bool(json, "exact", false);
    saddle_json_bool(json, "converges", converges(record));
    saddle_json_array(json, "strategies");
    for (int player = 0; player < matrix->player_count; player++)
        write_numbers(json, NULL, record->strategies[player], matrix->players[player].count);
    saddle_json_end_array(json);
    write_numbers(json, "regrets", record->regrets, matrix->player_count);
    write_numbers(json, "gains", record->gains, matrix->player_count);
    saddle_json_array(json, "cells");
    for (slong cell = 0; cell < matrix->cell_count; cell++)
        write_cell(json, record, cell);
    saddle_json_end_array(json);
    saddle_json_end_object(json);
    putc('\n', out);
}

saddle_status saddle_practice_write(const saddle_practice *practice, saddle_format format,
                                    FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    GUARDED(error);
    const repeated_play *record = (const repeated_play *)practice;
    if (format == SADDLE_FORMAT_JSON) {
        write_json(out, record);
        return SADDLE_OK;
    }
    if (format != SADDLE_FORMAT_TEXT && format != SADDLE_FORMAT_SVG)
        return SADDLE_REFUSE(error, "practice is written as text, json or svg");
    document page = {0};
    introduce(&page, record);
    (format == SADDLE_FORMAT_SVG ? draw_convergence : report_in_words)(&page, record);
    document_gap(&page);
    saddle_say(&page, "%s", guarantee(record));
    document_finish(&page, format, out);
    return SADDLE_OK;
}
