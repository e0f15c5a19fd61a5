#include "learn/weights/self_play_game.h"

#include "base/error.h"
#include "match/openings.h"
#include <math.h>
#include <string.h>

/* As in Nim. Full-strength play would follow the exact bounds, and never consult the weights. */
static bool is_solved_by_theory(const saddle_position *start) {
    const saddle_rules *rules = start->game->rules;
    if (!rules->bounds || !rules_are_plain(rules))
        return false;
    saddle_bounds known = rules->bounds(start->game, start->state, 1);
    return known.lower == known.upper;
}

/* Deep enough to play sensibly, and shallow enough for thousands of games. */
static int usual_depth(const saddle_game *game, double branching) {
    int depth = branching < 7.5 ? 4 : branching < 12 ? 3 : 2;
    if (game->rules->intractable && rules_are_selective(game->rules))
        return 5;
    return game->slow || !rules_are_plain(game->rules) ? (depth + 1) / 2 : depth;
}

saddle_status saddle_self_play_plan(const saddle_game *game, int depth, double seconds,
                                    self_play_plan *plan, saddle_error *error) {
    game_sketch sketch;
    saddle_timer timer = saddle_timer_start(seconds);
    saddle_status status = saddle_position_new(game, NULL, NULL, &plan->start, error);
    if (status == SADDLE_OK)
        status = saddle_game_sketch(plan->start, &timer, &sketch, error);
    if (status != SADDLE_OK)
        return status;
    if (sketch.plies < 2 && !saddle_timer_expired(&timer))
        return SADDLE_REFUSE(error, "the games of %s are too short to learn from", game->name);
    /* An intractable game yields few results for the time, so each must teach more; and after many
     * random moves it is unlike real play. Only a duel without chance has a score at every ply. */
    bool intractable = game->rules->intractable;
    plan->fewest_random = intractable ? 4 : 1;
    plan->most_random = intractable ? fmin(24, sketch.plies) : sketch.plies;
    plan->kept_a_game = intractable ? SELF_PLAY_MOST_KEPT : 16;
    plan->lambda = intractable && rules_are_plain(game->rules) ? 0.9 : 1;
    plan->budget =
        (saddle_budget){.size = sizeof plan->budget,
                        .seconds = seconds,
                        .depth = depth ? depth : usual_depth(game, sketch.branching),
                        .level = is_solved_by_theory(plan->start) ? SADDLE_MAX_LEVEL - 1 : 0};
    return SADDLE_OK;
}

bool saddle_self_player_init(self_player *self) {
    const saddle_game *game = self->plan->start->game;
    self->scratch = saddle_samples_scratch(game);
    self->states = malloc((size_t)(self->plan->kept_a_game + 1) * saddle_state_stride(game));
    return self->scratch && self->states;
}

void saddle_self_player_release(self_player *self) {
    free(self->scratch);
    free(self->states);
}

/* The evaluation is not meant to see a threat or a capture: quiescence search follows those. */
static bool is_quiet(const saddle_position *position, const saddle_advice *advice) {
    const saddle_game *game = position->game;
    const saddle_rules *rules = game->rules;
    return !(rules->threatened && rules->threatened(game, position->state)) &&
           !(rules->gain && advice && rules->gain(game, position->state, advice->move) > 0);
}

/* It is clamped, since a forced win may be scored on the game's customary scale. */
static double first_players_payoff(const saddle_position *position, const saddle_advice *advice) {
    double limit = game_payoff_limit(position->game, position->game->rules);
    return (position->player ? -1 : 1) * fmax(-limit, fmin(limit, advice->score));
}

/* A game's positions are correlated, so only a few are kept, by reservoir sampling. */
static void sample_position(self_player *self, const saddle_position *position, int seen,
                            uint64_t *seed) {
    const saddle_game *game = position->game;
    int most = self->plan->kept_a_game;
    int place = seen < most ? seen : int_min(most, random_below(seed, seen + 1));
    memcpy(self->states + (size_t)place * saddle_state_stride(game), position->state,
           game->shape.state_size);
    self->plies[place] = self->length;
}

/* Returns how many positions were kept. */
static int play_out(self_player *self, saddle_opponent *opponent, saddle_position *position,
                    uint64_t seed, saddle_status *status, saddle_error *error) {
    const self_play_plan *plan = self->plan;
    double share = random_fraction(&seed);
    int random_plies = plan->fewest_random + (int)(share * share * plan->most_random);
    int seen = 0;
    for (self->length = 0; *status == SADDLE_OK && !saddle_position_is_over(position);
         self->length++) {
        self->abandoned = !self->may_go_on(self->context);
        if (self->length == SELF_PLAY_MOST_PLIES || position_is_threefold(position) ||
            self->abandoned)
            break;
        const saddle_advice *advice = NULL;
        bool past_opening = self->length >= random_plies;
        if (past_opening && saddle_position_player(position) != SADDLE_CHANCE)
            *status = saddle_think(opponent, position, &plan->budget, &advice, error);
        if (past_opening && is_quiet(position, advice))
            sample_position(self, position, seen++, &seed);
        self->targets[self->length] = advice ? first_players_payoff(position, advice) : 0;
        if (*status == SADDLE_OK)
            *status = advice ? saddle_position_advance(position, advice->move, error)
                             : saddle_position_play_random(position, &seed, NULL, error);
    }
    return int_min(seen, plan->kept_a_game);
}

static saddle_status take_samples(self_player *self, const saddle_position *end, int kept,
                                  sample_set *set, saddle_error *error) {
    const saddle_game *game = end->game;
    double lambda = self->plan->lambda;
    double payoffs[SADDLE_MAX_PLAYERS];
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        payoffs[player] = saddle_position_payoff(end, player);
    self->targets[self->length] = payoffs[0];
    for (int ply = self->length - 1; ply >= 0; ply--)
        self->targets[ply] = (1 - lambda) * self->targets[ply] + lambda * self->targets[ply + 1];
    saddle_status status = SADDLE_OK;
    for (int i = 0; i < kept && status == SADDLE_OK; i++) {
        payoffs[0] = self->targets[self->plies[i]];
        status = saddle_samples_add(set, game, self->states + (size_t)i * saddle_state_stride(game),
                                    payoffs, self->scratch, error);
    }
    return status;
}

saddle_status saddle_self_play_game(self_player *self, uint64_t seed, sample_set *set,
                                    saddle_error *error) {
    const saddle_game *game = self->plan->start->game;
    saddle_opponent_options options = {.size = sizeof options,
                                       .memory = game->rules->intractable ? 1 << 20 : 1 << 16,
                                       .seed = seed,
                                       .weights = self->weights};
    saddle_opponent *opponent = NULL;
    saddle_position *position = NULL;
    saddle_status status = saddle_opponent_new(game, &options, &opponent, error);
    if (status == SADDLE_OK)
        status = saddle_position_copy(self->plan->start, &position, error);
    int kept = position ? play_out(self, opponent, position, seed, &status, error) : 0;
    if (position && status == SADDLE_OK && !self->abandoned)
        status = take_samples(self, position, kept, set, error);
    saddle_position_free(position);
    saddle_opponent_free(opponent);
    return status;
}
