#include "search/solver/probes.h"

#include "base/bits.h"

bool saddle_probes_done(saddle_bounds known, bool outcome_only) {
    return known.lower >= known.upper ||
           (outcome_only && int_sign(known.lower) == int_sign(known.upper));
}

/* The deadline to try for a win that takes at least `fewest` plies and at most `most`. Ruling a win
 * out costs far more for each ply, so the deadlines grow ever faster and the early ones are
 * nearly free (Pons also probes for quick wins first). A win with plies to spare is cheap to show,
 * so a known one is shortened gently. */
static int next_deadline(int fewest, int most) {
    return fewest + int_min(2 + fewest * int_min(fewest, 48) / 24, (most - fewest) * 7 / 8);
}

static int next_distance_goal(int limit, saddle_bounds known) {
    int win_plies = limit - known.upper;
    int loss_plies = limit + known.lower;
    if (known.lower > 0)
        return limit - next_deadline(win_plies, limit - known.lower);
    if (known.upper < 0)
        return 1 - limit + next_deadline(loss_plies, limit + known.upper);
    if (known.upper > 0 && (known.lower == 0 || win_plies <= loss_plies))
        return int_max(1, limit - next_deadline(win_plies, 2 * limit));
    return int_min(0, 1 - limit + next_deadline(loss_plies, 2 * limit));
}

/* Work outwards from the guess. Small steps reuse the table best; they lengthen
 * so that a far-off score still takes few probes. */
static int next_margin_goal(saddle_bounds known, int probes, int guess) {
    int step = int_min(1 << int_min(probes / 2, 24), (known.upper - known.lower + 1) / 2);
    if (known.lower >= guess)
        return known.lower + step;
    return known.upper <= guess ? known.upper + 1 - step : guess + 1;
}

int saddle_probe_next(const saddle_game *game, saddle_bounds known, int probes, int guess,
                      bool outcome_only) {
    if (outcome_only)
        return known.upper > 0 ? 1 : 0;
    return game->rules->win_draw_loss ? next_distance_goal(game->shape.score_limit, known)
                                      : next_margin_goal(known, probes, guess);
}

int saddle_probes_typical_count(saddle_bounds known) {
    int from_draw = int_max(0, int_max(known.lower, -known.upper));
    return 2 * bits_needed((uint64_t)from_draw / 4);
}

int saddle_probe_easier(saddle_bounds known, int hard, bool upper) {
    return upper ? known.upper - (known.upper - hard) / 4
                 : known.lower + 1 + (hard - known.lower - 1) / 4;
}

bool saddle_probes_done_within(const saddle_game *game, saddle_bounds known, int depth) {
    int slowest = int_max(1, game->shape.score_limit - depth);
    return known.upper < slowest && known.lower > -slowest;
}

/* Two plies at a time, for each side in turn: in a wide game every further ply costs the most. */
int saddle_probe_next_within(const saddle_game *game, saddle_bounds known, int depth) {
    int limit = game->shape.score_limit;
    int slowest = int_max(1, limit - depth);
    if (known.upper >= slowest && known.upper >= -known.lower)
        return int_max(known.lower + 1, int_max(slowest, known.upper - 1));
    return int_min(known.upper, 1 - int_max(slowest, -known.lower - 1));
}
