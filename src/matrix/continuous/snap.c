/* Rounding an equilibrium to short numbers, and finding the side from which a limit is approached.
 */
#include "matrix/continuous/refine.h"

static point shortened(const payoff_oracle *game, const point *actions, double radius) {
    point result = *actions;
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        double own = actions->at[player];
        double distance = radius * action_scale(owner, own);
        result.at[player] = saddle_short_action(owner, own, distance);
        for (int other = 0; other < player && owner->has_interval; other++)
            if (oracle_player(game, other)->has_interval &&
                fabs(actions->at[other] - own) <= distance)
                result.at[player] = action_clamped(owner, result.at[other]);
    }
    return result;
}

static bool passes_beside(payoff_oracle *game, snapped_point *snapped) {
    snapped->played = snapped->shown;
    for (int player = 0; player < game->players; player++)
        if (snapped->sides[player])
            snapped->played.at[player] = action_beside(
                oracle_player(game, player), snapped->shown.at[player], snapped->sides[player]);
    return saddle_point_distance(game, &snapped->played, &snapped->shown) > 0 &&
           saddle_check_point(game, &snapped->played, 0, QUICK);
}

/* First those who would gain by the least of steps take it; failing that, any one player; failing
 * that, all keep the sides that they came from. */
static bool find_sides(payoff_oracle *game, const point *actions, snapped_point *snapped) {
    strategy_profile play = {.pure = snapped->shown};
    int players = game->players;
    for (int attempt = 0; attempt < 4 * players; attempt++) {
        int player = attempt / 2 % players;
        int side = attempt % 2 ? 1 : -1;
        const matrix_player *owner = oracle_player(game, player);
        if (!owner->has_interval)
            continue;
        double payoff = saddle_oracle_outcome(game, &play, player);
        double beside = action_beside(owner, snapped->shown.at[player], side);
        double change = saddle_oracle_deviation(game, &play, player, beside) - payoff;
        if ((change > payoff_noise(payoff)) != (attempt < 2 * players))
            continue;
        snapped->sides[player] = side;
        if (passes_beside(game, snapped))
            return true;
        snapped->sides[player] = 0;
    }
    for (int player = 0; player < players; player++)
        snapped->sides[player] = (actions->at[player] > snapped->shown.at[player]) -
                                 (actions->at[player] < snapped->shown.at[player]);
    return passes_beside(game, snapped);
}

snapped_point saddle_snap(payoff_oracle *game, const point *actions, double radius) {
    const double radii[] = {radius, radius / 100, 1e-10};
    point tried = *actions;
    for (size_t i = 0; i < SADDLE_LENGTH(radii); i++) {
        snapped_point snapped = {.shown = shortened(game, actions, radii[i])};
        snapped.played = snapped.shown;
        if (saddle_point_distance(game, &snapped.shown, actions) == 0)
            break;
        if (saddle_point_distance(game, &snapped.shown, &tried) == 0)
            continue;
        tried = snapped.shown;
        if (saddle_check_point(game, &snapped.shown, 0, QUICK))
            return snapped;
        snapped.is_limit = true;
        if (find_sides(game, actions, &snapped))
            return snapped;
    }
    return (snapped_point){.shown = *actions, .played = *actions};
}
