/* Whether a strategy profile is a Nash equilibrium: each player's regret, and best deviation. */
#include "analysis/profile/continuous_profile.h"
#include "analysis/profile/printed.h"
#include "analysis/profile/profile_reader.h"
#include "base/error.h"
#include "base/platform/locale.h"
#include "logit/agent_form.h"
#include "matrix/rounding.h"
#include <math.h>

void saddle_allow_for_rounding(gain_allowance *allowance, const digit_rounding *rounding,
                               const fmpq *range, double asked) {
    saddle_rational_of_double(&allowance->by_rounding, 4 * rounding->slack);
    fmpq_mul(&allowance->by_rounding, &allowance->by_rounding, range);
    saddle_rational_of_double(&allowance->tolerance, 4 * rounding->plain);
    fmpq_mul(&allowance->tolerance, &allowance->tolerance, range);
    allowance->is_asked = asked > 0;
    if (allowance->is_asked)
        saddle_round_to_digits(&allowance->tolerance, asked, RATIONAL_INEXACT_DIGITS);
}

static void allow_for_rounding(tested_profile *tested, double tolerance) {
    const saddle_matrix *matrix = tested->matrix;
    LOCAL_RATIONAL(range);
    if (tested->shown) {
        saddle_rational_of_double(range, tested->payoff_range);
    } else if (tested->rounding.slack > 0) {
        payoff_scale *scales =
            saddle_payoff_scales(matrix->payoffs, matrix->cell_count, matrix->player_count, true);
        fmpq_set(range, &scales->unit);
        rationals_free((fmpq *)scales, 2L * matrix->player_count);
    }
    saddle_allow_for_rounding(&tested->allowance, &tested->rounding, range, tolerance);
}

static void test_deviations(tested_profile *tested) {
    int players = tested->matrix->player_count;
    const mix *profile[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < players; player++)
        profile[player] = tested->strategies + player;
    for (int player = 0; player < players; player++) {
        player_regret *regret = tested->regrets + player;
        tested->alternatives[player] = rationals_new(profile[player]->count);
        *regret = saddle_regret_of(tested->matrix, profile, player, tested->alternatives[player]);
        tested->best_responses[player] = (size_t)regret->best_response;
    }
}

static void publish(tested_profile *tested) {
    int players = tested->matrix->player_count;
    bool exact = !tested->matrix->approximation;
    tested->public.is_equilibrium = true;
    for (int player = 0; player < players; player++) {
        tested->public.is_equilibrium &=
            fmpq_cmp(&tested->regrets[player].gain, &tested->allowance.tolerance) <= 0;
        saddle_numbers_add(&tested->numbers, &tested->regrets[player].payoff, exact);
    }
    for (int player = 0; player < players; player++)
        saddle_numbers_add(&tested->numbers, &tested->regrets[player].gain, exact);
    tested->public.payoffs = saddle_numbers_finish(&tested->numbers);
    tested->public.gains = tested->public.payoffs + players;
    tested->public.best_responses = tested->best_responses;
    tested->public.deviations = tested->shown ? tested->deviations : NULL;
}

saddle_status saddle_matrix_test_profile(const saddle_matrix *matrix, const char *profile,
                                         saddle_profile_test **test, saddle_error *error) {
    return saddle_matrix_test_profile_within(matrix, profile, 0, test, error);
}

saddle_status saddle_matrix_test_profile_within(const saddle_matrix *matrix, const char *profile,
                                                double tolerance, saddle_profile_test **test,
                                                saddle_error *error) {
    IN_C_LOCALE;
    *test = NULL;
    if (!(tolerance >= 0 && isfinite(tolerance)))
        return SADDLE_REFUSE(error, "the tolerance must be a number from 0 up");
    if (saddle_profile_check_whole(profile, matrix->continuous, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    GUARDED_MAKING(test, 0, error);
    tested_profile *tested = saddle_xcalloc(1, sizeof *tested);
    char *text = saddle_profile_as_typed(profile, matrix, NULL);
    tested->allowance = gain_allowance_new();
    tested->matrix = matrix;
    saddle_status status = saddle_profile_read(tested, text, error);
    free(text);
    if (status == SADDLE_OK && matrix->continuous)
        status = saddle_test_continuous_profile(tested, error);
    else if (status == SADDLE_OK)
        test_deviations(tested);
    if (status != SADDLE_OK) {
        saddle_profile_test_free(&tested->public);
        return status;
    }
    allow_for_rounding(tested, tolerance);
    publish(tested);
    *test = &tested->public;
    return SADDLE_OK;
}

void saddle_profile_test_free(saddle_profile_test *test) {
    tested_profile *tested = (tested_profile *)test;
    if (!tested)
        return;
    GUARDED_FREEING;
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++) {
        rationals_free(tested->alternatives[player], tested->strategies[player].count);
        saddle_mix_release(tested->strategies + player);
        saddle_regret_release(tested->regrets + player);
    }
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        free(tested->actions[player].items);
    gain_allowance_release(&tested->allowance);
    saddle_matrix_free(tested->shown);
    saddle_numbers_release(&tested->numbers);
    free(tested);
}
