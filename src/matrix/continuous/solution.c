/* Turns what the search found into a list of profiles, each of them checked thoroughly. */
#include "matrix/continuous/solution.h"

#include "exact/stoppable.h"
#include "matrix/continuous/double_oracle.h"
#include "matrix/continuous/multistart.h"

void saddle_continuous_release(continuous_solution *solved) {
    for (size_t i = 0; i < solved->groups.count; i++)
        saddle_group_release(solved->groups.items + i);
    free(solved->groups.items);
}

static void keep_group(continuous_solution *solved, finding_group group) {
    if (group.members.count == 0) {
        saddle_group_release(&group);
        return;
    }
    *(group.kind == FOUND_EQUILIBRIUM ? &solved->count : &solved->other_count) +=
        group.members.count;
    array_xpush(solved->groups, group);
}

static void keep_finding(continuous_solution *solved, finding_kind kind, finding found) {
    finding_group group = {.kind = kind};
    array_xpush(group.members, found);
    keep_group(solved, group);
}

static void describe_regions(continuous_solution *solved, multistart *search) {
    for (size_t i = 0; i < search->regions.count && oracle_is_live(search->game) &&
                       !(search->wants_one && solved->count > 0);
         i++) {
        finding_group groups[2];
        saddle_describe_region(search->game, search->regions.items + i, search->wants_one,
                               &solved->action_tolerance, groups);
        keep_group(solved, groups[0]);
        keep_group(solved, groups[1]);
    }
}

/* After a stop there is no time to describe regions, so it lists the points that were checked. */
static void keep_checked(continuous_solution *solved, multistart *search) {
    for (size_t i = 0; i < solved->groups.count; i++)
        saddle_group_release(solved->groups.items + i);
    solved->groups.count = solved->count = solved->other_count = 0;
    for (size_t i = 0; i < search->checked.count; i++) {
        finding found = search->checked.items[i];
        keep_finding(solved, found.pure.is_limit ? FOUND_LIMIT : FOUND_EQUILIBRIUM, found);
    }
    search->checked.count = 0;
}

/* Whether it passes the check only by lying within rounding of a discontinuity. */
static bool is_beside_a_jump(payoff_oracle *game, const finding *found) {
    for (int player = 0; player < 2; player++) {
        const matrix_player *owner = oracle_player(game, player);
        for (size_t i = 0; i < found->strategies[player].count; i++) {
            double action = found->strategies[player].items[i].action;
            double rounded = action_snapped(owner, action, 1e-11);
            const regret_check *now = found->checks + player;
            if (rounded != action &&
                saddle_oracle_deviation(game, &(strategy_profile){.mixed = found->strategies},
                                        player,
                                        rounded) < now->payoff - 1e-6 * fabs(now->payoff) - 1e-9)
                return true;
        }
    }
    return false;
}

/* Returns whether `found` is worth showing, and `*passes` says whether it is an equilibrium. */
static bool seek_mixed(multistart *search, finding *found, bool *passes) {
    payoff_oracle *game = search->game;
    if (!saddle_find_mixed(game, search->grid.units, found->strategies))
        return false;
    found->is_mixed = found->strategies[0].count + found->strategies[1].count > 2;
    found->pure.shown = found->pure.played =
        (point){{found->strategies[0].items[0].action, found->strategies[1].items[0].action}};
    if (!found->is_mixed && saddle_multistart_offer(search, &found->pure.played))
        return false;
    *passes = saddle_finding_judge(game, found) && !is_beside_a_jump(game, found);
    return isfinite(found->checks[0].payoff + found->checks[1].payoff);
}

/* For a game that has shown no pure equilibrium: a mixed one, or else the least regret. */
static void fall_back(continuous_solution *solved, multistart *search) {
    payoff_oracle *game = search->game;
    finding best = {0};
    bool passes = false;
    solved->sought_mixed = game->players == 2;
    bool exists = solved->sought_mixed && seek_mixed(search, &best, &passes);
    if (!passes && search->misses.count > 0) {
        const point *nearest = &search->misses.items[0].actions;
        finding pure =
            saddle_pure_finding(game, (snapped_point){.shown = *nearest, .played = *nearest});
        saddle_finding_judge(game, &pure);
        /* The mixture says more of how the game is played, unless it is far worse. */
        bool is_better =
            !exists || finding_regret(&pure) * (best.is_mixed ? 10 : 1) < finding_regret(&best);
        saddle_finding_release(is_better ? &best : &pure);
        best = is_better ? pure : best;
        exists = true;
    }
    /* Mixing may have led to a pure equilibrium after all. */
    describe_regions(solved, search);
    if (exists && oracle_is_live(game) && solved->groups.count == 0)
        keep_finding(solved, passes ? FOUND_EQUILIBRIUM : FOUND_NEAREST, best);
    else
        saddle_finding_release(&best);
}

static int by_kind(const void *a, const void *b) {
    const finding_group *left = a;
    const finding_group *right = b;
    return left->kind != right->kind
               ? (int)left->kind - (int)right->kind
               : saddle_findings_by_actions(left->members.items, right->members.items);
}

static double round_up(double number, bool to_a_power) {
    double power = pow(10, floor(log10(number) + 1e-9));
    double digit = ceil(number / power - 1e-9);
    return power * (to_a_power && digit > 1 ? 10 : digit);
}

static void state_tolerances(continuous_solution *solved, const double *units) {
    const saddle_matrix *matrix = solved->matrix;
    for (size_t i = 0; i < solved->count; i++) {
        const finding *found = saddle_finding_at(solved, i, NULL);
        for (int player = 0; player < matrix->player_count; player++) {
            const matrix_player *owner = matrix->players + player;
            const regret_check *each = found->checks + player;
            solved->tolerance = fmax(
                solved->tolerance,
                fmax(each->tolerance, 1e-13 * fmax(fabs(each->payoff), fmin(1, units[player]))));
            if (owner->has_interval && !found->is_mixed)
                solved->action_tolerance =
                    fmax(solved->action_tolerance,
                         ACTION_TOLERANCE * action_scale(owner, found->pure.shown.at[player]));
        }
    }
    solved->tolerance = solved->tolerance > 0 ? round_up(solved->tolerance, true) : 0;
    /* A sample of draws errs far more than the refinement, and a stop leaves it unmeasured. */
    if (matrix->random || solved->stopped)
        solved->action_tolerance = 0;
    if (solved->action_tolerance > 0)
        solved->action_tolerance = round_up(solved->action_tolerance, false);
}

saddle_status saddle_continuous_solve(continuous_solution *solved, const saddle_matrix *matrix,
                                      const saddle_equilibria_options *options, saddle_watch *watch,
                                      saddle_error *error) {
    enum { PATIENCE_FOR_ALL = 16 };
    bool one = options->wanted == SADDLE_WANTED_ONE || options->approximate;
    bool all = options->wanted == SADDLE_WANTED_ALL;
    payoff_oracle game = oracle_of(matrix, watch, error);
    *solved = (continuous_solution){
        .matrix = matrix, .wanted_one = one, .wanted_all = all, .sums = saddle_survey_sums(&game)};
    solved->sums.constant &= oracle_is_live(&game);
    multistart search = {.game = &game,
                         .wants_one = one,
                         .progress = &solved->progress,
                         .patience = all ? PATIENCE_FOR_ALL : 1};
    saddle_multistart_run(&search);
    describe_regions(solved, &search);
    if (solved->groups.count == 0 && oracle_is_live(&game))
        fall_back(solved, &search);
    solved->stopped = watch->stopped;
    if (solved->stopped)
        keep_checked(solved, &search);
    array_sort(solved->groups, by_kind);
    state_tolerances(solved, search.grid.units);
    solved->gave_up = search.gave_up;
    solved->met_gap = game.met_gap;
    solved->gap = game.gap;
    saddle_multistart_release(&search);
    return game.status;
}

bool saddle_continuous_bounds(const continuous_solution *solved, double bounds[2]) {
    if (solved->matrix->player_count != 2 || !solved->sums.constant || solved->groups.count == 0)
        return false;
    const regret_check *checks = solved->groups.items[0].members.items[0].checks;
    double margin = fmax(checks[0].tolerance, checks[1].tolerance) + 1e-13 * fabs(checks[0].payoff);
    bounds[0] = checks[0].payoff - checks[1].gain - margin;
    bounds[1] = checks[0].payoff + checks[0].gain + margin;
    return isfinite(bounds[1] - bounds[0]);
}

const finding *saddle_finding_at(const continuous_solution *solved, size_t index, size_t *group) {
    size_t at = 0;
    while (index >= solved->groups.items[at].members.count)
        index -= solved->groups.items[at++].members.count;
    if (group)
        *group = at;
    return solved->groups.items[at].members.items + index;
}
