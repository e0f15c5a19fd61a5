#include "matrix/continuous/finding.h"

#include "exact/stoppable.h"

void saddle_finding_release(finding *found) {
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        free(found->strategies[player].items);
}

void saddle_group_release(finding_group *group) {
    for (size_t i = 0; i < group->members.count; i++)
        saddle_finding_release(group->members.items + i);
    free(group->members.items);
}

bool saddle_finding_judge(payoff_oracle *game, finding *found) {
    strategy_profile play = {found->pure.played, found->is_mixed ? found->strategies : NULL};
    bool passes = true;
    for (int player = 0; player < game->players; player++) {
        found->checks[player] = saddle_check_player(game, &play, player, THOROUGH);
        passes &= is_best_responding(found->checks + player);
        found->residues[player] = saddle_payoff_residue(game, &play, player);
    }
    return passes;
}

finding saddle_pure_finding(const payoff_oracle *game, snapped_point pure) {
    finding found = {.pure = pure};
    for (int player = 0; player < game->players; player++)
        array_xpush(found.strategies[player], (atom){pure.played.at[player], 1});
    return found;
}

static bool is_listed(const payoff_oracle *game, const finding_group *group, const point *actions) {
    for (size_t i = 0; i < group->members.count; i++)
        if (saddle_point_distance(game, &group->members.items[i].pure.shown, actions) <=
            10 * ACTION_TOLERANCE)
            return true;
    return false;
}

static void add_member(payoff_oracle *game, finding_group *group, snapped_point pure) {
    if (is_listed(game, group, &pure.shown))
        return;
    finding found = saddle_pure_finding(game, pure);
    if (saddle_finding_judge(game, &found))
        array_xpush(group->members, found);
    else
        saddle_finding_release(&found);
}

/* An equilibrium inside the continuum, or a limit if it seems to have nothing else. One point does
 * not settle that, as rounding may put it on the wrong side of a jump. */
static snapped_point typical_point(payoff_oracle *game, const region *found) {
    static const double shares[] = {0.5, 0.25, 0.75, 0.4, 0.6};
    snapped_point middle = {0};

    for (size_t i = 0; i < SADDLE_LENGTH(shares); i++) {
        point inside = saddle_region_inside(game, found, shares[i]);
        snapped_point snapped = saddle_snap(game, &inside, ACTION_TOLERANCE);
        if (!snapped.is_limit)
            return snapped;
        middle = i == 0 ? snapped : middle;
    }
    return middle;
}

int saddle_findings_by_actions(const void *a, const void *b) {
    return saddle_point_compare(&((const finding *)a)->pure.shown,
                                &((const finding *)b)->pure.shown);
}

static void add_corners(payoff_oracle *game, const region *found, finding_group *group) {
    enum { MOST_PLAYERS_BOXED = 4 };
    /* An area of equilibria often reaches the corners of the box around it. */
    for (int corner = 0; game->players <= MOST_PLAYERS_BOXED && corner < 1 << game->players;
         corner++) {
        point actions = found->low;
        for (int player = 0; player < game->players; player++)
            actions.at[player] = (corner >> player & 1 ? found->high : found->low).at[player];
        actions = saddle_point_snapped(game, actions, 2 * ACTION_TOLERANCE);
        if (!is_listed(game, group, &actions) && saddle_region_holds(game, found, &actions))
            add_member(game, group, saddle_snap(game, &actions, ACTION_TOLERANCE));
    }
    for (int way = 0; way < 2 * game->players; way++) {
        int player = way / 2;
        point corner = saddle_region_corner(game, found, player, way % 2 ? 1 : -1);
        bool reached = false;
        for (size_t i = 0; i < group->members.count; i++)
            reached |= fabs(group->members.items[i].pure.shown.at[player] - corner.at[player]) <=
                       10 * ACTION_TOLERANCE *
                           action_scale(oracle_player(game, player), corner.at[player]);
        if (!reached)
            add_member(game, group, saddle_snap(game, &corner, 2 * ACTION_TOLERANCE));
    }
}

/* The mean of the corners, if that is an equilibrium of the continuum. */
static snapped_point central_point(payoff_oracle *game, const region *found,
                                   const finding_group *corners) {
    point mean = found->low;
    for (int player = 0; player < game->players && corners->members.count > 0; player++) {
        double sum = 0;
        for (size_t i = 0; i < corners->members.count; i++)
            sum += corners->members.items[i].pure.shown.at[player];
        mean.at[player] = sum / (double)corners->members.count;
    }
    if (is_listed(game, corners, &mean) || !saddle_region_holds(game, found, &mean))
        return typical_point(game, found);
    snapped_point snapped = saddle_snap(game, &mean, ACTION_TOLERANCE);
    return snapped.is_limit ? typical_point(game, found) : snapped;
}

/* An open end should be approached from within its own continuum, and not from one beside it. */
static void face_inwards(payoff_oracle *game, finding *end, const point *middle) {
    snapped_point turned = end->pure;
    for (int player = 0; player < game->players; player++) {
        double own = turned.shown.at[player];
        int side = turned.sides[player] = (middle->at[player] > own) - (middle->at[player] < own);
        turned.played.at[player] =
            side ? action_beside(oracle_player(game, player), own, side) : own;
    }
    finding other = saddle_pure_finding(game, turned);
    bool passes = saddle_finding_judge(game, &other);
    saddle_finding_release(passes ? end : &other);
    if (passes)
        *end = other;
}

static finding_group describe_continuum(payoff_oracle *game, const region *found, bool one) {
    finding_group group = {0};
    if (!one)
        add_corners(game, found, &group);
    snapped_point middle = one ? typical_point(game, found) : central_point(game, found, &group);
    group.kind = middle.is_limit ? FOUND_LIMIT : FOUND_EQUILIBRIUM;
    group.low = group.high = middle.shown;
    for (size_t i = 0; i < group.members.count && !middle.is_limit; i++)
        if (group.members.items[i].pure.is_limit)
            face_inwards(game, group.members.items + i, &middle.shown);
    add_member(game, &group, middle);
    for (size_t i = 0; i < group.members.count; i++) {
        const point *each = &group.members.items[i].pure.shown;
        for (int player = 0; player < game->players; player++) {
            group.low.at[player] = fmin(group.low.at[player], each->at[player]);
            group.high.at[player] = fmax(group.high.at[player], each->at[player]);
        }
    }
    array_sort(group.members, saddle_findings_by_actions);
    return group;
}

static finding_group describe_point(payoff_oracle *game, const region *found, double *error) {
    double width = saddle_point_distance(game, &found->low, &found->high);
    point middle = found->low;
    for (int player = 0; player < game->players; player++)
        middle.at[player] += (found->high.at[player] - middle.at[player]) / 2;
    /* If the point that was found is far from the middle of those that pass, its refinement ended
     * early. */
    const point *best = found->trail.items;
    if (saddle_point_distance(game, best, &middle) > fmax(width / 20, ACTION_TOLERANCE) &&
        saddle_check_point(game, &middle, 0, QUICK))
        best = &middle;
    snapped_point snapped = saddle_snap(game, best, fmax(width, ACTION_TOLERANCE));
    finding_group group = {.kind = snapped.is_limit ? FOUND_LIMIT : FOUND_EQUILIBRIUM};
    add_member(game, &group, snapped);
    for (int player = 0; player < game->players; player++)
        *error = fmax(*error, found->high.at[player] - found->low.at[player]);
    return group;
}

void saddle_describe_region(payoff_oracle *game, const region *found, bool one, double *error,
                            finding_group groups[2]) {
    groups[0] = groups[1] = (finding_group){0};
    if (!saddle_region_is_continuum(game, found)) {
        groups[0] = describe_point(game, found, error);
        return;
    }
    region limits = {0};
    region attained = {0};
    saddle_region_split(game, found, &limits, &attained);
    if (saddle_region_is_continuum(game, &limits))
        groups[1] = describe_continuum(game, &limits, one);
    if (saddle_region_is_continuum(game, &attained))
        groups[0] = describe_continuum(game, &attained, one);
    else if (attained.trail.count > 0 &&
             !saddle_snap(game, attained.trail.items, ACTION_TOLERANCE).is_limit)
        groups[0] = describe_point(game, &attained, error);
    free(limits.trail.items);
    free(attained.trail.items);
}
