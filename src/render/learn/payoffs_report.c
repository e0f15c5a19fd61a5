/* What learners made of a table: in words, as JSON, and as curves. */
#include "base/error.h"
#include "base/platform/locale.h"
#include "formats/matrix_formats.h"
#include "learn/payoffs/repeated_play.h"
#include "render/document/chart.h"
#include "render/matrix/table_view.h"

static const char *const method_names[][2] = {
    [SADDLE_LEARNING_UCB] = {"ucb", "UCB"},
    [SADDLE_LEARNING_EXP3] = {"exp3", "Exp3"},
    [SADDLE_LEARNING_REGRET_MATCHING] = {"regret-matching", "regret matching from sampled rewards"},
    [SADDLE_LEARNING_FICTITIOUS_PLAY] = {"fictitious-play", "fictitious play"},
};

static bool converges(const practice_record *record) {
    int choosers = 0;
    for (int player = 0; player < record->matrix->player_count; player++)
        choosers += record->matrix->players[player].count > 1;
    return choosers <= 1 || matrix_is_duel(record->matrix);
}

static const char *guarantee(const practice_record *record) {
    if (matrix_is_duel(record->matrix) && record->method != SADDLE_LEARNING_UCB)
        return "The game is zero-sum for two, so the average strategies approach an equilibrium as "
               "the "
               "rounds go on. The latest strategies need not.";
    if (converges(record))
        return "Only one player has a choice, so play approaches the best action as the rounds go "
               "on.";
    if (record->method == SADDLE_LEARNING_FICTITIOUS_PLAY)
        return "The game is not zero-sum for two, so the average strategies need not approach an "
               "equilibrium.";
    return "The game is not zero-sum for two, so the average strategies need not approach an "
           "equilibrium. All that is guaranteed is that no player's regret stays above zero.";
}

static const running_mean *observed(const practice_record *record, slong cell, int player) {
    return record->observed + cell * record->matrix->player_count + player;
}

static void introduce(document *page, const practice_record *record) {
    const saddle_matrix *matrix = record->matrix;
    page->title = phrase_label(matrix->title ? matrix->title : "");
    saddle_document_say(page, "%s%s of %s", record->public.complete ? "" : "Stopped after ",
                        saddle_phrase_count(record->public.rounds, "round", "rounds").text,
                        method_names[record->method][1]);
    if (record->noise > 0)
        saddle_document_add(page, ", with noise of standard deviation %g", record->noise);
    saddle_document_add(page,
                        record->method == SADDLE_LEARNING_FICTITIOUS_PLAY
                            ? ". Each player knew the payoffs, and answered the others' past play."
                            : ". Each player saw only its own rewards.");
    if (matrix->approximation)
        saddle_document_add(page, " The true table is known only approximately. %s",
                            matrix->approximation);
}

static void report_strategy(document *page, const practice_record *record, int player) {
    enum { MOST_NAMED = 24 };
    const double rare = 0.0005;
    const saddle_matrix *matrix = record->matrix;
    slong count = matrix->players[player].count;
    int named = 0;
    double rest = 0;
    saddle_document_item(page, saddle_player_words(matrix, player).text);
    for (slong action = 0; action < count; action++) {
        double share = record->strategies[player][action];
        if (count <= MOST_NAMED || (share >= 1.0 / MOST_NAMED / 4 && named < 4 * MOST_NAMED))
            saddle_document_add(page, "%s%s %.3f", named++ ? ", " : "",
                                saddle_strategy_words(matrix, player, action).text, share);
        else
            rest += share;
    }
    if (rest >= rare)
        saddle_document_add(page, "%s %.3f in all", named ? ", and the rest" : "spread thinly,",
                            rest);
}

static void report_cells(document *page, const practice_record *record) {
    enum { MOST_LISTED = 64 };
    const saddle_matrix *matrix = record->matrix;
    document_gap(page);
    if (matrix->cell_count > MOST_LISTED) {
        saddle_document_say(page, "The estimated table is too large to show; --json has it.");
        return;
    }
    saddle_document_say(page,
                        "The estimated table: each player's mean reward, with its 95%% interval.");
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        uint64_t count = observed(record, cell, 0)->count;
        saddle_document_item(page, saddle_cell_words(matrix, cell).text);
        for (int player = 0; count > 0 && player < matrix->player_count; player++) {
            const running_mean *seen = observed(record, cell, player);
            saddle_document_add(page, "%s%+.3f", player ? ", " : "", seen->mean);
            if (count > 1)
                saddle_document_add(page, " +/- %.3f", running_margin(seen));
        }
        saddle_document_add(page, count ? " in %s" : "%.0snever played",
                            saddle_phrase_count(count, "round", "rounds").text);
    }
}

static void report_in_words(document *page, const practice_record *record) {
    const saddle_matrix *matrix = record->matrix;
    report_cells(page, record);
    document_gap(page);
    saddle_document_say(page, "Average strategies:");
    for (int player = 0; player < matrix->player_count; player++)
        report_strategy(page, record, player);
    document_gap(page);
    saddle_document_say(page, "Judged on the true table:");
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_document_item(page, saddle_player_words(matrix, player).text);
        saddle_document_add(
            page,
            "has a regret of %.4f a round, and could gain %.4f by leaving its average strategy",
            record->regrets[player], record->gains[player]);
    }
}

static void draw_convergence(document *page, const practice_record *record) {
    size_t count = record->curve.count;
    double *numbers = saddle_room_for(3 * (slong)count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (double)record->curve.items[i].rounds;
        numbers[count + i] = record->curve.items[i].regret;
        numbers[2 * count + i] = record->curve.items[i].gain;
    }
    const chart_curve curves[] = {
        {{"regret a round"}, STROKE_THIN, numbers + count},
        {{"gain from leaving the average"}, STROKE_BOLD, numbers + 2 * count}};
    saddle_chart_add(page, &(chart){.titles = {"rounds", "the largest of any player's"},
                                    .logarithmic = true,
                                    .from_zero = true,
                                    .places = numbers,
                                    .count = count,
                                    .curves = curves,
                                    .curve_count = SADDLE_LENGTH(curves)});
    free(numbers);
}

static void write_number(FILE *out, const char *before, double number) {
    if (isfinite(number))
        fprintf(out, "%s\"%.9g\"", before, number + 0.0);
    else
        fprintf(out, "%snull", before);
}

static void write_numbers(FILE *out, const char *before, const double *numbers, slong count) {
    fputs(before, out);
    for (slong i = 0; i < count; i++)
        write_number(out, i ? ", " : "[", numbers[i]);
    putc(']', out);
}

static void write_cell(FILE *out, const practice_record *record, slong cell) {
    const saddle_matrix *matrix = record->matrix;
    double means[MATRIX_MAX_PLAYERS];
    double margins[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < matrix->player_count; player++) {
        const running_mean *seen = observed(record, cell, player);
        fprintf(out, "%s%ld", player ? ", " : "{\"actions\": [",
                matrix_strategy(matrix, cell, player));
        means[player] = seen->count ? seen->mean : NAN;
        margins[player] = running_margin(seen);
    }
    fprintf(out, "], \"count\": %llu", (unsigned long long)observed(record, cell, 0)->count);
    write_numbers(out, ", \"means\": ", means, matrix->player_count);
    write_numbers(out, ", \"margins\": ", margins, matrix->player_count);
    putc('}', out);
}

static void write_json(FILE *out, const practice_record *record) {
    const saddle_matrix *matrix = record->matrix;
    putc('{', out);
    saddle_matrix_json_names(matrix, out);
    fprintf(out,
            ", \"method\": \"%s\", \"rounds\": %llu, \"complete\": %s, \"exact\": false, "
            "\"converges\": %s",
            method_names[record->method][0], (unsigned long long)record->public.rounds,
            record->public.complete ? "true" : "false", converges(record) ? "true" : "false");
    for (int player = 0; player < matrix->player_count; player++)
        write_numbers(out, player ? ", " : ", \"strategies\": [", record->strategies[player],
                      matrix->players[player].count);
    write_numbers(out, "], \"regrets\": ", record->regrets, matrix->player_count);
    write_numbers(out, ", \"gains\": ", record->gains, matrix->player_count);
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        fputs(cell ? ", " : ", \"cells\": [", out);
        write_cell(out, record, cell);
    }
    fputs("]}\n", out);
}

saddle_status saddle_practice_write(const saddle_practice *practice, saddle_format format,
                                    FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    GUARDED(error);
    const practice_record *record = (const practice_record *)practice;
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
    saddle_document_say(&page, "%s", guarantee(record));
    (format == SADDLE_FORMAT_SVG ? saddle_document_svg : saddle_document_text)(&page, out);
    saddle_document_release(&page);
    return SADDLE_OK;
}
