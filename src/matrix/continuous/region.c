/* Predictor-corrector continuation: follows a continuum of equilibria by moving one player's action
 * a step at a time, and letting the others adjust. */
#include "matrix/continuous/region.h"

static bool are_tied(const payoff_oracle *game, const point *actions, int a, int b) {
    const matrix_player *owner = oracle_player(game, a);
    return owner->has_interval && oracle_player(game, b)->has_interval &&
           fabs(actions->at[a] - actions->at[b]) <= 1e-9 * action_scale(owner, actions->at[a]);
}

/* Rounding must not change which of two tied actions is the lower. */
static void keep_order(const payoff_oracle *game, const point *before, point *after) {
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        for (int other = 0; other < player; other++) {
            if (!are_tied(game, before, player, other) || !are_tied(game, after, player, other))
                continue;
            double lead = before->at[player] - before->at[other];
            after->at[player] = lead == 0 ? action_clamped(owner, after->at[other])
                                          : action_beside(owner, after->at[other], lead);
            break;
        }
    }
}

/* The corrector: seeks an equilibrium within `radius` of a guess, with the pinned player's action
 * as it is. */
static bool correct(payoff_oracle *game, const point *from, point *guess, int pinned,
                    double radius) {
    keep_order(game, from, guess);
    if (saddle_check_point(game, guess, pinned, QUICK))
        return true;
    for (int method = 0; method < FLINT_MIN(2, game->players - 1); method++) {
        point moved = *guess;
        if (method == 0)
            saddle_respond_in_turn(game, &moved, pinned, game->players > 2 ? 2 : 1);
        else
            saddle_newton(game, &moved, FIRST_ORDER_CONDITIONS, pinned);
        double distance = saddle_point_distance(game, guess, &moved);
        if (distance > 0 && distance <= radius && saddle_check_point(game, &moved, pinned, QUICK)) {
            *guess = moved;
            return true;
        }
    }
    return false;
}

/* On the line from `from` through `through`, which are at 0 and 1. */
static point along(const payoff_oracle *game, const point *from, const point *through,
                   double share) {
    point result = *from;
    for (int player = 0; player < game->players; player++)
        if (oracle_player(game, player)->has_interval)
            result.at[player] =
                action_clamped(oracle_player(game, player),
                               from->at[player] + share * (through->at[player] - from->at[player]));
    return result;
}

static void mark(const payoff_oracle *game, region *found, const point *actions) {
    if (found->trail.count == 0)
        found->low = found->high = *actions;
    array_xpush(found->trail, *actions);
    for (int player = 0; player < game->players; player++) {
        found->low.at[player] = fmin(found->low.at[player], actions->at[player]);
        found->high.at[player] = fmax(found->high.at[player], actions->at[player]);
    }
}

void saddle_region_absorb(const payoff_oracle *game, region *found, const region *other) {
    for (size_t i = 0; i < other->trail.count; i++)
        mark(game, found, other->trail.items + i);
}

/* The player steps alone, or else with all who have the same action. */
static bool first_step(payoff_oracle *game, const point *from, int player, double target,
                       point *next) {
    *next = *from;
    next->at[player] = target;
    point together = *next;
    for (int other = 0; other < game->players; other++)
        if (are_tied(game, from, player, other))
            together.at[other] = action_clamped(oracle_player(game, other), target);
    if (saddle_point_distance(game, next, &together) > 0) {
        keep_order(game, from, &together);
        if (saddle_check_point(game, &together, player, QUICK)) {
            *next = together;
            return true;
        }
    }
    return correct(game, from, next, player, 8 * saddle_point_distance(game, from, next));
}

/* Steps lengthen until one fails, and then halve to find the end. */
static void walk(payoff_oracle *game, region *found, point from, int player, int side) {
    enum { MOST_STEPS = 400 };
    const matrix_player *owner = oracle_player(game, player);
    double step = ACTION_TOLERANCE * action_scale(owner, from.at[player]);
    double target = from.at[player] + side * step;
    point at;
    if (target != action_clamped(owner, target) || target == from.at[player] ||
        !first_step(game, &from, player, target, &at))
        return;
    mark(game, found, &at);
    int cautious = 0; /* for so many more steps */
    for (int i = 0; i < MOST_STEPS && oracle_is_live(game); i++) {
        double own = at.at[player];
        double scale = action_scale(owner, own);
        step =
            cautious > 0 ? step : fmin(8 * step, fmin((owner->to - owner->from) / 13, scale / 2));
        target = action_clamped(owner, own + side * step);
        if (target == own || own == from.at[player] || step < ACTION_TOLERANCE / 20 * scale)
            return;
        point next = along(game, &from, &at, (target - from.at[player]) / (own - from.at[player]));
        next.at[player] = target;
        /* A short step may turn a corner, but after a long one that would be a leap elsewhere. */
        double length = saddle_point_distance(game, &at, &next);
        if (correct(game, &at, &next, player, fmax(length / 4, fmin(8 * length, 4e-3)))) {
            from = at;
            at = next;
            mark(game, found, &at);
            cautious -= cautious > 0;
        } else {
            cautious = 3;
            step = fabs(target - own) / 2;
        }
    }
}

static double extreme(const region *found, int player, int side) {
    return (side < 0 ? found->low : found->high).at[player];
}

static bool is_at_extreme(const payoff_oracle *game, const region *found, const point *actions,
                          int player, int side) {
    double own = actions->at[player];
    return side * (extreme(found, player, side) - own) <=
           ACTION_TOLERANCE * action_scale(oracle_player(game, player), own);
}

/* Only a walk that would widen the region is worth its cost. */
static void walk_outwards(payoff_oracle *game, region *found, point from) {
    for (int way = 0; way < 2 * game->players; way++) {
        int side = way % 2 ? 1 : -1;
        if (oracle_player(game, way / 2)->has_interval &&
            is_at_extreme(game, found, &from, way / 2, side))
            walk(game, found, from, way / 2, side);
    }
}

void saddle_region_grow(payoff_oracle *game, region *found, const point *start) {
    mark(game, found, start);
    walk_outwards(game, found, *start);
    /* Other branches may meet it at its ends. */
    point ends[2 * SADDLE_MAX_PLAYERS + 1] = {*start};
    int count = 1;
    for (int way = 0; way < 2 * game->players && saddle_region_is_continuum(game, found); way++) {
        point end = saddle_region_corner(game, found, way / 2, way % 2 ? 1 : -1);
        bool is_new = true;
        for (int i = 0; i < count; i++)
            is_new &= saddle_point_distance(game, ends + i, &end) > 10 * ACTION_TOLERANCE;
        if (!is_new)
            continue;
        ends[count++] = end;
        end = saddle_snap(game, &end, ACTION_TOLERANCE).played;
        mark(game, found, &end);
        walk_outwards(game, found, end);
    }
}

bool saddle_region_is_continuum(const payoff_oracle *game, const region *found) {
    return saddle_point_distance(game, &found->low, &found->high) > 5e-3;
}

bool saddle_region_spans(const payoff_oracle *game, const region *found, const point *actions) {
    point nearest = *actions;
    for (int player = 0; player < game->players; player++)
        nearest.at[player] =
            fmin(fmax(actions->at[player], found->low.at[player]), found->high.at[player]);
    return saddle_point_distance(game, &nearest, actions) <= 2 * ACTION_TOLERANCE;
}

static int widest_apart(const payoff_oracle *game, const point *a, const point *b) {
    int widest = 0;
    double greatest = 0;
    for (int player = 0; player < game->players; player++) {
        point moved = *a;
        moved.at[player] = b->at[player];
        double distance = saddle_point_distance(game, a, &moved);
        widest = distance > greatest * (1 + 1e-3) ? player : widest;
        greatest = fmax(greatest, distance);
    }
    return widest;
}

/* The points tried are uneven, so as not to land on separate equilibria that are evenly spaced. */
static bool are_linked(payoff_oracle *game, const point *a, const point *b) {
    const double golden = 0.6180339887498949;
    double length = saddle_point_distance(game, a, b);
    int count = length <= ACTION_TOLERANCE ? 0 : 3 + (int)(20 * fmin(length, 1));
    for (int i = 1; i <= count; i++) {
        double share = fmod(i * golden, 1);
        point between = along(game, a, b, share);
        if (!correct(game, a, &between, widest_apart(game, a, b), length * share * (1 - share)))
            return false;
    }
    return true;
}

bool saddle_region_reaches(payoff_oracle *game, const region *found, const point *actions) {
    enum { ATTEMPTS = 3 };
    double beyond = -1;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const point *nearest = NULL;
        double least = INFINITY;
        for (size_t i = 0; i < found->trail.count; i++) {
            double distance = saddle_point_distance(game, found->trail.items + i, actions);
            if (distance > beyond && distance < least) {
                nearest = found->trail.items + i;
                least = distance;
            }
        }
        if (nearest && are_linked(game, actions, nearest))
            return true;
        beyond = 1.2 * least;
    }
    return false;
}

bool saddle_region_holds(payoff_oracle *game, const region *found, const point *actions) {
    return saddle_check_point(game, actions, 0, QUICK) &&
           saddle_region_reaches(game, found, actions);
}

point saddle_region_corner(const payoff_oracle *game, const region *found, int player, int side) {
    point corner = found->trail.items[0];
    int most = 0;
    for (size_t i = 0; i < found->trail.count; i++) {
        const point *each = found->trail.items + i;
        int count = 0;
        for (int way = 0; way < 2 * game->players; way++)
            count += is_at_extreme(game, found, each, way / 2, way % 2 ? 1 : -1);
        if (is_at_extreme(game, found, each, player, side) && count >= most) {
            corner = *each;
            most = count;
        }
    }
    return corner;
}

point saddle_region_inside(payoff_oracle *game, const region *found, double share) {
    int player = widest_apart(game, &found->low, &found->high);
    const matrix_player *owner = oracle_player(game, player);
    double ends[2];
    for (int i = 0; i < 2; i++) {
        double end = extreme(found, player, i ? 1 : -1);
        ends[i] = action_snapped(owner, end, ACTION_TOLERANCE);
    }
    double target = ends[0] + share * (ends[1] - ends[0]);
    const point *nearest = found->trail.items;
    for (const point *each = nearest; each < found->trail.items + found->trail.count; each++)
        if (fabs(each->at[player] - target) < fabs(nearest->at[player] - target))
            nearest = each;
    point inside;
    return first_step(game, nearest, player, target, &inside) ? inside : *nearest;
}

static bool avoids_a_tie(payoff_oracle *game, const point *actions) {
    point tied = *actions;
    for (int player = 0; player < game->players; player++)
        for (int other = 0; other < player; other++)
            if (are_tied(game, actions, player, other))
                tied.at[player] = action_clamped(oracle_player(game, player), tied.at[other]);
    return saddle_point_distance(game, &tied, actions) > 0 &&
           !saddle_check_point(game, &tied, 0, QUICK);
}

static void sort_points(payoff_oracle *game, const region *found, region *limits,
                        region *attained) {
    for (size_t i = 0; i < found->trail.count; i++)
        mark(game, avoids_a_tie(game, found->trail.items + i) ? limits : attained,
             found->trail.items + i);
}

void saddle_region_split(payoff_oracle *game, const region *found, region *limits,
                         region *attained) {
    sort_points(game, found, limits, attained);
    if (limits->trail.count == 0 || attained->trail.count == 0)
        return;
    /* The walks so far only sought the ends of the whole, and not where its parts meet. */
    for (int part = 0; part < 2; part++) {
        region fresh = {0};
        point start = saddle_region_inside(game, part ? limits : attained, 0.5);
        saddle_region_grow(game, &fresh, &start);
        sort_points(game, &fresh, limits, attained);
        free(fresh.trail.items);
    }
}
