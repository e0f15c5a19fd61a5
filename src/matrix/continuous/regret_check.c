/* Whether a player's regret is only numerical error. A tolerance in proportion to the payoffs'
 * range would pass anything in a wide interval or beside a large penalty. So a gain passes only if
 * rounding, or the last digits of the actions, explain it. */
#include "matrix/continuous/best_response.h"

#include <fenv.h>

static double gain_at(payoff_oracle *game, const point *actions, int player, double deviation) {
    strategy_profile play = {.pure = *actions};
    return saddle_oracle_deviation(game, &play, player, deviation) -
           saddle_oracle_outcome(game, &play, player);
}

/* How much the gain changes over tiny steps in one player's action. The steps begin some way off,
 * and the largest change is left out, so that neither a pole nor a jump counts. */
static double gain_noise(payoff_oracle *game, point actions, int player, double deviation,
                         int mover, double side) {
    enum { STEPS = 8, HEAD_START = 10000 };
    const matrix_player *owner = oracle_player(game, mover);
    double start = actions.at[mover];
    double step = side * fmax(1e-11 * action_scale(owner, start), 2 * DBL_EPSILON * fabs(start));
    double largest = 0;
    double second = 0;
    double before = NAN;
    for (int i = 0; i <= STEPS; i++) {
        /* Uneven, or rounding might err alike at each. */
        actions.at[mover] = action_clamped(owner, start + step * (HEAD_START + i + sqrt(i) / 3));
        double gain = gain_at(game, &actions, player, deviation);
        double change = isfinite(gain - before) ? fabs(gain - before) : 0;
        second = fmax(second, fmin(largest, change));
        largest = fmax(largest, change);
        before = gain;
    }
    return second;
}

static double pure_tolerance(payoff_oracle *game, const point *actions, int player,
                             double deviation) {
    double slack = 0;
    for (int mover = 0; mover < game->players; mover++)
        if (oracle_player(game, mover)->has_interval)
            slack += 4 * fmax(gain_noise(game, *actions, player, deviation, mover, -1),
                              gain_noise(game, *actions, player, deviation, mover, 1));
    return slack;
}

/* Probabilities are good to about nine digits, and weigh the payoffs of the actions in use. */
static double mixed_tolerance(payoff_oracle *game, const mixture *mixed, int player,
                              double deviation) {
    point actions = {0};
    for (int each = 0; each < game->players; each++)
        actions.at[each] = mixed[each].items[0].action;
    double least = INFINITY;
    double greatest = -INFINITY;
    for (int mover = 0; mover < game->players; mover++) {
        strategy_profile play = {.pure = actions};
        for (size_t i = 0; i < mixed[mover].count; i++) {
            play.pure.at[mover] = mixed[mover].items[i].action;
            double payoffs[] = {saddle_oracle_outcome(game, &play, player),
                                saddle_oracle_deviation(game, &play, player, deviation)};
            least = fmin(least, fmin(payoffs[0], payoffs[1]));
            greatest = fmax(greatest, fmax(payoffs[0], payoffs[1]));
        }
    }
    return isfinite(greatest - least) ? 1e-9 * (greatest - least) : 0;
}

/* Whether the whole gain builds up evenly on the way from there to the deviation, with no jump. */
static bool gains_evenly(payoff_oracle *game, const strategy_profile *play, int player,
                         const regret_check *found, double from) {
    static const double shares[] = {0, 0.3, 0.7};
    for (size_t i = 0; i < SADDLE_LENGTH(shares); i++) {
        double action = from + shares[i] * (found->deviation - from);
        double gain = saddle_oracle_deviation(game, play, player, action) - found->payoff;
        if (!(fabs(gain - shares[i] * found->gain) < found->gain / 100))
            return false;
    }
    return true;
}

/* Whether the gain comes from a move too small to count: off an end, by less than a sum shows (100
 * + 1e-15 is 100); or off their own action, in a script that takes nearly equal actions for a tie.
 */
static bool is_negligible_move(payoff_oracle *game, const strategy_profile *play, int player,
                               const regret_check *found) {
    const matrix_player *owner = oracle_player(game, player);
    double action = found->deviation;
    double scale = action_scale(owner, action);
    double end = action - owner->from < owner->to - action ? owner->from : owner->to;
    double own = play->pure.at[player];
    if (!owner->has_interval)
        return false;
    if (fabs(action - end) <= 2 * sqrt(DBL_EPSILON) * scale &&
        gains_evenly(game, play, player, found, end))
        return true;
    return game->lenient && !play->mixed && fabs(action - own) <= ACTION_TOLERANCE / 2 * scale &&
           gains_evenly(game, play, player, found, own);
}

/* Far out in a wide interval, a * exp(-a - b) is zero for every a, but only in floating point. */
static bool underflows(payoff_oracle *game, const strategy_profile *play, int player) {
#ifdef FE_UNDERFLOW
    fexcept_t before;
    fegetexceptflag(&before, FE_UNDERFLOW);
    feclearexcept(FE_UNDERFLOW);
    saddle_oracle_outcome(game, play, player);
    bool raised = fetestexcept(FE_UNDERFLOW);
    fesetexceptflag(&before, FE_UNDERFLOW);
    return raised;
#else
    /* WebAssembly cannot tell, so no flat payoff is trusted. */
    (void)game, (void)play, (void)player;
    return true;
#endif
}

regret_check saddle_check_player(payoff_oracle *game, const strategy_profile *play, int player,
                                 search_effort effort) {
    response best = saddle_best_response(game, play, player, effort);
    regret_check found = {.payoff = saddle_oracle_outcome(game, play, player),
                          .deviation = best.action};
    found.gain = isfinite(found.payoff) ? fmax(0, best.payoff - found.payoff) : INFINITY;
    found.tolerance = payoff_noise(found.payoff);
    if (found.gain > found.tolerance && isfinite(found.gain) &&
        found.gain <= 1e-6 * fmax(best.range, 1)) {
        found.tolerance += play->mixed ? mixed_tolerance(game, play->mixed, player, best.action)
                                       : pure_tolerance(game, &play->pure, player, best.action);
        if (found.gain > found.tolerance && is_negligible_move(game, play, player, &found))
            found.tolerance = found.gain;
    }
    if ((best.range < DBL_MIN && underflows(game, play, player)) || !oracle_is_live(game))
        found.gain = INFINITY;
    return found;
}

double saddle_payoff_residue(payoff_oracle *game, const strategy_profile *play, int player) {
    if (play->mixed)
        return mixed_tolerance(game, play->mixed, player, play->mixed[player].items[0].action) /
               1000;
    double residue = 0;
    for (int mover = 0; mover < game->players; mover++) {
        const matrix_player *owner = oracle_player(game, mover);
        double own = play->pure.at[mover];
        /* The second step, as the first may cross a jump. */
        for (int side = -1; side <= 1 && owner->has_interval; side += 2) {
            strategy_profile moved[2] = {*play, *play};
            for (int i = 0; i < 2; i++)
                moved[i].pure.at[mover] =
                    action_clamped(owner, own + side * (i + 1) * 1e-13 * action_scale(owner, own));
            double change = fabs(saddle_oracle_outcome(game, moved, player) -
                                 saddle_oracle_outcome(game, moved + 1, player));
            residue = isfinite(change) ? fmax(residue, change) : residue;
        }
    }
    return residue;
}

bool saddle_check_point(payoff_oracle *game, const point *actions, int first,
                        search_effort effort) {
    for (int i = 0; i < game->players; i++) {
        int player = (first + i) % game->players;
        regret_check found =
            saddle_check_player(game, &(strategy_profile){.pure = *actions}, player, effort);
        if (!is_best_responding(&found))
            return false;
    }
    return true;
}
