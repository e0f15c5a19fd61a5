#include "matrix/continuous/refine.h"

static point shortened(const probe *game, const point *actions, double radius) {
    point result = *actions;
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = probe_player(game, player);
        double own = actions->at[player];
        double distance = radius * action_scale(owner, own);
        result.at[player] = saddle_short_action(owner, own, distance);
        for (int other = 0; other < player && owner->has_interval; other++)
            if (probe_player(game, other)->has_interval &&
                fabs(actions->at[other] - own) <= distance)
                result.at[player] = action_clamped(owner, result.at[other]);
    }
    return result;
}

static bool passes_beside(probe *game, tidy_point *tidy) {
    tidy->played = tidy->shown;
    for (int player = 0; player < game->players; player++)
        if (tidy->sides[player])
            tidy->played.at[player] = action_beside(probe_player(game, player),
                                                    tidy->shown.at[player], tidy->sides[player]);
    return saddle_point_distance(game, &tidy->played, &tidy->shown) > 0 &&
           saddle_check_point(game, &tidy->played, 0, QUICK);
}

/* First those who would gain by the least of steps take it; failing that, any one player; failing
 * that, all keep the sides that they came from. */
static bool find_sides(probe *game, const point *actions, tidy_point *tidy) {
    situation play = {.pure = tidy->shown};
    int players = game->players;
    for (int attempt = 0; attempt < 4 * players; attempt++) {
        int player = attempt / 2 % players;
        int side = attempt % 2 ? 1 : -1;
        const matrix_player *owner = probe_player(game, player);
        if (!owner->has_interval)
            continue;
        double payoff = saddle_probe_outcome(game, &play, player);
        double beside = action_beside(owner, tidy->shown.at[player], side);
        double change = saddle_probe_deviation(game, &play, player, beside) - payoff;
        if ((change > payoff_noise(payoff)) != (attempt < 2 * players))
            continue;
        tidy->sides[player] = side;
        if (passes_beside(game, tidy))
            return true;
        tidy->sides[player] = 0;
    }
    for (int player = 0; player < players; player++)
        tidy->sides[player] = (actions->at[player] > tidy->shown.at[player]) -
                              (actions->at[player] < tidy->shown.at[player]);
    return passes_beside(game, tidy);
}

tidy_point saddle_tidy(probe *game, const point *actions, double radius) {
    const double radii[] = {radius, radius / 100, 1e-10};
    point tried = *actions;
    for (size_t i = 0; i < SADDLE_LENGTH(radii); i++) {
        tidy_point tidy = {.shown = shortened(game, actions, radii[i])};
        tidy.played = tidy.shown;
        if (saddle_point_distance(game, &tidy.shown, actions) == 0)
            break;
        if (saddle_point_distance(game, &tidy.shown, &tried) == 0)
            continue;
        tried = tidy.shown;
        if (saddle_check_point(game, &tidy.shown, 0, QUICK))
            return tidy;
        tidy.is_limit = true;
        if (find_sides(game, actions, &tidy))
            return tidy;
    }
    return (tidy_point){.shown = *actions, .played = *actions};
}
