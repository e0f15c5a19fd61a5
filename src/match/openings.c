#include "match/openings.h"

#include "game/information/view.h"
#include <limits.h>
#include <math.h>
#include <saddle/play.h>

enum { SAMPLE_GAMES = 8, OPENINGS_A_ROUND = 16, TRIES_A_LENGTH = 6 };

static bool goes_on(saddle_watch *watch) {
    saddle_watch_look(watch);
    return !watch->stopped;
}

static saddle_status sample_game(const saddle_position *start, uint64_t seed, saddle_watch *watch,
                                 game_sketch *sketch, saddle_error *error) {
    saddle_position *position = NULL;
    saddle_status status = saddle_position_copy(start, &position, error);
    for (int ply = 0; status == SADDLE_OK && ply < SKETCH_PLIES &&
                      !saddle_position_is_over(position) && goes_on(watch);
         ply++) {
        saddle_moves *moves = NULL;
        status = saddle_position_moves(position, &moves, error);
        if (status == SADDLE_OK) {
            sketch->variety[ply] += log((double)moves->count) / SAMPLE_GAMES;
            status = saddle_position_play_random(position, &seed, NULL, error);
        }
        saddle_moves_free(moves);
        sketch->plies += 1.0 / SAMPLE_GAMES;
    }
    saddle_position_free(position);
    return status;
}

saddle_status saddle_game_sketch(const saddle_position *start, saddle_watch *watch,
                                 game_sketch *sketch, saddle_error *error) {
    *sketch = (game_sketch){0};
    saddle_status status = SADDLE_OK;
    for (uint64_t game = 0; game < SAMPLE_GAMES && status == SADDLE_OK; game++)
        status = sample_game(start, random_mix(game), watch, sketch, error);
    double variety = 0;
    for (int ply = 0; ply < SKETCH_PLIES; ply++)
        variety += sketch->variety[ply];
    sketch->branching = exp(variety / fmax(1, sketch->plies));
    return status;
}

typedef struct payoff_survey {
    int games, plies;
    int total;        /* of the first game's payoffs */
    unsigned leaders; /* a bit for each who was paid most in it */
    bool totals_vary, leaders_vary;
} payoff_survey;

static void note_payoffs(payoff_survey *survey, const saddle_position *end) {
    int total = 0;
    int most = INT_MIN;
    unsigned leaders = 0;
    for (int player = 0; player < rules_players(end->game->rules); player++) {
        int payoff = saddle_position_payoff(end, player);
        total += payoff;
        leaders = (payoff > most ? 0 : leaders) | (unsigned)(payoff >= most) << player;
        most = int_max(most, payoff);
    }
    if (survey->games++ == 0) {
        survey->total = total;
        survey->leaders = leaders;
    }
    survey->totals_vary |= total != survey->total;
    survey->leaders_vary |= leaders != survey->leaders;
}

static saddle_status sample_payoffs(const saddle_position *start, uint64_t seed,
                                    saddle_watch *watch, payoff_survey *survey,
                                    saddle_error *error) {
    enum { LONGEST = 5000 };
    saddle_position *position = NULL;
    saddle_status status = saddle_position_copy(start, &position, error);
    for (int ply = 0; status == SADDLE_OK && ply < LONGEST && !saddle_position_is_over(position) &&
                      goes_on(watch);
         ply++, survey->plies++)
        status = saddle_position_play_random(position, &seed, NULL, error);
    if (status == SADDLE_OK && saddle_position_is_over(position))
        note_payoffs(survey, position);
    saddle_position_free(position);
    return status;
}

saddle_status saddle_players_are_rivals(const saddle_position *start, saddle_watch *watch,
                                        bool *are_rivals, saddle_error *error) {
    enum { MOST_GAMES = 200, MOST_PLIES = 10000, ENOUGH_GAMES = 30 };
    const saddle_rules *rules = start->game->rules;
    bool is_zero_sum = rules_are_zero_sum(rules);
    *are_rivals = rules_players(rules) > 1 && rules->win_draw_loss && !rules->general_sum;
    if (*are_rivals || rules_players(rules) == 1)
        return SADDLE_OK;
    payoff_survey survey = {0};
    saddle_status status = SADDLE_OK;
    for (uint64_t game = 0; status == SADDLE_OK && game < MOST_GAMES && survey.plies < MOST_PLIES &&
                            !survey.totals_vary && !(is_zero_sum && survey.leaders_vary);
         game++)
        status = sample_payoffs(start, random_mix(game), watch, &survey, error);
    *are_rivals = !survey.totals_vary &&
                  (survey.leaders_vary || (is_zero_sum && survey.games < ENOUGH_GAMES));
    return status;
}

saddle_status saddle_opening_length(const saddle_position *start, int rounds, saddle_watch *watch,
                                    int *plies, saddle_error *error) {
    game_sketch sketch;
    saddle_status status = saddle_game_sketch(start, watch, &sketch, error);
    double wanted = log((double)rounds * OPENINGS_A_ROUND);
    for (*plies = 0; *plies < (int)(sketch.plies / 4) && wanted > 0; ++*plies)
        wanted -= sketch.variety[*plies];
    return status;
}

/* Who a short search sees winning: the sign of the first player's payoff, or 0 if it cannot say. */
static saddle_status search_winner(saddle_opponent *judge, const saddle_position *position,
                                   saddle_watch *watch, int *sign, saddle_error *error) {
    saddle_budget budget = {.size = sizeof budget,
                            .depth = SADDLE_MAX_THINKING_DEPTH,
                            .nodes = position->game->slow ? 6000 : 30000};
    const saddle_advice *advice = NULL;
    const double slice = 0.02;
    saddle_status status = saddle_think_begin(judge, position, &budget, error);
    while (status == SADDLE_OK && (!advice || !advice->done) && goes_on(watch))
        status = saddle_think_continue(judge, slice, &advice, error);
    if (advice && !advice->estimated)
        *sign = (position->player ? -1 : 1) * ((advice->score > 0) - (advice->score < 0));
    return status;
}

static saddle_status try_opening(saddle_opponent *judge, saddle_position *position, int plies,
                                 int winner, uint64_t *seed, saddle_watch *watch, bool *fair,
                                 saddle_error *error) {
    saddle_status status = SADDLE_OK;
    for (int ply = 0;
         ply < plies && status == SADDLE_OK && !saddle_position_is_over(position) && goes_on(watch);
         ply++)
        status = saddle_position_play_random(position, seed, NULL, error);
    int sign = 0;
    *fair = status == SADDLE_OK && !saddle_position_is_over(position);
    if (*fair && judge)
        status = search_winner(judge, position, watch, &sign, error);
    *fair = plies == 0 || watch->stopped || (*fair && sign == winner);
    return status;
}

saddle_status saddle_opening_new(const saddle_position *start, int plies, uint64_t seed,
                                 saddle_watch *watch, saddle_position **opening,
                                 saddle_error *error) {
    /* The judge looks only for forced wins, which a network would find more slowly. */
    saddle_weights *features = NULL;
    saddle_status status = saddle_weights_of_features(start->game, &features, error);
    saddle_opponent_options small = {.size = sizeof small, .memory = 1 << 20, .weights = features};
    saddle_opponent *judge = NULL;
    int winner = 0;
    if (status == SADDLE_OK && plies > 0 && rules_are_combinatorial(start->game->rules) &&
        game_has_perfect_information(start->game))
        status = saddle_opponent_new(start->game, &small, &judge, error);
    if (judge)
        status = search_winner(judge, start, watch, &winner, error);
    *opening = NULL;
    for (int tries = 1; status == SADDLE_OK && !*opening; tries++) {
        bool fair = false;
        status = saddle_position_copy(start, opening, error);
        if (status == SADDLE_OK)
            status = try_opening(judge, *opening, plies, winner, &seed, watch, &fair, error);
        if (status != SADDLE_OK || !fair) {
            saddle_position_free(*opening);
            *opening = NULL;
        }
        if (tries % TRIES_A_LENGTH == 0)
            plies -= 1 + plies / 8;
    }
    saddle_opponent_free(judge);
    saddle_weights_free(features);
    return status;
}
