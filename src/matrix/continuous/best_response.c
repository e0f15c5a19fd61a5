/* Global maximisation in one variable: samples the interval, and climbs the highest peaks. Payoffs
 * tend to jump where actions tie, and to change fastest near an end or near zero, so samples crowd
 * towards those places. */
#include "matrix/continuous/best_response.h"

typedef struct sample {
    double action, payoff;
    bool climbed;
} sample;

/* One player's payoff as a function of their own action. */
typedef struct curve {
    payoff_oracle *game;
    const strategy_profile *play;
    int player;
    const matrix_player *owner;
    ARRAY(sample) samples;
} curve;

static sample sample_at(const curve *line, double action) {
    return (sample){.action = action,
                    .payoff =
                        saddle_oracle_deviation(line->game, line->play, line->player, action)};
}

static void add(curve *line, double action) {
    if (action >= line->owner->from && action <= line->owner->to)
        array_xpush(line->samples, (sample){.action = action});
}

/* The anchor, its neighbours, and, given a `ratio`, points at distances that grow by it. */
static void add_around(curve *line, double anchor, double ratio) {
    const matrix_player *owner = line->owner;
    if (!(anchor >= owner->from && anchor <= owner->to))
        return;
    add(line, anchor);
    add(line, action_beside(owner, anchor, -1));
    add(line, action_beside(owner, anchor, 1));
    double distance = 1e-8 * action_scale(owner, anchor);
    while (ratio > 0 && distance < (owner->to - owner->from) / 8) {
        add(line, anchor - distance);
        add(line, anchor + distance);
        distance *= ratio;
    }
}

/* The number that an action stands for; NaN if it is from a list, and is no number. */
static double number_of(const payoff_oracle *game, int player, double action) {
    if (oracle_player(game, player)->has_interval)
        return action;
    const char *label = saddle_matrix_label(game->matrix, player, (size_t)action);
    LOCAL_RATIONAL(number);
    return saddle_rational_read_all(label, number) ? NAN : rational_to_double(number);
}

static void add_played(curve *line, search_effort effort) {
    const strategy_profile *play = line->play;
    for (int player = 0; player < line->game->players; player++) {
        if (!play->mixed)
            add_around(line, number_of(line->game, player, play->pure.at[player]),
                       effort == THOROUGH ? 2 : 16);
        for (size_t i = 0; play->mixed && i < play->mixed[player].count; i++)
            add_around(line, number_of(line->game, player, play->mixed[player].items[i].action), 0);
    }
}

static int by_action(const void *a, const void *b) {
    double left = ((const sample *)a)->action;
    double right = ((const sample *)b)->action;
    return (left > right) - (left < right);
}

static void take_samples(curve *line, search_effort effort) {
    enum { QUICK_STEPS = 48 };
    const payoff_oracle *game = line->game;
    matrix_player even = *line->owner;
    slong steps = even.count - 1;
    even.count =
        1 + (effort == THOROUGH ? (THOROUGH_STEPS + steps - 1) / steps * steps : QUICK_STEPS);
    for (slong i = 1; i < even.count; i++)
        add(line, matrix_action(&even, i));
    array_xpush(line->samples, (sample){.action = even.from});
    double ratio = effort == THOROUGH ? 1.1 : 4;
    add_around(line, even.from, ratio);
    add_around(line, even.to, ratio * ratio);
    add_around(line, 0, ratio);
    add_played(line, effort);
    for (int i = 0; i < game->hint_counts[line->player] && i < ORACLE_HINTS; i++)
        add(line, game->hints[line->player][i]);

    sample *samples = line->samples.items;
    qsort(samples, line->samples.count, sizeof *samples, by_action);
    size_t kept = 0;
    for (size_t i = 0; i < line->samples.count; i++)
        if (kept == 0 || samples[i].action > samples[kept - 1].action)
            samples[kept++] = sample_at(line, samples[i].action);
    line->samples.count = kept;
}

/* Golden-section search (Kiefer, 1953), which also finds the top of a kink or the edge of a jump.
 */
static sample climb(const curve *line, sample low, sample top, sample high) {
    enum { MOST_STEPS = 120 };
    const double golden = 0.3819660112501051;
    double shortest = DBL_EPSILON * action_scale(line->owner, top.action) / 4;
    for (int step = 0; step < MOST_STEPS && high.action - low.action > shortest; step++) {
        if (!isfinite(top.payoff) ||
            top.payoff - fmin(low.payoff, high.payoff) <= payoff_noise(top.payoff) / 4)
            break;
        bool upwards = high.action - top.action > top.action - low.action;
        sample *far = upwards ? &high : &low;
        double action = top.action + golden * (far->action - top.action);
        if (action == top.action)
            break;
        sample tried = sample_at(line, action);
        if (tried.payoff > top.payoff) {
            *(upwards ? &low : &high) = top;
            top = tried;
        } else {
            *far = tried;
        }
    }
    return top;
}

/* The nearest sample on that side that is not a mere neighbour, whose payoff rounding could match.
 */
static const sample *flank(const curve *line, const sample *from, int side) {
    const sample *last = line->samples.items + (side > 0 ? line->samples.count - 1 : 0);
    double close = 1e-12 * action_scale(line->owner, from->action);
    const sample *at = from;
    while (at != last && fabs(at->action - from->action) <= close &&
           fabs(at->payoff - from->payoff) <= payoff_noise(from->payoff))
        at += side;
    return at == from && at != last ? at + side : at;
}

static sample *highest_peak(const curve *line) {
    sample *highest = NULL;
    for (sample *at = line->samples.items; at < line->samples.items + line->samples.count; at++) {
        if (at->climbed || (highest && at->payoff <= highest->payoff))
            continue;
        double before = flank(line, at, -1)->payoff;
        double after = flank(line, at, 1)->payoff;
        if (at->payoff >= fmax(before, after) && at->payoff > fmin(before, after))
            highest = at;
    }
    return highest;
}

/* Comparing payoffs places a smooth peak to only half the digits, but its slope gives nearly all.
 * The right spacing for the differences is where two spacings agree best. */
static double polish(const curve *line, sample top) {
    enum { SPACINGS = 4 };
    double spacing =
        fmin(action_scale(line->owner, top.action) / 100, action_room(line->owner, top.action) / 4);
    double before = NAN;
    double chosen = 0;
    double least_change = INFINITY;
    for (int i = 0; i < SPACINGS && spacing > 0; i++) {
        double near[2], far[2];
        for (int side = 0; side < 2; side++) {
            near[side] = sample_at(line, top.action + (side ? 1 : -1) * spacing).payoff;
            far[side] = sample_at(line, top.action + (side ? 2 : -2) * spacing).payoff;
        }
        double fall = 2 * top.payoff - near[0] - near[1];
        double rise = (8 * (near[1] - near[0]) - (far[1] - far[0])) / 12;
        double shift = fall > payoff_noise(top.payoff) ? spacing * rise / fall : NAN;
        if (fabs(shift - before) < least_change) {
            least_change = fabs(shift - before);
            chosen = before;
        }
        before = shift;
        spacing /= 10;
    }
    double action = action_clamped(line->owner, top.action + chosen);
    return chosen != 0 && sample_at(line, action).payoff >= top.payoff - payoff_noise(top.payoff)
               ? action
               : top.action;
}

/* A short number is kinder to read, unless it is across a jump. */
static double shorten(const curve *line, sample top) {
    double action = action_snapped(line->owner, top.action, 1e-8);
    return sample_at(line, action).payoff >= top.payoff - 1e-12 * fabs(top.payoff) - 1e-25
               ? action
               : top.action;
}

/* `best` keeps the highest payoff, with the action nearest to `own` among those that match it. */
static void consider(sample *best, sample tried, double own) {
    double noise = payoff_noise(best->payoff);
    if (tried.payoff > best->payoff + noise ||
        (tried.payoff >= best->payoff - noise &&
         fabs(tried.action - own) < fabs(best->action - own)))
        best->action = tried.action;
    best->payoff = fmax(best->payoff, tried.payoff);
}

static void climb_peaks(curve *line, search_effort effort, double own, sample *best) {
    sample *peak = NULL;
    for (int left = effort == THOROUGH ? 24 : 3; left > 0 && (peak = highest_peak(line)); left--) {
        sample top = climb(line, *flank(line, peak, -1), *peak, *flank(line, peak, 1));
        consider(best, top, own);
        /* Rounding makes many small peaks on top of a smooth one. */
        double close = 1e-6 * action_scale(line->owner, top.action);
        for (size_t i = 0; i < line->samples.count; i++)
            line->samples.items[i].climbed |=
                fabs(line->samples.items[i].action - top.action) <= close;
        peak->climbed = true;
    }
    if (isfinite(best->payoff))
        best->action = polish(line, *best);
    if (effort == THOROUGH)
        best->action = shorten(line, *best);
}

response saddle_best_response(payoff_oracle *game, const strategy_profile *play, int player,
                              search_effort effort) {
    curve line = {
        .game = game, .play = play, .player = player, .owner = oracle_player(game, player)};
    double own = play->mixed ? play->mixed[player].items[0].action : play->pure.at[player];
    if (line.owner->has_interval)
        take_samples(&line, effort);
    sample best = line.owner->has_interval ? line.samples.items[0] : sample_at(&line, own);
    for (slong i = 0; !line.owner->has_interval && i < line.owner->count; i++)
        array_xpush(line.samples, sample_at(&line, (double)i));
    double least = INFINITY;
    for (size_t i = 0; i < line.samples.count; i++) {
        sample each = line.samples.items[i];
        consider(&best, each, own);
        least = isfinite(each.payoff) ? fmin(least, each.payoff) : least;
    }
    if (line.owner->has_interval)
        climb_peaks(&line, effort, own, &best);
    free(line.samples.items);
    return (response){best.action, best.payoff, best.payoff - least};
}
