/* For payoffs that are not smooth: best-response dynamics, and pattern search (Hooke and Jeeves,
 * 1961) on the total regret, which is the function of Nikaido and Isoda (1955). */
#include "matrix/continuous/refine.h"

void saddle_respond_in_turn(payoff_oracle *game, point *actions, int pinned, int rounds) {
    strategy_profile play = {.pure = *actions};
    for (bool moving = true; moving && rounds > 0; rounds--) {
        for (int player = 0; player < game->players; player++)
            if (player != pinned)
                play.pure.at[player] = saddle_best_response(game, &play, player, QUICK).action;
        moving = saddle_point_distance(game, actions, &play.pure) > 1e-12;
        *actions = play.pure;
    }
}

/* How far to that side the payoff stays as high as at `best`. */
static double plateau_edge(payoff_oracle *game, const strategy_profile *play, int player,
                           response best, double side) {
    const matrix_player *owner = oracle_player(game, player);
    double inside = best.action;
    double step = 8 * DBL_EPSILON * fmax(fabs(inside), action_scale(owner, inside));
    for (bool overshot = false;; step *= overshot ? 0.5 : 2) {
        double action = action_clamped(owner, inside + side * step);
        if (action == inside || step < DBL_EPSILON * action_scale(owner, inside) / 4)
            return inside;
        if (saddle_oracle_deviation(game, play, player, action) >= best.payoff)
            inside = action;
        else
            overshot = true;
    }
}

void saddle_respond_centrally(payoff_oracle *game, point *actions, int rounds) {
    strategy_profile play = {.pure = *actions};
    for (int turn = 0; turn < rounds * game->players; turn++) {
        int player = turn % game->players;
        response best = saddle_best_response(game, &play, player, QUICK);
        play.pure.at[player] = best.action;
        if (!oracle_player(game, player)->has_interval || !isfinite(best.payoff))
            continue;
        double low = plateau_edge(game, &play, player, best, -1);
        play.pure.at[player] = low + (plateau_edge(game, &play, player, best, 1) - low) / 2;
    }
    *actions = play.pure;
}

double saddle_total_regret(payoff_oracle *game, const point *actions, const double *units,
                           double enough) {
    strategy_profile play = {.pure = *actions};
    double sum = 0;
    for (int player = 0; player < game->players && sum <= enough; player++) {
        double payoff = saddle_oracle_outcome(game, &play, player);
        if (!isfinite(payoff))
            return INFINITY;
        sum += fmax(0, saddle_best_response(game, &play, player, QUICK).payoff - payoff) /
               units[player];
    }
    return sum;
}

/* Some players move up, and others down: a bit for each. */
typedef struct direction {
    unsigned up, down;
} direction;

typedef struct descent {
    payoff_oracle *game;
    const double *units;
    point actions;
    double regret, step;
    direction last; /* that helped */
} descent;

/* Ties often matter, so players with equal actions move as one. */
static bool try_direction(descent *search, direction way) {
    payoff_oracle *game = search->game;
    point moved = search->actions;
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        double sign = (double)(way.up >> player & 1) - (double)(way.down >> player & 1);
        double *own = moved.at + player;
        if (owner->has_interval)
            *own = action_clamped(owner, *own + sign * search->step * action_scale(owner, *own));
    }
    if (saddle_point_distance(game, &moved, &search->actions) == 0)
        return false;
    double regret = saddle_total_regret(game, &moved, search->units, search->regret);
    if (!(regret < search->regret * (1 - 1e-9)))
        return false;
    search->actions = moved;
    search->regret = regret;
    search->last = way;
    return true;
}

static bool try_both_ways(descent *search, unsigned some, unsigned others) {
    return try_direction(search, (direction){some, others}) ||
           try_direction(search, (direction){others, some});
}

static unsigned level_with(const descent *search, int player) {
    const double *at = search->actions.at;
    double close = search->step * action_scale(oracle_player(search->game, player), at[player]);
    unsigned group = 0;
    for (int other = 0; other < search->game->players; other++)
        group |= (unsigned)(fabs(at[other] - at[player]) <= close) << other;
    return group;
}

static bool try_all(descent *search) {
    int players = search->game->players;
    unsigned everyone = (1U << players) - 1;
    if (try_direction(search, search->last) || try_both_ways(search, everyone, 0))
        return true;
    for (int player = 0; player < players; player++) {
        unsigned group = level_with(search, player);
        bool leads = (group & ((1U << player) - 1)) == 0 && group != 1U << player;
        if ((leads && group != everyone && try_both_ways(search, group, 0)) ||
            try_both_ways(search, 1U << player, 0))
            return true;
    }
    return players == 2 && try_both_ways(search, 1, 2);
}

double saddle_descend(payoff_oracle *game, point *actions, const double *units) {
    enum { MOST_MOVES = 300, PATIENCE = 10 };
    descent search = {.game = game, .units = units, .actions = *actions, .step = 1. / 8};
    search.regret = saddle_total_regret(game, actions, units, INFINITY);
    /* Near an equilibrium the regret falls with the step. */
    double mark = search.regret;
    int idle = 0;
    for (int move = 0; move < MOST_MOVES && idle < PATIENCE && search.regret > 0 &&
                       search.step > 1e-14 && oracle_is_live(game);
         move++) {
        if (!try_all(&search)) {
            search.step /= 2;
            idle++;
        }
        if (search.regret < mark / 2) {
            mark = search.regret;
            idle = 0;
            point guess = saddle_point_snapped(game, search.actions, 2 * search.step);
            double regret = saddle_total_regret(game, &guess, units, search.regret);
            search.actions = regret < search.regret ? guess : search.actions;
            search.regret = fmin(regret, search.regret);
        }
    }
    *actions = search.actions;
    return search.regret;
}
