/* The test of a strategy profile, in words and as JSON. */
#include "analysis/profile.h"
#include "base/error.h"
#include "formats/matrix_formats.h"
#include "formats/text/quoting.h"
#include "render/matrix/equilibria_report.h"

enum { MOST_NAMED = 12 };

static void add_deviations(document *page, const tested_profile *tested, int player) {
    const saddle_matrix *matrix = tested->matrix;
    const outlook *view = tested->outlooks + player;
    saddle_document_add(page, ", and gains %s by switching to %s",
                        payoff_words(matrix, &view->gain).text,
                        saddle_strategy_words(matrix, player, view->best_response).text);
    fmpq_t gain;
    fmpq_init(gain);
    size_t others = 0;
    for (slong i = 0; !tested->shown && i < matrix->players[player].count; i++) {
        fmpq_sub(gain, tested->alternatives[player] + i, &view->payoff);
        if (fmpq_sgn(gain) > 0 && i != view->best_response && others++ < MOST_NAMED)
            saddle_document_add(page, ", or %s by %s", payoff_words(matrix, gain).text,
                                saddle_strategy_words(matrix, player, i).text);
    }
    if (others > MOST_NAMED)
        saddle_document_add(page, "; %s more gain too",
                            saddle_phrase_number(others - MOST_NAMED).text);
    fmpq_clear(gain);
}

static void write_text(const tested_profile *tested, FILE *out) {
    const saddle_matrix *matrix = tested->matrix;
    document page = {0};
    saddle_document_say(&page, "This is %san equilibrium.",
                        tested->public.is_equilibrium ? "" : "not ");
    if (matrix->approximation)
        saddle_document_add(&page, " The test is approximate. %s", matrix->approximation);
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_document_item(&page, saddle_player_words(matrix, player).text);
        saddle_document_add(&page, "plays ");
        saddle_add_mix(&page, matrix, player, tested->strategies + player, true, MOST_NAMED);
        saddle_document_add(&page, "; gets %s",
                            payoff_words(matrix, &tested->outlooks[player].payoff).text);
        if (fmpq_is_zero(&tested->outlooks[player].gain))
            saddle_document_add(&page, ", and cannot gain by deviating");
        else
            add_deviations(&page, tested, player);
        saddle_document_add(&page, ".");
    }
    saddle_document_text(&page, out);
    saddle_document_release(&page);
}

static void write_amounts(const tested_profile *tested, const fmpq *numbers, slong count,
                          FILE *out) {
    for (slong i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        if (tested->shown)
            fprintf(out, "\"%s\"",
                    saddle_rational_round(numbers + i, RATIONAL_INEXACT_DIGITS).text);
        else
            saddle_write_json_number(out, numbers + i);
    }
}

static void write_alternatives(const tested_profile *tested, int player, FILE *out) {
    putc('[', out);
    write_amounts(tested, tested->alternatives[player], tested->matrix->players[player].count, out);
    putc(']', out);
}

static void write_json(const tested_profile *tested, FILE *out) {
    static const char *const keys[] = {"strategies", "payoffs", "gains", "best_deviations",
                                       "deviation_payoffs"};
    const saddle_matrix *matrix = tested->matrix;
    putc('{', out);
    saddle_matrix_json_names(matrix, out);
    fprintf(out, ", \"exact\": %s, \"is_equilibrium\": %s",
            matrix->approximation ? "false" : "true",
            tested->public.is_equilibrium ? "true" : "false");
    for (size_t key = 0; key < SADDLE_LENGTH(keys); key++) {
        fprintf(out, ", \"%s\": ", keys[key]);
        for (int player = 0; player < matrix->player_count; player++) {
            const outlook *view = tested->outlooks + player;
            fputs(player ? ", " : "[", out);
            if (key == 0)
                saddle_write_json_mix(out, tested->strategies + player, true);
            else if (key <= 2)
                write_amounts(tested, key == 1 ? &view->payoff : &view->gain, 1, out);
            else if (key == 4)
                write_alternatives(tested, player, out);
            else
                fputs(fmpq_is_zero(&view->gain) ? "null"
                                                : saddle_phrase("%ld", view->best_response).text,
                      out);
        }
        putc(']', out);
    }
    fputs("}\n", out);
}

saddle_status saddle_profile_test_write(const saddle_profile_test *test, saddle_format format,
                                        FILE *out, saddle_error *error) {
    GUARDED(error);
    if (format != SADDLE_FORMAT_TEXT && format != SADDLE_FORMAT_JSON)
        return SADDLE_REFUSE(error, "the test of a profile is written as text or json");
    (format == SADDLE_FORMAT_TEXT ? write_text : write_json)((const tested_profile *)test, out);
    return SADDLE_OK;
}
