#include "analysis/profile/continuous_profile.h"

#include "base/error.h"
#include "base/text.h"
#include "matrix/continuous/solution.h"
#include "matrix/rounding.h"
#include <string.h>

/* Actions are typed to a few digits, so an equilibrium within the tolerance is what is meant. */
static bool is_beside_equilibrium(payoff_oracle *game, const point *typed,
                                  const regret_check *checks) {
    for (int player = 0; player < game->players; player++)
        if (checks[player].gain > 100 * ACTION_TOLERANCE * fmax(1, fabs(checks[player].payoff)))
            return false;
    for (newton_goal goal = FIRST_ORDER_CONDITIONS; goal <= BEST_RESPONSES; goal++) {
        point refined = *typed;
        if (saddle_newton(game, &refined, goal, NOBODY_PINNED) &&
            saddle_point_distance(game, typed, &refined) <= ACTION_TOLERANCE &&
            saddle_check_point(game, &refined, 0, THOROUGH))
            return true;
    }
    return false;
}

static saddle_status check_players(payoff_oracle *game, const strategy_profile *play,
                                   regret_check *checks) {
    bool all_best = true;
    for (int player = 0; player < game->players; player++) {
        checks[player] = saddle_check_player(game, play, player, THOROUGH);
        all_best &= is_best_responding(checks + player);
        if (game->status == SADDLE_OK && !isfinite(checks[player].gain))
            return SADDLE_REFUSE(game->error, "this is no equilibrium, as %.*s %s",
                                 SADDLE_QUOTED(matrix_player_name(game->matrix, player)),
                                 isfinite(checks[player].payoff)
                                     ? "could get an infinite payoff"
                                     : "gets a payoff that is infinite or undefined");
    }
    bool beside = !all_best && !play->mixed && is_beside_equilibrium(game, &play->pure, checks);
    for (int player = 0; player < game->players; player++)
        if (beside || is_best_responding(checks + player))
            checks[player].gain = 0;
    return game->status;
}

/* A list keeps all its actions. An interval has those in use, and then any better one. */
static mixture actions_to_show(const matrix_player *owner, const mixture *played,
                               const regret_check *check) {
    mixture shown = {0};
    for (slong i = 0; !owner->has_interval && i < owner->count; i++)
        array_xpush(shown, (atom){.action = (double)i});
    for (size_t i = 0; i <= played->count; i++) {
        atom each = i < played->count ? played->items[i] : (atom){.action = check->deviation};
        saddle_guard_poll(shown.count);
        size_t at = 0;
        while (at < shown.count && shown.items[at].action != each.action)
            at++;
        if (at < shown.count)
            shown.items[at].probability += each.probability;
        else if (i < played->count || check->gain > 0)
            array_xpush(shown, each);
    }
    return shown;
}

static double payoff_against(payoff_oracle *game, const strategy_profile *play, int player,
                             double action, int rival, double reply) {
    mixture mixed[SADDLE_MAX_PLAYERS];
    memcpy(mixed, play->mixed, sizeof mixed);
    mixed[rival] = (mixture){.items = &(atom){reply, 1}, .count = 1};
    return saddle_oracle_deviation(game, &(strategy_profile){play->pure, mixed}, player, action);
}

/* How much the payoff varies among the rival's actions, and over the scale of each. The grid's
 * range will not do, since it may have a huge penalty that nobody comes near. */
static double range_against(payoff_oracle *game, const strategy_profile *play, int player,
                            double action, int rival) {
    const matrix_player *owner = oracle_player(game, rival);
    double low = INFINITY;
    double high = -INFINITY;
    double slope = 0;
    for (size_t i = 0; i < play->mixed[rival].count; i++) {
        double reply = play->mixed[rival].items[i].action;
        double payoff = payoff_against(game, play, player, action, rival, reply);
        low = fmin(low, payoff);
        high = fmax(high, payoff);
        if (!owner->has_interval)
            continue;
        /* It is taken to one side, since payoffs often jump where actions tie. */
        double step = copysign(ACTION_TOLERANCE * action_scale(owner, reply),
                               owner->from / 2 + owner->to / 2 - reply);
        double near = payoff_against(game, play, player, action, rival, reply + step);
        double far = payoff_against(game, play, player, action, rival, reply + 2 * step);
        double beyond = payoff_against(game, play, player, action, rival, reply + 3 * step);
        slope = fmax(slope, fmin(fabs(far - near), fabs(beyond - far)) / ACTION_TOLERANCE);
    }
    return isfinite(high - low + slope) ? high - low + slope : 0;
}

/* What rounded numbers could add to the player's gain depends on this. */
static double range_for(payoff_oracle *game, const strategy_profile *play, int player,
                        const mixture *shown) {
    double range = 0;
    for (int rival = 0; rival < game->players; rival++)
        for (size_t i = 0; rival != player && i < shown->count; i++)
            range = fmax(range, range_against(game, play, player, shown->items[i].action, rival));
    return range;
}

static void fill_in_player(tested_profile *tested, payoff_oracle *game,
                           const strategy_profile *play, int player, const mixture *shown,
                           const regret_check *check) {
    const matrix_player *owner = oracle_player(game, player);
    player_regret *regret = tested->regrets + player;
    slong count = (slong)shown->count;
    fmpq *shares = rationals_new(count);
    saddle_round_to_digits(&regret->payoff, check->payoff, ROUNDING_DIGITS);
    saddle_round_to_digits(&regret->gain, check->gain, ROUNDING_DIGITS / 2);
    tested->alternatives[player] = rationals_new(count);
    for (slong i = 0; i < count; i++) {
        double action = shown->items[i].action;
        saddle_matrix_set_label(tested->shown, player, i,
                                owner->has_interval ? saddle_shortest_decimal(action).text
                                                    : matrix_label(game->matrix, player, i));
        saddle_fraction_meant(shares + i, shown->items[i].probability);
        saddle_round_to_digits(tested->alternatives[player] + i,
                               fmax(-DBL_MAX, saddle_oracle_deviation(game, play, player, action)),
                               ROUNDING_DIGITS);
        regret->best_response = action == check->deviation ? i : regret->best_response;
    }
    tested->strategies[player] = saddle_mix_of_fractions(shares, count);
    rationals_free(shares, count);
    saddle_matrix_set_text(&tested->shown->players[player].name, owner->name ? owner->name : "");
    tested->best_responses[player] = (size_t)nearest_strategy(owner, check->deviation);
    tested->deviations[player] = check->deviation;
}

saddle_status saddle_test_continuous_profile(tested_profile *tested, saddle_error *error) {
    const saddle_matrix *matrix = tested->matrix;
    saddle_watch unwatched = {0};
    payoff_oracle game = oracle_of(matrix, &unwatched, error);
    game.lenient = true;
    strategy_profile play = {0};
    for (int player = 0; player < game.players; player++) {
        play.pure.at[player] = tested->actions[player].items[0].action;
        play.mixed = tested->actions[player].count > 1 ? tested->actions : play.mixed;
    }
    regret_check checks[SADDLE_MAX_PLAYERS] = {0};
    saddle_status status = check_players(&game, &play, checks);
    if (status != SADDLE_OK)
        return status;
    mixture shown[SADDLE_MAX_PLAYERS] = {0};
    slong counts[SADDLE_MAX_PLAYERS] = {0};
    for (int player = 0; player < game.players; player++) {
        shown[player] =
            actions_to_show(matrix->players + player, tested->actions + player, checks + player);
        counts[player] = (slong)shown[player].count;
        if (play.mixed && tested->rounding.slack > 0)
            tested->payoff_range =
                fmax(tested->payoff_range, range_for(&game, &play, player, shown + player));
    }
    status = saddle_matrix_make(game.players, counts, &tested->shown, error);
    for (int player = 0; player < game.players; player++) {
        if (status == SADDLE_OK)
            fill_in_player(tested, &game, &play, player, shown + player, checks + player);
        free(shown[player].items);
    }
    if (status != SADDLE_OK)
        return status;
    saddle_matrix_set_text(&tested->shown->title, matrix->title ? matrix->title : "");
    saddle_matrix_set_text(
        &tested->shown->approximation,
        matrix->random ? "Deviations were sought numerically, over the whole of each interval, in "
                         "one sample of the random payoffs."
                       : "Deviations were sought numerically, over the whole of each interval.");
    tested->shown->decimals = true;
    tested->matrix = tested->shown;
    return game.status;
}
