#include "search/cfr/float_profile.h"

#include <float.h>
#include <math.h>
#include <string.h>

bool saddle_profile_init(float_profile *profile, const sequence_form *form) {
    size_t players = (size_t)form->players;
    *profile = (float_profile){.behaviour = calloc(players, sizeof(double *)),
                               .payoffs = calloc(2 * players, sizeof(double))};
    if (!profile->behaviour || !profile->payoffs)
        return false;
    profile->gains = profile->payoffs + players;
    for (const decision_list *own = form->own; own < form->own + players; own++) {
        double *behaviour = malloc(own->sequence_count * sizeof *behaviour);
        if (!behaviour)
            return false;
        profile->behaviour[profile->players++] = behaviour;
        behaviour[0] = 1;
        for (const decision *set = own->sets.items; set && set <= &array_last(own->sets); set++)
            for (uint32_t action = 0; action < set->action_count; action++)
                behaviour[set->first_sequence + action] = 1.0 / set->action_count;
    }
    return true;
}

void saddle_profile_release(void *profile) {
    float_profile *held = profile;
    for (int player = 0; player < held->players; player++)
        free(held->behaviour[player]);
    free((void *)held->behaviour);
    free(held->payoffs);
    free(held->curve.items);
    *held = (float_profile){0};
}

/* The terms add up to no more than the largest payoff, and no more are rounded in turn than there
 * are leaves and sequences. */
double saddle_form_slack(const sequence_form *form) {
    double steps = (double)form->chances.count + 2 * (double)saddle_form_sequence_count(form);
    return steps * DBL_EPSILON / 2 *
           (fmax(fabs(form->least), fabs(form->greatest)) + fabs(form->sum));
}

/* The probability that the player's own actions follow each sequence. */
static void find_plan(const decision_list *own, const double *behaviour, double tremble,
                      double *plan) {
    plan[0] = 1;
    for (size_t i = 0; i < own->sets.count; i++) {
        const decision *set = own->sets.items + i;
        for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count; at++)
            plan[at] = plan[set->parent_sequence] * (behaviour[at] + tremble);
    }
}

static bool sum_leaves(const float_profile *profile, const sequence_form *form, int player,
                       double tremble, const prospects *found) {
    size_t others = saddle_form_sequence_count(form) - form->own[player].sequence_count;
    double **plans = malloc((size_t)form->players * sizeof *plans + others * sizeof(double));
    if (!plans)
        return false;
    double *next = (double *)(plans + form->players);
    for (int other = 0; other < form->players; other++) {
        plans[other] = next;
        if (other == player)
            continue;
        find_plan(form->own + other, profile->behaviour[other], tremble, next);
        next += form->own[other].sequence_count;
    }
    for (size_t leaf = 0; leaf < form->chances.count; leaf++) {
        const uint32_t *sequences = form_sequences(form, leaf);
        double reach = form->chances.items[leaf];
        for (int other = 0; other < form->players; other++)
            reach *= other == player ? 1 : plans[other][sequences[other]];
        found->reach[sequences[player]] += reach;
        found->worth[sequences[player]] += reach * form_payoff(form, leaf, player);
    }
    free((void *)plans);
    return true;
}

bool saddle_profile_prospects(const float_profile *profile, const sequence_form *form, int player,
                              double tremble, prospects *found) {
    const decision_list *own = form->own + player;
    const double *behaviour = profile->behaviour[player];
    size_t count = own->sequence_count;
    *found = (prospects){.reach = calloc(3 * count, sizeof(double))};
    if (!found->reach)
        return false;
    found->worth = found->reach + count;
    if (!sum_leaves(profile, form, player, tremble, found))
        return false;
    double *best = found->best = memcpy(found->worth + count, found->worth, count * sizeof *best);
    for (size_t i = own->sets.count; i-- > 0;) {
        const decision *set = own->sets.items + i;
        double most = -INFINITY;
        for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count;
             at++) {
            found->reach[set->parent_sequence] += behaviour[at] * found->reach[at];
            found->worth[set->parent_sequence] += behaviour[at] * found->worth[at];
            most = best[at] > most ? best[at] : most;
        }
        best[set->parent_sequence] += most;
    }
    double offset = form->is_opposed && player == 1 ? form->sum : 0;
    for (size_t at = 0; offset != 0 && at < count; at++) {
        found->worth[at] += offset * found->reach[at];
        best[at] += offset * found->reach[at];
    }
    return true;
}

void saddle_prospects_release(prospects *found) {
    free(found->reach);
}

bool saddle_profile_evaluate(float_profile *profile, const sequence_form *form) {
    profile->slack = saddle_form_slack(form);
    for (int player = 0; player < form->players; player++) {
        prospects found;
        bool has_room = saddle_profile_prospects(profile, form, player, 0, &found);
        if (has_room) {
            profile->payoffs[player] = found.worth[0];
            profile->gains[player] = fmax(0, found.best[0] - found.worth[0]);
        }
        saddle_prospects_release(&found);
        if (!has_room)
            return false;
    }
    return true;
}
