#include "matrix/continuous/oracle.h"

#include "matrix/rounding.h"
#include "text/simple_fraction.h"

void saddle_oracle_payoffs(payoff_oracle *game, const point *actions, double *payoffs) {
    enum { CALL_WORK = 4000 };
    const saddle_matrix *matrix = game->matrix;

    bool asked = oracle_is_live(game);
    if (asked) {
        game->status = matrix->evaluate(matrix, actions->at, payoffs, game->error);
        game->calls += matrix->evaluation_cost;
        watch_spend(game->watch, matrix->evaluation_cost * CALL_WORK);
        saddle_guard_poll(matrix->evaluation_cost * CALL_WORK);
    }
    for (int player = 0; player < game->players; player++) {
        if (!asked || !oracle_is_live(game)) {
            payoffs[player] = NAN;
        } else if (!isfinite(payoffs[player]) && !game->met_gap) {
            game->met_gap = true;
            game->gap = *actions;
        }
    }
}

/* Averages over the mixtures of the players from `next` on. */
static double expect(payoff_oracle *game, const strategy_profile *play, int player, point *actions,
                     int next) {
    if (!play->mixed || next == game->players) {
        double payoffs[SADDLE_MAX_PLAYERS] = {0};
        saddle_oracle_payoffs(game, actions, payoffs);
        return payoffs[player];
    }
    if (next == player)
        return expect(game, play, player, actions, next + 1);
    double sum = 0;
    for (size_t i = 0; i < play->mixed[next].count; i++) {
        const atom *each = play->mixed[next].items + i;
        actions->at[next] = each->action;
        sum += each->probability * expect(game, play, player, actions, next + 1);
    }
    return sum;
}

double saddle_oracle_deviation(payoff_oracle *game, const strategy_profile *play, int player,
                               double action) {
    point actions = play->pure;
    actions.at[player] = action;
    double payoff = expect(game, play, player, &actions, 0);
    return isnan(payoff) ? -INFINITY : payoff;
}

double saddle_oracle_outcome(payoff_oracle *game, const strategy_profile *play, int player) {
    if (!play->mixed)
        return saddle_oracle_deviation(game, play, player, play->pure.at[player]);
    double sum = 0;
    for (size_t i = 0; i < play->mixed[player].count; i++) {
        const atom *each = play->mixed[player].items + i;
        sum += each->probability * saddle_oracle_deviation(game, play, player, each->action);
    }
    return isnan(sum) ? -INFINITY : sum;
}

double saddle_short_action(const matrix_player *owner, double action, double distance) {
    enum { LARGEST_DENOMINATOR = 10000, DIGITS = 6 };
    if (!owner->has_interval)
        return action;
    double end = action - owner->from < owner->to - action ? owner->from : owner->to;
    if (fabs(action - end) <= distance)
        return end;
    double denominator = saddle_simple_denominator(action, distance, LARGEST_DENOMINATOR);
    if (denominator > 0) /* Adding zero clears a minus sign from it. */
        return action_clamped(owner, nearbyint(action * denominator) / denominator + 0.0);
    LOCAL_RATIONAL(rounded);
    saddle_round_to_digits(rounded, action, DIGITS);
    double decimal = rational_to_double(rounded);
    return fabs(decimal - action) <= fmin(distance, 1e-9 * fabs(action))
               ? action_clamped(owner, decimal)
               : action;
}

point saddle_point_snapped(const payoff_oracle *game, point actions, double radius) {
    for (int player = 0; player < game->players; player++)
        actions.at[player] =
            action_snapped(oracle_player(game, player), actions.at[player], radius);
    return actions;
}

int saddle_point_compare(const point *a, const point *b) {
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        if (a->at[player] != b->at[player])
            return a->at[player] < b->at[player] ? -1 : 1;
    return 0;
}

double saddle_point_distance(const payoff_oracle *game, const point *a, const point *b) {
    double greatest = 0;
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        double apart = fabs(a->at[player] - b->at[player]);
        if (!owner->has_interval && apart > 0)
            return INFINITY;
        double size = fmax(fabs(a->at[player]), fabs(b->at[player]));
        greatest = fmax(greatest, apart / action_scale(owner, size));
    }
    return greatest;
}
