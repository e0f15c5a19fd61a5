/* Multistart local search: refines many starting points, each by the cheapest method that works.
 * Work is counted in calls of the payoff function and not timed, so that every run gives the same
 * result. */
#include "matrix/continuous/multistart.h"

#include "exact/stoppable.h"

enum { STAGE_CALLS = 700 * 1000, GRID_STARTS = 160, SCATTERED_STARTS = 300, DESCENTS = 8 };

static void begin_stage(multistart *search) {
    search->stage_ends = search->game->calls + (uint64_t)search->patience * STAGE_CALLS;
}

static bool goes_on(multistart *search) {
    if (!oracle_is_live(search->game) || (search->wants_one && search->has_found))
        return false;
    search->gave_up |= search->game->calls >= search->stage_ends;
    return search->game->calls < search->stage_ends;
}

static bool is_known(const multistart *search, const point *actions, bool or_in_continuum) {
    for (size_t i = 0; i < search->regions.count; i++) {
        const region *each = search->regions.items + i;
        if (saddle_region_spans(search->game, each, actions) &&
            (or_in_continuum || !saddle_region_is_continuum(search->game, each)))
            return true;
    }
    return false;
}

static bool touches(payoff_oracle *game, const region *a, const region *b) {
    const point *nearest = a->trail.items;
    double least = INFINITY;
    for (size_t i = 0; i < a->trail.count; i++) {
        for (size_t j = 0; j < b->trail.count; j++) {
            double distance = saddle_point_distance(game, a->trail.items + i, b->trail.items + j);
            nearest = distance < least ? a->trail.items + i : nearest;
            least = fmin(least, distance);
        }
    }
    return saddle_region_reaches(game, b, nearest);
}

/* A continuum may have been entered from two sides. */
static void absorb_neighbours(multistart *search, size_t index) {
    payoff_oracle *game = search->game;
    region *grown = search->regions.items + index;
    for (size_t i = 0; i < search->regions.count; i++) {
        region *other = search->regions.items + i;
        if (other == grown || !saddle_region_is_continuum(game, grown) ||
            !touches(game, other, grown))
            continue;
        saddle_region_absorb(game, grown, other);
        free(other->trail.items);
        grown = grown == &array_last(search->regions) ? other : grown;
        *other = array_last(search->regions);
        search->regions.count--;
        i--;
    }
}

static void take_hints(payoff_oracle *game, const finding *failed) {
    for (int player = 0; player < game->players; player++)
        if (!is_best_responding(failed->checks + player))
            game->hints[player][game->hint_counts[player]++ % ORACLE_HINTS] =
                failed->checks[player].deviation;
}

bool saddle_multistart_offer(multistart *search, const point *actions) {
    payoff_oracle *game = search->game;
    if (is_known(search, actions, false))
        return true;
    if (!saddle_check_point(game, actions, 0, QUICK))
        return false;
    size_t index = 0;
    while (index < search->regions.count &&
           !(saddle_region_is_continuum(game, search->regions.items + index) &&
             saddle_region_reaches(game, search->regions.items + index, actions)))
        index++;
    if (index < search->regions.count &&
        saddle_region_spans(game, search->regions.items + index, actions))
        return true;
    snapped_point snapped = saddle_snap(game, actions, ACTION_TOLERANCE);
    point start = snapped.played;
    finding found = saddle_pure_finding(game, snapped);
    if (!saddle_finding_judge(game, &found)) {
        take_hints(game, &found);
        saddle_finding_release(&found);
        return false;
    }
    array_xpush(search->checked, found);
    *search->progress = search->checked.count;
    search->has_found |= !snapped.is_limit;
    if (index == search->regions.count)
        array_xpush(search->regions, (region){0});
    saddle_region_grow(game, search->regions.items + index, &start);
    absorb_neighbours(search, index);
    return true;
}

static bool is_within_steps(const payoff_oracle *game, const point *a, const point *b,
                            double steps) {
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        double step =
            owner->has_interval ? (owner->to - owner->from) / (double)(owner->count - 1) : 0;
        if (fabs(a->at[player] - b->at[player]) > steps * step)
            return false;
    }
    return true;
}

static void note_miss(multistart *search, const point *actions) {
    double regret = saddle_total_regret(search->game, actions, search->grid.units, INFINITY);
    if (isfinite(regret))
        array_xpush(search->misses, (near_miss){*actions, regret});
}

/* Offers the point, and returns whether the start needs no more work. A start on the grid suggests
 * an equilibrium near it, so finding one elsewhere is not enough. */
static bool settles_start(multistart *search, const point *start, bool on_grid,
                          const point *actions) {
    return saddle_multistart_offer(search, actions) &&
           (!on_grid || is_within_steps(search->game, start, actions, 3));
}

static bool try_newton(multistart *search, const point *start, bool on_grid, point from,
                       newton_goal goal) {
    return saddle_newton(search->game, &from, goal, NOBODY_PINNED) &&
           settles_start(search, start, on_grid, &from);
}

static void refine(multistart *search, const point *start, bool on_grid) {
    enum { ROUNDS = 6 };
    if (try_newton(search, start, on_grid, *start, FIRST_ORDER_CONDITIONS) && on_grid)
        return;
    point responded = *start;
    saddle_respond_in_turn(search->game, &responded, NOBODY_PINNED, ROUNDS);
    if (try_newton(search, start, on_grid, responded, FIRST_ORDER_CONDITIONS) ||
        settles_start(search, start, on_grid, &responded) ||
        try_newton(search, start, on_grid, *start, BEST_RESPONSES))
        return;
    point central = *start;
    saddle_respond_centrally(search->game, &central, 2);
    if (settles_start(search, start, on_grid, &central))
        return;
    note_miss(search, start);
    point further = responded;
    if (!saddle_newton(search->game, &further, BEST_RESPONSES, NOBODY_PINNED) ||
        !saddle_multistart_offer(search, &further))
        note_miss(search, &responded);
}

static void refine_each(multistart *search, const point_list *starts, bool on_grid) {
    begin_stage(search);
    for (size_t i = 0; i < starts->count && goes_on(search); i++)
        refine(search, starts->items + i, on_grid);
}

static void refine_random_starts(multistart *search) {
    uint64_t seed = 0;
    begin_stage(search);
    for (int i = 0; i < SCATTERED_STARTS * search->patience && goes_on(search); i++) {
        point actions = saddle_scattered_point(search->game, &seed);
        if (saddle_newton(search->game, &actions, FIRST_ORDER_CONDITIONS, NOBODY_PINNED) &&
            !is_known(search, &actions, true))
            saddle_multistart_offer(search, &actions);
    }
}

/* Between two equilibria that attract best responses there is often one that repels them. */
static void refine_midpoints(multistart *search) {
    enum { MOST_PAIRED = 8 };
    point_list middles = {0};
    for (size_t i = 0; i < search->regions.count && i < MOST_PAIRED; i++) {
        for (size_t j = 0; j < i; j++) {
            point middle = search->regions.items[i].trail.items[0];
            const point *other = search->regions.items[j].trail.items;
            for (int player = 0; player < search->game->players; player++)
                if (oracle_player(search->game, player)->has_interval)
                    middle.at[player] += (other->at[player] - middle.at[player]) / 2;
            array_xpush(middles, middle);
        }
    }
    begin_stage(search);
    for (size_t i = 0; i < middles.count && goes_on(search); i++) {
        try_newton(search, middles.items + i, false, middles.items[i], FIRST_ORDER_CONDITIONS);
        try_newton(search, middles.items + i, false, middles.items[i], BEST_RESPONSES);
    }
    free(middles.items);
}

static int by_regret(const void *a, const void *b) {
    const near_miss *left = a;
    const near_miss *right = b;
    if (left->regret != right->regret)
        return left->regret < right->regret ? -1 : 1;
    return saddle_point_compare(&left->actions, &right->actions);
}

static void descend_from_misses(multistart *search) {
    point_list tried = {0};
    array_sort(search->misses, by_regret);
    begin_stage(search);
    for (size_t i = 0; i < search->misses.count &&
                       tried.count < (size_t)search->patience * DESCENTS && goes_on(search);
         i++) {
        near_miss *miss = search->misses.items + i;
        bool is_new = !is_known(search, &miss->actions, true);
        for (size_t j = 0; j < tried.count; j++)
            is_new &= saddle_point_distance(search->game, tried.items + j, &miss->actions) > 0.1;
        if (!is_new)
            continue;
        array_xpush(tried, miss->actions);
        miss->regret = saddle_descend(search->game, &miss->actions, search->grid.units);
        if (!try_newton(search, &miss->actions, true, miss->actions, FIRST_ORDER_CONDITIONS) &&
            !saddle_multistart_offer(search, &miss->actions))
            try_newton(search, &miss->actions, false, miss->actions, BEST_RESPONSES);
    }
    free(tried.items);
    array_sort(search->misses, by_regret);
}

static void retry_leniently(multistart *search) {
    payoff_oracle *game = search->game;
    game->lenient = true;
    for (size_t i = 0; i < search->misses.count && i < DESCENTS; i++) {
        point actions =
            saddle_point_snapped(game, search->misses.items[i].actions, ACTION_TOLERANCE);
        saddle_multistart_offer(search, &actions);
    }
    game->lenient = search->regions.count > 0;
}

void saddle_multistart_run(multistart *search) {
    search->game->watch->stage = "refining equilibria";
    search->grid = saddle_survey_grid(search->game, (size_t)search->patience * GRID_STARTS);
    refine_each(search, &search->grid.equilibria, true);
    refine_random_starts(search);
    refine_each(search, &search->grid.local_minima, true);
    point_list diagonal = saddle_diagonal_points(search->game);
    refine_each(search, &diagonal, false);
    free(diagonal.items);
    descend_from_misses(search);
    refine_midpoints(search);
    if (search->regions.count == 0)
        retry_leniently(search);
}

void saddle_multistart_release(multistart *search) {
    for (size_t i = 0; i < search->regions.count; i++)
        free(search->regions.items[i].trail.items);
    free(search->regions.items);
    for (size_t i = 0; i < search->checked.count; i++)
        saddle_finding_release(search->checked.items + i);
    free(search->checked.items);
    free(search->misses.items);
    free(search->grid.equilibria.items);
    free(search->grid.local_minima.items);
}
