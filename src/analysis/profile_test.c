/* Whether a strategy profile is a Nash equilibrium: each player's regret, and best deviation. */
#include "analysis/continuous_profile.h"
#include "analysis/profile_reader.h"
#include <string.h>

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
        tested->public.is_equilibrium &= fmpq_is_zero(&tested->regrets[player].gain) != 0;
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
    *test = NULL;
    GUARDED_MAKING(test, 0, error);
    tested_profile *tested = saddle_xcalloc(1, sizeof *tested);
    char *text = strdup(profile);
    xalloc_check(text != NULL);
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
    saddle_matrix_free(tested->shown);
    saddle_numbers_release(&tested->numbers);
    free(tested);
}
