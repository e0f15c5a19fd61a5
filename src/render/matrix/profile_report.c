#include "render/matrix/profile_report.h"

#include "base/error.h"
#include "formats/matrix/json_writer.h"
#include "render/matrix/json_parts.h"
#include "render/matrix/table_view.h"
#include "text/setting.h"

enum { MOST_NAMED = 12 };

static void add_deviations(document *page, const tested_profile *tested, int player) {
    const saddle_matrix *matrix = tested->matrix;
    const player_regret *regret = tested->regrets + player;
    saddle_add(page, ", and gains %s by switching to %s", payoff_words(matrix, &regret->gain).text,
               saddle_strategy_words(matrix, player, regret->best_response).text);
    LOCAL_RATIONAL(gain);
    size_t others = 0;
    for (slong i = 0; !tested->shown && i < matrix->players[player].count; i++) {
        fmpq_sub(gain, tested->alternatives[player] + i, &regret->payoff);
        if (fmpq_sgn(gain) > 0 && i != regret->best_response && others++ < MOST_NAMED)
            saddle_add(page, ", or %s by %s", payoff_words(matrix, gain).text,
                       saddle_strategy_words(matrix, player, i).text);
    }
    if (others > MOST_NAMED)
        saddle_add(page, "; %s more gain too", saddle_phrase_number(others - MOST_NAMED).text);
}

void saddle_say_verdict(document *page, const fmpq *regret, const gain_allowance *allowance) {
    if (fmpq_is_zero(regret))
        saddle_say(page, "This is an equilibrium.");
    else if (fmpq_cmp(regret, &allowance->tolerance) <= 0)
        saddle_say(page, "This is an equilibrium to within %s%s.",
                   saddle_rational_round(&allowance->tolerance, 2).text,
                   allowance->is_asked ? "" : ", which the rounding of its numbers explains");
    else
        saddle_say(page, "This is not an equilibrium.");
    if (!allowance->is_asked && fmpq_cmp(regret, &allowance->tolerance) > 0 &&
        fmpq_cmp(regret, &allowance->by_rounding) <= 0)
        saddle_add(page, " If its decimals are rounded, that may be why; %s allows for it.",
                   SETTING("tolerance"));
}

static void write_text(const tested_profile *tested, FILE *out) {
    const saddle_matrix *matrix = tested->matrix;
    document page = {0};
    const fmpq *least = &tested->regrets->gain;
    const fmpq *regret = least;
    for (int player = 1; player < matrix->player_count; player++)
        widen_range(&tested->regrets[player].gain, &least, &regret);
    saddle_say_verdict(&page, regret, &tested->allowance);
    if (matrix->approximation)
        saddle_add(&page, " The test is approximate. %s", matrix->approximation);
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_document_item(&page, saddle_player_words(matrix, player));
        saddle_add(&page, "plays ");
        saddle_add_mix(&page, matrix, player, tested->strategies + player, true, MOST_NAMED);
        saddle_add(&page, "; gets %s", payoff_words(matrix, &tested->regrets[player].payoff).text);
        if (fmpq_is_zero(&tested->regrets[player].gain))
            saddle_add(&page, ", and cannot gain by deviating");
        else
            add_deviations(&page, tested, player);
        saddle_add(&page, ".");
    }
    document_finish(&page, SADDLE_FORMAT_TEXT, out);
}

static void write_json(const tested_profile *tested, FILE *out) {
    const saddle_matrix *matrix = tested->matrix;
    const player_regret *regrets = tested->regrets;
    int players = matrix->player_count;
    bool exact = !tested->shown;
    json_writer *json = &(json_writer){.out = out};
    saddle_json_object(json, NULL);
    saddle_json_matrix_names(json, matrix);
    saddle_json_bool(json, "exact", !matrix->approximation);
    saddle_json_bool(json, "is_equilibrium", tested->public.is_equilibrium);
    saddle_json_amount(json, "tolerance", &tested->allowance.tolerance, false);
    saddle_json_array(json, "strategies");
    for (int player = 0; player < players; player++)
        saddle_json_mix(json, NULL, tested->strategies + player, true);
    saddle_json_end_array(json);
    saddle_json_array(json, "payoffs");
    for (int player = 0; player < players; player++)
        saddle_json_amount(json, NULL, &regrets[player].payoff, exact);
    saddle_json_end_array(json);
    saddle_json_array(json, "gains");
    for (int player = 0; player < players; player++)
        saddle_json_amount(json, NULL, &regrets[player].gain, exact);
    saddle_json_end_array(json);
    saddle_json_array(json, "best_deviations");
    for (int player = 0; player < players; player++) {
        if (fmpq_is_zero(&regrets[player].gain))
            saddle_json_null(json, NULL);
        else
            saddle_json_integer(json, NULL, regrets[player].best_response);
    }
    saddle_json_end_array(json);
    saddle_json_array(json, "deviation_payoffs");
    for (int player = 0; player < players; player++)
        saddle_json_amounts(json, NULL, tested->alternatives[player],
                            (size_t)matrix->players[player].count, exact);
    saddle_json_end_array(json);
    saddle_json_end_object(json);
    putc('\n', out);
}

saddle_status saddle_profile_test_write(const saddle_profile_test *test, saddle_format format,
                                        FILE *out, saddle_error *error) {
    GUARDED(error);
    if (format != SADDLE_FORMAT_TEXT && format != SADDLE_FORMAT_JSON)
        return SADDLE_REFUSE(error, "the test of a profile is written as text or json");
    (format == SADDLE_FORMAT_TEXT ? write_text : write_json)((const tested_profile *)test, out);
    return SADDLE_OK;
}
